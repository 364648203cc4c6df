"""Bars for health, energy and progress."""

from cogs.ui.markup import Md, md

# A bar that shares its line with a name is short, so that the line fits a phone.
_LONG, _SHORT, _STEPS = 8, 4, 10


def _cells(left: int, most: int, cells: int) -> str:
    """Only nothing looks empty, and only everything looks full."""
    full = cells if left >= most else 0 if left <= 0 else min(max(round(cells * left / most), 1), cells - 1)
    return "▰" * full + "▱" * (cells - full)


def bar(left: int, most: int) -> str:
    """Draw how much is left, with its numbers."""
    return f"{_cells(left, most, _SHORT)} {left}/{most}"


def gauge(label: str, left: int, most: int) -> Md:
    """Draw a bar with its name. The bar comes first, so that several line up."""
    return md("{} **{}** {}/{}", _cells(left, most, _LONG), label, left, most)


def steps(done: int, count: int) -> str:
    """Draw progress with its numbers, with a cell for each step where there is room."""
    return f"{_cells(done, count, min(count, _STEPS))} {done}/{count}"
