"""Everything that waits for someone in a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.services.core import events, history, references, visibility
from bot.services.core.entities import Character, Record, Reference
from bot.services.core.game_table import GameTable
from bot.services.core.records import Prompt
from rules.language import _

PAGE = 3
_Found = tuple[Record[Any], list[Character]]


@dataclass(frozen=True)
class Open:
    """One open thing, the characters that it waits for, and since when. With none, it waits for a GM."""

    record: Record[Any]
    state: object
    waits_for: list[Character]

    @property
    def since(self) -> int:
        """When it began to wait."""
        return self.record.row.since


@dataclass(frozen=True)
class Waiting:
    """One page of open things: any turn, and then the oldest first."""

    things: list[Open]
    total: int
    page: int = 0


@dataclass(frozen=True)
class Owed(Waiting):
    """The latest hits whose damage has been neither applied nor waived."""


async def _prompts(table: GameTable) -> list[tuple[Record[Any], Prompt]]:
    """List the open records, the oldest first, each with what it waits for."""
    return [(each, each.prompt) for each in await table.open_records() if each.prompt]


async def _answerable(table: GameTable) -> list[_Found]:
    """List what is open, except what waits only for characters who have gone or fallen."""
    pairs, found = sorted(await _prompts(table), key=lambda pair: pair[1].about != "turn"), []
    people = await table.numbered({who for _record, prompt in pairs for who in prompt.characters})
    for record, prompt in pairs:
        named = [people[who] for who in prompt.characters if who in people]
        here = [each for each in named if each.can_be_hurt]
        living = (each for each in named if not each.is_gone and each.kind.alive(each.sheet))
        if here or not prompt.characters or prompt.always_listed or (prompt.for_the_fallen and any(living)):
            found.append((record, here))
    return found


async def listed(table: GameTable) -> list[Record[Any]]:
    """List the records that `/waiting` has, secret ones too."""
    return [record for record, _people in await _answerable(table)]


async def owed_damage(table: GameTable) -> list[Character]:
    """List those who have damage still to take."""
    found = await _answerable(table)
    return list(dict.fromkeys(who for each, people in found if each.owes_damage for who in people))


async def _things(table: GameTable, found: Sequence[_Found]) -> list[Open]:
    return [Open(each, await references.record_state(table, each), people) for each, people in found]


async def public(table: GameTable, number: int | None = None) -> list[Open]:
    """List what is open and no secret: all of it, or the one with this number."""
    found = (each for each in await _answerable(table) if number in (None, each[0].number))
    return await _things(table, [each for each in found if not each[0].value.is_secret])


async def everything(table: GameTable, page: int = 0) -> Waiting:
    """Give a page of all that is open and that the caller may see."""
    found = [each for each in await _answerable(table) if visibility.sees_record(table, each[0])]
    page = max(0, min(page, (len(found) - 1) // PAGE))
    return Waiting(await _things(table, found[page * PAGE : (page + 1) * PAGE]), len(found), page)


@references.state_of(references.OWED.kind)
async def _damage_owed(table: GameTable, _number: int) -> Owed | None:
    owing = (each for each in reversed(await _answerable(table)) if each[0].owes_damage)
    found = [each for each in owing if not each[0].value.is_secret]
    return Owed(await _things(table, found[:PAGE]), len(found)) if found else None


async def gm_to_ask(table: GameTable) -> dict[Reference, int]:
    """Give each request that this action made, with the GM to ping for it in a campaign played by post."""
    made = (each for each in table.records.values() if each.new)
    asked = [each.reference for each in made if each.prompt and each.prompt.about == "request"]
    gm = await history.running_gm(table) if asked and table.house.options.pace == "post" else None
    return dict.fromkeys(asked, gm) if gm and gm != table.caller.member_id else {}


@events.left_play.subscribe
async def _excuse(table: GameTable, gone: Sequence[Character]) -> None:
    """Stop waiting for those who have left play. Damage to an NPC is dropped, and comes back with an undo."""
    npcs, spared = {each.number for each in gone if each.is_npc}, set[int]()
    for record, prompt in await _prompts(table):
        is_damage = prompt.about == "damage"
        value = record.value.without(npcs if is_damage else {each.number for each in gone}, record.character)
        if value != record.value and is_damage:
            table.to_log.append(record)
            spared.update(prompt.characters)
        record.value = value
    for character in gone:
        if character.number in spared & npcs:
            table.remark(character, _("Damage that was not yet applied is dropped."))
