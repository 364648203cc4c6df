"""The host's settings, from the environment or `.env`."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.storage.database import parse_url


class SettingError(Exception):
    """The host has something to mend before the bot can start. The message is one line."""


class Settings(BaseSettings):
    """`.env.example` explains each one."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite+aiosqlite:///starhand.db", repr=False)
    backup_dir: Path | None = None
    backup_days: Annotated[int, Field(ge=0, le=3650)] = 7
    dev_guild_id: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    shard_count: Annotated[int, Field(ge=1)] = 1
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    rate_limit: Annotated[int, Field(ge=0)] = 30
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @field_validator("database_url")
    @classmethod
    def _usable(cls, value: str) -> str:
        parse_url(value)
        return value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> str:
        return str(value).strip().upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not 0 < len(ids) == len(set(ids) & set(range(self.shard_count))):
            raise ValueError(f"SHARD_IDS must be different numbers below SHARD_COUNT ({self.shard_count})")
        return self

    def require_token(self) -> str:
        """Give the token, which only the commands that talk to Discord need."""
        token = self.discord_token.get_secret_value().strip() if self.discord_token else ""
        if not token:
            raise SettingError(
                "DISCORD_TOKEN is not set. Put it in .env, or try `starhand demo` without one."
            )
        if not (token.isascii() and token.isprintable()):
            raise SettingError("DISCORD_TOKEN has a character that no token has. Copy it again.")
        return token


def read_settings() -> Settings:
    """Read the settings, or name each bad one without repeating its value."""
    try:
        return Settings()
    except ValidationError as error:
        problems = (
            f"{str(each['loc'][0]).upper() if each['loc'] else ''} "
            + each["msg"].removeprefix("Value error, ").removeprefix("Input ")
            for each in error.errors()
        )
        raise SettingError("; ".join(problem.strip() for problem in problems) + ".") from None
    except (OSError, UnicodeError) as error:
        raise SettingError(f"Cannot read .env, which must be UTF-8 text: {error}") from None
