"""Asking a GM before `/fight remove` drops damage that has not been applied."""

from collections.abc import Collection

from bot.services.core import prompts
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.npcs import npcs
from rules import text
from rules.errors import RuleError, Unconfirmed
from rules.language import _


class DropsDamage(Unconfirmed):
    """Some who would leave have damage still to take. `token` lets exactly that removal be confirmed."""

    def __init__(self, names: list[str], token: str) -> None:
        said = _("The damage to {names} is not applied yet, and /waiting has its buttons. Go on without it?")
        super().__init__(said.format(names=text.listing(names, most=6)))
        self.token = token


def _token(everyone: list[int], leaving: Collection[int]) -> str:
    """Name some of a fight's combatants in few enough characters for a button: one bit for each."""
    bits = sum(1 << place for place, number in enumerate(everyone) if number in leaving)
    return f"{text.checksum(str(everyone)):x}.{bits:x}"


async def remove(table: GameTable, typed: str) -> Receipt:
    """Take those named out of the fight, unless that would drop damage."""
    leaving = await fights.named_combatants(table, typed)
    owed = await prompts.owed_damage(table)
    if names := [each.name for each in leaving if each in owed and not await npcs.stays(table, each)]:
        raise DropsDamage(names, _token(sorted(fights.current(table).order), [c.number for c in leaving]))
    return await fights.remove(table, leaving)


async def remove_confirmed(table: GameTable, token: str) -> Receipt:
    """Take out those whom a GM was asked about, if nobody has come or gone since."""
    table.require_gm()
    everyone, bits = sorted(fights.current(table).order), int(token.partition(".")[2], 16)
    leaving = [number for place, number in enumerate(everyone) if bits >> place & 1]
    if token != _token(everyone, leaving):
        raise RuleError(_("Someone has joined or left the fight since I asked. Use /fight remove again."))
    return await fights.remove(table, list((await table.numbered(leaving)).values()))
