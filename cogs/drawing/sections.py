"""Short sections of a sheet, for a narrow screen."""

from collections.abc import Iterable

from cogs.ui.markup import Md, join, lines, md

# About as many characters as a phone shows on a line.
_WIDTH = 36


def packed(parts: Iterable[str]) -> Md:
    """Put short parts side by side, and begin a new line before one would be split."""
    rows: list[Md] = []
    for part in filter(None, parts):
        if rows and len((longer := join([rows[-1], part])).replace("**", "")) <= _WIDTH:
            rows[-1] = longer
        else:
            rows.append(join([part]))
    return lines(*rows)


def section(title: str, *parts: str) -> Md:
    """Set some lines apart under a title, if there are any."""
    return md("\n**{}**\n{}", title, said) if (said := lines(*parts)) else Md()
