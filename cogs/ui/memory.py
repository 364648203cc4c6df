"""What the bot remembers about its own messages between interactions. None of it is game state."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar, cast

from discord.ext import commands, tasks

from bot.app import Starhand
from bot.services.core.game_table import Caller
from bot.services.core.large.long_jobs import Queue
from bot.services.core.posted.bookmarks import Bookmarks
from bot.services.core.unit_of_work import StorageError
from cogs.ui import routes
from cogs.ui.attempts import Attempts
from cogs.ui.message import Message
from cogs.ui.routes import Interaction

T = TypeVar("T")
log = logging.getLogger(__name__)
# How many of one member's private messages in one campaign are kept up to date.
_COPIES = 6
_DOUBLE_TAP = timedelta(seconds=2)
# How many of the latest messages, and of the latest interactions, are remembered.
_LATEST = 5_000


@dataclass(slots=True)
class Posted:
    """What helps to edit a message later."""

    pinged: Sequence[int] = ()
    # When it was last edited, by `time.monotonic`.
    drawn_at: float = float("-inf")
    # For a message that is kept up to date: the `digest` of what it last showed.
    digest: int | None = None
    # In a channel that is closed to the bot: the `Outbox` whose token reaches it, until that runs out.
    sender: object = None
    sender_expires_at: float = 0
    # The hash of the key of the picture that it is known to have.
    picture: int | None = None


@dataclass
class PrivateCopy:
    """A private message, which can be edited only while the interaction that sent it lasts."""

    # By `time.monotonic`.
    expires_at: float
    viewer: Caller
    message: Message
    edit: Callable[[Message], Awaitable[None]]


class Memory(commands.Cog):
    """Bookmarks, private messages that can still be edited, and the latest taps."""

    def __init__(self, bot: Starhand) -> None:
        self.bookmarks = Bookmarks(bot.database)
        # Actions on very many characters take turns, since each needs much memory.
        self.crowds = Queue()
        # So do pictures, each with what it loads, and the live messages that have one.
        self.painting, self.redrawing = asyncio.Lock(), asyncio.Lock()
        self.pictured: set[tuple[int, object]] = set()
        # By channel, where that is not English.
        self.languages: dict[int, str] = {}
        # By campaign, then by message.
        self.copies: dict[int, dict[int, PrivateCopy]] = {}
        # The fights, by campaign and number, whose GM has been told that one side is down.
        self.decided: set[tuple[int, int]] = set()
        # Seconds that this host's clock has been seen to be ahead of Discord's.
        self.clock_error = 0.0
        self.attempts = Attempts()
        # The channels that are closed to the bot, and whether a GM there has been told what to allow.
        self.closed_channels: dict[int, bool] = {}
        self._taps: dict[tuple[int, int], tuple[Interaction, float]] = {}
        self._posted: OrderedDict[int, Posted] = OrderedDict()
        self._delivered: OrderedDict[int, None] = OrderedDict()
        self._requests: set[asyncio.Task[Any]] = set()

    def is_first_delivery(self, interaction_id: int) -> bool:
        """Note an interaction, and say whether it is new to this process."""
        is_new = interaction_id not in self._delivered
        self._delivered[interaction_id] = None
        if len(self._delivered) > _LATEST:
            self._delivered.popitem(last=False)
        return is_new

    def recall(self, message_id: int) -> Posted:
        """Give what is known of a message."""
        return self._posted.get(message_id) or Posted()

    def posted(self, message_id: int) -> Posted:
        """Give what is known of a message, to add to."""
        self._posted[message_id] = known = self._posted.pop(message_id, None) or Posted()
        if len(self._posted) > _LATEST:
            self._posted.popitem(last=False)
        return known

    def note_drawn(self, message_id: int) -> None:
        """Note that a message is being edited or deleted."""
        self.posted(message_id).drawn_at = time.monotonic()

    def see_through(self, request: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run a request to its end, even if nobody waits for it any more."""

        def forget(task: asyncio.Task[T]) -> None:
            self._requests.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log.debug("A request to Discord failed: %r", error)

        self._requests.add(task := asyncio.create_task(request))
        task.add_done_callback(forget)
        return task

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
        last, _when = self._taps.get(key, (None, 0))
        if (
            last
            and routes.choice(last) == routes.choice(interaction)
            and interaction.created_at - last.created_at < _DOUBLE_TAP
        ):
            return True
        self._taps[key] = interaction, time.monotonic()
        return False

    async def _save(self) -> None:
        try:
            await self.bookmarks.save()
        except StorageError as error:
            log.warning("Message places will be saved later: %s", error)

    @tasks.loop(seconds=10)
    async def tidy(self) -> None:
        """Save the bookmarks, and forget what has expired."""
        now = time.monotonic()
        self._taps = {key: tap for key, tap in self._taps.items() if now - tap[1] < 60}
        self.attempts.tidy()
        for known in self._posted.values():
            if known.sender_expires_at < now:
                known.sender = None
        for campaign, copies in list(self.copies.items()):
            self.copies[campaign] = {key: c for key, c in copies.items() if c.expires_at > now}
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
        for request in self._requests:
            request.cancel()
        await self._save()


def of(interaction: Interaction) -> Memory:
    """Give the memory of the bot that an interaction came to."""
    return cast(Memory, interaction.client.get_cog(Memory.__name__))
