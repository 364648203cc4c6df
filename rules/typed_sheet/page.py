"""One tab of a sheet as it is gone through: where we are, the blocks that are open, and what was found."""

from itertools import pairwise

from rules import limits
from rules.errors import RuleError
from rules.language import _
from rules.typed_fields.shapes import Shape
from rules.typed_sheet.blocks import Block, Value
from rules.typed_sheet.labels import Label, Vocabulary
from rules.typed_sheet.rows import COLUMN, Cell, Line

# By how many letters a column that was lined up by hand can be off, and the most that counts as an indent.
SLACK, INDENT = 3, 8
MOST_SIDE_BY_SIDE = 40
# Of items, conditions and effects. Any more could only be refused, and they are the slowest to read.
_MOST_CARRIED = 3 * limits.ITEMS


class Page:
    """`line` is the one being read, with its `index` and its `row` number. Blocks can stand side by side."""

    index: int
    line: Line
    row: int

    def __init__(self, vocabulary: Vocabulary, lines: list[Line], title: str) -> None:
        self.values: list[Value] = []
        self.vocabulary, self.lines = vocabulary, lines
        heading = vocabulary.label(title)
        self._blocks = [Block(0, 1, heading if heading and heading.is_section else Label(""))]
        # What may be a heading for someone else, such as `My wolf`, by the index of the line after it.
        self._doubts: dict[int, Value] = {}
        self._has_read, self._carried = False, 0

    def add(self, label: str, shape: Shape | None, typed: str, *, single: bool = False) -> Value:
        """Add a value of this line."""
        self._has_read |= shape is not None
        self._carried += bool(shape and shape.is_open)
        if self._carried > _MOST_CARRIED:
            said = _("That lists far more items than the {most} that a character can hold.")
            raise RuleError(said.format(most=limits.ITEMS))
        if shape and (doubt := self._doubts.get(self.index)):
            doubt.may_head_others = True
        self.values.append(Value(self.line.place, label, shape, typed, single))
        return self.values[-1]

    def doubt(self, heading: Value) -> None:
        """Have a heading that is left out say so, if the line under it is read as the character's."""
        if len(self.line.cells) <= 2 and self._has_read:
            self._doubts[self.index + 1] = heading

    def label(self, cell: Cell) -> Label | None:
        """Give the label that a cell starts with."""
        return self.vocabulary.label(cell.typed)

    def bare(self, cell: Cell) -> Label | None:
        """Give the label that a cell is, with no value in it."""
        return label if (label := self.label(cell)) and not label.value else None

    def below(self, cell: Cell, down: int = 1, *, past_blank: bool = False) -> Cell | None:
        """Give the cell that stands so many lines under this one."""
        for line in self.lines[self.index + down : self.index + down + 1]:
            if past_blank or line.number == self.row + down:
                found = line.first_from(cell.x - SLACK)
                return found if found and found.x <= cell.x + SLACK else None
        return None

    def is_apart(self, cell: Cell, after: Cell) -> bool:
        """Say whether an empty column lies between two cells."""
        return self.line.is_row and after.x - cell.x > COLUMN

    def open(self, label: Label, cell: Cell, end: Cell | None = None) -> Block:
        """Start a block. It ends those in its way, and any to its left that have stopped."""
        left = [each for each in self._blocks if each.x < cell.x - SLACK and each.row >= self.row - 1]
        right = [each for each in self._blocks if each.x > (end or cell).x + SLACK]
        self._blocks = [*left[:MOST_SIDE_BY_SIDE], block := Block(cell.x, self.row, label), *right]
        return block

    def block_at(self, cell: Cell) -> Block:
        """Give the block that a cell stands under."""
        return next((each for each in reversed(self._blocks) if each.x <= cell.x + SLACK), self._blocks[0])

    def in_other_block(self, cell: Cell, own: Block) -> bool:
        """Say whether a cell is lined up with a block beside its `own`, which still goes on."""
        block = self.block_at(cell)
        going = block.row >= self.row - 1 and (block.label.opens or not block.inline)
        return block is not own and going and min(abs(cell.x - block.x), abs(block.indent_of(cell))) <= SLACK

    def run(self, cells: list[Cell], block: Block) -> list[Cell]:
        """Give the first cell, and those after it that say more about it."""
        for at, (cell, after) in enumerate(pairwise(cells), 1):
            if self.is_apart(cell, after) or self.label(after) or self.in_other_block(after, block):
                return cells[:at]
        return cells[:]
