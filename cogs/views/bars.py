"""Bars for health and energy."""

from cogs.ui.markup import Md, md

_CELLS = 8


def _cells(left: int, most: int) -> str:
    """Only nothing looks empty, and only everything looks full."""
    full = (
        _CELLS if left >= most else 0 if left <= 0 else min(max(round(_CELLS * left / most), 1), _CELLS - 1)
    )
    return "▰" * full + "▱" * (_CELLS - full)


def bar(left: int, most: int) -> str:
    """Draw how much is left, with its numbers."""
    return f"{_cells(left, most)} {left}/{most}"


def gauge(label: str, left: int, most: int) -> Md:
    """Draw a bar with its name. The bar comes first, so that several line up."""
    return md("{} **{}** {}/{}", _cells(left, most), label, left, most)
