"""Working out which value belongs to which label: beside it, under it, or in its column."""

import re
from itertools import pairwise

from rules.typed_fields import words
from rules.typed_fields.entries import Entries
from rules.typed_fields.shapes import Levels, Number, Shape, Story
from rules.typed_sheet import columns
from rules.typed_sheet.blocks import Block, Value
from rules.typed_sheet.labels import Label, Vocabulary
from rules.typed_sheet.page import INDENT, MOST_SIDE_BY_SIDE, Page
from rules.typed_sheet.rows import COLUMN, TICKS, Cell, Line

_TICKED, _UNTICKED = (re.compile(rf"(?:{box})\ufe0f? ?\S") for box in (rf"[{TICKS}]|\[[xX]\]", r"☐|\[ \]"))


class Layout(Page):
    """Goes through one tab's lines from the top, and gathers its `values`."""

    def __init__(self, vocabulary: Vocabulary, lines: list[Line], title: str = "") -> None:
        super().__init__(vocabulary, lines, title)
        # Where labels have had their values beside them, and whether any heading has had one right below.
        self._value_columns: set[int] = set()
        self._tight = False
        self._taken: set[tuple[int, int]] = set()
        # With none ticked, an empty box is only a bullet.
        self._has_ticks = any(_TICKED.search(cell.typed) for line in lines for cell in line.cells)
        for self.index, self.line in enumerate(lines):
            self.row = self.line.number
            cells = [cell for cell in self.line.cells if (self.index, cell.x) not in self._taken]
            if self._is_across(cells):
                self._across(cells)
                continue
            while cells:
                del cells[: self._read(cells)]

    def _is_unticked(self, typed: str, shape: Shape | None) -> bool:
        """Say whether an empty box rules something out. In a text such as the notes, it is part of that."""
        return (
            self._has_ticks and not isinstance(shape, Story) and bool(_UNTICKED.search(words.masked(typed)))
        )

    def _value(self, label: Label, typed: str, down: int = 0) -> Value:
        """Add a label's value, which is so many lines down."""
        if self._is_unticked(typed, label.shape):
            label = label._replace(shape=None)
        elif not isinstance(label.shape, Story):
            typed = words.tidy(typed)
        value = self.add(
            label.name, label.shape, f"{label.name}: {typed}" if label.is_level else label.prefix + typed
        )
        value.place, value.single = self.lines[self.index + down].place, label.single
        return value

    def _leave_out(self, cells: list[Cell], block: Block) -> int:
        self.add(block.label.name, None, ", ".join(cell.typed for cell in cells))
        block.extend(cells[0], self.row)
        return len(cells)

    def _read(self, cells: list[Cell]) -> int:
        """Read the first of a line's remaining cells and all that go with it. Give how many that was."""
        cell, block, label = cells[0], self.block_at(cells[0]), self.label(cells[0])
        adjacent = self.row - block.row <= 1
        if label and cell.bulleted and block.first and block.first.bulleted:
            label = label if label.shape and (label.value or not block.label.is_open) else None
        if label and label.shape and label.shape.needs_value and not (label.value or cells[1:]):
            label = None
        if self.index == 0 and not cells[1:] and self.vocabulary.is_title(cell.text):
            return self._unknown(cells[:1])
        if block.label.is_about_others and (adjacent or not block.first) and not (label and label.is_section):
            return self._leave_out(self.run(cells, block), block)
        shape = label.shape if label else self.vocabulary.claimant(cell.text) or block.label.shape
        if self._is_unticked(cell.typed, shape):
            return self._leave_out(self.run(cells, block), block)
        if table := columns.top(self, cells):
            opened = self.open(table.label, cell, table.heads[-1])
            opened.heads, opened.names = table.heads, table.names
            return len(table.heads)
        if count := columns.read_row(self, cells, block) or (adjacent and self._detail(cells, block)):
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
        labels = [*map(self.bare, cells)]
        known = [(cell, label) for cell, label in zip(cells, labels, strict=True) if label]
        neighbours = any(one and other for one, other in pairwise(labels))
        if len(known) < 2 or not (neighbours or 2 * len(known) > len(cells)):
            return False
        keys = {label.key for _cell, label in known}
        tables = (
            columns.top(self, cells[at:]) for at, label in enumerate(labels[:MOST_SIDE_BY_SIDE]) if label
        )
        # In a row that also asks for a name, `Gear, Notes` are two questions and not the top of a table.
        if any(table and (table.x == cells[0].x or "name" not in keys) for table in tables):
            return False
        scalars = [cell for cell, label in known if label.shape and not label.opens][:MOST_SIDE_BY_SIDE]
        below = [under for cell in scalars if (under := self.below(cell, past_blank=True))]
        others = [(cell, self.block_at(cell)) for cell, label in zip(cells, labels, strict=True) if not label]
        has_values = any(
            words.is_number(cell.text)
            or ": " in cell.text
            or (block.label.opens and block.row == self.row - 1)
            for cell, block in others
        )
        return not has_values and 2 * sum(not self.label(under) for under in below) > len(below)

    def _across(self, cells: list[Cell]) -> None:
        for cell in cells:
            self.open(label := self.bare(cell) or Label(cell.text), cell)
            if (label.shape or self.line.is_row) and not label.opens and self._take(cell, label):
                # A further full row is another character, whose name is refused as a second one.
                other = self.below(cell, 2) if label.key == "name" else None
                further = self.lines[self.index + 2].cells if other else []
                if other and len(further) > max(2, len(cells) / 2) and not any(map(self.label, further)):
                    self._value(label, other.typed, 2)
            elif not label.shape:
                self.add("", None, cell.typed)

    def _take(self, cell: Cell, label: Label) -> bool:
        """Read the cell below a label as its value."""
        if under := self.below(cell, past_blank=True):
            self._taken.add((self.index + 1, under.x))
            self._value(label, under.typed, 1)
        return under is not None

    def _detail(self, cells: list[Cell], block: Block) -> int:
        """Take `Damage: 2` as part of the entry just before it, unless it may be about the character."""
        cell, entry, label = cells[0], block.last, self.label(cells[0])
        if not (entry and isinstance(shape := entry.shape, Entries) and block.first):
            return 0
        run = cells[:2] if shape.column(cell.text) and not shape.describes(cell.text) else [cell]
        typed = " ".join(each.text for each in run)
        within = (block.row == self.row or block.indent_of(cell) > 1) and cell.x != block.x
        if not shape.describes(typed):
            # A line that we have no field for, such as `Range: short`, does not end the entry.
            if (label and label.shape) or not ((within or entry.single) and block.row < self.row):
                return 0
            run = cells[:2] if label else self.run(cells, block)
            if ": " not in (typed := ": ".join(each.text for each in run)) or shape.is_sure(typed):
                return 0
            self._leave_out(run := [cell] if label and label.value else run, block)
            block.last = entry
            return len(run)
        if self.vocabulary.claimant(typed):
            return 0
        if (
            label
            and label.shape
            and (not within or (isinstance(label.shape, Story) and block.row == self.row))
        ):
            value = label.value or run[-1].text
            may_be_detail = label.is_list and (value[0].isdigit() or not re.search(r"\d", value))
            if not may_be_detail or block.first.bulleted or (block.inline and not entry.single):
                return 0
            if not entry.single or label.shape is shape:
                self.add(label.name, None, value)
                return len(run)
        entry.details.append(typed)
        block.row = self.row
        return len(run)

    def _beside(self, cells: list[Cell], label: Label, block: Block) -> Cell | None:
        """Find the value in the cell after a label, unless that cell is a label or a heading itself."""
        if len(cells) < 2 or label.value:
            return None
        cell, beside, *after = cells[:3]
        has_own = after and not (self.is_apart(beside, after[0]) or self.label(after[0]))
        usual, apart = self.line.is_row and beside.x in self._value_columns, self.is_apart(cell, beside)
        if self.in_other_block(beside, block) and not (usual and not apart and not label.is_section):
            return None
        if other := self.label(beside):
            marked = other.value or beside.is_heading or (label.opens and other.opens and other.shape)
            return None if (marked and not usual) or has_own or apart or label.is_level else beside
        if usual or (self.line.is_row and not apart):
            return beside
        under = self.below(cell) if label.opens else None
        heads_list = under and (not (below := self.label(under)) or below.is_level)
        is_label = beside.is_heading or (": " in beside.text and not cell.typed.endswith(":"))
        is_label = is_label or (label.is_level and not re.search(r"\d", words.tidy(beside.typed)))
        return None if heads_list or is_label or (apart and has_own) else beside

    def _labelled(self, cells: list[Cell], label: Label, above: Block) -> int:
        cell, beside = cells[0], self._beside(cells, label, above)
        # `Pet: Rex` heads the lines below it only at the start of a paragraph.
        in_doubt = label.is_about_others and self.lines[self.index - 1].number == self.row - 1
        if in_doubt and (label.value or beside):
            label = label._replace(is_about_others=False)
        if label.is_level and (above.label.shape is label.shape or not (label.value or beside)):
            block, above.row = Block(cell.x, 0, label), self.row
        else:
            block = self.open(label, cell, beside)
        if label.value or beside:
            typed, count = (beside.typed, 2) if beside else (label.value, 1)
            self._value_columns |= {beside.x} if beside else set()
            after = [each for each in cells[count : count + 1] if not self.is_apart(cells[count - 1], each)]
            if (
                isinstance(label.shape, Number)
                and self.line.is_row
                and after
                and words.is_number(after[0].text)
            ):
                # Such as 1,200 with no quotes, or a current value and a maximum: it is refused by its line.
                typed, count = f"{typed} | {after[0].text}", count + 1
            block.inline = True
            block.extend(beside or cell, self.row, value := self._value(label, typed))
            if in_doubt:
                self.doubt(value)
            return count
        if not label.opens and self._has_value_below(cell, label):
            self._take(cell, label)
            above.row = self.row + 1 if label.is_level else above.row
        elif label.is_level and not (self.line.is_row and self._value_columns):
            self.add(above.label.name, label.shape, cell.text)
        elif not (label.shape or cell.typed.endswith((":", "_"))):
            self.add("", None, cell.typed)
        return 1

    def _has_value_below(self, cell: Cell, label: Label) -> bool:
        """Tell a label above its value from a field that was left blank."""
        under = self.below(cell, past_blank=cell.is_heading and not cell.typed.endswith(":"))
        if not (under and label.shape) or self.label(under) or under.is_heading or ": " in under.text:
            return False
        if label.is_level or isinstance(label.shape, Number):
            return re.fullmatch(r"\W?\d[\d.,/ ]*\w*", under.text) is not None
        alone = len(self.lines[self.index + 1].cells) <= len(self.line.cells) and not under.text.isupper()
        left_blank = (self.line.is_row and self._value_columns) or cell.typed.endswith("_")
        return bool(label.shape.names.exact(under.text)) or (alone and not left_blank)

    def _unknown(self, run: list[Cell]) -> int:
        """Leave out what belongs to no block. If it looks like a heading, so is all that follows it."""
        cell = run[0]
        is_heading = not run[1:] and len(cell.text.split()) < 4 and ": " not in cell.text
        left_out = self.add("", None, ", ".join(each.typed for each in run))
        if is_heading and len(self.line.cells) == 1:
            self.doubt(left_out)
        self.open(Label(cell.text.rstrip(":") if is_heading else ""), cell, run[-1]).inline = not is_heading
        return len(run)

    def _claimed(self, typed: str, block: Block) -> tuple[Shape | None, str]:
        """Find the list that some entries belong to. In `Combat: Melee 3` the first word only sorts them."""
        claimant = self.vocabulary.claimant(typed)
        if isinstance(block.label.shape, Story) and not block.inline:
            return claimant if isinstance(claimant, Levels) else None, typed
        # An amount under a heading such as `Debts` is not the character's money, and gear reads its own.
        if (
            isinstance(claimant, Number)
            and self.row - block.row <= 1
            and block.label.name
            and not block.inline
        ):
            return None, typed
        sorted_by = re.fullmatch(r"[^\d:]{1,30}: (.+)", typed)
        if not claimant and sorted_by and block.label.is_list and not block.label.is_open:
            return self.vocabulary.claimant(sorted_by[1]), sorted_by[1]
        return claimant, typed

    def _unlabelled(self, cells: list[Cell], block: Block) -> int:
        cell, shape, label = cells[0], block.label.shape, block.label
        same_line = block.inline and block.row == self.row
        before = self.line.before(cell.x)
        joined = before and not self.is_apart(before, cell) and not cell.is_heading and ": " not in cell.text
        run = [cell] if same_line and label.is_list and joined else self.run(cells, block)
        claimant, typed = self._claimed(" ".join(each.text for each in run), block)
        if claimant and not (cell.typed[0] == ">" and isinstance(shape, Story)):
            block = block if claimant is shape else self.open(Label(claimant.label, claimant), cell)
            single = cell.bulleted and isinstance(claimant, Entries)
            block.extend(cell, self.row, self.add(claimant.label, claimant, typed, single=single))
            return len(run)
        if same_line:
            belongs = joined and label.opens and not label.single and not self._heads_others(cell)
        else:
            belongs = block.takes(run, self.row, self.below(cell), tight=self._tight)
        if shape and belongs:
            self._tight |= not block.first and self.row == block.row + 1
            typed = (" - " if isinstance(shape, Entries) else " ").join(each.text for each in run)
            if isinstance(shape, Story):
                typed = " ".join(each.typed for each in run)
                # Quoted again, so that the line's own quotes stay.
                typed = words.quoted(typed[1:].removeprefix(" ")) if typed[0] == ">" else typed
            single = isinstance(shape, Entries) and (cell.bulleted or bool(run[1:])) and shape.is_one(typed)
            block.extend(cell, self.row, self.add(label.name, shape, label.prefix + typed, single=single))
            return len(run)
        under_unknown = shape is None and not block.inline and self.row - block.row <= 1
        is_remark = 1 < block.indent_of(cell) <= INDENT or (joined and self.line.is_row)
        if is_remark or (under_unknown and block.indent_of(cell) <= INDENT and not cell.is_heading):
            return self._leave_out(run, block)
        return self._unknown(run)

    def _heads_others(self, cell: Cell) -> bool:
        """Say whether a cell of plain text stands at the top of a column."""
        return not self.line.is_row and cell.x % COLUMN > 0 and self.below(cell) is not None
