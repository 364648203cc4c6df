"""Noticing that a member sent something again because they saw no answer, although it was saved."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from bot.services.core.last_action import LastAction
from cogs.ui import routes
from cogs.ui.routes import Interaction

# After this long with no answer, a member may well think that there will be none.
_LOOKS_LOST = timedelta(seconds=2.5)
# Seconds that a repeat waits to learn what becomes of the first, and that a lost one is remembered.
_WAIT, _REMEMBERED = 5, 15 * 60
_WHAT_WAS_SENT = ("name", "options", "components")


@dataclass(eq=False)
class Attempt:
    """A command, click or form whose answer the member has not seen."""

    id: int
    member: int
    sent_at: datetime
    what: str
    # What it did, once that is committed.
    saved: LastAction | None = None
    # Whether the member has seen what it did, in its own answer or in another's.
    shown: bool = False
    over: asyncio.Event = field(default_factory=asyncio.Event)
    # For a repeat that was held back: how to do it, if the member says so.
    again: Callable[[Any], Awaitable[Any]] | None = None
    began: float = field(default_factory=time.monotonic)


class Attempts:
    """Each member's attempts that are under way, were saved and never shown, or wait for a yes."""

    def __init__(self) -> None:
        self._of: dict[int, list[Attempt]] = {}

    def begin(self, interaction: Interaction) -> Attempt:
        """Note an interaction as it arrives."""
        data: dict[str, Any] = dict(interaction.data or {})
        what = json.dumps(
            [interaction.channel_id, routes.choice(interaction), *map(data.get, _WHAT_WAS_SENT)],
            sort_keys=True,
        )
        attempt = Attempt(interaction.id, interaction.user.id, interaction.created_at, what)
        self._of.setdefault(attempt.member, []).append(attempt)
        return attempt

    def end(self, attempt: Attempt) -> None:
        """Note that nothing more will be sent in answer to one."""
        attempt.over.set()
        self._prune(attempt.member)

    def _prune(self, member: int) -> None:
        oldest = time.monotonic() - _REMEMBERED
        kept = [
            each
            for each in self._of.pop(member, ())
            if each.began > oldest
            and (not each.over.is_set() or each.again or (each.saved and not each.shown))
        ]
        if kept:
            self._of[member] = kept

    def tidy(self) -> None:
        """Forget the old ones."""
        for member in list(self._of):
            self._prune(member)

    def note_shown(self, member: int, action: LastAction) -> None:
        """Note that a member has now been shown a saved action."""
        for each in self._of.get(member, ()):
            if each.saved and (each.saved.kind, each.saved.number) == (action.kind, action.number):
                each.shown = True

    async def repeated(self, attempt: Attempt) -> LastAction | None:
        """Give what an identical attempt saved, if the member sent this one because it had no answer."""
        for first in list(self._of.get(attempt.member, ())):
            if first.what != attempt.what or first.id >= attempt.id or first.shown:
                continue
            overdue = attempt.sent_at - first.sent_at > _LOOKS_LOST
            # An overdue one may yet be saved, and a saved one that is not overdue may yet be shown.
            if overdue != bool(first.saved):
                with suppress(TimeoutError):
                    await asyncio.wait_for(first.over.wait(), None if overdue else _WAIT)
                if first.saved and (overdue or not first.shown):
                    return first.saved
            elif overdue:
                return first.saved
        return None

    def take_held(self, member: int, attempt_id: int) -> Callable[[Any], Awaitable[Any]] | None:
        """Give, once, the way to do a repeat that was held back."""
        for each in self._of.get(member, ()):
            if each.id == attempt_id:
                again, each.again = each.again, None
                return again
        return None
