"""A map's size, walls and cover, and how a GM changes them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.changes import ShownFact
from rules.errors import RuleError
from rules.fields import Total
from rules.language import _
from rules.maps import squares
from rules.maps.squares import LARGEST, SMALLEST, Square

USUAL_SIZE = (12, 8)
_Side = Annotated[int, Field(ge=SMALLEST, le=LARGEST)]
_Squares = Annotated[tuple[Square, ...], Field(max_length=LARGEST * LARGEST)]


@dataclass(frozen=True)
class Grid:
    """The ground that a fight is on. A square that is listed as both a wall and cover is a wall."""

    columns: _Side = USUAL_SIZE[0]
    rows: _Side = USUAL_SIZE[1]
    walls: _Squares = ()
    cover: _Squares = ()
    # Where the party begins, if not at its edge.
    start: Square | None = None
    # The number of the stored picture beneath it, if it has one.
    background: Total = 0

    @property
    def last(self) -> Square:
        """The square at the bottom right."""
        return squares.at(self.columns - 1, self.rows - 1)

    def has(self, square: Square) -> bool:
        """Say whether a square is within the edges."""
        column, row = squares.place(square)
        return column < self.columns and row < self.rows

    def is_open(self, square: Square) -> bool:
        """Say whether someone could stand on a square."""
        return self.has(square) and square not in self.walls


def readings(grid: Grid | None) -> list[ShownFact]:
    """List what is said of a map when it changes."""
    if grid is None:
        return []
    found = [ShownFact(_("a map"), f"{grid.columns}×{grid.rows}", "entry")]
    for label, painted in ((_("walls"), grid.walls), (_("cover"), grid.cover)):
        if written := tuple(squares.write_many(painted)):
            found.append(ShownFact(label, ", ".join(written), "entry", facts=written))
    found += [ShownFact(_("The party’s start"), grid.start)] if grid.start else []
    return found + ([ShownFact(_("Background"), grid.background, "story")] if grid.background else [])


def require_on(grid: Grid, wanted: Iterable[Square]) -> None:
    """Refuse a square that is off the edge."""
    if off := [square for square in wanted if not grid.has(square)]:
        said = _("{square} is off the map, which runs from A1 to {last}.")
        raise RuleError(said.format(square=off[-1], last=grid.last))


def require_open(grid: Grid, *wanted: Square) -> None:
    """Refuse a square that nobody can stand on."""
    require_on(grid, wanted)
    if walls := [square for square in wanted if square in grid.walls]:
        raise RuleError(_("{square} is a wall. Pick another square.").format(square=walls[0]))


def resized(grid: Grid, columns: int, rows: int) -> Grid:
    """Change the size. Walls and cover beyond the new edges go."""
    has = Grid(columns, rows).has
    walls = tuple(filter(has, grid.walls))
    cover = tuple(square for square in grid.cover if has(square) and square not in walls)
    start = grid.start if grid.start and has(grid.start) else None
    return replace(grid, columns=columns, rows=rows, walls=walls, cover=cover, start=start)


def painted(
    grid: Grid, walls: Iterable[Square] = (), cover: Iterable[Square] = (), clear: Iterable[Square] = ()
) -> Grid:
    """Add walls, then cover, then clear squares, so that one command can make a wall with a door in it."""
    walls, cover, clear = set(walls), set(cover), set(clear)
    require_on(grid, squares.in_order(walls | cover | clear))
    changed = replace(
        grid,
        walls=squares.in_order({*grid.walls, *walls} - cover - clear),
        cover=squares.in_order(({*grid.cover} - walls | cover) - clear),
    )
    if len(changed.walls) == grid.columns * grid.rows:
        raise RuleError(_("That would fill the map with walls. Leave some squares open."))
    return changed
