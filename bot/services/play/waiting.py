"""Everything that is open in a campaign: requests, calls, confrontations, initiative and damage owed."""

from dataclasses import dataclass
from typing import Any

from bot.services.core import shown_records
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.record_types import Application, CheckRoll, Contest, Milestone, Purchase
from bot.services.core.shown_records import RecordState
from bot.services.faith import initiative
from bot.services.play import departures, tracker
from bot.services.play.tracker import Tracker

PAGE = 3


@dataclass(frozen=True)
class Open:
    """One open thing, and the characters that it waits for. With none, it waits for a GM."""

    state: RecordState
    waits_for: list[Character]


@dataclass(frozen=True)
class Waiting:
    """One page of open things, the oldest first. `initiative` is the fight, while it waits for cards."""

    things: list[Open]
    total: int
    page: int = 0
    initiative: Tracker | None = None


def _awaited(record: Record[Any]) -> list[int]:
    """List the numbers of the characters that a record waits for."""
    value = record.value
    if isinstance(value, Contest) and value.play.open:
        return [value.play.sides[1 if value.play.stage == "asked" else value.play.turn].who or 0]
    if isinstance(value, CheckRoll | Contest):
        return [departures.victim(record) or 0]
    if isinstance(value, Milestone):
        return [who for who in value.characters if who not in value.awarded]
    return [who for who, roll in getattr(value, "rolls", {}).items() if roll is None]


async def _open(table: GameTable) -> list[tuple[Record[Any], list[Character]]]:
    """List what is open, less what waits only for characters who have gone or fallen."""
    records, found = await table.open_records(), []
    people = await table.numbered({who for record in records for who in _awaited(record) if who})
    for record in records:
        awaited = [who for who in _awaited(record) if who]
        here = [people[who] for who in awaited if who in people and people[who].can_be_hurt]
        playing = isinstance(record.value, Contest) and record.value.play.open
        if here or not awaited or playing or isinstance(record.value, Application | Purchase):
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
    fight = await tracker.view(table) if await initiative.awaited(table) else None
    return Waiting(found.things, found.total, found.page, fight)


async def damage_owed(table: GameTable) -> Waiting:
    """Give the latest hits whose damage has been neither applied nor waived."""
    return await _page(
        table,
        [each for each in reversed(await _open(table)) if getattr(each[0].value, "damage_due", False)],
        0,
    )
