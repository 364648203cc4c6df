"""A saved NPC's numbers, and the person who has appeared with them.

That person is an ordinary NPC, in no group. While they are away nothing lists them, and their name is free.
"""

from dataclasses import replace

from bot.services.core import events, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.npcs.record_types import SavedNpc
from bot.storage import queries
from rules import text
from rules.errors import RuleError
from rules.fights.npcs import Group
from rules.games import GAMES
from rules.language import _
from rules.sheets.sheet import Body

Saved = Record[SavedNpc]


def require_numbers(npc: SavedNpc) -> None:
    """Refuse someone who is only in the story."""
    if not npc.stats:
        said = _(
            "{name} has no numbers yet. Give them some first, as in /npc save name:{name} stats:{example}"
        )
        example = _(GAMES[npc.game].npcs.example).partition(", ")[2]
        raise RuleError(said.format(name=npc.name, example=example))


def body(npc: SavedNpc, name: str) -> Body:
    """Make an unhurt NPC with the saved numbers."""
    require_numbers(npc)
    made: Body = GAMES[npc.game].npcs.make(name, Group(name, 1, npc.stats))
    return replace(made, macros=npc.macros)


def make(
    table: GameTable, saved: Saved, name: str, group: str = "", stats: dict[str, int] | None = None
) -> Character:
    """Put a saved NPC in play anew: a copy in a group, with any other `stats`, or else the person."""
    npc = replace(saved.value, stats=saved.value.stats | (stats or {}))
    made = roster.add(table, GAMES[npc.game].npcs.kind, body(npc, name), None)
    made.row.side, made.row.group = "party" if npc.ally else "foes", group
    made.row.template, made.row.edition = saved.number, npc.edition
    return made


async def people(table: GameTable, saved: list[Saved]) -> dict[int, Character]:
    """Give who each saved NPC is now, by the record's number: in play, or away with their wounds."""
    editions = {each.number: each.value.edition for each in saved}
    rows = await queries.characters(table.session, table.id, template=editions, group=[""])
    known = [each for each in map(table.track, rows) if each.row.template]
    current = [each for each in known if each.row.edition == editions[each.row.template or 0]]
    in_play = [each for each in known if each.status == "active"]
    return {each.row.template or 0: each for each in (*current, *in_play)}


async def person(table: GameTable, saved: Saved) -> Character | None:
    """Give who a saved NPC is now, unless they have yet to appear with these numbers."""
    return (await people(table, [saved])).get(saved.number)


async def bring_on(table: GameTable, saved: Saved) -> Character:
    """Put a saved NPC in play: as they left, or new if they have not yet appeared with these numbers."""
    npc, found = saved.value, await person(table, saved)
    if found is None or found.status != "active":
        advice = _("For a copy of the saved NPC, write 1 {name} as a fight's enemies.").format(name=npc.name)
        await roster.require_free(table, found.name if found else npc.name, advice)
    found = found or make(table, saved, npc.name)
    found.row.status, found.row.side = "active", "party" if npc.ally else "foes"
    return found


async def _step_in(table: GameTable, saved: Saved) -> Character:
    """Bring a saved NPC on for any action. One that makes no log entry, such as a roll, is their entrance."""
    if (found := await person(table, saved)) and found.status == "active":
        return found
    for entering in table.entering:
        if entering.row.template == saved.number:
            return entering
    found = await bring_on(table, saved)
    found.store()
    found.mark_logged()
    table.entering.append(found)
    return found


@events.unknown_name.subscribe
async def _named(table: GameTable, typed: str) -> Character | str:
    """Bring on the saved NPC of this whole name, unless copies are in play. Else hint at the nearest one."""
    if saved := await library.named(table, SavedNpc, typed):
        copies = await queries.characters(
            table.session, table.id, status=["active"], template=[saved.number], group=[saved.value.name]
        )
        if not copies:
            return await _step_in(table, saved)
    names = [each.value.name for each in await library.newest(table, SavedNpc)]
    return text.suggest(typed, names, translated=False)
