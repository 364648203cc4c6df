"""Unconfronted actions, and First Aid."""

from bot.services.actions import uses
from bot.services.core import ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules.faith import health, sides
from rules.faith.sheet import Mortal
from rules.language import _


async def act(table: GameTable, name: str | None, note: str | None) -> Receipt:
    """Take a FAITH action that nobody confronts."""
    character = await uses.actor(table, name)
    sides.require_able(character.sheet_as(Mortal, _("RBF actions use /roll.")))
    table.remark(character, _("Succeeds."))
    table.remark(character, table.play(character, "act"))
    return await ledger.record(table, _("Unconfronted action"), note)


async def first_aid(table: GameTable, name: str) -> Receipt:
    """Record a successful First Aid."""
    table.require_gm()
    patient = await roster.find(table, name)
    health.require_patient(patient.sheet_as(Mortal, _("In RBF, use /heal.")))
    table.remark(patient, table.play(patient, "first_aid"))
    return await ledger.record(table, _("First Aid"))
