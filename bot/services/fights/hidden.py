"""Hidden enemies. They wait in a record that only GMs see, and join the fight when they are revealed."""

from bot.services.core import events, ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.npcs import npcs
from bot.services.npcs.record_types import Entrants
from rules import text
from rules.errors import RuleError
from rules.games import GAMES
from rules.language import _


async def _behind_button(table: GameTable, number: int, size: int) -> Record[Entrants]:
    table.require_gm()
    record = await table.load_record(number, Entrants)
    fights.choose(table, record.value.fight)
    if record.removed or record.value.size != size:
        raise RuleError(_("Those enemies have changed since this list was shown. Open GM tools again."))
    return record


async def _come_out(
    table: GameTable, record: Record[Entrants], *, one: bool, position: int | None = None
) -> tuple[Receipt, Character]:
    """Bring a group into the fight, or one of it. They are named and numbered only now."""
    wanted = record.value
    if one and wanted.size > 1:
        wanted, record.value = wanted.split()
    else:
        record.removed = True
    arrivals = await npcs.make(table, GAMES[fights.current(table).game], [wanted])
    await fights.bring_in(table, arrivals, position)
    return await ledger.record(table, _("Out of hiding")), arrivals.npcs[0]


async def reveal(table: GameTable, number: int, size: int, *, one: bool) -> Receipt:
    """Reveal the group that a button showed with this size, or one of it."""
    return (await _come_out(table, await _behind_button(table, number, size), one=one))[0]


async def remove(table: GameTable, number: int, size: int) -> Receipt:
    """Drop a hidden group, in secret."""
    record = await _behind_button(table, number, size)
    headline = _("Hidden enemies removed: {name}").format(name=record.value.name)
    return await library.remove(table, record, headline)


async def _called(table: GameTable, typed: str | None, *, one: bool) -> Record[Entrants] | None:
    """Find this fight's hidden group by the whole name of `one` of its members, or else by its own."""
    found = await npcs.hidden_in(table, table.fight.number) if table.fight and typed else []
    name = text.unaccented(typed or "")
    names = ((each, each.value.group.each if one else each.value.name) for each in found)
    return next((each for each, own in names if text.unaccented(own) == name), None)


async def add(table: GameTable, enemies: str | None, name: str | None, position: int | None) -> Receipt:
    """Add to the fight. To name nobody but a hidden enemy or group reveals them, and adds no others."""
    table.require_gm()
    in_play = name and text.fold(name) in await roster.taken_names(table)
    if not ((enemies and name) or in_play):
        for one in (True, False):
            if record := await _called(table, enemies or name, one=one):
                return (await _come_out(table, record, one=one, position=position))[0]
    return await fights.add(table, enemies, name, position)


@events.unknown_name.subscribe_first
async def _named(table: GameTable, typed: str) -> Character | None:
    """Reveal the one whom a GM names in an action, unless the name could mean others who are in play.

    That is stored only with the action, so a look-up or a refusal leaves them hidden.
    """
    if (record := await _called(table, typed, one=True)) is None:
        return None
    kind = text.fold(record.value.group.each)
    if any(text.fold(each.row.group) == kind for each in await roster.npcs(table)):
        return None
    table.require_gm()
    with table.on_the_side():
        _receipt, npc = await _come_out(table, record, one=True)
    said = _("{name} is hidden, and naming them would reveal them. Leave the name out, or reveal them first.")
    table.why_not_secret = said.format(name=npc.name)
    return npc
