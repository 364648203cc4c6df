"""What makes a campaign file sound."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from math import inf
from typing import Any

from pydantic import ValidationError

from bot.services.campaigns import record_references, shelf_rows
from bot.services.campaigns.campaign_format import (
    ROWS,
    CampaignFile,
    FileChange,
    FileCharacter,
    FileEntry,
    FileRecord,
)
from bot.services.campaigns.packing import encode
from bot.services.campaigns.shelf_rows import EditedRow, ShelvedRow
from bot.services.core import roster
from bot.services.core.entities import CAMPAIGN
from bot.services.core.record_types import RECORDS, Application, Draft
from bot.services.core.shelves import SHELVES
from bot.services.faith.confrontations import holder
from bot.services.faith.record_types import Contest
from bot.storage.bulk import PAGE_BYTES, PAGE_ROWS
from rules import limits, stash, text
from rules.errors import RuleError, refuse
from rules.faith.cards import PACK, Deck
from rules.fields import complaints, dump, load
from rules.games import GAMES, KINDS, sound_fight
from rules.language import N_, _

_HEADING = N_("That campaign cannot be imported, and nothing was changed:")
_DEPTH, _ROW_VALUES = 20, 200_000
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


def require_storable(part: object) -> None:
    """Refuse a part that a database could not give back as it is."""
    if _weight([part]) > _ROW_VALUES:
        refuse_file([_("It holds text or a number that no export has, or a part too large or too deep.")])


def _may_wait(record: FileRecord, scene: str) -> bool:
    """Work out `open`, which format 1 lacks. Damage from earlier scenes was let go long ago."""
    data = record.data
    if record.kind in ("application", "purchase"):
        return bool(data["verdict"] == "waiting")
    if record.kind == "milestone":
        return len(data["awarded"]) < len(data["characters"])
    if record.kind == "check":
        return record.scene == scene and bool(data["foe"]) and not data["applied"]
    return record.scene == scene and record.kind in ("call", "confrontation")


class Audit:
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

    def _character(self, each: FileCharacter) -> Iterator[str]:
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

    def _record(self, record: FileRecord) -> Iterator[str]:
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
        if not record_references.are_sound(value, record.character, self.kinds):
            words = _("Record {number} is for a character who is missing, or of the wrong kind.")
            yield words.format(number=record.number)
        elif isinstance(value, Contest) and value.play.open:
            self.in_play.subtract((holder(side), card) for side in value.play.sides for card in side.played)

    def _entry(self, entry: FileEntry) -> Iterator[str]:
        if entry.number in self.entries or entry.number > self.head.last_entry:
            yield _("Its log is misnumbered.")
        self.entries.add(entry.number)

    def _change(self, change: FileChange) -> Iterator[str]:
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
        if self.seen.total() + len(found) > limits.CAMPAIGN_ROWS:
            words = _("That file is too large: the limit is {limit:,} rows.")
            raise RuleError(words.format(limit=limits.CAMPAIGN_ROWS))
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
        if self.head.fight and not sound_fight(self.head.fight, self.active):
            yield _("Its fight has a combatant that it should not.")
