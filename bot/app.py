"""The bot: it migrates, loads the cogs and registers their commands."""

import asyncio
import logging
from importlib import import_module
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.housekeeping import Housekeeping
from bot.services import features
from bot.services.core.unit_of_work import UnitOfWork
from bot.settings import SettingError, Settings
from bot.storage import schema
from bot.storage.database import Database

log = logging.getLogger(__name__)
# Discord fills these in, or leaves them out when they are empty.
_NOT_OURS = ("id", "application_id", "version", "guild_id", "dm_permission", "default_permission")
_GLOBAL_ONLY = {"contexts": None, "integration_types": None}
# Play needs none of these. They let the bot keep its messages current between clicks, and move them down.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def _essence(value: Any) -> Any:
    """Reduce a command's definition to what is the same as sent and as Discord gives it back."""
    if isinstance(value, list):
        # A list of numbers, such as channel_types, is a set, and comes back in Discord's order.
        numbers = all(isinstance(each, int) for each in value)
        return [_essence(each) for each in (sorted(value) if numbers else value)]
    if not isinstance(value, dict):
        # Permissions go out as a number and come back as text.
        return str(value)
    said = {key: each for key, each in value.items() if not (each is False or each in (None, [], {}))}
    return {key: _essence(each) for key, each in said.items() if key not in _NOT_OURS}


class Starhand(commands.AutoShardedBot):
    """Holds what every cog shares. It keeps no game state."""

    # Whether it notes its application in the database. A simulated bot's would shut the real one out.
    claims_database = False

    def __init__(self, settings: Settings, rng: Random) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **shards,
        )
        features.load()
        self.settings = settings
        self.database = Database(settings.database_url)
        self.tables = UnitOfWork(self.database, rng)
        # The commands, clicks and forms under way, which get time to finish when the bot stops.
        self.actions: set[asyncio.Task[Any]] = set()

    @property
    def invite(self) -> str:
        """The link that adds the bot to a server."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def migrate(self) -> None:
        """Bring the database up to this version."""
        if await schema.upgrade(self.database):
            log.info("Migrated %s", self.database.location)

    async def setup_hook(self) -> None:
        """Get ready to play, before the gateway opens."""
        await self.migrate()
        await self.add_cog(Housekeeping(self, self.database, claims=self.claims_database))
        await import_module("cogs.setup").install(self)
        await self.register_commands()

    def _commands_route(self, method: str) -> Route:
        path, guild = "/applications/{application_id}", self.settings.dev_guild_id
        path += "/guilds/{guild_id}/commands" if guild else "/commands"
        return Route(method, path, application_id=self.application_id, guild_id=guild)

    async def _definitions(self) -> list[Any]:
        assert self.tree.translator is not None
        return [
            await command.get_translated_payload(self.tree, self.tree.translator)
            for command in self.tree.get_commands()
        ]

    async def _differing(self, ours: list[Any]) -> list[str]:
        in_one_server = self.settings.dev_guild_id is not None
        try:
            # discord.py's own call leaves the translations out, so they would always seem to have changed.
            theirs = await self.http.request(
                self._commands_route("GET"), params={"with_localizations": "true"}
            )
        except (discord.Forbidden, discord.NotFound):
            if not in_one_server:
                raise
            raise SettingError(
                f"DEV_GUILD_ID is not a server that has the bot. Invite it: {self.invite}"
            ) from None
        blank = _GLOBAL_ONLY if in_one_server else {}
        wanted, found = ({c["name"]: {**c, **blank} for c in each} for each in (ours, theirs))
        same = {name for name in wanted.keys() & found if _essence(wanted[name]) == _essence(found[name])}
        return [f"/{name}" for name in wanted | found if name not in same]

    async def differing_commands(self) -> list[str]:
        """Name the commands that Discord does not have as they are here."""
        return await self._differing(await self._definitions())

    async def register_commands(self) -> None:
        """Register the commands, unless Discord has them as they are."""
        if await self._differing(ours := await self._definitions()):
            registered = await self.http.request(self._commands_route("PUT"), json=ours)
            log.info("Registered %d commands", len(registered))

    async def on_shard_ready(self, shard: int) -> None:
        """Tell the host, who must add shards before one has 2,500 servers."""
        log.info("Shard %d is ready, in %d servers", shard, sum(g.shard_id == shard for g in self.guilds))

    async def close(self) -> None:
        """Disconnect, and release the database."""
        try:
            await super().close()
        finally:
            await self.database.aclose()


def create_bot(settings: Settings, rng: Random | None = None) -> Starhand:
    """Build the bot. It needs no token, and connects to nothing."""
    return Starhand(settings, rng or SystemRandom())
