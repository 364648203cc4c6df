"""Telling retention which servers have the bot."""

import logging
import time
from collections.abc import Awaitable

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.services.privacy import retention
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)


async def _if_possible(work: Awaitable[None]) -> None:
    try:
        await work
    except StorageError as error:
        log.warning("Left to the next sweep: %s", error)


class Housekeeping(commands.Cog):
    """Speaks only for this process's shards, and only while they are connected."""

    def __init__(self, bot: commands.AutoShardedBot, database: Database) -> None:
        self.bot, self.database = bot, database
        self._connected: set[int] = set()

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
        for guild in await retention.sweep(
            self.database, self.is_member, int(time.time()), self.has_commands
        ):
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
