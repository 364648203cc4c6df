"""What the bot remembers about its own messages between interactions. None of it is game state."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import cast

from discord.ext import commands, tasks

from bot.app import Starhand
from bot.services.admin.long_jobs import Queue
from bot.services.core.bookmarks import Bookmarks
from bot.services.core.game_table import Caller
from bot.services.core.unit_of_work import StorageError
from cogs.ui.message import Message
from cogs.ui.routes import Interaction

log = logging.getLogger(__name__)
# How many of one member's private messages in one campaign are kept up to date.
_COPIES = 6
_DOUBLE_TAP = timedelta(seconds=2)


@dataclass
class PrivateCopy:
    """A private message, which can be edited only while the interaction that sent it lasts."""

    interaction: Interaction
    viewer: Caller
    message: Message
    edit: Callable[[Message], Awaitable[None]]


class Memory(commands.Cog):
    """Bookmarks, private messages that can still be edited, and the latest taps."""

    def __init__(self, bot: Starhand) -> None:
        self.bookmarks = Bookmarks(bot.database)
        # Actions on very many characters take turns, since each needs much memory.
        self.crowds = Queue()
        # By channel, where that is not English.
        self.languages: dict[int, str] = {}
        # By campaign, then by message.
        self.copies: dict[int, dict[int, PrivateCopy]] = {}
        # The campaigns whose GM has been told that one side of the fight is down.
        self.decided: set[int] = set()
        # Seconds that this host's clock has been seen to be ahead of Discord's.
        self.clock_error = 0.0
        self._taps: dict[tuple[int, int], Interaction] = {}

    def keep(self, campaign: int, message_id: int, copy: PrivateCopy | None) -> None:
        """Note what a private message now shows or, with None, that it needs no more updates."""
        copies = self.copies.setdefault(campaign, {})
        copies.pop(message_id, None)
        if copy:
            copies[message_id] = copy
            own = [key for key, each in copies.items() if each.viewer.member_id == copy.viewer.member_id]
            for key in own[:-_COPIES]:
                del copies[key]

    def is_double_tap(self, interaction: Interaction) -> bool:
        """Note a click, and say whether the member made the very same one a moment ago."""
        key = (interaction.user.id, interaction.message.id if interaction.message else 0)
        last = self._taps.get(key)
        if last and last.data == interaction.data and interaction.created_at - last.created_at < _DOUBLE_TAP:
            return True
        self._taps[key] = interaction
        return False

    async def _save(self) -> None:
        try:
            await self.bookmarks.save()
        except StorageError as error:
            log.warning("Message places will be saved later: %s", error)

    @tasks.loop(seconds=10)
    async def tidy(self) -> None:
        """Save the bookmarks, and forget what has expired."""
        self._taps = {key: tap for key, tap in self._taps.items() if not tap.is_expired()}
        for campaign, copies in list(self.copies.items()):
            self.copies[campaign] = {key: c for key, c in copies.items() if not c.interaction.is_expired()}
            if not self.copies[campaign]:
                del self.copies[campaign]
        await self._save()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start tidying."""
        if not self.tidy.is_running():
            self.tidy.start()

    async def cog_unload(self) -> None:
        """Save what is left."""
        self.tidy.cancel()
        await self._save()


def of(interaction: Interaction) -> Memory:
    """Give the memory of the bot that an interaction came to."""
    return cast(Memory, interaction.client.get_cog(Memory.__name__))
