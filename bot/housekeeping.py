"""Telling retention which servers have the bot."""

import logging
import time
from collections.abc import Awaitable

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.services.privacy import retention
from bot.storage import ownership
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)


async def _if_possible(work: Awaitable[None]) -> None:
    try:
        await work
    except StorageError as error:
        log.warning("Left to the next sweep: %s", error)


class Housekeeping(commands.Cog):
    """Speaks only for this process's shards, and only while they are connected."""

    def __init__(self, bot: commands.AutoShardedBot, database: Database, *, claims: bool = False) -> None:
        self.bot, self.database, self._claims = bot, database, claims
        self._connected: set[int] = set()
        self._recognised = False
        # What Discord has said in this sweep of the servers that do not have the bot.
        self._answers: dict[int, bool | None] = {}

    async def cog_load(self) -> None:
        """Recognise a new database while it is still empty."""
        await self._is_ours()

    async def _is_installed(self, guild: int) -> bool | None:
        member = self.is_member(guild)
        if member is False and guild not in self._answers:
            self._answers[guild] = await self.has_commands(guild)
        return self._answers[guild] if member is False else member

    async def _is_ours(self) -> bool:
        """Say whether the database is this application's. Unless it is, no server may be counted as gone."""
        application = self.bot.application_id or 0
        if owner := await ownership.owner(self.database):
            return owner == application
        self._recognised = self._recognised or await ownership.seems_ours(self.database, self._is_installed)
        if self._recognised and self._claims:
            await ownership.claim(self.database, application)
        return self._recognised

    def is_member(self, guild: int) -> bool | None:
        """Say whether a server has the bot. One in an outage is still listed by Discord, as unavailable."""
        if (guild >> 22) % (self.bot.shard_count or 1) not in self._connected:
            return None
        return self.bot.get_guild(guild) is not None

    async def has_commands(self, guild: int) -> bool | None:
        """Ask whether the app is installed in a server: Discord lists its commands there only if it is."""
        try:
            await self.bot.tree.fetch_commands(guild=discord.Object(guild))
        except (discord.Forbidden, discord.NotFound):
            return False
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            return None
        return True

    async def _sweep(self) -> None:
        self._answers.clear()
        if not (is_ours := await self._is_ours()):
            log.warning(
                "This application is not in most of the servers that the database holds, so no server's "
                "data is deleted. If DISCORD_TOKEN is the right one, run: starhand adopt %d",
                self.bot.application_id,
            )
        is_member = self.is_member if is_ours else lambda _guild: None
        for guild in await retention.sweep(self.database, is_member, int(time.time()), self._is_installed):
            log.info("Deleted the data of server %d, which removed the bot 30 days ago", guild)

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        """Sweep. A database that is away does not end the loop."""
        await _if_possible(self._sweep())

    async def cog_unload(self) -> None:
        """Stop sweeping."""
        self.hourly.cancel()

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard: int) -> None:
        """Trust a shard's list of servers."""
        self._connected.add(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        """Stop trusting it."""
        self._connected.discard(shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start sweeping, once every shard has its list."""
        if not self.hourly.is_running():
            self.hourly.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the countdown. discord.py does not raise this event for an outage."""
        await _if_possible(retention.departed(self.database, guild.id, int(time.time())))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Stop the countdown."""
        await _if_possible(retention.returned(self.database, guild.id))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Keep a server that plays with the commands installed but without the bot as a member."""
        if interaction.guild_id and self.bot.get_guild(interaction.guild_id) is None:
            await _if_possible(retention.returned(self.database, interaction.guild_id))
