import re
from pathlib import Path

import pytest

from bot.settings import SettingError, Settings, read_settings
from bot.storage.database import Database, parse_url

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("RATE_LIMIT", "hunter2", "valid integer"),
        ("RATE_LIMIT", "-1", "greater than or equal to 0"),
        ("SHARD_COUNT", "0", "greater than or equal to 1"),
        ("SHARD_IDS", "1", "below SHARD_COUNT (1)"),
        ("SHARD_IDS", "0,0", "different numbers"),
        ("SHARD_IDS", "hunter2", "valid integer"),
        ("DEV_GUILD_ID", "9" * 30, "less than"),
        ("BACKUP_DAYS", "-1", "greater than or equal to 0"),
        ("LOG_LEVEL", "hunter2", "'DEBUG', 'INFO'"),
        ("DATABASE_URL", "hunter2", "like sqlite:///starhand.db"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/game", "like sqlite:///starhand.db"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost:port/game", "like sqlite:///starhand.db"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost/game?colour=red", "no options"),
        ("DATABASE_URL", "postgresql://me:p@hunter2#1@localhost/game", "written as %40"),
        ("DATABASE_URL", "postgresql://me:p@hunter2/1@localhost/game", "written as %40"),
        ("DATABASE_URL", "postgresql://me:p@hunter2?1@localhost/game", "written as %40"),
        ("DATABASE_URL", "sqlite:///:memory:", "would lose the game"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(monkeypatch, name, value, words):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingError, match=f"^{name} .*{re.escape(words)}") as refusal:
        read_settings()
    assert not re.search("hunter2|\n", str(refusal.value))


def test_every_bad_setting_is_named_at_once():
    Path(".env").write_text("RATE_LIMIT=x\nLOG_LEVEL=x\n")
    with pytest.raises(SettingError, match=r"RATE_LIMIT.*LOG_LEVEL"):
        read_settings()


def test_the_example_names_every_setting_with_its_default():
    assert set(re.findall(r"(?m)^#?(\w+)=", EXAMPLE)) == {name.upper() for name in Settings.model_fields}
    defaults = read_settings()
    Path(".env").write_text(re.sub(r"(?m)^#(\w+=)", r"\1", EXAMPLE))
    example = read_settings()
    assert parse_url(example.database_url) == parse_url(defaults.database_url)
    assert example.model_dump(exclude={"database_url"}) == defaults.model_dump(exclude={"database_url"})


def test_a_file_from_notepad_is_read_and_the_environment_wins(monkeypatch):
    lines = ['DISCORD_TOKEN = "a.b.c" ', "SHARD_COUNT=4", "SHARD_IDS=2, 3", "LOG_LEVEL=debug", "RATE_LIMIT=5"]
    Path(".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    monkeypatch.setenv("RATE_LIMIT", "7")
    found = read_settings()
    assert (found.require_token(), found.shard_ids, found.log_level) == ("a.b.c", [2, 3], "DEBUG")
    assert found.rate_limit == 7


def test_a_file_that_is_not_utf8_is_refused():
    Path(".env").write_text("RATE_LIMIT=5", encoding="utf-16")
    with pytest.raises(SettingError, match="must be UTF-8"):
        read_settings()


@pytest.mark.parametrize(("token", "words"), [(None, "not set"), ("  ", "not set"), ("a\u200b.b", "Copy it")])
def test_an_unusable_token_is_refused(token, words):
    with pytest.raises(SettingError, match=words):
        Settings(discord_token=token).require_token()


def test_secrets_stay_out_of_what_is_printed():
    url = "postgres://me:hunter2@localhost/game?sslmode=require"
    assert "hunter2" not in repr(Settings(discord_token="hunter2", database_url=url)) + Database(url).location
    assert parse_url(url).query == {"ssl": "require"}


def test_an_at_sign_is_still_allowed_in_a_user_name_or_when_escaped():
    url = parse_url("postgresql://me@server:p%40ss#1@localhost/game")
    assert (url.username, url.password, url.host) == ("me@server", "p@ss#1", "localhost")
