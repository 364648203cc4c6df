"""The recap of a session. It is the same for everyone, so it has nothing secret in it, even for a GM."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain

from bot.services.core import history, ledger
from bot.services.core.entities import Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.records import RecordValue
from bot.services.fights.record_types import StoredFight
from bot.services.journal import events, moments
from bot.services.journal.events import Event, Fate, Written
from bot.services.journal.moments import Highlight
from bot.services.journal.notes import JournalNote
from bot.services.objectives import objectives
from bot.services.objectives.record_types import Objective
from bot.services.sessions import sessions
from bot.storage import bulk, log, queries
from bot.storage.models import ChangeRow, EntryRow
from rules.errors import RuleError
from rules.games import GAMES
from rules.language import _

HIGHLIGHTS = 3
# A message is made from this many of a session's latest entries, and as many notes. The download has all.
_PAGE = 200
# How many of a session's rolls are looked through.
_ROLLS = 1_000
# How many empty sessions are passed over on the way to the latest that has anything in it.
_LOOK_BACK = 20


@dataclass(frozen=True)
class Recap:
    """One session: its events in order, and its rolls with their characters' names."""

    session: int
    started: int | None
    players: list[str]
    events: list[Event]
    rolls: list[tuple[str, Highlight]]
    # Whether older events were left unread.
    cut: bool = False
    # Whether it is the latest session, so that an open objective has come no further since.
    is_latest: bool = False
    # The objectives that ended in it, and those that it left open.
    objectives: list[Objective] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        """Whether there is nothing to tell."""
        news = (each.outcome or each.first_session >= self.session for each in self.objectives)
        return not (self.events or self.rolls or any(news))


@dataclass(frozen=True)
class _Cast:
    """The names of all who have been player characters, and which of them are deleted."""

    names: dict[int, str]
    deleted: set[int]


class _Gatherer:
    """One session, as it is read."""

    def __init__(self, table: GameTable, cast: _Cast) -> None:
        self.table, self.party = table, cast.names
        # Each entry in which someone arrived, with who that was.
        self.arrivals: dict[int, list[int]] = {}
        # Each event after its place: the entry that it is or follows, and a note's number.
        self.events: list[tuple[tuple[int, int], Event]] = []
        self.seen: set[int] = set()
        self.cut = False
        # By fight: its first entry in this session, and the entry that ended it.
        self._began: dict[int, int] = {}
        self._ended: dict[int, int] = {}

    def _take(self, entry: EntryRow, changes: list[ChangeRow]) -> None:
        self.events += [((entry.id, 0), each) for each in events.of_entry(entry, changes, self.party)]
        own = [change for change in changes if change.subject in self.party]
        self.seen.update(change.subject for change in own if ledger.is_death(change))
        if entry.kind == "arrival":
            self.arrivals[entry.id] = [change.subject for change in own]
        for fight in (change.subject for change in changes if change.kind == StoredFight.kind):
            if entry.kind in ("fight_start", "fight_end"):
                self._began[fight] = entry.id
            if entry.kind == "fight_end":
                self._ended[fight] = entry.id

    async def read_log(self, session: int, *, whole: bool) -> None:
        """Read the entries that count, from the newest back."""
        table, before = self.table, self.table.campaign.row.entries + 1
        while page := await log.story(table.session, table.id, session, _PAGE, before):
            standing = {each.id: each for each in page if await history.stands(table, each)}
            changes = defaultdict(list)
            for change in await queries.changes(table.session, table.id, list(standing)):
                changes[change.entry].append(change)
            async for number, entry in table.one_by_one(standing.items()):
                self._take(entry, changes[number])
            before = page[-1].id
            if len(page) < _PAGE or not whole:
                self.cut |= len(page) == _PAGE
                break

    async def tell_fights(self) -> None:
        """Tell of each fight in the entries that have been read."""
        table = self.table
        for fight, entry_number in self._began.items():
            fought = (await table.load_record(fight, StoredFight)).value.combatants.keys()
            self.seen.update(fought)
            npcs = sorted(fought - self.party.keys())
            self.events.append(((entry_number, 0), await events.battle(table, npcs, self._ended.get(fight))))

    async def read_notes(self, session: int, *, whole: bool) -> None:
        """Read the notes that are not secret."""
        skip = 0
        while page := await library.newest(
            self.table, JournalNote, _PAGE, skip, log.in_session(session), secret=False
        ):
            self.events += [
                ((each.value.after_entry, each.number), Written(each.value.text)) for each in page
            ]
            skip += _PAGE
            if len(page) < _PAGE or not whole:
                self.cut |= len(page) == _PAGE
                break

    async def highlights(self, numbers: Iterable[int]) -> list[tuple[str, Highlight]]:
        """Pick the rarest rolls, in their order. One with a note, and then a later one, wins a tie."""
        table, found = self.table, {}
        pages = [await log.records_of_session(table.session, table.id, each, _ROLLS) for each in numbers]
        async for row in table.one_by_one(chain(*pages)):
            record: Record[RecordValue] = Record(row)
            for hooks in () if record.value.is_secret else moments.RECAP_HOOKS:
                self.seen.update(hooks.actors(record))
                if (told := hooks.highlight(record, table.house)) and told.character in self.party:
                    found[row.number] = told
        best = sorted(found, key=lambda n: (found[n].rarity, bool(found[n].note), n))[-HIGHLIGHTS:]
        return [(self.party[found[number].character], found[number]) for number in sorted(best)]


async def _cast(table: GameTable) -> _Cast:
    rows = await bulk.of_kinds(table.session, table.id, list(GAMES))
    deleted = {row.number for row in rows if row.status == "deleted"}
    return _Cast({row.number: row.name for row in rows}, deleted)


async def _stored_as(table: GameTable, session: int) -> list[int]:
    """List the numbers that a session's story is stored under, the highest first.

    What happened after a start that was undone belongs to the session that carried on.
    """
    latest = (
        await bulk.last_session(table.session, table.id) if session == table.campaign.clock.session else 0
    )
    return list(range(max(session, latest), session - 1, -1))


async def _read(table: GameTable, session: int, cast: _Cast, *, whole: bool = False) -> Recap:
    gatherer, party, numbers = _Gatherer(table, cast), cast.names, await _stored_as(table, session)
    for number in numbers:
        await gatherer.read_log(number, whole=whole)
        await gatherer.read_notes(number, whole=whole)
    await gatherer.tell_fights()
    rolls, start = await gatherer.highlights(numbers), await history.session_start(table, session)
    played = gatherer.seen | set(await sessions.players(table, session) or ())
    # Someone who was deleted without having played was only a try at a character.
    tries = cast.deleted - played
    for entry, arrived in gatherer.arrivals.items():
        if names := tuple(party[number] for number in arrived if number not in tries):
            gatherer.events.append(((entry, 0), Fate("arrival", names)))
    return Recap(
        session,
        start.at if start else None,
        [name for number, name in party.items() if number in played],
        [event for _place, event in sorted(gatherer.events, key=lambda pair: pair[0])],
        rolls,
        gatherer.cut,
        session == table.campaign.clock.session,
        [
            each if each.last_session <= numbers[0] else replace(each, outcome="")
            for each in await objectives.of_sessions(table, session, numbers[0])
        ],
    )


async def of_session(table: GameTable, session: int) -> Recap:
    """Tell of one session."""
    if session > (now := table.campaign.clock.session):
        said = _("Session {session} has not been played yet. The latest is session {latest}.")
        raise RuleError(said.format(session=session, latest=now))
    return await _read(table, session, await _cast(table))


async def latest(table: GameTable, newest: int) -> Recap | None:
    """Tell of the latest session, up to `newest`, that has anything in it."""
    cast = await _cast(table)
    for session in range(newest, max(-1, newest - _LOOK_BACK), -1):
        if not (recap := await _read(table, session, cast)).empty:
            return recap
    return None


async def asked_for(table: GameTable, session: int | None) -> Recap:
    """Tell of a chosen session or, by default, the latest that has anything in it."""
    now = table.campaign.clock.session
    found = await latest(table, now) if session is None else None
    return found or await of_session(table, now if session is None else session)


async def claim_post(table: GameTable, session: int, message: int) -> None:
    """Let the recap in one private message be posted once."""
    if not await queries.first_delivery(table.session, message, int(time.time())):
        said = _("You have posted that already. To post it again, use /recap session:{session}")
        raise RuleError(said.format(session=session))


async def journal(table: GameTable) -> AsyncIterator[Recap]:
    """Tell of every session that has anything in it, in full, the first one first."""
    cast = await _cast(table)
    for session in range(table.campaign.clock.session + 1):
        if not (recap := await _read(table, session, cast, whole=True)).empty:
            yield recap
