"""What the message for each kind of record shows."""

from typing import Any

from bot.services.characters.approvals import as_asked
from bot.services.core import game_hooks
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_types import Application, Purchase
from bot.services.health import offers
from bot.services.health.offer_types import Offer

# Each record type has a class of its own for this, which its view recognises.
RecordState = object


async def state(table: GameTable, record: Record[Any]) -> RecordState | None:
    """Gather what a record's message shows; None for a kind that has no such message."""
    if isinstance(record.value, Application):
        return record
    if isinstance(record.value, Purchase):
        return await as_asked(table, record)
    if isinstance(record.value, Offer):
        return await offers.view(table, record) if record.value.has_message else None
    for hooks in game_hooks.every():
        if found := await hooks.record_state(table, record):
            return found
    return None
