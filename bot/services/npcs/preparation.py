"""Saving, listing and removing NPCs and encounters. All of it is for GMs, and secret."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.npcs import npcs, saved_npcs
from bot.services.npcs.record_types import Encounter, SavedNpc
from bot.services.npcs.saved_npcs import Saved
from bot.services.npcs.saving import Preparations
from rules import text
from rules.errors import RuleError
from rules.language import _

T = TypeVar("T")
Named = TypeVar("Named", SavedNpc, Encounter)
PAGE = 8
# Fewer, since each can be long.
ENCOUNTER_PAGE = 5


@dataclass(frozen=True)
class Listed:
    """A saved NPC, with the person that they are once they have appeared."""

    saved: Saved
    person: Character | None
    fighting: bool


@dataclass(frozen=True)
class Page(Generic[T]):
    """Some saved things, the newest first."""

    things: list[T]
    number: int
    more: bool


@dataclass(frozen=True)
class Stored(Generic[T]):
    """Something that was just saved, and what it replaced."""

    receipt: Receipt
    now: T
    before: T | None
    # The NPC who had appeared under its name by then.
    person: Character | None = None


@dataclass(frozen=True)
class Removed:
    """A saved NPC's removal, their leaving if they were in play, and the encounters that now lack them."""

    receipt: Receipt
    left: Receipt | None
    needed_by: list[str]


async def _store(table: GameTable, value: Named, old: Record[Named] | None, headline: str) -> Stored[Named]:
    before = old.value if old else None
    if before == value:
        raise RuleError(_("{name} is already saved like that.").format(name=value.name))
    return Stored(await library.save(table, value, headline.format(name=value.name), old), value, before)


async def save_npc(
    table: GameTable, name: str, stats: str | None, key: str | None, ally: bool | None, note: str | None
) -> Stored[SavedNpc]:
    """Save an NPC, or change a saved one. Whatever is not given stays as it was."""
    prepared = await Preparations.load(table)
    npc, old = prepared.npc(name, stats, key, ally, note, keep=True)
    person = await saved_npcs.person(table, old) if old else None
    stored = await _store(table, npc, old, _("NPC changed: {name}") if old else _("NPC saved: {name}"))
    return replace(stored, person=person)


async def save_encounter(table: GameTable, name: str, enemies: str, note: str | None) -> Stored[Encounter]:
    """Save a line of enemies under a name, once it is known to make a fight."""
    encounter, old = (await Preparations.load(table)).encounter(name, enemies, note)
    headline = _("Encounter changed: {name}") if old else _("Encounter saved: {name}")
    return await _store(table, encounter, old, headline)


async def _page(table: GameTable, kind: type[Named], number: int, size: int) -> Page[Record[Named]]:
    table.require_gm()
    found = await library.newest(table, kind, size + 1, number * size)
    if number and not found:
        return await _page(table, kind, 0, size)
    return Page(found[:size], number, len(found) > size)


def _is_fighting(table: GameTable, person: Character | None) -> bool:
    return bool(person and table.fight_of(person.number))


async def list_npcs(table: GameTable, number: int) -> Page[Listed]:
    """Give a page of the saved NPCs."""
    page = await _page(table, SavedNpc, number, PAGE)
    found = await saved_npcs.people(table, page.things)
    people = [(each, found.get(each.number)) for each in page.things]
    return Page([Listed(each, who, _is_fighting(table, who)) for each, who in people], page.number, page.more)


async def list_encounters(table: GameTable, number: int) -> Page[Record[Encounter]]:
    """Give a page of the encounters."""
    return await _page(table, Encounter, number, ENCOUNTER_PAGE)


async def _find(table: GameTable, kind: type[Named], name: str, what: str) -> Record[Named]:
    table.require_gm()
    return text.find(name, {each.value.name: each for each in await library.newest(table, kind)}, what)


async def _behind_button(table: GameTable, kind: type[Named], number: int) -> Record[Named]:
    table.require_gm()
    for each in await library.newest(table, kind, 1, number=number):
        return each
    raise RuleError(_("That has been removed since this list was shown."))


async def _leave(table: GameTable, person: Character) -> Receipt:
    await roster.take_out(table, person)
    return await ledger.record(table, _("An NPC leaves"))


async def send_away(table: GameTable, number: int) -> Receipt:
    """Take an NPC off stage, outside a fight."""
    table.require_gm()
    if _is_fighting(table, person := await table.character(number)):
        raise RuleError(_("{name} is in the fight. Use /fight remove.").format(name=person.name))
    return await _leave(table, person)


async def start_afresh(table: GameTable, number: int) -> Receipt:
    """Have a saved NPC who is off stage come back unhurt."""
    saved = await _behind_button(table, SavedNpc, number)
    name, person = saved.value.name, await saved_npcs.person(table, saved)
    if person is None:
        raise RuleError(_("{name} will appear unhurt already.").format(name=name))
    if person.status == "active":
        raise RuleError(_("{name} is in play. Use /heal or /gm set.").format(name=name))
    fresh = replace(saved.value, edition=table.campaign.next_number())
    return (await _store(table, fresh, saved, _("{name} will come back unhurt"))).receipt


async def remove_npc(table: GameTable, name: str) -> Removed:
    """Remove a saved NPC. One who is in play leaves, unless they are in the fight."""
    saved = await _find(table, SavedNpc, name, _("saved NPC"))
    person, left = await saved_npcs.person(table, saved), None
    if person and person.status == "active" and not _is_fighting(table, person):
        left = await _leave(table, person)
    needed_by = await npcs.encounters_with(table, saved.value.name)
    edit = await library.remove(table, saved, _("NPC removed: {name}").format(name=saved.value.name))
    return Removed(edit, left, needed_by)


async def remove_encounter(table: GameTable, name: str) -> Receipt:
    """Remove an encounter."""
    found = await _find(table, Encounter, name, _("encounter"))
    return await library.remove(table, found, _("Encounter removed: {name}").format(name=found.value.name))


async def encounter_name(table: GameTable, number: int) -> str:
    """Give the name of the encounter that a button stands for."""
    return (await _behind_button(table, Encounter, number)).value.name
