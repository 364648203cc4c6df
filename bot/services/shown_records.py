"""What the message for each kind of record shows."""

from typing import Any

from bot.services import calls, confrontations, milestones, rolls
from bot.services.actions import Table
from bot.services.approvals import Asked
from bot.services.calls import Called
from bot.services.confrontations import Standing
from bot.services.milestones import Board
from bot.services.records import Application, Call, CheckRoll, Contest, DiceRoll, Milestone, Purchase
from bot.services.rolls import Rolled
from bot.services.subjects import Record

RecordState = Standing | Called | Rolled | Board | Asked | Record[Application]


async def state(table: Table, record: Record[Any]) -> RecordState | None:
    """Gather what a record's message shows; None for a kind that has no such message."""
    match record.value:
        case Contest():
            return await confrontations.view(table, record)
        case CheckRoll() | DiceRoll():
            return await rolls.view(table, record)
        case Call():
            return await calls.view(table, record)
        case Milestone():
            return await milestones.show(table, record.number)
        case Purchase():
            buyer = record.row.character or 0
            return Asked(record, (await table.numbered([buyer]))[buyer].name)
        case Application():
            return record
    return None
