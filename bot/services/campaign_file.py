"""The campaign file's format, and what makes one sound."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from math import inf
from typing import Annotated, Literal

from pydantic import ConfigDict, FailFast, Field, ValidationError, with_config

from bot.services.confrontations import holder
from bot.services.ledger import Account
from bot.services.records import RECORDS, Application, CheckRoll, Contest, Draft, Purchase
from bot.services.subjects import CAMPAIGN, Status
from rules import limits, reader, text
from rules.errors import RuleError, refuse
from rules.faith.cards import PACK, Deck
from rules.faith.confrontation import ACTOR, OPPONENT
from rules.faith.game import FAITH
from rules.games import GAMES, KINDS, sound_fight
from rules.house import Clock, House
from rules.rbf.game import RBF
from rules.turns import Fight
from rules.values import Document, Name, Note, Snowflake, Total, complaints, dump, load

FORMAT = 1
Text = Annotated[str, Field(max_length=10_000)]
_ROWS = ("characters", "records", "entries", "changes")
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
    xp: Annotated[int, Field(ge=-limits.TOTAL, le=limits.TOTAL)]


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


def _too_many_values(data: bytes) -> bool:
    return sum(map(data.count, b",:[{")) > limits.CAMPAIGN_VALUES


def pack(document: Document) -> tuple[bytes, str]:
    """Give a file's bytes and its ending: plain JSON while that is within the limit, and gzip past it."""
    data = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    packed = data if len(data) <= limits.CAMPAIGN_FILE else gzip.compress(data, 6)
    if len(data) > limits.CAMPAIGN_UNPACKED or len(packed) > limits.CAMPAIGN_FILE or _too_many_values(data):
        raise RuleError(
            "That is too large for a campaign file, even packed. Ask the bot's host for a backup."
        )
    return packed, ".json" if packed is data else ".json.gz"


def _unpack(data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.CAMPAIGN_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise RuleError("That file is named .gz but is not whole gzip data. Export it again.") from None
    limits.file_size(len(unpacked), limits.CAMPAIGN_UNPACKED)
    return unpacked


def _weight(value: object, depth: int = 0) -> float:
    """Count the values in some JSON; infinitely many if a database could not hold it and give it back."""
    if isinstance(value, dict | list):
        inner = chain(value, value.values()) if isinstance(value, dict) else value
        return 1 + sum(_weight(each, depth + 1) for each in inner) if depth < _DEPTH else inf
    if isinstance(value, str):
        return inf if _UNSTORABLE.search(value) else 1
    return inf if isinstance(value, float) or (isinstance(value, int) and abs(value) >= 2**63) else 1


def _storable(document: Document) -> bool:
    """Say whether each row, and the rest of the file, can be stored and is small enough to validate."""
    tables = {key: rows for key in _ROWS if isinstance(rows := document.get(key), list)}
    rest = {key: value for key, value in document.items() if key not in tables}
    return all(_weight(part) <= _ROW_VALUES for part in chain([rest], *tables.values()))


def _fits(value: object, character: int | None, kinds: Mapping[int, str]) -> bool:
    """Say whether a record's characters are of the kinds that it takes them for."""
    if isinstance(value, CheckRoll):
        return kinds.get(character or 0) == RBF.key
    if isinstance(value, Purchase):
        return kinds.get(character or 0) in GAMES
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


def _bad_rows(file: CampaignFile) -> Iterator[str]:
    """Check each row's JSON against its own type, and leave it in that type's form."""
    for each in file.characters:
        try:
            each.sheet = dump(load(KINDS[each.kind].type, each.sheet))
            each.name = each.sheet["name"]
        except KeyError:
            yield f"{each.name} is of an unknown kind."
        except ValidationError as error:
            yield from complaints(error, each.name)
    kinds = {each.number: each.kind for each in file.characters}
    for record in file.records:
        try:
            record.data = dump(load(RECORDS[record.kind], record.data))
            # Read again as it will be stored, since a default, such as no dice, is not validated.
            value: object = load(RECORDS[record.kind], record.data)
            if isinstance(value, Draft | Application):
                for sheet in value.sheets if isinstance(value, Draft) else [value.sheet]:
                    load(GAMES[value.game].type, sheet)
            if not _fits(value, record.character, kinds):
                yield f"Record {record.number} is for a character who is missing, or of the wrong kind."
        except KeyError:
            yield f"Record {record.number} is of an unknown kind."
        except ValidationError as error:
            yield from complaints(error, f"Record {record.number}")


def _cards_add_up(file: CampaignFile) -> bool:
    """Say whether each deck is whole, and has in play just what lies in open confrontations."""
    decks = {CAMPAIGN: file.deck} | {each.number: each.deck for each in file.characters}
    plays = (load(Contest, r.data).play for r in file.records if RECORDS[r.kind] is Contest)
    played = [
        (holder(side), card) for play in plays if play.open for side in play.sides for card in side.played
    ]
    in_play = [(number, card) for number, deck in decks.items() if deck for card in deck.in_play]
    return sorted(played) == sorted(in_play) and all(
        deck.whole and (number == CAMPAIGN or len(deck.cards) == PACK)
        for number, deck in decks.items()
        if deck
    )


def _contradictions(file: CampaignFile) -> Iterator[str]:
    numbers = [each.number for each in file.characters] + [each.number for each in file.records]
    entries, changes = [each.number for each in file.entries], [(c.entry, c.subject) for c in file.changes]
    if len(set(numbers)) < len(numbers) or max(numbers, default=0) > file.serial:
        yield "Its characters and records are misnumbered."
    if (
        len(set(entries)) < len(entries)
        or len(set(changes)) < len(changes)
        or max(entries, default=0) > file.last_entry
    ):
        yield "Its log is misnumbered."
    kinds = {each.number: "character" for each in file.characters} | {CAMPAIGN: "campaign"}
    if any(kinds.get(change.subject, "record") != change.kind for change in file.changes) or not {
        change.entry for change in file.changes
    } <= set(entries):
        yield "Its log has a change that belongs to no entry, or to nothing in the campaign."
    here = [each for each in file.characters if each.status != "deleted"]
    owners = Counter(each.owner_id for each in here if each.kind in GAMES)
    if owners.total() > limits.CHARACTERS or max(owners.values(), default=0) > limits.CHARACTERS_PER_MEMBER:
        yield f"The limits are {limits.CHARACTERS} characters, and {limits.CHARACTERS_PER_MEMBER} a member."
    yield from (
        f"Two characters are called {n}."
        for n, seen in Counter(text.fold(c.name) for c in here).items()
        if seen > 1
    )
    logged: Counter[int] = Counter()
    for change in file.changes:
        logged[change.subject] += change.xp
    for each in file.characters:
        if each.sheet.get("xp", 0) != logged[each.number]:
            yield f"{each.name}'s XP is not what the log adds up to, {logged[each.number]:,}."
    if not _cards_add_up(file):
        yield "A deck has a card missing, or one twice."
    if file.fight and not sound_fight(file.fight, {c.number: c.kind for c in here if c.status == "active"}):
        yield "Its fight has a combatant that it should not."


def read(data: bytes, filename: str) -> CampaignFile:
    """Read a campaign file, or list what is wrong with it."""
    heading = "That campaign cannot be imported, and nothing was changed:"
    limits.file_size(len(data), limits.CAMPAIGN_FILE)
    if _too_many_values(data := _unpack(data) if filename.lower().endswith(".gz") else data):
        raise RuleError(
            f"That file is too large: the limit is {limits.CAMPAIGN_VALUES:,} JSON keys and values."
        )
    document = reader.parse(data)
    if "campaign" not in document:
        raise RuleError("That is not a campaign file. For one character's sheet, use /character import.")
    if not _storable(document):
        refuse(heading, ["It holds text or a number that no export has, or a part too large or too deep."])
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        refuse(heading, ["It was written by a newer Starhand. Ask the bot's host to upgrade."])
    try:
        file = load(CampaignFile, document)
    except ValidationError as error:
        refuse(heading, complaints(error)[:20])
        raise
    refuse(heading, islice(_bad_rows(file), 20))
    refuse(heading, islice(_contradictions(file), 20))
    return file
