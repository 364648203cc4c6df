"""Who is playing in a session, and its end."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.services.core import events, history, ledger, references, roster
from bot.services.core.entities import CAMPAIGN, Character, Record, Reference
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.history import Logged
from bot.services.core.ledger import Receipt
from bot.services.core.records import RecordValue
from bot.services.sessions import awards
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from bot.storage import bulk, log, queries
from bot.storage.models import ChangeRow, EntryRow
from rules import limits, text
from rules.errors import RuleError
from rules.fields import Snowflake, Total, checked, dump
from rules.games import GAMES
from rules.house_rules import Clock
from rules.language import _, ngettext
from rules.sheets.sheet import Sheet

_WHO_PLAYS = {"clock.signup", "clock.joined", "clock.absent", "clock.ended"}


@dataclass(frozen=True)
class PlayedSession(RecordValue, kind="session"):
    """A session's time, and the numbers of the characters who were in it."""

    started: Snowflake | None = None
    ended: Snowflake | None = None
    played: Annotated[tuple[Total, ...], Field(max_length=limits.CHARACTERS)] = ()

    is_shared, is_history = True, False

    @property
    def has_message(self) -> bool:
        """Only recaps tell of it."""
        return False


@dataclass(frozen=True)
class Seating:
    """A session that is on: how it began, and the party's names by their numbers."""

    receipt: Receipt
    session: int
    signup: bool
    playing: dict[int, str]
    out: dict[int, str]


@dataclass(frozen=True)
class Ended:
    """A session that has just ended, with the names of those who were in it."""

    receipt: Receipt
    session: int
    players: list[str]


class AwardedAlready(RuleError):
    """XP has been given since the session ended, and the GM has not said that they know of it."""

    def __init__(self, entry: EntryRow) -> None:
        said = _("XP has been given since this session ended, in entry {entry} ({headline}). Give more?")
        super().__init__(said.format(entry=entry.number, headline=entry.headline))
        self.entry = entry.id


async def seating(table: GameTable, start: Receipt) -> Seating:
    """Say who is playing now."""
    clock, names = table.campaign.clock, {each.number: each.name for each in await roster.party(table)}
    playing = {number: name for number, name in names.items() if clock.is_playing(number)}
    out = {number: name for number, name in names.items() if number not in playing}
    return Seating(start, clock.session, clock.signup, playing, out)


@references.entry_state.subscribe
async def _with_seating(table: GameTable, logged: Logged) -> Seating | None:
    """Show who is playing on the message of the entry that began the session that is on."""
    clock = table.campaign.clock
    start = None if clock.ended else await history.session_start(table, clock.session)
    return await seating(table, logged.receipt) if start and start.id == logged.receipt.id else None


@events.logging.subscribe
async def _follow_party(table: GameTable, changes: Mapping[int, ChangeRow]) -> None:
    """Note that a session's message is behind, if an entry changes who is playing."""
    party = [changes[n] for n, each in table.characters.items() if n in changes and not each.is_npc]
    moved = CAMPAIGN in changes and {*_WHO_PLAYS, "clock.session"} & changes[CAMPAIGN].after.keys()
    if moved or any(map(ledger.changes_party, party)):
        was = (table.campaign.logged or {})["clock"]["session"]
        for session in {was, table.campaign.clock.session} - {0}:
            table.stale |= {
                Reference("entry", each.id) for each in await log.starts(table.session, table.id, session)
            }


@undo.undoing_begins.subscribe
async def _require_same_session(table: GameTable, undoing: Undoing) -> None:
    """Keep a change to who was playing from reaching into a later session, or past its own session's end."""
    clock, entry, fields = table.campaign.clock, undoing.entry, undoing.fields_of(table.campaign)
    over = entry.session != clock.session or (clock.ended and "clock.ended" not in fields)
    if over and fields & _WHO_PLAYS and "clock.session" not in fields:
        sentence = _("Entry {entry} ({headline}) cannot be undone, because that session is over.")
        raise RuleError(sentence.format(entry=entry.number, headline=entry.headline))


@undo.undone.subscribe
async def _reseat(table: GameTable, undoing: Undoing) -> None:
    """Put back who was playing before a session began, whoever has joined or left it since."""
    if undoing.entry.kind == "session_start":
        before = next(step.before or {} for step in undoing.steps if step.subject is table.campaign)
        fresh = {"joined": (), "absent": (), "ended": False}
        was = {name: before.get(f"clock.{name}", unchanged) for name, unchanged in fresh.items()}
        table.campaign.clock = checked(Clock, dump(table.campaign.clock) | was)


def _require_on(table: GameTable, session: int | None) -> None:
    clock = table.campaign.clock
    if clock.ended:
        said = _("Session {session} has ended. A GM begins the next with /session start.")
        raise RuleError(said.format(session=clock.session))
    if session not in (None, clock.session):
        raise RuleError(_("That session is over. Use /session join or /session leave for this one."))


def _require_in_party(character: Character) -> Character:
    character.sheet_as(Sheet)
    if character.status != "active" or not character.kind.alive(character.sheet):
        raise RuleError(_("{name} is dead or retired, so is not in the party.").format(name=character.name))
    return character


async def _own(table: GameTable) -> list[Character]:
    """List the caller's characters who are in the party."""
    rows = await queries.roll_call(table.session, table.id)
    mine = [row.number for row in rows if row.owner_id == table.caller.member_id and row.status == "active"]
    return [each for each in (await table.numbered(mine)).values() if each.kind.alive(each.sheet)]


async def _seat(table: GameTable, coming: Sequence[Character], going: Sequence[Character]) -> Receipt:
    clock, fight = table.campaign.clock, table.fight
    comes = [each for each in coming if not clock.is_playing(each.number)]
    goes = [each for each in going if clock.is_playing(each.number)]
    if not (comes or goes):
        said = (
            ngettext("{names} is playing already.", "{names} are playing already.", len(coming))
            if coming
            else ngettext("{names} is sitting out already.", "{names} are sitting out already.", len(going))
        )
        raise RuleError(said.format(names=text.listing(each.name for each in coming or going)))
    for each in comes:
        table.remark(each, _("Not playing → playing."))
        if fight and not table.fight_of(each.number) and each.game.key == fight.game:
            table.remark(each, _("A GM can bring them into the fight with /fight add."))
    for each in goes:
        table.remark(each, _("Playing → sitting out."))
        if table.fight_of(each.number):
            table.remark(each, _("Stays in the fight until a GM uses /fight remove."))
    table.campaign.clock = clock.seated([each.number for each in comes], [each.number for each in goes])
    return await ledger.record(table, _("Who is playing"))


async def join(table: GameTable, name: str | None, session: int | None = None) -> Receipt:
    """Bring a character in. With no name it is the caller's active one, and their others sit out."""
    _require_on(table, session)
    character = _require_in_party(await roster.playing(table, name))
    others = [] if name else [each for each in await _own(table) if each is not character]
    return await _seat(table, [character], others)


async def leave(table: GameTable, name: str | None, session: int | None = None) -> Receipt:
    """Sit a character out or, with no name, all of the caller's."""
    _require_on(table, session)
    own = [] if name else await _own(table)
    return await _seat(table, [], own or [_require_in_party(await roster.playing(table, name))])


async def seat(table: GameTable, coming: Collection[int], going: Collection[int], session: int) -> Receipt:
    """Bring some characters in and sit others out, as a GM."""
    table.require_gm()
    _require_on(table, session)
    found = {each: _require_in_party(await table.character(each)) for each in (*coming, *going)}
    return await _seat(table, [found[each] for each in coming], [found[each] for each in going])


async def _played(table: GameTable, session: int) -> Record[PlayedSession] | None:
    return next(iter(await library.newest(table, PlayedSession, 1, 0, log.in_session(session))), None)


async def players(table: GameTable, session: int) -> Sequence[int] | None:
    """List who is playing in a session, or was at its end. None means that this was not recorded."""
    clock = table.campaign.clock
    if session == clock.session and not clock.ended:
        return [each.number for each in await roster.party(table) if clock.is_playing(each.number)]
    record = await _played(table, session)
    return record.value.played if record else None


async def remember_players(table: GameTable) -> None:
    """Store who is playing, as the session closes. If that is undone, the next close stores it afresh."""
    clock = table.campaign.clock
    if clock.ended:
        return
    start, played = await history.session_start(table, clock.session), await players(table, clock.session)
    value = PlayedSession(start.at if start else None, int(time.time()), tuple(played or ()))
    if record := await _played(table, clock.session):
        record.value = value
    elif played:
        table.add_record(value)


async def _living(table: GameTable, session: int) -> list[Character]:
    found = (await table.numbered(await players(table, session) or ())).values()
    return [each for each in found if each.status == "active" and each.kind.alive(each.sheet)]


async def end(table: GameTable) -> Ended:
    """End the session. Until the next begins, the party is those who played in it."""
    table.require_gm()
    _require_on(table, None)
    clock = table.campaign.clock
    names = [each.name for each in await _living(table, clock.session)]
    await remember_players(table)
    rows = await queries.roll_call(table.session, table.id)
    # The dead too, since a death can be undone.
    everyone = [row.number for row in rows if row.status == "active" and row.kind in GAMES]
    table.campaign.clock = clock.closed(everyone)
    receipt = await ledger.record(table, _("Session {session} ends").format(session=clock.session))
    return Ended(receipt, clock.session, names)


async def _latest_award(table: GameTable, session: int) -> EntryRow | None:
    """Find the latest award of XP that still counts, of those since a session first ended."""
    if end := await bulk.first_end(table.session, table.id, session):
        after_all = table.campaign.row.entries + 1
        for entry in await log.story(table.session, table.id, session, after_all - end, after_all):
            if entry.id > end and entry.kind == "xp" and await history.stands(table, entry):
                return entry
    return None


async def to_award(table: GameTable, session: int, known: int) -> list[Character]:
    """List those who played in the latest session, for a GM who knows of the awards up to entry `known`."""
    table.require_gm()
    if session != table.campaign.clock.session:
        raise RuleError(_("Another session has begun since. Use /award xp."))
    if not (found := await _living(table, session)):
        raise RuleError(_("Nobody who played in that session is still in the party. Use /award xp."))
    if (given := await _latest_award(table, session)) and given.id > known:
        raise AwardedAlready(given)
    return found


async def award_xp(table: GameTable, session: int, known: int, typed: str, reason: str) -> Receipt:
    """Give XP to those who played in a session, as an award to the party."""
    characters, amount = await to_award(table, session, known), text.number(_("The amount"), typed, 1)
    await awards.party_xp(table, characters, amount)
    table.left_out = [each.name for each in await roster.party(table) if each not in characters]
    headline = _("Award of {amount:,} XP").format(amount=amount)
    return await ledger.record(table, headline, reason, account="earned", kind="xp")
