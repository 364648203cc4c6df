"""The campaign file's format, and what makes one sound."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from math import inf
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, FailFast, Field, ValidationError, with_config

from bot.services.admin import shelf_rows
from bot.services.admin.packing import Packer, encode, objects
from bot.services.admin.shelf_rows import EditedRow, ShelvedRow
from bot.services.core import roster
from bot.services.core.entities import CAMPAIGN, Status
from bot.services.core.last_action import LastAction
from bot.services.core.ledger import Account, EntryKind
from bot.services.core.record_types import RECORDS, Application, DiceRoll, Draft, Purchase
from bot.services.core.shelves import SHELVES
from bot.services.faith.confrontations import holder
from bot.services.faith.record_types import Contest, StandIn
from bot.services.rbf.record_types import CheckRoll
from bot.storage import first_log
from bot.storage.bulk import PAGE_BYTES, PAGE_ROWS
from rules import limits, sheet_reader, stash, text
from rules.errors import RuleError, refuse
from rules.faith.cards import PACK, Deck
from rules.faith.confrontation import ACTOR, OPPONENT
from rules.faith.game import FAITH
from rules.fields import Document, Name, Note, Snowflake, Total, complaints, dump, load
from rules.games import GAMES, KINDS, sound_fight
from rules.house_rules import Clock, House
from rules.language import N_, _
from rules.rbf.game import RBF
from rules.turns import Fight

FORMAT = 2
Text = Annotated[str, Field(max_length=10_000)]
_HEADING = N_("That campaign cannot be imported, and nothing was changed:")
_DEPTH, _ROW_VALUES = 20, 200_000
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


@dataclass
class _Character:
    number: Annotated[Total, Field(ge=1)]
    kind: Text
    status: Status
    owner_id: Snowflake | None
    chosen: Total
    name: Name
    sheet: Document
    deck: Deck | None


@dataclass
class _Record:
    number: Annotated[Total, Field(ge=1)]
    kind: Text
    member_id: Snowflake | None
    character: Total | None
    scene: Text
    revision: Total
    data: Document
    open: bool = False


@dataclass
class _Entry:
    number: Total
    at: Snowflake
    member_id: Snowflake | None
    by_gm: bool
    headline: Text
    reason: Note
    account: Account
    final: Text
    reverses: Total | None
    undone_by: Total | None
    kind: EntryKind = ""
    session: Total = 0


@dataclass
class _Change:
    entry: Total
    subject: Total
    kind: Literal["campaign", "character", "record"]
    before: Document | None
    after: Document
    shown: list[Text]
    secret: list[Text]
    remark: Text
    # A change that stands for old history holds the sum of many.
    xp: Annotated[int, Field(ge=-1_000 * limits.TOTAL, le=1_000 * limits.TOTAL)]


_ROWS: dict[str, type] = {"characters": _Character, "records": _Record, "entries": _Entry, "changes": _Change}
_ROWS |= dict.fromkeys(SHELVES, ShelvedRow) | {"edits": EditedRow}
_Member = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]


@with_config(ConfigDict(extra="forbid"))
@dataclass
class CampaignFile:
    """A campaign's rows, less what belongs to one server: its id, links and posted messages."""

    format: int
    campaign: Name
    house: House
    clock: Clock
    fight: Fight | None
    deck: Deck | None
    serial: Total
    last_entry: Total
    characters: Annotated[list[_Character], FailFast()]
    records: Annotated[list[_Record], FailFast()]
    entries: Annotated[list[_Entry], FailFast()]
    changes: Annotated[list[_Change], FailFast()]
    last_actions: Annotated[dict[_Member, LastAction], Field(max_length=limits.REMEMBERED_MEMBERS)] = field(
        default_factory=dict
    )
    saved_npcs: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    encounters: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    notes: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    sessions: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    edits: Annotated[list[EditedRow], FailFast()] = field(default_factory=list)


@dataclass(frozen=True)
class Checked:
    """A sound file. `head` has no rows: they are in `pages`, each packed, under its table's key."""

    head: CampaignFile
    pages: list[tuple[str, bytes]]
    # Player characters that are not deleted.
    characters: int


def rows(page: bytes) -> list[Document]:
    """Unpack one of a checked file's pages."""
    found: list[Document] = json.loads(zlib.decompress(page))
    return found


def pack(document: Document) -> tuple[bytes, str]:
    """Give a file's bytes and its ending: plain JSON while that is within the limit, and gzip past it."""
    packer = Packer(_("That is too large for a campaign file, even packed. Ask the bot's host for a backup."))
    packer.write(data := encode(document))
    if len(data) > limits.CAMPAIGN_UNPACKED:
        raise RuleError(packer.too_large)
    return packer.finish()


def _weight(values: Iterable[Any], depth: int = 0) -> float:
    """Count some JSON values and all within; infinitely many if a database could not give them back."""
    total = 0.0
    for value in values:
        if (kind := type(value)) is dict:
            total += 1 + len(value) + _weight(value.values(), depth + 1) if depth < _DEPTH else inf
            kind, value = str, "".join(value)
        elif kind is list:
            total += 1 + _weight(value, depth + 1) if depth < _DEPTH else inf
        else:
            total += 1
        if (
            kind is float
            or (kind is int and abs(value) >= 2**63)
            or (kind is str and _UNSTORABLE.search(value))
        ):
            return inf
    return total


def _refuse(problems: Iterable[str]) -> None:
    refuse(_(_HEADING), islice(problems, 20))


def _require_storable(part: object) -> None:
    if _weight([part]) > _ROW_VALUES:
        _refuse([_("It holds text or a number that no export has, or a part too large or too deep.")])


def _fits(value: object, character: int | None, kinds: Mapping[int, str]) -> bool:
    """Say whether a record's characters are of the kinds that it takes them for."""
    if isinstance(value, CheckRoll):
        return kinds.get(character or 0) == RBF.key
    if isinstance(value, Purchase):
        return kinds.get(character or 0) in GAMES
    if isinstance(value, StandIn):
        return character in kinds
    if isinstance(value, DiceRoll):
        return character is None or character in kinds
    if not isinstance(value, Contest):
        return character is None
    play = value.play
    wanted = {"character": FAITH.key, "npc": FAITH.npcs.kind.key}
    # A finished confrontation outlives a character who has been erased.
    sides = [side for side in play.sides if play.open or side.who in kinds]
    return (
        character is None
        and play.sides[ACTOR].role in (("character",) if play.sides[OPPONENT].role == "gm" else wanted)
        and all(kinds.get(side.who or 0) == wanted.get(side.role) for side in sides)
        and kinds.get(value.patient or 0) in (None, *wanted.values())
    )


def _may_wait(record: _Record, scene: str) -> bool:
    """Work out `open`, which format 1 lacks. Damage from earlier scenes was let go long ago."""
    data = record.data
    if record.kind in ("application", "purchase"):
        return bool(data["verdict"] == "waiting")
    if record.kind == "milestone":
        return len(data["awarded"]) < len(data["characters"])
    if record.kind == "check":
        return record.scene == scene and bool(data["foe"]) and not data["applied"]
    return record.scene == scene and record.kind in ("call", "confrontation")


class _Audit:
    """Checks a file's rows one by one, and remembers only what it takes to check them against each other."""

    def __init__(self, head: CampaignFile) -> None:
        self.head = head
        self.pages: list[tuple[str, bytes]] = []
        self.seen: Counter[str] = Counter()
        self.numbers: set[int] = set()
        self.entries: set[int] = set()
        self.changes: set[int] = set()
        self.edits: set[int] = set()
        self.shelved: set[tuple[str, int]] = set()
        self.kinds: dict[int, str] = {}
        self.active: dict[int, str] = {}
        self.names: set[str] = set()
        self.owners: Counter[int | None] = Counter()
        self.xp: dict[int, tuple[str, int]] = {}
        self.logged: Counter[int] = Counter()
        # Cards that decks have in play, less those that lie in open confrontations.
        self.in_play: Counter[tuple[int, int]] = Counter()

    def _number(self, number: int) -> Iterator[str]:
        if number in self.numbers or number > self.head.serial:
            yield _("Its characters and records are misnumbered.")
        self.numbers.add(number)

    def _deck(self, number: int, deck: Deck | None) -> Iterator[str]:
        if deck:
            self.in_play.update((number, card) for card in deck.in_play)
            if not deck.whole or (number != CAMPAIGN and len(deck.cards) != PACK):
                yield _("A deck has a card missing, or one twice.")

    def _character(self, each: _Character) -> Iterator[str]:
        if each.kind not in KINDS or (each.kind == stash.KEY) != (each.status == stash.KEY):
            yield _("{name} is of an unknown kind.").format(name=each.name)
            return
        each.sheet = dump(load(KINDS[each.kind].type, each.sheet))
        each.name = each.sheet["name"]
        self.kinds[each.number], self.xp[each.number] = each.kind, (each.name, each.sheet.get("xp", 0))
        yield from chain(self._number(each.number), self._deck(each.number, each.deck))
        if each.status == "active":
            self.active[each.number] = each.kind
        if each.status in ("active", "retired"):
            self.owners[each.owner_id] += each.kind in GAMES
            if text.stable_key(each.name) in self.names:
                yield _("Two characters are called {name}.").format(name=each.name)
            self.names.add(text.stable_key(each.name))

    def _record(self, record: _Record) -> Iterator[str]:
        if record.kind not in RECORDS:
            yield _("Record {number} is of an unknown kind.").format(number=record.number)
            return
        value: object = load(RECORDS[record.kind], record.data)
        if (whole := dump(value)) != record.data:
            # Read again as it will be stored, since a default, such as no dice, is not validated.
            value = load(RECORDS[record.kind], whole)
        record.data = whole
        if isinstance(value, Draft | Application):
            if value.game not in GAMES:
                yield _("Record {number} is of an unknown kind.").format(number=record.number)
            elif isinstance(value, Draft):
                whole["sheets"] = [dump(load(GAMES[value.game].type, sheet)) for sheet in value.sheets]
            else:
                whole["sheet"] = dump(load(GAMES[value.game].type, value.sheet))
        if self.head.format < 2:
            record.open = _may_wait(record, self.head.clock.stamp)
        yield from self._number(record.number)
        if not _fits(value, record.character, self.kinds):
            words = _("Record {number} is for a character who is missing, or of the wrong kind.")
            yield words.format(number=record.number)
        elif isinstance(value, Contest) and value.play.open:
            self.in_play.subtract((holder(side), card) for side in value.play.sides for card in side.played)

    def _entry(self, entry: _Entry) -> Iterator[str]:
        if entry.number in self.entries or entry.number > self.head.last_entry:
            yield _("Its log is misnumbered.")
        self.entries.add(entry.number)

    def _change(self, change: _Change) -> Iterator[str]:
        # One number takes a third of the memory of a pair.
        if (key := change.entry * (limits.TOTAL + 1) + change.subject) in self.changes:
            yield _("Its log is misnumbered.")
        self.changes.add(key)
        kind = "character" if change.subject in self.kinds else "record"
        if change.entry not in self.entries or change.kind != (kind if change.subject else "campaign"):
            yield _("Its log has a change that belongs to no entry, or to nothing in the campaign.")
        if kind == "character":
            self.logged[change.subject] += change.xp

    def _shelved(self, shelf: str, row: ShelvedRow) -> Iterator[str]:
        shelf_rows.check(shelf, row)
        if (shelf, row.number) in self.shelved:
            yield _("Its characters and records are misnumbered.")
        self.shelved.add((shelf, row.number))
        if self.seen[shelf] > (limit := SHELVES[shelf].limit):
            yield _(SHELVES[shelf].full).format(limit=limit)

    def _edit(self, row: EditedRow) -> Iterator[str]:
        shelf_rows.check(row.shelf, row.before, row.after)
        if row.number in self.edits or len(self.edits) >= limits.EDITS:
            yield _("Its log is misnumbered.")
        self.edits.add(row.number)

    def _problems(self, key: str, found: list[Any]) -> Iterator[str]:
        """Check some rows, and keep them in their types' form."""
        checks: dict[str, Callable[[Any], Iterator[str]]] = {
            "characters": self._character,
            "records": self._record,
            "entries": self._entry,
            "changes": self._change,
            "edits": self._edit,
            **{shelf: partial(self._shelved, shelf) for shelf in SHELVES},
        }
        page, size = [], 0
        for given in found:
            _require_storable(given)
            self.seen[key] += 1
            try:
                row: object = load(_ROWS[key], given)
                yield from checks[key](row)
            except ValidationError as error:
                yield from complaints(error, key, _("entry {number}").format(number=self.seen[key]))
                continue
            page.append(encode(dump(row)))
            if (size := size + len(page[-1])) > PAGE_BYTES or len(page) == PAGE_ROWS:
                self._keep(key, page)
                page, size = [], 0
        self._keep(key, page)

    def _keep(self, key: str, page: list[bytes]) -> None:
        if page:
            self.pages.append((key, zlib.compress(b"[%s]" % b",".join(page), 1)))

    def take(self, key: str, found: list[Any]) -> None:
        """Check the next rows. The tables come in their order, since each refers to those before it."""
        if self.seen.total() + len(found) > limits.CAMPAIGN_ROWS:
            words = _("That file is too large: the limit is {limit:,} rows.")
            raise RuleError(words.format(limit=limits.CAMPAIGN_ROWS))
        order = list(_ROWS)
        if found and any(self.seen[later] for later in order[order.index(key) + 1 :]):
            _refuse([_("Its pages are out of order.")])
        _refuse(self._problems(key, found))

    def contradictions(self) -> Iterator[str]:
        """Check what can be known only after the last row."""
        if problem := roster.over_limit(self.owners, self.owners):
            yield problem
        for number, (name, xp) in self.xp.items():
            if xp != self.logged[number]:
                words = _("{name}'s XP is not what the log adds up to, {xp:,}.")
                yield words.format(name=name, xp=self.logged[number])
        yield from self._deck(CAMPAIGN, self.head.deck)
        if any(self.in_play.values()):
            yield _("A deck has a card missing, or one twice.")
        if self.head.fight and not sound_fight(self.head.fight, self.active):
            yield _("Its fight has a combatant that it should not.")


def _head(document: Document) -> CampaignFile:
    if "campaign" not in document:
        raise RuleError(_("That is not a campaign file. For one character's sheet, use /character import."))
    head: Document = document | {key: [] for key in _ROWS if isinstance(document.get(key), list)}
    _require_storable(head)
    if isinstance(version := head.get("format"), int) and version > FORMAT:
        _refuse([_("It was written by a newer Starhand. Ask the bot's host to upgrade.")])
    try:
        return load(CampaignFile, head)
    except ValidationError as error:
        _refuse(complaints(error))
        raise


def _page(document: Document) -> tuple[str, list[Document]]:
    """Turn a page's columns into rows."""
    match list(document.items()):
        case [(key, dict(columns))] if key in _ROWS and all(type(each) is list for each in columns.values()):
            lengths = {len(each) for each in columns.values()}
            if len(lengths) == 1 and max(lengths) <= PAGE_ROWS:
                return key, [
                    dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
                ]
    raise RuleError(_("That file has a damaged page. Export the campaign again."))


def _labelled(file: Document) -> list[Document]:
    """Give the entries of a format 1 file their kinds and sessions. The audit names any damaged row."""
    try:
        return first_log.labelled(file["entries"], file["changes"])
    except (KeyError, TypeError, AttributeError):
        return list(file["entries"])


def check(data: bytes, filename: str) -> Checked:
    """Check a campaign file a page at a time, or list what is wrong with it."""
    documents = map(sheet_reader.parse, objects(data, filename))
    audit = _Audit(_head(first := next(documents)))
    if audit.head.format < 2:
        first["entries"] = _labelled(first)
    for key in _ROWS:
        audit.take(key, first.pop(key, []))
    for document in documents:
        audit.take(*_page(document))
    _refuse(audit.contradictions())
    return Checked(audit.head, audit.pages, audit.owners.total())


def read(data: bytes, filename: str) -> CampaignFile:
    """Read a campaign file into memory, whole, or list what is wrong with it."""
    checked = check(data, filename)
    for key, page in checked.pages:
        getattr(checked.head, key).extend(load(_ROWS[key], row) for row in rows(page))
    return checked.head
