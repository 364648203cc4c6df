"""What makes a campaign file sound."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from math import inf
from typing import Any

from pydantic import ValidationError

from bot.services.campaigns.campaign_format import (
    ROWS,
    CampaignFile,
    FileChange,
    FileCharacter,
    FileEntry,
    FileRecord,
)
from bot.services.campaigns.packing import encode
from bot.services.core import roster
from bot.services.core.entities import CAMPAIGN
from bot.services.core.records import RECORDS
from bot.storage.bulk import PAGE_BYTES, PAGE_ROWS
from rules import limits, text
from rules.errors import RuleError, refuse
from rules.faith.cards import PACK, Deck
from rules.fields import complaints, dump, load
from rules.fights.turns import Fight
from rules.games import GAMES, KINDS, sound_fight
from rules.language import N_, _

_HEADING = N_("That campaign cannot be imported, and nothing was changed:")
_DEPTH, _ROW_VALUES = 20, 400_000
_SCENE = re.compile(r"[0-9]{1,10}\.[0-9]{1,10}")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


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


def refuse_file(problems: Iterable[str]) -> None:
    """Refuse a file with its first problems, if it has any."""
    refuse(_(_HEADING), islice(problems, 20))


def require_room(rows: int) -> None:
    """Refuse a file with too many rows."""
    if rows > limits.CAMPAIGN_ROWS:
        words = _("That file is too large: the limit is {limit:,} rows.")
        raise RuleError(words.format(limit=limits.CAMPAIGN_ROWS))


def require_storable(part: object) -> None:
    """Refuse a part that a database could not give back as it is."""
    if _weight([part]) > _ROW_VALUES:
        refuse_file([_("It holds text or a number that no export has, or a part too large or too deep.")])


class Audit:
    """Checks a file's rows one by one, and remembers only what it takes to check them against each other."""

    def __init__(self, head: CampaignFile) -> None:
        self.head = head
        self.pages: list[tuple[str, bytes]] = []
        self.seen: Counter[str] = Counter()
        self.numbers: set[int] = set()
        self.entries: set[int] = set()
        self.changes: set[int] = set()
        self.last_number = -1
        self.record_kinds: dict[int, str] = {}
        self.seen_of_kind: Counter[str] = Counter()
        self.loaded: list[int] = []
        self.fighting: set[int] = set()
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

    def _character(self, each: FileCharacter) -> Iterator[str]:
        if each.kind not in KINDS:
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

    def _record(self, record: FileRecord) -> Iterator[str]:
        if record.kind not in RECORDS:
            yield _("Record {number} is of an unknown kind.").format(number=record.number)
            return
        value = load(RECORDS[record.kind], record.data)
        if (whole := dump(value)) != record.data:
            # Read again as it will be stored, since a default, such as no dice, is not validated.
            value = load(RECORDS[record.kind], whole)
        record.data, record.key, record.secret = whole, text.fold(value.key), value.is_secret
        self.record_kinds[record.number] = value.kind
        yield from self._number(record.number)
        known = record.character is None or record.character in self.kinds
        if not (known and _SCENE.fullmatch(record.scene) and value.fits(record.character, self.kinds)):
            words = _("Record {number} is for a character who is missing, or of the wrong kind.")
            yield words.format(number=record.number)
        self.in_play.subtract(value.cards_in_play())
        if record.removed:
            return
        self.seen_of_kind[record.kind] += 1
        if value.limit and self.seen_of_kind[record.kind] > value.limit[0]:
            yield _(value.limit[1]).format(limit=value.limit[0])
        self.loaded += [record.number] if value.always_loaded else []
        if isinstance(value, Fight):
            sound = value.number == record.number and sound_fight(value, self.active)
            if not (sound and self.fighting.isdisjoint(value.order)):
                yield _("Its fight has a combatant that it should not.")
            self.fighting.update(value.order)

    def _entry(self, entry: FileEntry) -> Iterator[str]:
        numbered = entry.number is None or self.last_number < entry.number <= self.head.public_entries
        if entry.id in self.entries or entry.id > self.head.last_entry or not numbered:
            yield _("Its log is misnumbered.")
        self.entries.add(entry.id)
        self.last_number = entry.number or self.last_number

    def _change(self, change: FileChange) -> Iterator[str]:
        # One number takes a third of the memory of a pair.
        if (key := change.entry * (limits.TOTAL + 1) + change.subject) in self.changes:
            yield _("Its log is misnumbered.")
        self.changes.add(key)
        kind = "character" if change.subject in self.kinds else self.record_kinds.get(change.subject)
        # A short export leaves out old records, but not the entries that changed them.
        kind = kind or (change.kind if change.kind in (*RECORDS, "record") else None)
        if change.entry not in self.entries or change.kind != (kind if change.subject else "campaign"):
            yield _("Its log has a change that belongs to no entry, or to nothing in the campaign.")
        if kind == "character":
            self.logged[change.subject] += change.xp

    def _problems(self, key: str, found: list[Any]) -> Iterator[str]:
        """Check some rows, and keep them in their types' form."""
        checks: dict[str, Callable[[Any], Iterator[str]]] = {
            "characters": self._character,
            "records": self._record,
            "entries": self._entry,
            "changes": self._change,
        }
        page, size = [], 0
        for given in found:
            require_storable(given)
            self.seen[key] += 1
            try:
                row: object = load(ROWS[key], given)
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
        require_room(self.seen.total() + len(found))
        order = list(ROWS)
        if found and any(self.seen[later] for later in order[order.index(key) + 1 :]):
            refuse_file([_("Its pages are out of order.")])
        refuse_file(self._problems(key, found))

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
