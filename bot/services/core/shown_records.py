"""What the message for each kind of record shows."""

from typing import Any

from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_types import (
    Application,
    Call,
    CheckRoll,
    Contest,
    DiceRoll,
    Milestone,
    Purchase,
)
from bot.services.faith import confrontations, milestones
from bot.services.faith.confrontations import Standing
from bot.services.faith.milestones import Board
from bot.services.play.approvals import Asked
from bot.services.rbf import checks, group_checks
from bot.services.rbf.checks import Rolled
from bot.services.rbf.group_checks import Called

RecordState = Standing | Called | Rolled | Board | Asked | Record[Application]


async def state(table: GameTable, record: Record[Any]) -> RecordState | None:
    """Gather what a record's message shows; None for a kind that has no such message."""
    match record.value:
        case Contest():
            return await confrontations.view(table, record)
        case CheckRoll() | DiceRoll():
            return await checks.view(table, record)
        case Call():
            return await group_checks.view(table, record)
        case Milestone():
            return await milestones.show(table, record.number)
        case Purchase():
            buyer = record.row.character or 0
            return Asked(record, (await table.numbered([buyer]))[buyer].name)
        case Application():
            return record
    return None
