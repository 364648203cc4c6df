"""Reading an uploaded or pasted sheet, in any format, into a sheet file's object."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules import games, json_file, limits, tables, text
from rules.errors import RuleError
from rules.fields import Document
from rules.game import Game
from rules.house_rules import House
from rules.language import _
from rules.sheet_reader import Reader
from rules.tables import Row
from rules.typed_sheet import rows
from rules.typed_sheet.labels import Vocabulary
from rules.typed_sheet.layout import Layout
from rules.typed_sheet.words import NotRead

# An object, after any code fence or comment, which the JSON reader has advice for.
_JSON = re.compile(r"\s*(?:(?:```|~~~|//|/\*).*\n\s*){0,5}(?:```\w* ?)?\{")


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


def _at(place: str, words: str) -> str:
    return _("{place}: {words}").format(place=place, words=words)


def _fill(vocabulary: Vocabulary, sheet: list[Row]) -> Upload:
    upload, seen = Upload(), 0
    for value in Layout(vocabulary, sheet).values:
        parts = value.shape.parts(value.typed, single=value.single) if value.shape else [value.typed]
        rows.require_few(seen := seen + len(parts))
        for part in parts:
            try:
                if value.shape is None:
                    raise NotRead
                value.shape.read(part, upload.document)
                upload.taken += 1
            except NotRead as left:
                words = text.sentences(text.quote(left.words or part), str(left))
                upload.unread.append(_at(value.place, words))
            except RuleError as error:
                upload.problems.append(_at(value.place, str(error)))
    return upload


def _as_game(game: Game[Any], sheet: list[Row], house: House, known: Document) -> Upload:
    """Read twice, since a sheet can use a name above the line that writes it in."""
    known = known if known.get("game") == game.key else {}
    first = _fill(Vocabulary(game, house, known), sheet).document
    house = House() if first.get("self_contained") else house
    written = {key: known[key] | value for key, value in first.items() if type(known.get(key)) is dict}
    return _fill(Vocabulary(game, house, first | known | written), sheet)


def _typed(sheet: list[Row], house: House, known: Document) -> Upload:
    read = {key: _as_game(game, sheet, house, known) for key, game in games.GAMES.items()}
    most = max(each.taken for each in read.values())
    if not (most or any(each.problems for each in read.values())):
        raise RuleError(
            _(
                "I found no character in that. Write labels and values, such as “Name: Kade” and "
                "“Skills: Melee 3, Shoot 2”. /character export shows a whole sheet as text."
            )
        )
    best = [key for key, each in read.items() if each.taken == most]
    stated = read[best[0]].document.get("game")
    if stated in read:
        best = [stated]
    elif known.get("game") in best:
        best = [known["game"]]
    upload = read[best[0]]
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
    if tables.is_spreadsheet(data):
        return _typed(rows.few(tables.of_spreadsheet(data)), house, known or {})
    if file_name.lower().endswith(".json") or _JSON.match(words := tables.decode(data)):
        return Upload(json_file.parse(data), is_json=True)
    every = [Vocabulary(game, house, known or {}) for game in games.GAMES.values()]
    sheet = rows.of_text(words, lambda cell: any(each.is_label(cell) for each in every))
    return _typed(sheet, house, known or {})
