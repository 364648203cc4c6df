"""Squares such as `F2`, and sizes and rectangles as people type them."""

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field

from rules import limits, text
from rules.errors import RuleError
from rules.language import T_, _

# The columns are letters, so there can be no more. The rows keep to the same number.
LARGEST = len(ascii_uppercase)
SMALLEST = 2
Square = Annotated[str, Field(pattern=r"^[A-Z]([1-9]|1[0-9]|2[0-6])$")]

_TO, _BY = text.pattern(T_("to")), text.pattern(T_("by"))
_LONE = re.compile(r"([a-z]{1,2}) ?(\d{1,3})|(\d{1,3})([a-z])")
_CORNER = r"[a-z]{1,2}\d{1,3}|\d{1,3}[a-z]"
_RECTANGLE = re.compile(rf"({_CORNER})(?::(?:({_CORNER})|(\d{{1,3}})))?")
_THROUGH = re.compile(rf" ?(?::|-|\.{{2,3}}) ?| {_TO} ")
_SIZE = re.compile(rf"(\d{{1,6}})(?: ?(?:[x×*, ]|{_BY}) ?(\d{{1,6}}))?")


def at(column: int, row: int) -> Square:
    """Name a square. Both numbers count from 0, at the top left."""
    return f"{ascii_uppercase[column]}{row + 1}"


@cache
def place(square: Square) -> tuple[int, int]:
    """Give a square's column and row, counted from 0."""
    return ord(square[0]) - ord("A"), int(square[1:]) - 1


def in_order(squares: Iterable[Square]) -> tuple[Square, ...]:
    """List squares once each, column by column."""
    return tuple(sorted(set(squares), key=place))


def apart(one: Square, other: Square) -> int:
    """Count the spaces between two squares as if there were no walls."""
    return max(abs(a - b) for a, b in zip(place(one), place(other), strict=True))


def rectangle(corner: Square, opposite: Square) -> list[Square]:
    """List the squares between two opposite corners."""
    (left, right), (top, bottom) = map(sorted, zip(place(corner), place(opposite), strict=True))
    return [at(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]


def read(typed: str, *, strict: bool = True) -> Square | None:
    """Read `F2`, `f 2` or `2F`, or give None. With `strict`, what only looks like a square is refused."""
    if not (found := _LONE.fullmatch(text.fold(typed).strip(" .,;"))):
        return None
    letter, row = (found[1] or found[4]).upper(), int(found[2] or found[3])
    if len(letter) > 1 or not 1 <= row <= LARGEST:
        if not strict:
            return None
        raise RuleError(
            _("No map has a square {typed}. They run from A1 to Z26.").format(typed=text.quote(typed))
        )
    return f"{letter}{row}"


def read_many(typed: str) -> tuple[Square, ...]:
    """Read squares and rectangles, such as `D1:D7, F4`. `D1-D7`, `D1 to D7` and `D1-7` are the same."""
    squares: set[Square] = set()
    for part in re.split("[,;]", text.fold(text.short(_("The list of squares"), typed, limits.STORY * 4))):
        if lone := read(part):
            squares.add(lone)
            continue
        for word in _THROUGH.sub(":", part.strip(" .")).split():
            if word in "&+" or text.means(word, text.AND):
                continue
            found = _RECTANGLE.fullmatch(word)
            if not (found and (corner := read(found[1]))):
                said = _("{typed} is not a square or a rectangle. Write them like this: D1:D7, F4.")
                raise RuleError(said.format(typed=text.quote(word.upper())))
            opposite = read(f"{corner[0]}{found[3]}" if found[3] else found[2] or "")
            squares.update(rectangle(corner, opposite or corner))
    if not squares:
        raise RuleError(_("Name at least one square, like this: D1:D7, F4."))
    return in_order(squares)


def write_many(squares: Iterable[Square]) -> list[str]:
    """Write squares as a few rectangles, which `read_many` reads back."""
    left, written = dict.fromkeys(map(place, in_order(squares))), []
    while left:
        first, top = next(iter(left))
        last, bottom = first, top
        while (first, bottom + 1) in left:
            bottom += 1
        while all((last + 1, row) in left for row in range(top, bottom + 1)):
            last += 1
        corners = dict.fromkeys((at(first, top), at(last, bottom)))
        for square in rectangle(at(first, top), at(last, bottom)):
            del left[place(square)]
        written.append(":".join(corners))
    return written


def read_size(typed: str) -> tuple[int, int]:
    """Read columns and rows, such as `12x8`. One number makes a square map."""
    found = _SIZE.fullmatch(text.fold(typed))
    size = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not all(SMALLEST <= side <= LARGEST for side in size):
        said = _(
            "{typed} is not a size for a map. Give columns and rows like 12x8, each from {low} to {high}."
        )
        raise RuleError(said.format(typed=text.quote(typed), low=SMALLEST, high=LARGEST))
    return size
