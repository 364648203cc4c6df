"""Sending the reminders that are due. They answer no interaction, so they need the right to post."""

import logging
from typing import cast

from discord.ext import commands, tasks

from bot.app import Starhand
from bot.services.core.posted import reminders
from bot.services.core.unit_of_work import StorageError
from cogs.ui import outbox
from cogs.ui.memory import Memory
from cogs.waiting import waiting_messages

log = logging.getLogger(__name__)
# Seconds between looks.
EVERY = 60


async def _remind(bot: Starhand, guild: int, campaign: int) -> None:
    bookmarks = cast(Memory, bot.get_cog(Memory.__name__)).bookmarks
    due = await reminders.take(bot.tables, guild, campaign, bookmarks, waiting_messages.players)
    for channel, each in due.items():
        try:
            await outbox.announce(bot, channel, campaign, waiting_messages.reminder(each))
        except outbox.UNSENT as error:
            log.info("A reminder could not be posted in channel %d: %s", channel, error)


async def send_due(bot: Starhand) -> None:
    """Send all that are due. Whichever process comes first sends each."""
    for guild, campaign in await reminders.due_campaigns(bot.tables):
        try:
            await _remind(bot, guild, campaign)
        except StorageError:
            raise
        except Exception:
            # One campaign's fault must not silence the others.
            log.exception("The reminders of campaign %d failed", campaign)


class Reminding(commands.Cog):
    """Looks for reminders every minute."""

    def __init__(self, bot: Starhand) -> None:
        self.bot = bot

    @tasks.loop(seconds=EVERY)
    async def look(self) -> None:
        """Send what is due. A database that is away does not end the loop."""
        try:
            await send_due(self.bot)
        except StorageError as error:
            log.warning("Reminders are left to the next look: %s", error)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start looking."""
        if not self.look.is_running():
            self.look.start()

    async def cog_unload(self) -> None:
        """Stop looking."""
        self.look.cancel()
