"""Spending and regaining energy."""

from bot.services.core import ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules.language import _
from rules.rbf.sheet import Sheet


async def energy(table: GameTable, name: str | None, change: int) -> Receipt:
    """Spend or regain an RBF character's energy."""
    character = await roster.controlled(table, name)
    ranger = character.sheet_as(Sheet, _("A FAITH device loses energy to /damage type:acs."))
    table.play(character, "energy", change=change)
    table.remark(character, _("Energy is full.") if character.sheet == ranger else "")
    return await ledger.record(table, _("Energy {change:+,}").format(change=change))
