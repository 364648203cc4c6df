"""Tables on a sheet: finding the heads of their columns, and reading each row by those."""

import re
from dataclasses import replace
from itertools import takewhile

from rules.language import _
from rules.typed_fields import words
from rules.typed_fields.shapes import LEVEL, Levels, Story
from rules.typed_sheet.blocks import Block
from rules.typed_sheet.labels import Label
from rules.typed_sheet.page import INDENT, SLACK, Page
from rules.typed_sheet.rows import Cell


def top(page: Page, cells: list[Cell]) -> Block | None:
    """Find the top of a table, such as `Qty, Item, Weight`."""
    if len(cells) < 2:
        return None
    above = page.block_at(cells[0]).label
    for at, cell in enumerate(cells[:3]):
        if (label := page.bare(cell)) and label.key == "name":
            label = above if above.is_list else page.vocabulary.table_of(each.text for each in cells[:3])
        if not (label and (shape := label.shape) and label.is_list):
            continue
        width = at + 1
        while width < len(cells) and _is_head(page, cells[width - 1 : width + 2], label, width - at):
            width += 1
        others = [each.text for each in cells[:width] if each is not cell]
        leading = all(shape.column(head) or page.vocabulary.is_foreign(head) for head in others[:at])
        foreign = shape.is_open and any(map(page.vocabulary.is_foreign, others)) and page.below(cell)
        if leading and (any(map(shape.column, others)) or (foreign and shape.column("quantity"))):
            # Before the names, `#` numbers the rows. After them it is how many.
            after = [replace(c, text=_("Quantity")) if c.text == "#" else c for c in cells[at:width]]
            return Block(cells[0].x, page.row, label, [*cells[:at], *after], at)
    return None


def _is_head(page: Page, around: list[Cell], table: Label, distance: int) -> bool:
    """Say whether the second of these cells heads one more column, and not a block of its own."""
    before, cell, *after = around
    label, is_column = page.bare(cell), bool(table.shape and table.shape.column(cell.text))
    if re.search(r"\d|: ", cell.text) or (cell.is_heading and not before.is_heading):
        return False
    if not (label and label.shape) or page.vocabulary.is_foreign(cell.text):
        return is_column or not page.is_apart(before, cell)
    own_table = label.is_list and after and label.shape.column(after[0].text) == LEVEL
    apart = page.is_apart(before, cell) or not (page.line.is_row or table.single or distance > 1)
    if isinstance(table.shape, Levels):
        return not apart and bool(isinstance(label.shape, Story) or (own_table and distance == 1))
    return is_column and not (own_table or (apart and label.is_section))


def read_row(page: Page, cells: list[Cell], block: Block) -> int:
    """Read the cells that are a row of a block's table, if any are. Give how many that was."""
    shape, heads, distance = block.label.shape, block.heads, page.row - block.row
    if not (shape and heads and distance):
        return 0
    reach = heads[-1].x + (SLACK if page.line.is_row else 2 * INDENT)
    cells = list(takewhile(lambda each: each.x <= reach and not page.in_other_block(each, block), cells))
    nearest = (min(range(len(heads)), key=lambda at: abs(heads[at].x - cell.x)) for cell in cells)
    by_hand = not page.line.is_row and len(cells) == len(heads)
    row = dict(enumerate(cells) if by_hand else zip(nearest, cells, strict=True))
    if not cells or len(row) < len(cells) or any(each.is_heading for each in cells[1:] or cells):
        return 0
    named = row.pop(block.names, None)
    name, label = named.text if named else "", page.label(named or cells[0])
    if label and not (label.is_level and isinstance(shape, Levels)):
        return 0
    shape = label.shape if label and label.shape else shape
    filled = {heads[at].text: cell.text for at, cell in row.items() if not words.is_nothing(cell.text)}
    details = {head: said for head in filled if name and (said := shape.in_column(name, head, filled[head]))}
    sure = shape.claims(name) or re.search(r"\d", "".join(details.values()))
    is_top = name and filled and not details and not re.search(r"\d", "".join(filled.values()))
    if not sure and (distance > 1 or (is_top and any(map(shape.column, filled.values())))):
        return 0
    block.row = page.row
    # A skill that is listed with no level is one not taken, and a spare row has only unticked boxes.
    if name and (details or not (label and label.is_level)):
        page.add(block.label.name, shape, name, single=True).details = list(details.values())
    for head, typed in filled.items():
        if head not in details and not words.is_no(typed):
            page.add(head, None, f"{name}: {typed}" if name else typed)
    return len(cells)
