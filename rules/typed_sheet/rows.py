"""Turning text, CSV, TSV or a spreadsheet into rows of cells."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

import openpyxl

from rules.errors import RuleError
from rules.language import _

MOST_UNPACKED = 4 * 1024 * 1024
MOST_VALUES = 2_000
# Empty ones too, which a spreadsheet has wherever it is formatted.
MOST_CELLS = 100_000
# What a spreadsheet takes for a formula, and the apostrophe that stops it doing so.
FORMULA_STARTS = tuple("=+-@'")


class Row(NamedTuple):
    """A line or a row. `place` names it for a member."""

    place: str
    cells: list[str]


def require_few(values: int) -> None:
    """Refuse far more values than a character has."""
    if values > MOST_VALUES:
        said = _("That has more than {most:,} values. Keep only the character's sheet in it.")
        raise RuleError(said.format(most=MOST_VALUES))


def _filled(rows: Iterable[Row]) -> list[Row]:
    kept = [row for row in rows if any(row.cells)]
    require_few(sum(1 for row in kept for cell in row.cells if cell))
    return kept


def _line(number: int) -> str:
    return _("Line {number}").format(number=number)


def _cell(typed: str) -> str:
    cell = typed.strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def decode(data: bytes) -> str:
    """Turn a file's bytes into text."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise RuleError(
            _("That file is not UTF-8 text. Save it as UTF-8 text, as CSV UTF-8 or as .xlsx, and try again.")
        ) from None


def _separated(words: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(words, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    for cells in reader:
        if cells:
            yield Row(_line(start), [*map(_cell, cells)])
        start = reader.line_num + 1


def _require_closed_quotes(words: str, separator: str) -> None:
    """Refuse a quote that is never closed, since it would swallow the lines after it."""
    *_rows, last = _separated(f"{words}\n.", separator)
    if last.cells != ["."]:
        said = _('{place} opens a quote (") that is never closed. Close it, or remove it.')
        raise RuleError(said.format(place=last.place))


def of_text(words: str, is_label: Callable[[str], bool]) -> list[Row]:
    """Split text at the separator that most often follows a label. With none, each line is one cell."""
    numbered = enumerate(io.StringIO(words, newline=None), 1)
    lines = _filled(Row(_line(number), [line.strip()]) for number, line in numbered if line.strip())

    def labelled(rows: Iterable[list[str]]) -> int:
        filled = ([cell for cell in cells if cell] for cells in rows)
        return sum(len(cells) > 1 and is_label(cells[0]) for cells in filled)

    try:
        tables = {each: [row for row in _separated(words, each) if any(row.cells)] for each in "\t;,|"}
        separator = max(tables, key=lambda each: labelled(row.cells for row in tables[each]))
        with_colons = labelled(re.split("[:=]", row.cells[0], maxsplit=1) for row in lines)
        if labelled(row.cells for row in tables[separator]) < max(1, with_colons):
            return lines
        _require_closed_quotes(words, separator)
    except csv.Error:
        raise RuleError(_("That file has a line too long to be part of a sheet.")) from None
    return _filled(tables[separator])


def _shown(value: object, formula: object) -> str:
    """Give a cell as it shows. A formula that was saved with no result is given as it is written."""
    value = formula if value is None else value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _cell(str(value))


def _tabs(data: bytes) -> Iterator[Row]:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(each.file_size for each in packed.infolist()) > MOST_UNPACKED:
            said = _("That spreadsheet unpacks to more than {size} MiB. Save the character's tab on its own.")
            raise RuleError(said.format(size=MOST_UNPACKED >> 20))
    seen = 0
    with (
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        for tabs in zip(results.worksheets, formulas.worksheets, strict=True):
            place = _("Row {number} of {tab}") if len(results.worksheets) > 1 else _("Row {number}")
            for tab in tabs:
                # The size that a file states for a tab is often wrong.
                tab.reset_dimensions()
            both = zip(*(tab.iter_rows(values_only=True) for tab in tabs), strict=True)
            for number, (values, written) in enumerate(both, 1):
                if (seen := seen + max(1, len(values))) > MOST_CELLS:
                    said = _("That spreadsheet has over {most:,} cells. Save the character's tab on its own.")
                    raise RuleError(said.format(most=MOST_CELLS))
                yield Row(place.format(number=number, tab=tabs[0].title), [*map(_shown, values, written)])


def is_spreadsheet(data: bytes) -> bool:
    """Say whether a file is packed, as an .xlsx file is."""
    return data.startswith(b"PK\x03\x04")


def of_spreadsheet(data: bytes) -> list[Row]:
    """Read every tab of an .xlsx file."""
    try:
        return _filled(_tabs(data))
    except RuleError:
        raise
    # openpyxl has no error of its own for a damaged file: any of Python's can come from it.
    except Exception:
        raise RuleError(_("I cannot open that as a spreadsheet. Save it as .xlsx, CSV or text.")) from None


# It warns of each feature that it skips, such as a drop-down list, and none of them holds a value.
warnings.filterwarnings("ignore", module="openpyxl")
