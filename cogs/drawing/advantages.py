"""Advantages and disadvantages, which both games count in the same way."""

from rules.language import ngettext


def label(edge: int) -> str:
    """Write `2 advantages` or, below 0, `1 disadvantage`. For 0, write nothing."""
    if edge > 0:
        return ngettext("{count} advantage", "{count} advantages", edge).format(count=edge)
    if edge < 0:
        return ngettext("{count} disadvantage", "{count} disadvantages", -edge).format(count=-edge)
    return ""
