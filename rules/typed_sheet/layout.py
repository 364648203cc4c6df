"""Working out which value belongs to which label: side by side, under a heading, or in columns."""

import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rules.tables import Row
from rules.typed_sheet import words
from rules.typed_sheet.entries import Entries
from rules.typed_sheet.labels import COLUMN_HEADS, Vocabulary
from rules.typed_sheet.shapes import Levels, Number, Shape, Story
from rules.typed_sheet.words import Labels

_BULLET = re.compile(r"^(?:[-*•+]|\d{1,2}[.)])\s+")
# The first mark that can end a label, with the stars of a bold one.
_LABEL_END = re.compile(r"[:=\t;,|](?:\*\*(?=\s|$))?|\s[-–—]\s")
_HEADING = re.compile(r"#.*|.*:|\*\*.*\*\*|\[.*\]|[-=]{2}.*")


@dataclass(frozen=True)
class Value:
    """Something typed, and the key that it is for. With no shape, it was not understood."""

    place: str
    shape: Shape | None
    typed: str
    # Its label is for one entry of a list.
    single: bool = False


class Layout:
    """Goes through a sheet's rows from the top, and gathers its `values`."""

    def __init__(self, vocabulary: Vocabulary, rows: list[Row]) -> None:
        self.values: list[Value] = []
        self._vocabulary = vocabulary
        self._column_heads = Labels((label, True) for label in COLUMN_HEADS)
        self._place = ""
        self._heading: Shape | None = None
        # The labels across the top of the rows that follow, and whether any of those has come yet.
        self._columns: list[str] = []
        self._columns_begun = False
        for row, below in zip_longest(rows, rows[1:]):
            self._place = row.place
            self._row(row.cells, below.cells if below else [])

    def _add(self, shape: Shape | None, typed: str, *, single: bool = False) -> None:
        self.values.append(Value(self._place, shape, typed, single))

    def _row(self, cells: list[str], below: list[str]) -> None:
        filled = [cell for cell in cells if cell]
        if isinstance(self._heading, Story) and len(cells) == 1 and cells[0].startswith(">"):
            # Quoted again, so that the line's own quotes stay.
            self._add(self._heading, words.quoted(cells[0][1:]))
        elif not any(character.isalnum() for cell in filled for character in cell):
            return
        elif self._starts_list(filled) or self._is_across(filled, below):
            self._columns, self._columns_begun = cells, False
        elif self._columns and not (self._columns_begun and self._ends_columns(cells)):
            self._columns_begun = True
            self._in_columns(cells)
        else:
            self._columns = []
            for group in self._groups(cells):
                self._labelled(group)

    def _starts_list(self, filled: list[str]) -> bool:
        """Open a list at a row such as `Skill, Level` or `Item, Damage, Price`."""
        first, *rest = filled
        found = self._vocabulary.labels.get(first)
        shape = self._heading if self._column_heads.get(first) else found and found[0]
        if isinstance(shape, Entries):
            fits = [bool(shape.details.get(cell)) for cell in rest]
        else:
            fits = [bool(isinstance(shape, Levels) and self._column_heads.get(cell)) for cell in rest]
        others = [self._vocabulary.is_label(cell) for cell, fit in zip(rest, fits, strict=True) if not fit]
        if starts := bool(fits and fits[0] and not any(others)):
            self._heading = shape
        return starts

    def _is_across(self, filled: list[str], below: list[str]) -> bool:
        """Say whether a row is labels for the row below it."""
        is_label = self._vocabulary.is_label
        labels = [*map(is_label, filled)]
        if not below or sum(labels) < 2 or any(map(words.is_number, filled)):
            return False
        # In `Name, Kade, Species, Human` no two labels are neighbours.
        neighbours = any(one and other for one, other in pairwise(labels))
        found = self._vocabulary.labels.get(filled[0])
        listed = found and found[0].is_list and not any(map(self._vocabulary.labels.get, filled[1:]))
        pair = len(filled) == 2 and (is_label(next(filter(None, below))) or (found and found[0].is_list))
        if across := neighbours and not (listed or pair):
            self._heading = None
        return across

    def _ends_columns(self, cells: list[str]) -> bool:
        first = next(filter(None, cells))
        found = self._vocabulary.labels.get(self._split(first)[0])
        return bool(found or (self._heading is None and cells[0] and self._vocabulary.level(cells[0])))

    def _in_columns(self, cells: list[str]) -> None:
        pairs = [(head, cell) for head, cell in zip_longest(self._columns, cells, fillvalue="") if cell]
        if isinstance(shape := self._heading, Entries) and pairs[0][0] == next(filter(None, self._columns)):
            known = [(head, cell) for head, cell in pairs[1:] if shape.details.get(head)]
            details = [
                f"{head} {cell if len(words.parts(cell)) == 1 else words.quoted(cell)}"
                for head, cell in known
            ]
            self._add(shape, shape.with_details(pairs[0][1], details), single=True)
            for pair in pairs[1:]:
                if pair not in known:
                    self._add(None, ": ".join(filter(None, pair)))
        elif shape:
            self._labelled([cell for _head, cell in pairs])
        else:
            for head, cell in pairs:
                if self._vocabulary.is_label(head):
                    self._labelled([head, cell])
                else:
                    self._add(None, ": ".join(filter(None, [head, cell])))

    def _groups(self, cells: list[str]) -> list[list[str]]:
        """Split a row that has several labels side by side, each with its values."""
        groups: list[list[str]] = []
        for before, cell in zip(["", *cells], cells, strict=False):
            if not cell:
                continue
            last = groups[-1] if groups else []
            found = self._vocabulary.labels.get(last[0]) if last else None
            in_list = found and found[0].is_list and before and not self._vocabulary.labels.get(cell)
            waits = len(last) == 1 and (before or not found or not self._vocabulary.labels.get(cell))
            waits = waits and self._vocabulary.is_label(last[0])
            if last and (in_list or waits or not self._vocabulary.is_label(cell)):
                last.append(cell)
            else:
                groups.append([cell])
        return groups

    def _split(self, cell: str) -> list[str]:
        """Split `Name: Kade` or `XP 5` into a label and a value, if it starts with a label."""
        cell = _BULLET.sub("", cell)
        end = _LABEL_END.search(cell) or re.search(r"\s(?=\$?\d)", cell)
        decorated = self._vocabulary.is_label(cell) and ": " not in cell
        if end and self._vocabulary.is_label(cell[: end.start()]) and not decorated:
            return [cell[: end.start()], *filter(None, [cell[end.end() :].strip()])]
        return [cell]

    def _labelled(self, cells: list[str]) -> None:
        label, *values = [*self._split(cells[0]), *cells[1:]]
        if found := self._vocabulary.labels.get(label):
            shape, single = found
            self._heading = shape if shape.is_list or (isinstance(shape, Story) and not values) else None
            if values and isinstance(self._heading, Entries) and not self._heading.by_name:
                # Any line at all could be an item, so only a heading opens such a list.
                self._heading = None
            self._values(shape, values, single=single)
        elif values and (levels := self._vocabulary.level(label)):
            self._heading = self._heading if self._heading is levels else None
            self._values(levels, [f"{label.strip(' *:=')}: {values[0]}", *values[1:]])
        else:
            self._unlabelled([label, *values], cells)

    def _values(self, shape: Shape, values: list[str], *, single: bool = False) -> None:
        if isinstance(shape, Levels):
            joined = "\n".join(values)
            values = [re.sub(r"(?<=[^\d\n])\n(?=[-+]?\d[\d.,]*$)", " ", joined, flags=re.MULTILINE)]
        elif isinstance(shape, Entries) and len(values) > 1 and all(map(shape.describes, values[1:])):
            values = [shape.with_details(values[0], values[1:])]
        elif isinstance(shape, Number) and len(values) > 1 and words.is_number(values[1]):
            # Such as 1,200 with no quotes, or a current value and a maximum: it is refused by its line.
            values = [" | ".join(values)]
        several = shape.is_list and (isinstance(shape, Levels) or not single)
        for index, value in enumerate(filter(None, values)):
            self._add(shape if several or not index else None, value, single=single)

    def _unlabelled(self, cells: list[str], as_typed: list[str]) -> None:
        heading, first = self._heading, cells[0]
        claimant = self._vocabulary.claimant(words.parts(" ".join(cells)))
        if isinstance(heading, Story) and not (isinstance(claimant, Levels) or _HEADING.fullmatch(first)):
            self._add(heading, ", ".join(as_typed))
        elif claimant:
            self._heading = heading if heading is claimant else None
            self._values(claimant, cells)
        elif len(cells) == 1 and _HEADING.fullmatch(first):
            # A list of known names can have headings within it. Any other ends at one.
            self._heading = heading if isinstance(heading, Levels) else None
            self._add(None, first)
        elif heading and self._fits(heading, cells):
            self._values(heading, cells)
        else:
            self._add(None, ", ".join(as_typed))

    @staticmethod
    def _fits(heading: Shape, cells: list[str]) -> bool:
        """Say whether a line belongs to the list above it, as `Age: 34` does not."""
        if isinstance(heading, Levels):
            return True
        details = cells[1:] or re.split(r":\s", words.bracketed(cells[0])[0], maxsplit=1)[1:]
        return not details or (isinstance(heading, Entries) and all(map(heading.describes, details)))
