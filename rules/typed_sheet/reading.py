"""Reading an uploaded or pasted sheet, in any format, into a sheet file's object."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from rules import games, limits, text
from rules.errors import RuleError
from rules.fields import Document
from rules.files import json_file, tables
from rules.game import Game
from rules.house_rules import House
from rules.language import T_, _
from rules.sheets.sheet_reader import Reader
from rules.typed_fields import words
from rules.typed_fields.words import NotRead
from rules.typed_sheet import rows
from rules.typed_sheet.blocks import Value
from rules.typed_sheet.labels import ABOUT_OTHERS, Vocabulary
from rules.typed_sheet.layout import Layout
from rules.typed_sheet.rows import Line

# An object, after any code fence or comment, which the JSON reader has advice for.
_JSON = re.compile(r"\s*(?:(?:```|~~~|//|/\*).*\n\s*){0,5}(?:```\w* ?)?\{")
# How many of the first lines can be a title, and how many are read as each game to settle a tie.
_TOP, _TELLING = 4, 100
# An update can be a few lines, so a stray sign or two of another game does not outweigh the character's own.
_HEAD_START = 2.5
_SHEET = T_("sheet, character")


@dataclass
class Upload:
    """What a file says. `unread` names all that was left out, and `problems` all that has to be fixed."""

    document: Document = field(default_factory=dict)
    is_json: bool = False
    unread: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # How many values were understood.
    taken: int = 0

    @property
    def name(self) -> str:
        """The character's name, if it gives one."""
        name = Reader(self.document).raw("name")
        return name if isinstance(name, str) else ""


@dataclass(frozen=True)
class _Part:
    """A text, or one tab of a spreadsheet."""

    lines: list[Line]
    title: str = ""


def _at(place: str, said: str) -> str:
    return _("{place}: {words}").format(place=place, words=said)


def _unread(value: Value, typed: str, reason: str = "") -> str:
    label = text.clip(value.label)
    place = _("{place}, under {label}").format(place=value.place, label=label) if label else value.place
    if value.may_head_others:
        reason = _("I read what is under it as the character's own. If it is not, delete it.")
    return _at(place, text.sentences(text.quote(typed), reason))


def _entries(value: Value) -> list[str]:
    if value.shape is None:
        return [value.typed]
    parts = value.shape.parts(value.typed, single=value.single)
    return [*parts[:-1], *(value.shape.with_details(last, value.details) for last in parts[-1:])]


def _fill(vocabulary: Vocabulary, sheet: list[_Part]) -> Upload:
    upload, seen, top = Upload(), 0, []
    for value in (each for part in sheet for each in Layout(vocabulary, part.lines, part.title).values):
        rows.require_few(seen := seen + len(entries := _entries(value)))
        for entry in entries:
            try:
                if value.shape is None or value.shape.is_denied(entry):
                    raise NotRead
                value.shape.read(entry, upload.document)
                upload.taken += 1
            except NotRead as left:
                if not upload.taken and value.shape is None and seen <= _TOP:
                    top.append((len(upload.unread), words.tidy(entry[: limits.NOTE])))
                upload.unread.append(_unread(value, left.words or entry, str(left)))
                upload.taken += bool(left.words)
            except RuleError as error:
                upload.problems.append(_at(value.place, str(error)))
    _from_the_top(upload, vocabulary, top)
    return upload


def _from_the_top(upload: Upload, vocabulary: Vocabulary, top: list[tuple[int, str]]) -> None:
    """Take what no label gives from a title, as in `Kade, a human Core Mage`, and say so."""
    missing = [shape for key in ("name", "species", "paths") if (shape := vocabulary.shapes.get(key))]
    missing = [shape for shape in missing if shape.key not in upload.document]
    for at, typed in top:
        title, every = re.split(r" ?[,(|]| [-–—]+[ ,]", typed)[0], re.findall(r"[\w'’]+", typed)
        about = re.search(rf":|\b{text.pattern(_SHEET)}\b", text.unaccented(title)) or vocabulary.is_title(
            title
        )
        for shape in missing:
            if shape.key == "name":
                fits = "name" not in upload.document and not about and 0 < len(title.split()) <= 4
                found = [words.quoted(title)] if fits else []
            else:
                found = [
                    each for each in every if shape.names.exact(each) and shape.key not in upload.document
                ][:1]
                found += filter(shape.claims, map(" ".join, pairwise(every)))
            for each in found:
                shape.read(each, upload.document)
                said = _("I took {value} from it.").format(value=text.quote(words.unquoted(each)))
                upload.unread[at] = text.sentences(upload.unread[at], said)


def _of_game(game: Game[Any], known: Document) -> Document:
    return known if known.get("game") == game.key else {}


def _as_game(
    game: Game[Any], vocabulary: Vocabulary, sheet: list[_Part], house: House, known: Document
) -> Upload:
    """Read again if the sheet writes names in, since it can use one above the line that does so."""
    upload, known = _fill(vocabulary, sheet), _of_game(game, known)
    first, used = upload.document, house
    house = House() if first.get("self_contained") else house
    if house == used and "categories" not in first:
        return upload
    written = {key: known[key] | value for key, value in first.items() if type(known.get(key)) is dict}
    return _fill(Vocabulary(game, house, first | known | written), sheet)


def _likeliest(sheet: list[_Part], vocabularies: dict[str, Vocabulary], known: Document) -> list[str]:
    """List the games that have the most of their labels and names on a sheet."""
    cells = {cell.typed for part in sheet for line in part.lines for cell in line.cells}
    signs = {
        key: len(set().union(*map(vocabulary.signs, cells))) + _HEAD_START * (known.get("game") == key)
        for key, vocabulary in vocabularies.items()
    }
    return [key for key, count in signs.items() if count == max(signs.values())]


def _typed(sheet: list[_Part], vocabularies: dict[str, Vocabulary], house: House, known: Document) -> Upload:
    rows.require_few(sum(len(line.cells) for part in sheet for line in part.lines))

    @cache
    def as_game(key: str, most_lines: int | None) -> Upload:
        parts = [_Part(part.lines[:most_lines], part.title) for part in sheet]
        return _as_game(games.GAMES[key], vocabularies[key], parts, house, known)

    if len(best := _likeliest(sheet, vocabularies, known)) > 1:
        # Where the words do not tell, as in `Damage: physical 2`, the game that understands the most does.
        most_lines = _TELLING if any(part.lines[_TELLING:] for part in sheet) else None
        taken = {key: as_game(key, most_lines).taken for key in best}
        best = [key for key in best if taken[key] == max(taken.values())]
    if (stated := as_game(best[0], None).document.get("game")) in vocabularies:
        best = [stated]
    upload = as_game(best[0], None)
    if not (upload.taken or upload.problems):
        raise RuleError(
            _(
                "I found no character in that. Write labels and values, such as “Name: Kade” and "
                "“Skills: Melee 3, Shoot 2”. /character export shows a whole sheet as text."
            )
        )
    if len(best) > 1 and not stated:
        lines = text.listing((f"“Game: {games.GAMES[key].title}”" for key in best), "or")
        upload.problems.append(
            _("I cannot tell which game this is. Add the line {lines}.").format(lines=lines)
        )
    upload.document.setdefault("game", best[0])
    return upload


def read(data: bytes, house: House, file_name: str = "", known: Document | None = None) -> Upload:
    """Read a sheet in any format. `known` is the sheet file of a character that it may be an update for."""
    limits.file_size(len(data), limits.SHEET_FILE)
    typed = None if tables.is_spreadsheet(data) else tables.decode(data)
    if typed is not None and (_JSON.match(typed) or file_name.lower().endswith(".json")):
        return Upload(json_file.parse(typed.encode()), is_json=True)
    known = known or {}
    vocabularies = {key: Vocabulary(game, house, _of_game(game, known)) for key, game in games.GAMES.items()}
    splitter = rows.Splitter([*vocabularies.values()])
    if typed is not None:
        return _typed([_Part(splitter.of_text(typed))], vocabularies, house, known)
    tabs = tables.of_spreadsheet(data)
    several = sum(bool(tab.rows) for tab in tabs) > 1
    skipped = [tab for tab in tabs if tab.hidden or (several and text.means(tab.title, ABOUT_OTHERS))]
    parts = [
        _Part(splitter.of_rows(tab.rows, is_table=True), tab.title) for tab in tabs if tab not in skipped
    ]
    upload = _typed(parts, vocabularies, house, known)
    hidden, other = (
        _("The tab {title} is hidden."),
        _("The tab {title} does not seem to be about the character."),
    )
    upload.unread += [
        (hidden if tab.hidden else other).format(title=text.quote(tab.title)) for tab in skipped
    ]
    return upload
