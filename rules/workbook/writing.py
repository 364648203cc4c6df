"""Writing the workbook, ready to be filled in."""

import io
import re
from collections.abc import Iterable, Mapping

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from rules import limits
from rules.fields import Document
from rules.files import tables
from rules.language import _
from rules.workbook.columns import KINDS, NAME, Kind

_WIDTHS = {"text": 22, "long text": 50}
_NAME_WIDTH, _NARROW, _HINT_HEIGHT = 30, 15, 54
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def _cell(value: object) -> str | int | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return tables.guarded(_NOT_IN_XML.sub("", value))
    return value if isinstance(value, int) else None


def _lay_out(tab: Worksheet, kind: Kind) -> None:
    tab.freeze_panes, tab.row_dimensions[2].height = "B3", _HINT_HEIGHT
    for number, column in enumerate((NAME, *kind.columns), 1):
        heading = tab.cell(1, number, kind.heading if column is NAME else column.key)
        heading.font, heading.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="33479E")
        hint = tab.cell(2, number, _(column.hint))
        hint.font, hint.fill = (
            Font(italic=True, size=9, color="555555"),
            PatternFill("solid", fgColor="E8ECFB"),
        )
        hint.alignment = Alignment(wrap_text=True, vertical="top")
        whole = tab.column_dimensions[letter := get_column_letter(number)]
        whole.width = _NAME_WIDTH if column is NAME else _WIDTHS.get(str(column.takes), _NARROW)
        if column.takes in _WIDTHS:
            # Or a spreadsheet would take `+2 to hit` for a formula, and `1-2` for a date.
            whole.number_format = "@"
        choices = ("yes", "no") if column.takes == "yes or no" else column.takes
        if isinstance(choices, tuple):
            menu = DataValidation("list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            menu.add(f"{letter}3:{letter}{limits.HOMEBREW + 2}")
            tab.add_data_validation(menu)


def write(entries: Mapping[str, Iterable[Document]]) -> bytes:
    """Write a tab for each kind, with a row for each entry's name and options. Those it lacks are empty."""
    book, out = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for key, kind in KINDS.items():
        _lay_out(tab := book.create_sheet(kind.title), kind)
        for entry in entries[key]:
            cells = enumerate((entry.get(each.key) for each in (NAME, *kind.columns)), 1)
            tab.append({number: _cell(value) for number, value in cells if value is not None})
    book.save(out)
    return out.getvalue()
