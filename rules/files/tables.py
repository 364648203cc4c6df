"""Turning a file's bytes into text, and a CSV or an .xlsx file into rows of cells. It knows no game."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import openpyxl
from bs4 import UnicodeDammit
from openpyxl import Workbook

from rules import limits, text
from rules.errors import RuleError
from rules.language import N_, _

LONGEST_CELL = 10_000
# Where a spreadsheet could start a cell, whichever separator it splits at, and what starts a formula there.
_CELL_START, _FORMULA = r'((?:^|[;\t\n])[ "]*+)', r"(?=[-=+@'])"
_FORMULA_TAG = re.compile(rb"[<:]f[ >/]")


class Room(NamedTuple):
    """How large a file can be, with the untranslated advice for one that is larger."""

    unpacked: int
    # Empty ones too, which a spreadsheet has wherever it is formatted.
    cells: int
    # Of all the cells together. A small file can hold far more, since cells can share one text.
    letters: int
    advice: str


SHEET = Room(4 * 1024 * 1024, 100_000, limits.SHEET_FILE, N_("Save the character's tab on its own."))
WORKBOOK = Room(32 * 1024 * 1024, 300_000, limits.HOMEBREW_FILE, N_("Import its tabs one at a time."))


class Row(NamedTuple):
    """A line or a row. `place` names it for a member, and `number` counts the empty ones too."""

    place: str
    cells: list[str]
    number: int
    tab: str = ""


# A file can skip any number of rows. They count against its room, a hundred at a time.
_SKIPPED = Row("", [""] * 100, 0)


class Tab(NamedTuple):
    """A spreadsheet's tab. The rows of a hidden one are not read."""

    title: str
    hidden: bool
    rows: list[Row]


def decode(data: bytes) -> str:
    """Turn a file's bytes into text."""
    typed = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return typed.replace("\0", "")


def guarded(cell: str) -> str:
    """Put in the apostrophes that keep a spreadsheet from running any part of a cell as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", cell)


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Write rows."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _cell(typed: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", typed.strip()) if "'" in typed else typed.strip()


def _within_limits(rows: Iterable[Row], room: Room = SHEET) -> Iterator[Row]:
    """Give the rows that hold something, and stop as soon as there is too much."""
    cells = letters = 0
    for row in rows:
        if max(map(len, row.cells), default=0) > LONGEST_CELL:
            said = _("{place} has a text of more than {most:,} characters. Shorten it.")
            raise RuleError(said.format(place=row.place, most=LONGEST_CELL))
        if (cells := cells + max(1, len(row.cells))) > room.cells:
            said = _("That spreadsheet has over {most:,} cells.")
            raise RuleError(text.sentences(said.format(most=room.cells), _(room.advice)))
        if (letters := letters + sum(map(len, row.cells))) > room.letters:
            said = _("That spreadsheet holds over {most:,} characters.")
            raise RuleError(text.sentences(said.format(most=room.letters), _(room.advice)))
        if any(row.cells):
            yield row


def _line(line: int, cells: list[str], number: int) -> Row:
    return Row(_("Line {number}").format(number=line), cells, number)


def of_lines(words: str) -> Iterator[Row]:
    """Give each line that is not blank as a row of one cell, with its indent."""
    numbered = enumerate(io.StringIO(words, newline=None), 1)
    return _within_limits(_line(number, [line.rstrip()], number) for number, line in numbered if line.strip())


def _separated(words: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(words, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield _line(start, [cell and _cell(cell) for cell in cells], number)
            start = reader.line_num + 1
    except csv.Error:
        raise RuleError(_("That file has a line too long to be part of a sheet.")) from None


def of_csv(words: str, separator: str, room: Room = SHEET) -> Iterator[Row]:
    """Split text into cells."""
    return _within_limits(_separated(words, separator), room)


def require_closed_quotes(words: str, separator: str) -> None:
    """Refuse a quote that is never closed, since it would swallow the lines after it."""
    if '"' not in words:
        return
    *_rows, last = _separated(f"{words}\n.", separator)
    if last.cells != ["."]:
        said = _('{place} opens a quote (") that is never closed. Close it, or remove it.')
        raise RuleError(said.format(place=last.place))


def _shown(value: object, formula: object) -> str:
    """Give a cell as it shows. A formula that was saved with no result is given as it is written."""
    value = formula if value is None else value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _rows(results: Workbook, formulas: Workbook) -> Iterator[Row]:
    place = _("Row {number} of {tab}") if len(results.worksheets) > 1 else _("Row {number}")
    for tabs in zip(results.worksheets, formulas.worksheets, strict=True):
        for tab in tabs:
            # The size that a file states for a tab is often wrong.
            tab.reset_dimensions()
        # Without formulas the two are one, which is read once.
        both = zip(*(each.iter_rows(values_only=True) for each in dict.fromkeys(tabs)), strict=True)
        for number, read in enumerate(both if tab.sheet_state == "visible" else (), 1):
            if read[0]:
                cells = [*map(_shown, read[0], read[-1])]
                yield Row(place.format(number=number, tab=tab.title), cells, number, tab.title)
            elif number % len(_SKIPPED.cells) == 0:
                yield _SKIPPED


def _tabs(data: bytes, room: Room) -> list[Tab]:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(each.file_size for each in packed.infolist()) > room.unpacked:
            said = _("That spreadsheet unpacks to more than {size} MiB.")
            raise RuleError(text.sentences(said.format(size=room.unpacked >> 20), _(room.advice)))
        has_formulas = any(_FORMULA_TAG.search(packed.read(each)) for each in packed.infolist())
    with (
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(
            openpyxl.load_workbook(io.BytesIO(data), read_only=True) if has_formulas else results
        ) as formulas,
    ):
        tabs = {each.title: Tab(each.title, each.sheet_state != "visible", []) for each in results.worksheets}
        for row in _within_limits(_rows(results, formulas), room):
            tabs[row.tab].rows.append(row._replace(cells=[cell and _cell(cell) for cell in row.cells]))
    return list(tabs.values())


def is_spreadsheet(data: bytes) -> bool:
    """Say whether a file is packed, as an .xlsx file is."""
    return data.startswith(b"PK\x03\x04")


def of_spreadsheet(data: bytes, room: Room = SHEET) -> list[Tab]:
    """Read every tab of an .xlsx file."""
    try:
        return _tabs(data, room)
    except RuleError:
        raise
    # openpyxl has no error of its own for a damaged file: any of Python's can come from it.
    except Exception:
        raise RuleError(_("I cannot open that as a spreadsheet. Save it as .xlsx, CSV or text.")) from None


# It warns of each feature that it skips, such as a drop-down list, and none of them holds a value.
warnings.filterwarnings("ignore", module="openpyxl")
