"""Working out which value belongs to which label: beside it, under it, or in its column."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from rules import limits
from rules.errors import RuleError
from rules.language import _
from rules.typed_fields import words
from rules.typed_fields.entries import Entries
from rules.typed_fields.shapes import LEVEL, Levels, Number, Shape, Story
from rules.typed_sheet.blocks import Block, Value
from rules.typed_sheet.labels import Label, Vocabulary
from rules.typed_sheet.rows import COLUMN, Cell, Line

# By how many letters a column that was lined up by hand can be off, and the most that counts as an indent.
_SLACK, _INDENT = 3, 8
_MOST_SIDE_BY_SIDE = 40
# Of items, conditions and effects. Any more could only be refused, and they are the slowest to read.
_MOST_CARRIED = 3 * limits.ITEMS


class Layout:
    """Goes through one tab's lines from the top, and gathers its `values`. Blocks can stand side by side."""

    def __init__(self, vocabulary: Vocabulary, lines: list[Line], title: str = "") -> None:
        self.values: list[Value] = []
        self._vocabulary, self._lines = vocabulary, lines
        heading = vocabulary.label(title)
        self._blocks = [Block(0, 1, heading if heading and heading.is_section else Label(""))]
        # Where labels have had their values beside them, and whether any heading has had one right below.
        self._value_columns: set[int] = set()
        self._tight = False
        self._taken: set[tuple[int, int]] = set()
        # What may be a heading for someone else, such as `My wolf`, by the index of the line after it.
        self._doubts: dict[int, Value] = {}
        self._has_read, self._carried = False, 0
        for self._index, self._line in enumerate(lines):
            self._row = self._line.number
            cells = [cell for cell in self._line.cells if (self._index, cell.x) not in self._taken]
            if self._is_across(cells):
                self._across(cells)
                continue
            while cells:
                del cells[: self._read(cells)]

    def _add(self, label: str, shape: Shape | None, typed: str, *, single: bool = False) -> Value:
        self._has_read |= shape is not None
        self._carried += bool(shape and shape.is_open)
        if self._carried > _MOST_CARRIED:
            said = _("That lists far more items than the {most} that a character can hold.")
            raise RuleError(said.format(most=limits.ITEMS))
        if shape and (doubt := self._doubts.get(self._index)):
            doubt.may_head_others = True
        self.values.append(Value(self._line.place, label, shape, typed, single))
        return self.values[-1]

    def _doubt(self, heading: Value) -> None:
        """Have a heading that is left out say so, if the line under it is read as the character's."""
        if len(self._line.cells) <= 2 and self._has_read:
            self._doubts[self._index + 1] = heading

    def _value(self, label: Label, typed: str, down: int = 0) -> Value:
        """Add a label's value, which is so many lines down."""
        typed = typed if isinstance(label.shape, Story) else words.tidy(typed)
        value = self._add(
            label.name, label.shape, f"{label.name}: {typed}" if label.is_level else label.prefix + typed
        )
        value.place, value.single = self._lines[self._index + down].place, label.single
        return value

    def _leave_out(self, cells: list[Cell], block: Block) -> int:
        self._add(block.label.name, None, ", ".join(cell.typed for cell in cells))
        block.extend(cells[0], self._row)
        return len(cells)

    def _label(self, cell: Cell) -> Label | None:
        return self._vocabulary.label(cell.typed)

    def _bare(self, cell: Cell) -> Label | None:
        """Give the label that a cell is, with no value in it."""
        return label if (label := self._label(cell)) and not label.value else None

    def _below(self, cell: Cell, down: int = 1, *, past_blank: bool = False) -> Cell | None:
        for line in self._lines[self._index + down : self._index + down + 1]:
            if past_blank or line.number == self._row + down:
                found = line.first_from(cell.x - _SLACK)
                return found if found and found.x <= cell.x + _SLACK else None
        return None

    def _is_apart(self, cell: Cell, after: Cell) -> bool:
        """Say whether an empty column lies between two cells."""
        return self._line.is_row and after.x - cell.x > COLUMN

    def _open(self, label: Label, cell: Cell, end: Cell | None = None) -> Block:
        """Start a block. It ends those in its way, and any to its left that have stopped."""
        left = [each for each in self._blocks if each.x < cell.x - _SLACK and each.row >= self._row - 1]
        right = [each for each in self._blocks if each.x > (end or cell).x + _SLACK]
        self._blocks = [*left[:_MOST_SIDE_BY_SIDE], block := Block(cell.x, self._row, label), *right]
        return block

    def _block_at(self, cell: Cell) -> Block:
        return next((each for each in reversed(self._blocks) if each.x <= cell.x + _SLACK), self._blocks[0])

    def _in_other_block(self, cell: Cell, own: Block) -> bool:
        block = self._block_at(cell)
        going = block.row >= self._row - 1 and (block.label.opens or not block.inline)
        return block is not own and going and min(abs(cell.x - block.x), abs(block.indent_of(cell))) <= _SLACK

    def _run(self, cells: list[Cell], block: Block) -> list[Cell]:
        """Give the first cell, and those after it that say more about it."""
        for at, (cell, after) in enumerate(pairwise(cells), 1):
            if self._is_apart(cell, after) or self._label(after) or self._in_other_block(after, block):
                return cells[:at]
        return cells[:]

    def _read(self, cells: list[Cell]) -> int:
        """Read the first of a line's remaining cells and all that go with it. Give how many that was."""
        cell, block, label = cells[0], self._block_at(cells[0]), self._label(cells[0])
        adjacent = self._row - block.row <= 1
        if label and cell.bulleted and block.first and block.first.bulleted:
            label = label if label.shape and (label.value or not block.label.is_open) else None
        if label and label.shape and label.shape.needs_value and not (label.value or cells[1:]):
            label = None
        if self._index == 0 and not cells[1:] and self._vocabulary.is_title(cell.text):
            return self._unknown(cells[:1])
        if block.label.is_about_others and (adjacent or not block.first) and not (label and label.is_section):
            return self._leave_out(self._run(cells, block), block)
        if table := self._table(cells):
            opened = self._open(table.label, cell, table.heads[-1])
            opened.heads, opened.names = table.heads, table.names
            return len(table.heads)
        if count := self._table_row(cells, block) or (adjacent and self._detail(cells, block)):
            return count
        # Under `Weapons`, a second `Name:` is a weapon's.
        if label and label.key == "name" and label.value and adjacent and block.label.is_open:
            is_second = any(each.shape is label.shape for each in self.values)
            entry = block.label._replace(value=label.value, single=True) if ":" in cell.typed else None
            label = entry if is_second else label
        return self._labelled(cells, label, block) if label else self._unlabelled(cells, block)

    def _is_across(self, cells: list[Cell]) -> bool:
        """Say whether a line is labels for the line below, as the top of a form's answers is."""
        if len(cells) < 2:
            return False
        labels = [*map(self._bare, cells)]
        known = [(cell, label) for cell, label in zip(cells, labels, strict=True) if label]
        neighbours = any(one and other for one, other in pairwise(labels))
        if len(known) < 2 or not (neighbours or 2 * len(known) > len(cells)):
            return False
        keys = {label.key for _cell, label in known}
        tables = (self._table(cells[at:]) for at, label in enumerate(labels[:_MOST_SIDE_BY_SIDE]) if label)
        # In a row that also asks for a name, `Gear, Notes` are two questions and not the top of a table.
        if any(table and (table.x == cells[0].x or "name" not in keys) for table in tables):
            return False
        scalars = [cell for cell, label in known if label.shape and not label.opens][:_MOST_SIDE_BY_SIDE]
        below = [under for cell in scalars if (under := self._below(cell, past_blank=True))]
        others = [
            (cell, self._block_at(cell)) for cell, label in zip(cells, labels, strict=True) if not label
        ]
        has_values = any(
            words.is_number(cell.text)
            or ": " in cell.text
            or (block.label.opens and block.row == self._row - 1)
            for cell, block in others
        )
        return not has_values and 2 * sum(not self._label(under) for under in below) > len(below)

    def _across(self, cells: list[Cell]) -> None:
        for cell in cells:
            self._open(label := self._bare(cell) or Label(cell.text), cell)
            if (label.shape or self._line.is_row) and not label.opens and self._take(cell, label):
                # A further full row is another character, whose name is refused as a second one.
                other = self._below(cell, 2) if label.key == "name" else None
                further = self._lines[self._index + 2].cells if other else []
                if other and len(further) > max(2, len(cells) / 2) and not any(map(self._label, further)):
                    self._value(label, other.typed, 2)
            elif not label.shape:
                self._add("", None, cell.typed)

    def _take(self, cell: Cell, label: Label) -> bool:
        """Read the cell below a label as its value."""
        if under := self._below(cell, past_blank=True):
            self._taken.add((self._index + 1, under.x))
            self._value(label, under.typed, 1)
        return under is not None

    def _table(self, cells: list[Cell]) -> Block | None:
        """Find the top of a table, such as `Qty, Item, Weight`."""
        if len(cells) < 2:
            return None
        above = self._block_at(cells[0]).label
        for at, cell in enumerate(cells[:3]):
            if (label := self._bare(cell)) and label.key == "name":
                label = above if above.is_list else self._vocabulary.table_of(each.text for each in cells[:3])
            if not (label and (shape := label.shape) and label.is_list):
                continue
            width = at + 1
            while width < len(cells) and self._is_head(cells[width - 1 : width + 2], label, width - at):
                width += 1
            others = [each.text for each in cells[:width] if each is not cell]
            leading = all(shape.column(head) or self._vocabulary.is_foreign(head) for head in others[:at])
            foreign = shape.is_open and any(map(self._vocabulary.is_foreign, others)) and self._below(cell)
            if leading and (any(map(shape.column, others)) or (foreign and shape.column("quantity"))):
                # Before the names, `#` numbers the rows. After them it is how many.
                after = [replace(c, text=_("Quantity")) if c.text == "#" else c for c in cells[at:width]]
                return Block(cells[0].x, self._row, label, [*cells[:at], *after], at)
        return None

    def _is_head(self, around: list[Cell], table: Label, distance: int) -> bool:
        """Say whether the second of these cells heads one more column, and not a block of its own."""
        before, cell, *after = around
        label, is_column = self._bare(cell), bool(table.shape and table.shape.column(cell.text))
        if re.search(r"\d|: ", cell.text) or (cell.is_heading and not before.is_heading):
            return False
        if not (label and label.shape) or self._vocabulary.is_foreign(cell.text):
            return is_column or not self._is_apart(before, cell)
        own_table = label.is_list and after and label.shape.column(after[0].text) == LEVEL
        apart = self._is_apart(before, cell) or not (self._line.is_row or table.single or distance > 1)
        if isinstance(table.shape, Levels):
            return not apart and bool(isinstance(label.shape, Story) or (own_table and distance == 1))
        return is_column and not (own_table or (apart and label.is_section))

    def _table_row(self, cells: list[Cell], block: Block) -> int:
        shape, heads, distance = block.label.shape, block.heads, self._row - block.row
        if not (shape and heads and distance):
            return 0
        reach = heads[-1].x + (_SLACK if self._line.is_row else 2 * _INDENT)
        cells = list(takewhile(lambda each: each.x <= reach and not self._in_other_block(each, block), cells))
        nearest = (min(range(len(heads)), key=lambda at: abs(heads[at].x - cell.x)) for cell in cells)
        by_hand = not self._line.is_row and len(cells) == len(heads)
        row = dict(enumerate(cells) if by_hand else zip(nearest, cells, strict=True))
        if not cells or len(row) < len(cells) or any(each.is_heading for each in cells[1:] or cells):
            return 0
        named = row.pop(block.names, None)
        name, label = named.text if named else "", self._label(named or cells[0])
        if label and not (label.is_level and isinstance(shape, Levels)):
            return 0
        shape = label.shape if label and label.shape else shape
        filled = {heads[at].text: cell.text for at, cell in row.items() if not words.is_nothing(cell.text)}
        details = {
            head: said for head in filled if name and (said := shape.in_column(name, head, filled[head]))
        }
        sure = shape.claims(name) or re.search(r"\d", "".join(details.values()))
        is_top = name and filled and not details and not re.search(r"\d", "".join(filled.values()))
        if not sure and (distance > 1 or (is_top and any(map(shape.column, filled.values())))):
            return 0
        block.row = self._row
        # A skill that is listed with no level is one not taken, and a spare row has only unticked boxes.
        if name and (details or not (label and label.is_level)):
            self._add(block.label.name, shape, name, single=True).details = list(details.values())
        for head, typed in filled.items():
            if head not in details and not words.is_no(typed):
                self._add(head, None, f"{name}: {typed}" if name else typed)
        return len(cells)

    def _detail(self, cells: list[Cell], block: Block) -> int:
        """Take `Damage: 2` as part of the entry just before it, unless it may be about the character."""
        cell, entry, label = cells[0], block.last, self._label(cells[0])
        if not (entry and isinstance(shape := entry.shape, Entries) and block.first):
            return 0
        run = cells[:2] if shape.column(cell.text) and not shape.describes(cell.text) else [cell]
        typed = " ".join(each.text for each in run)
        within = (block.row == self._row or block.indent_of(cell) > 1) and cell.x != block.x
        if not shape.describes(typed):
            # A line that we have no field for, such as `Range: short`, does not end the entry.
            if (label and label.shape) or not ((within or entry.single) and block.row < self._row):
                return 0
            run = cells[:2] if label else self._run(cells, block)
            if ": " not in (typed := ": ".join(each.text for each in run)) or shape.is_sure(typed):
                return 0
            self._leave_out(run := [cell] if label and label.value else run, block)
            block.last = entry
            return len(run)
        if self._vocabulary.claimant(typed):
            return 0
        if (
            label
            and label.shape
            and (not within or (isinstance(label.shape, Story) and block.row == self._row))
        ):
            value = label.value or run[-1].text
            may_be_detail = label.is_list and (value[0].isdigit() or not re.search(r"\d", value))
            if not may_be_detail or block.first.bulleted or (block.inline and not entry.single):
                return 0
            if not entry.single or label.shape is shape:
                self._add(label.name, None, value)
                return len(run)
        entry.details.append(typed)
        block.row = self._row
        return len(run)

    def _beside(self, cells: list[Cell], label: Label, block: Block) -> Cell | None:
        """Find the value in the cell after a label, unless that cell is a label or a heading itself."""
        if len(cells) < 2 or label.value:
            return None
        cell, beside, *after = cells[:3]
        has_own = after and not (self._is_apart(beside, after[0]) or self._label(after[0]))
        usual, apart = self._line.is_row and beside.x in self._value_columns, self._is_apart(cell, beside)
        if self._in_other_block(beside, block) and not (usual and not apart and not label.is_section):
            return None
        if other := self._label(beside):
            marked = other.value or beside.is_heading or (label.opens and other.opens and other.shape)
            return None if (marked and not usual) or has_own or apart or label.is_level else beside
        if usual or (self._line.is_row and not apart):
            return beside
        under = self._below(cell) if label.opens else None
        heads_list = under and (not (below := self._label(under)) or below.is_level)
        is_label = beside.is_heading or (": " in beside.text and not cell.typed.endswith(":"))
        is_label = is_label or (label.is_level and not re.search(r"\d", words.tidy(beside.typed)))
        return None if heads_list or is_label or (apart and has_own) else beside

    def _labelled(self, cells: list[Cell], label: Label, above: Block) -> int:
        cell, beside = cells[0], self._beside(cells, label, above)
        # `Pet: Rex` heads the lines below it only at the start of a paragraph.
        in_doubt = label.is_about_others and self._lines[self._index - 1].number == self._row - 1
        if in_doubt and (label.value or beside):
            label = label._replace(is_about_others=False)
        if label.is_level and (above.label.shape is label.shape or not (label.value or beside)):
            block, above.row = Block(cell.x, 0, label), self._row
        else:
            block = self._open(label, cell, beside)
        if label.value or beside:
            typed, count = (beside.typed, 2) if beside else (label.value, 1)
            self._value_columns |= {beside.x} if beside else set()
            after = [each for each in cells[count : count + 1] if not self._is_apart(cells[count - 1], each)]
            if (
                isinstance(label.shape, Number)
                and self._line.is_row
                and after
                and words.is_number(after[0].text)
            ):
                # Such as 1,200 with no quotes, or a current value and a maximum: it is refused by its line.
                typed, count = f"{typed} | {after[0].text}", count + 1
            block.inline = True
            block.extend(beside or cell, self._row, value := self._value(label, typed))
            if in_doubt:
                self._doubt(value)
            return count
        if not label.opens and self._has_value_below(cell, label):
            self._take(cell, label)
            above.row = self._row + 1 if label.is_level else above.row
        elif label.is_level and not (self._line.is_row and self._value_columns):
            self._add(above.label.name, label.shape, cell.text)
        elif not (label.shape or cell.typed.endswith((":", "_"))):
            self._add("", None, cell.typed)
        return 1

    def _has_value_below(self, cell: Cell, label: Label) -> bool:
        """Tell a label above its value from a field that was left blank."""
        under = self._below(cell, past_blank=cell.is_heading and not cell.typed.endswith(":"))
        if not (under and label.shape) or self._label(under) or under.is_heading or ": " in under.text:
            return False
        if label.is_level or isinstance(label.shape, Number):
            return re.fullmatch(r"\W?\d[\d.,/ ]*\w*", under.text) is not None
        alone = len(self._lines[self._index + 1].cells) <= len(self._line.cells) and not under.text.isupper()
        left_blank = (self._line.is_row and self._value_columns) or cell.typed.endswith("_")
        return bool(label.shape.names.exact(under.text)) or (alone and not left_blank)

    def _unknown(self, run: list[Cell]) -> int:
        """Leave out what belongs to no block. If it looks like a heading, so is all that follows it."""
        cell = run[0]
        is_heading = not run[1:] and len(cell.text.split()) < 4 and ": " not in cell.text
        left_out = self._add("", None, ", ".join(each.typed for each in run))
        if is_heading and len(self._line.cells) == 1:
            self._doubt(left_out)
        self._open(Label(cell.text.rstrip(":") if is_heading else ""), cell, run[-1]).inline = not is_heading
        return len(run)

    def _claimed(self, typed: str, block: Block) -> tuple[Shape | None, str]:
        """Find the list that some entries belong to. In `Combat: Melee 3` the first word only sorts them."""
        claimant = self._vocabulary.claimant(typed)
        if isinstance(block.label.shape, Story) and not block.inline:
            return claimant if isinstance(claimant, Levels) else None, typed
        # An amount under a heading such as `Debts` is not the character's money, and gear reads its own.
        if (
            isinstance(claimant, Number)
            and self._row - block.row <= 1
            and block.label.name
            and not block.inline
        ):
            return None, typed
        sorted_by = re.fullmatch(r"[^\d:]{1,30}: (.+)", typed)
        if not claimant and sorted_by and block.label.is_list and not block.label.is_open:
            return self._vocabulary.claimant(sorted_by[1]), sorted_by[1]
        return claimant, typed

    def _unlabelled(self, cells: list[Cell], block: Block) -> int:
        cell, shape, label = cells[0], block.label.shape, block.label
        same_line = block.inline and block.row == self._row
        before = self._line.before(cell.x)
        joined = before and not self._is_apart(before, cell) and not cell.is_heading and ": " not in cell.text
        run = [cell] if same_line and label.is_list and joined else self._run(cells, block)
        claimant, typed = self._claimed(" ".join(each.text for each in run), block)
        if claimant and not (cell.typed[0] == ">" and isinstance(shape, Story)):
            block = block if claimant is shape else self._open(Label(claimant.label, claimant), cell)
            single = cell.bulleted and isinstance(claimant, Entries)
            block.extend(cell, self._row, self._add(claimant.label, claimant, typed, single=single))
            return len(run)
        if same_line:
            belongs = joined and label.opens and not label.single and not self._heads_others(cell)
        else:
            belongs = block.takes(run, self._row, self._below(cell), tight=self._tight)
        if shape and belongs:
            self._tight |= not block.first and self._row == block.row + 1
            typed = (" - " if isinstance(shape, Entries) else " ").join(each.text for each in run)
            if isinstance(shape, Story):
                typed = " ".join(each.typed for each in run)
                # Quoted again, so that the line's own quotes stay.
                typed = words.quoted(typed[1:].removeprefix(" ")) if typed[0] == ">" else typed
            single = isinstance(shape, Entries) and (cell.bulleted or bool(run[1:])) and shape.is_one(typed)
            block.extend(cell, self._row, self._add(label.name, shape, label.prefix + typed, single=single))
            return len(run)
        under_unknown = shape is None and not block.inline and self._row - block.row <= 1
        is_remark = 1 < block.indent_of(cell) <= _INDENT or (joined and self._line.is_row)
        if is_remark or (under_unknown and block.indent_of(cell) <= _INDENT and not cell.is_heading):
            return self._leave_out(run, block)
        return self._unknown(run)

    def _heads_others(self, cell: Cell) -> bool:
        """Say whether a cell of plain text stands at the top of a column."""
        return not self._line.is_row and cell.x % COLUMN > 0 and self._below(cell) is not None
