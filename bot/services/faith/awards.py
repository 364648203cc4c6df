"""What a GM hands out in FAITH alone."""

from bot.services.core import ledger, roster
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import text
from rules.errors import RuleError
from rules.faith import advancement
from rules.faith.sheet import Sheet
from rules.language import _


async def skill(table: GameTable, name: str, typed: str, reason: str | None) -> Receipt:
    """Raise a skill by 1, for one FAITH character, a list of them or the party."""
    table.require_gm()
    for_party = targets.means_party(name) and text.fold(name) not in await roster.taken_names(table)
    named = await (targets.party(table, Sheet) if for_party else targets.named(table, name))
    if not named:
        raise RuleError(
            _("Nobody who is playing has a FAITH character. RBF skills are bought with /xp spend.")
        )
    for character in named:
        sheet = character.sheet_as(Sheet, _("RBF skills are bought with /xp spend."))
        character.sheet = advancement.raise_skill(sheet, typed)
    return await ledger.record(table, _("Award of a skill point"), reason, kind="xp")
