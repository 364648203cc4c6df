"""Telling how a sheet's text is split into cells."""

import re
from collections.abc import Callable, Iterable

from rules import tables
from rules.errors import RuleError
from rules.language import _
from rules.tables import Row

MOST_VALUES = 2_000


def require_few(values: int) -> None:
    """Refuse far more values than a character has."""
    if values > MOST_VALUES:
        said = _("That has more than {most:,} values. Keep only the character's sheet in it.")
        raise RuleError(said.format(most=MOST_VALUES))


def few(rows: Iterable[Row]) -> list[Row]:
    """Take the rows, unless they hold far more than a character has."""
    kept = list(rows)
    require_few(sum(1 for row in kept for cell in row.cells if cell))
    return kept


def of_text(words: str, is_label: Callable[[str], bool]) -> list[Row]:
    """Split text at the separator that most often follows a label. With none, each line is one cell."""
    lines = few(row._replace(cells=[row.cells[0].strip()]) for row in tables.of_lines(words))

    def labelled(rows: Iterable[list[str]]) -> int:
        filled = ([cell for cell in cells if cell] for cells in rows)
        return sum(len(cells) > 1 and is_label(cells[0]) for cells in filled)

    split = {each: list(tables.of_csv(words, each)) for each in "\t;,|"}
    separator = max(split, key=lambda each: labelled(row.cells for row in split[each]))
    with_colons = labelled(re.split("[:=]", row.cells[0], maxsplit=1) for row in lines)
    if labelled(row.cells for row in split[separator]) < max(1, with_colons):
        return lines
    tables.require_closed_quotes(words, separator)
    return few(split[separator])
