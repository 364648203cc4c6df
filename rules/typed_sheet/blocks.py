"""A block is what stands under or beside one label. It lasts while there is evidence that a cell is in it."""

import re
from dataclasses import dataclass, field

from rules import text
from rules.language import T_
from rules.typed_fields import words
from rules.typed_fields.shapes import Shape, Story
from rules.typed_sheet.labels import Label
from rules.typed_sheet.rows import Cell

_PAGE = re.compile(text.pattern(T_("page, p.")) + r" ?\d.{0,12}|\d+(?: ?(?:/|of|de) ?\d+)?")


@dataclass
class Value:
    """Something typed, its label, and the key that it is for. With no shape, it was not understood."""

    place: str
    label: str
    shape: Shape | None
    typed: str
    # It is one entry of a list, whatever commas it has.
    single: bool = False
    # What other cells say of its last entry.
    details: list[str] = field(default_factory=list)
    # It is left out and may be a heading for someone else, but what follows it was read.
    may_head_others: bool = False


@dataclass
class Block:
    """It starts at `x`, and `row` is the last line that it has a cell on."""

    x: int
    row: int
    label: Label
    # Of a table: the heads of its columns, and which of them holds the names.
    heads: list[Cell] = field(default_factory=list)
    names: int = 0
    # Whether the label's own line has a value, the first cell that has one, and the latest value.
    inline: bool = False
    first: Cell | None = None
    last: Value | None = None

    def extend(self, cell: Cell, row: int, value: Value | None = None) -> None:
        """Take one more cell in."""
        self.row, self.first, self.last = row, self.first or cell, value

    def indent_of(self, cell: Cell) -> int:
        """Say how far a cell is to the right of the block's own."""
        return cell.x - (self.first.x if self.first and not self.inline else self.x)

    def takes(self, run: list[Cell], row: int, under: Cell | None, *, tight: bool) -> bool:
        """Say whether some cells are one more entry or line. `under` is the cell below them.

        On a `tight` sheet entries come right below their heading, so a blank there ends an empty list.
        """
        cell, shape, first, adjacent = run[0], self.label.shape, self.first, row - self.row <= 1
        if isinstance(shape, Story) and cell.typed.startswith(">"):
            return True
        if shape is None or self.heads or not self.label.opens or (row == self.row and not first):
            return False
        if cell.is_heading or _PAGE.fullmatch(text.unaccented(cell.text)):
            return False
        indented = cell.bulleted or self.indent_of(cell) > 1
        shouts = cell.text.isupper() and len(cell.text) > 4 and not (first or cell).text.isupper()
        follows = (adjacent or not (first or tight)) and not shouts
        if isinstance(shape, Story):
            is_prose = len(cell.text.split()) > 3 or cell.text.endswith((".", "!", "?"))
            if self.inline:
                return adjacent and (indented or (is_prose and ": " not in cell.text))
            return follows or is_prose or cell.bulleted
        typed, alike = " - ".join(each.text for each in run), cell.bulleted and (first or cell).bulleted
        if not shape.is_open:
            return shape.is_sure(typed) or alike or (follows and not (self.inline and ": " in typed))
        if not shape.could_be(typed, labelled=bool(run[1:]) or ": " in words.masked(typed)):
            return False
        if self.inline:
            return adjacent and (indented or shape.is_sure(typed))
        if first and (self.indent_of(cell) > 1 or row == self.row):
            return False
        heads_others = under and under.bulleted and not shape.describes(under.text)
        unlike = heads_others or (first and (first.bulleted or self.indent_of(cell) < -1))
        return alike or shape.is_sure(typed) or (follows and not unlike)
