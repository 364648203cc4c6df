"""What a GM hands out in FAITH alone."""

from bot.services.core import ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules.faith import advancement
from rules.faith.sheet import Sheet
from rules.language import _


async def skill(table: GameTable, name: str, typed: str, reason: str | None) -> Receipt:
    """Raise a FAITH character's skill by 1."""
    table.require_gm()
    character = await roster.find(table, name)
    sheet = character.sheet_as(Sheet, _("RBF skills are bought with /xp spend."))
    character.sheet = advancement.raise_skill(sheet, typed)
    return await ledger.record(table, _("Award of a skill point"), reason, kind="xp")
