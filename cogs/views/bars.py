"""Bars for health and energy."""

_CELLS = 8


def bar(left: int, most: int) -> str:
    """Draw how much is left, with its numbers. Only nothing looks empty, and only everything looks full."""
    full = (
        _CELLS if left >= most else 0 if left <= 0 else min(max(round(_CELLS * left / most), 1), _CELLS - 1)
    )
    return f"{'▰' * full}{'▱' * (_CELLS - full)} {left}/{most}"
