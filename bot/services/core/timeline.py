"""Telling a button that was drawn in a past which a restored backup has lost.

A button carries the time of its campaign's latest change. The campaign keeps the spans of time in which it
did not change: one for each start of the bot. A time inside such a span is that of a lost change.
"""

import time
from collections.abc import Mapping
from contextvars import ContextVar
from types import MappingProxyType

from bot.storage.models import CampaignRow

# Past this many, the two oldest spans become one, and the buttons drawn between them expire.
_MOST_SPANS = 100
_SEEN: ContextVar[Mapping[int, int]] = ContextVar("seen", default=MappingProxyType({}))


def now() -> int:
    """Give the time in milliseconds."""
    return time.time_ns() // 1_000_000


def note(row: CampaignRow) -> None:
    """Have the buttons that this task draws for a campaign carry its latest change."""
    _SEEN.set({**_SEEN.get(), row.id: row.changed_at})


def stamp(campaign: int) -> int:
    """Give what a button for a campaign carries."""
    return _SEEN.get().get(campaign, 0)


def has(row: CampaignRow, drawn: int) -> bool:
    """Say whether the change that a button was drawn after is in the campaign's past."""
    return 0 <= drawn <= row.changed_at and not any(start < drawn < end for start, end in row.idle_spans)


def advance(row: CampaignRow, last_written: int | None) -> None:
    """Note a change. `last_written` is the latest one that this process made to the campaign, if any."""
    previous, row.changed_at = row.changed_at, max(now(), row.changed_at + 1)
    if previous != last_written:
        spans = [*row.idle_spans, [previous, row.changed_at]]
        row.idle_spans = spans if len(spans) <= _MOST_SPANS else [[spans[0][0], spans[1][1]], *spans[2:]]
