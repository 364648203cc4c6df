"""Finding where each piece of a sheet stands: its lines, with wrapped ones joined, and the cells of each."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import attrgetter

from rules.errors import RuleError
from rules.files import tables
from rules.files.tables import Row
from rules.language import _
from rules.typed_fields import words
from rules.typed_fields.entries import Entries
from rules.typed_fields.shapes import Story
from rules.typed_sheet.labels import Label, Vocabulary
from rules.words import vocabulary

MOST_VALUES = 2_000
# How wide a table's column counts as, where a cell of plain text stands at the number of its first letter.
COLUMN = 1_000
TICKS = "☑☒✓✔✅"
# A shorter line was ended by its writer, not by the edge of the page.
_NARROWEST_PAGE = 35
_RULED = re.compile(r"(?!#$)[-•–—_=*~#:.+|`\s\u2500-\u259f]*|```\w*")
_HEADING = re.compile(r"#+ .*|[^:]*:\**|\*\*[^*]*\*\*|\[.*\]|[-=~\u2500-\u259f]{2}.*")
_GAP = re.compile(r"(?<=\S) {2,}+")
_BAR = re.compile(r"\t|(?<!\S)[|│║]|[|│║](?!\S)")
# Up to three words and then a colon or a number, further along a line.
_LATER_LABEL = re.compile(
    r"(?<=[^\s,;/·])( ?[,;/·•–—-]?) (?=\**((?:[^\W\d]{1,20} ){0,2}[^\W\d]{1,20})\**"
    r"(:\**(?: |$)| \$?\d|(?<=[A-Z]{3}) ))"
)


@dataclass(frozen=True)
class Cell:
    """A piece of a line: how far along it starts, how it was typed, and that without its decoration."""

    x: int
    typed: str
    text: str
    bulleted: bool
    is_heading: bool


@dataclass
class Line:
    """The cells that hold something. Two lines with nothing blank between have consecutive `number`s."""

    place: str
    number: int
    cells: list[Cell] = field(default_factory=list)
    # Whether its cells are a table's, and not lined up by hand.
    is_row: bool = False

    def before(self, x: int) -> Cell | None:
        """Give the last cell that starts before a place."""
        return self.cells[at - 1] if (at := bisect_left(self.cells, x, key=attrgetter("x"))) else None

    def first_from(self, x: int) -> Cell | None:
        """Give the first cell that starts at a place, or after it."""
        at = bisect_left(self.cells, x, key=attrgetter("x"))
        return self.cells[at] if at < len(self.cells) else None


def require_few(values: int) -> None:
    """Refuse far more values than a character has."""
    if values > MOST_VALUES:
        said = _("That has more than {most:,} values. Keep only the character's sheet in it.")
        raise RuleError(said.format(most=MOST_VALUES))


def _cell(x: int, typed: str) -> Cell:
    bulleted = vocabulary.without_bullet(typed) != typed
    return Cell(x, typed, words.tidy(typed), bulleted, not bulleted and bool(_HEADING.fullmatch(typed)))


def _untabbed(row: Row) -> Row:
    """Undo the tab that a word processor puts after a bullet, or in front of a line."""
    if not any(row.cells[2:]):
        typed = "\t".join(row.cells[:2])
        if bullet := re.match(rf"(\s*)(?:o(?:\t|$)|(?=\S{{1,3}}\t){vocabulary.BULLET})", typed):
            mark = box[0] if (box := re.search(f"[☐{TICKS}]", bullet[0])) else "•"
            return row._replace(cells=[f"{bullet[1].expandtabs(2)}{mark} {typed[bullet.end() :]}"])
    only_indent = len(row.cells) == 1 and "\t" not in row.cells[0].lstrip()
    return row._replace(cells=[row.cells[0].expandtabs(2)]) if only_indent else row


class Splitter:
    """Splits a sheet into lines and cells, by the labels of every game."""

    def __init__(self, vocabularies: Sequence[Vocabulary]) -> None:
        self._vocabularies = vocabularies

    def _label(self, typed: str) -> Label | None:
        found = [label for each in self._vocabularies if (label := each.label(typed))]
        return min(found, key=lambda label: label.shape is None, default=None)

    def of_text(self, typed: str) -> list[Line]:
        """Split text at the separator that sets the most labels apart. With none, it is plain lines."""
        lines = list(tables.of_lines(typed))
        require_few(len(lines))
        # A sheet that is copied from a chat may be one long quotation.
        labelled = (row.cells[0] for row in lines if self._label(row.cells[0].removeprefix(">").strip()))
        if next(labelled, "").startswith(">"):
            lines = list(tables.of_lines(typed := re.sub(r"(?m)^> ?", "", typed)))

        def labels(rows: list[Row], separator: str) -> int:
            filled = [cells for row in rows if len(cells := [*filter(None, row.cells)]) > 1]
            # People put a space after a comma, so in what they type only a line's first cell is evidence.
            by_hand = 2 * typed.count(f"{separator} ") > typed.count(separator)
            cells = [cell for row in filled for cell in row[: 1 if by_hand else None]][:MOST_VALUES]
            found = sum(bool(label and not label.value) for label in map(self._label, cells))
            # A spreadsheet saves every row as wide as the widest.
            widths = {len(row.cells) for row in rows}
            return found + len(rows) * (len(rows) > 2 and len(widths) == 1 and widths != {1})

        split = {each: list(tables.of_csv(typed, each)) for each in "\t;,|" if each in typed}
        scores = {separator: labels(rows, separator) for separator, rows in split.items()}
        with_colons = sum(bool(re.match(r"[^,;|\t]*[:=]\** ", row.cells[0])) for row in lines)
        if max(scores.values(), default=0) < max(1, with_colons):
            return self.of_rows(lines)
        tables.require_closed_quotes(typed, separator := max(scores, key=scores.__getitem__))
        return self.of_rows(split[separator], is_table=True)

    def of_rows(self, rows: list[Row], *, is_table: bool = False) -> list[Line]:
        """Find the cells of each row. One that has only its first cell filled is a line of plain text."""
        require_few(sum(1 for row in rows for cell in row.cells if cell))
        if any((label := self._label(row.cells[0])) and label.key == "self_contained" for row in rows):
            rows = [*map(self._as_exported, rows)]
        rows = [*map(_untabbed, rows)]
        plain = {
            row.number: row.cells[0] for row in rows if not any(row.cells[1:]) and "\n" not in row.cells[0]
        }
        self._width = max(map(len, plain.values()), default=0)
        self._stops = Counter(gap.end() for typed in plain.values() for gap in _GAP.finditer(typed))
        steps = {after.number - row.number for row, after in pairwise(rows)}
        # In a sheet that is double spaced, only a wider space sets sections apart.
        step = min(steps) if len(steps) > 1 else 1
        lines: list[Line] = []
        number, apart, last = 0, True, -step
        for row, end in self._unwrapped(rows, plain):
            apart, last = apart or row.number - last > step, end
            typed = plain.get(row.number)
            pieces = self._pieces(typed) if typed else ((at * COLUMN, c) for at, c in enumerate(row.cells))
            if cells := [_cell(x, piece) for x, piece in pieces if not _RULED.fullmatch(piece)]:
                number, apart = number + 1 + apart, False
                lines.append(Line(row.place, number, cells, is_table))
            elif lines and not apart and len(lines[-1].cells) == 1:
                apart = not self._underlines("".join(row.cells).strip(), lines)
        require_few(sum(len(line.cells) for line in lines))
        return lines

    def _as_exported(self, row: Row) -> Row:
        """Have a row of an export read to the letter."""
        name, *values = row.cells if any(row.cells[1:]) else row.cells[0].split(": ", 1)
        if not ((label := self._label(name)) and label.shape and not label.value and values and values[0]):
            return row
        value = values[0] if label.is_section and label.is_list else label.shape.literal(values[0])
        return row._replace(cells=[name, value, *values[1:]] if any(row.cells[1:]) else [f"{name}: {value}"])

    @staticmethod
    def _underlines(rule: str, lines: list[Line]) -> bool:
        """Mark the last line as a heading if this rule is drawn under it, and not between two sections."""
        (cell,) = (last := lines[-1]).cells
        alone = len(lines) == 1 or lines[-2].number < last.number - 1
        if underlines := not cell.bulleted and (alone or len(rule) == len(cell.typed)):
            last.cells = [replace(cell, is_heading=True)]
        return underlines

    def _unwrapped(self, rows: list[Row], plain: dict[int, str]) -> Iterator[tuple[Row, int]]:
        """Join the wrapped lines in `plain`. Give each row that is left, and the number of its last line."""
        end = 0
        for row in rows:
            if row.number > end:
                end = row.number
                if zipped := self._zipped(plain.get(end, ""), plain.get(end + 1, "")):
                    plain[end], end = zipped, end + 1
                while {end, end + 1} <= plain.keys() and self._wraps(plain, row.number, end):
                    plain[row.number] += " " + plain[(end := end + 1)].strip()
                yield row, end

    def _zipped(self, heads: str, values: str) -> str:
        """Make one line of `AGILITY LINK MIND` and `2 3 1`, which is how a table is copied from a PDF."""
        names, numbers = heads.split(), values.split()
        if not (2 < len(names) == len(numbers) < 20 and all(map(str.isdigit, numbers))) or _GAP.search(heads):
            return ""
        known = all((label := self._label(name)) and label.is_level for name in names)
        return ", ".join(map(" ".join, zip(names, numbers, strict=True))) if known else ""

    def _wraps(self, plain: dict[int, str], start: int, end: int) -> bool:
        """Say whether the lines from `start` to `end` go on in the next one."""
        so_far, following = plain[start].strip(), plain[end + 1].strip()
        if so_far[0] == ">" or len(so_far) > words.LONGEST_DETAILS or _GAP.search(following):
            return False
        if _GAP.search(re.sub(r"^\S+(?: \S+)?: +", "", so_far)):
            return False
        if words.is_open(so_far) and not isinstance((self._label(so_far) or Label("")).shape, Story):
            ahead = " ".join(plain.get(end + more, "") for more in (1, 2, 3))
            return re.match(r"[^(]*\)", ahead) is not None
        label = self._label(following)
        if _cell(0, following).bulleted or _RULED.fullmatch(following):
            return False
        if label and not (label.is_level and label.value and so_far[-1] == ","):
            return False
        if re.search(r"(?:[,&]| and| y)$", so_far):
            return True
        if "," in so_far or ":" in so_far:
            tail, head = re.split("[,:;]", so_far.rstrip(":"))[-1], re.split("[,;]", following)[0]
            joined = [each for each in self._vocabularies if each.claimant(f"{tail} {head}")]
            if re.search(r"[^\W\d]", tail) and any(not each.claimant(head) for each in joined):
                return True
        full = len(plain[end]) + len(following.split()[0]) >= max(_NARROWEST_PAGE, 0.8 * self._width)
        begun = words.tidy(so_far)[:1].isupper() and so_far[-1].isalnum()
        return full and begun and following[0].islower() and ": " not in following

    def _pieces(self, typed: str) -> Iterator[tuple[int, str]]:
        """Split a line of plain text at bars, tabs and wide gaps, and before each further label."""
        indent, label = len(typed) - len(typed := typed.lstrip(" ")), self._label(typed)
        if typed.startswith(">"):
            yield indent, typed
        elif _BAR.search(words.masked(typed)) and not (
            label and isinstance(label.shape, Story) and label.value
        ):
            cuts = [bar.start() for bar in _BAR.finditer(words.masked(typed))]
            for at, (start, end) in enumerate(pairwise([-1, *cuts, len(typed)]), -(typed[0] in "|│║")):
                yield max(0, at) * COLUMN + indent, typed[start + 1 : end].strip()
        else:
            gaps = (g for g in _GAP.finditer(typed) if len(g[0]) > 2 or self._stops[indent + g.end()] > 1)
            cuts = [gap.end() for gap in gaps if not re.fullmatch(vocabulary.BULLET, typed[: gap.end()][:12])]
            for start, end in pairwise([0, *cuts, len(typed)]):
                yield from (
                    (indent + start + at, piece) for at, piece in self._by_label(typed[start:end].strip())
                )

    def _by_label(self, typed: str) -> Iterable[tuple[int, str]]:
        """Split `Name: Kade, Species: Aldar` or `HP 12 XP 3` in two. An entry keeps its details."""
        start, label = 0, self._label(typed)
        for later in _LATER_LABEL.finditer(words.masked(typed[: words.LONGEST_DETAILS])):
            if label is None or isinstance(label.shape, Story):
                break
            if label.value and later.end() < len(typed) - len(label.value):
                continue
            so_far, found = self._label(typed[start : later.start()]), self._label(later[2])
            known, has_colon = bool(found and not found.value), later[3][0] == ":"
            if label.is_list:
                is_detail = isinstance(label.shape, Entries) and label.shape.column(later[2])
                splits = has_colon and found and known and not (found.is_level or is_detail)
            elif has_colon:
                splits = known or (" " not in later[2] and so_far and so_far.value)
            else:
                splits = known and (later[1] or typed[later.start() - 1].isdigit() or later[2].isupper())
            if splits and so_far and (so_far.value or typed[later.start() - 1] == ":"):
                yield start, typed[start : later.start()]
                start, label = later.end(), self._label(typed[later.end() :]) or Label(later[2])
        yield start, typed[start:]
