"""Everything that is open in a campaign: requests, calls, confrontations, initiative and damage owed."""

from dataclasses import dataclass
from typing import Any

from bot.services.core import shown_records
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_types import Application, Purchase
from bot.services.core.record_value import RecordValue
from bot.services.core.shown_records import RecordState
from bot.services.fights import fights, tracker
from bot.services.fights.tracker import Tracker

PAGE = 3


@dataclass(frozen=True)
class Open:
    """One open thing, and the characters that it waits for. With none, it waits for a GM."""

    state: RecordState
    waits_for: list[Character]


@dataclass(frozen=True)
class Waiting:
    """One page of open things, the oldest first."""

    things: list[Open]
    total: int
    page: int = 0
    # A fight always waits for someone.
    fight: Tracker | None = None


def _awaited(record: Record[Any]) -> list[int]:
    """List the numbers of the characters that a record waits for."""
    value: RecordValue = record.value
    return value.waits_for(record.character)


async def _open(table: GameTable) -> list[tuple[Record[Any], list[Character]]]:
    """List what is open, except what waits only for characters who have gone or fallen."""
    records, found = await table.open_records(), []
    people = await table.numbered({who for record in records for who in _awaited(record)})
    for record in records:
        awaited = _awaited(record)
        here = [people[who] for who in awaited if who in people and people[who].can_be_hurt]
        if here or not awaited or record.value.always_listed:
            found.append((record, here))
    return found


async def _page(table: GameTable, found: list[tuple[Record[Any], list[Character]]], page: int) -> Waiting:
    page = max(0, min(page, (len(found) - 1) // PAGE))
    things = [
        Open(state, people)
        for record, people in found[page * PAGE : (page + 1) * PAGE]
        if (state := await shown_records.state(table, record))
    ]
    return Waiting(things, len(found), page)


async def everything(table: GameTable, page: int = 0) -> Waiting:
    """Give a page of all that is open."""
    found = await _page(table, await _open(table), page)
    fight = await tracker.view(table) if table.campaign.fight else None
    return Waiting(found.things, found.total, found.page, fight)


async def gm_to_ask(table: GameTable) -> dict[int, int]:
    """Give each request that this action made, with the GM to ping for it in a campaign played by post."""
    new = [each for each in table.records.values() if each.new and each.value.waits]
    asked = [each.number for each in new if isinstance(each.value, Application | Purchase)]
    gm = await fights.running_gm(table) if asked and table.house.options.pace == "post" else None
    return dict.fromkeys(asked, gm) if gm and gm != table.caller.member_id else {}


async def damage_owed(table: GameTable) -> Waiting:
    """Give the latest hits whose damage has been neither applied nor waived."""
    return await _page(
        table,
        [each for each in reversed(await _open(table)) if each[0].value.damage_due],
        0,
    )
