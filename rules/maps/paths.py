"""Distances round walls, and who can reach whom.

A step to any of the eight neighbours is 1 space, but nobody slips between two walls that touch at a corner.
Other people are never in the way: they only keep a move from ending on their square.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import dist

from rules.maps import squares
from rules.maps.grid import Grid
from rules.maps.squares import Square

# A set of squares is a number with a bit for each. Every column has a spare bit, so no step wraps round.
_COLUMN = squares.LARGEST + 1
_BITS = {
    squares.at(column, row): column * _COLUMN + row
    for column, row in product(range(squares.LARGEST), repeat=2)
}
_NAMES = {bit: square for square, bit in _BITS.items()}


@lru_cache(256)
def _floor(grid: Grid) -> int:
    whole = sum(((1 << grid.rows) - 1) << column * _COLUMN for column in range(grid.columns))
    return whole & ~sum(1 << _BITS[square] for square in set(grid.walls))


def _listed(bits: int) -> Iterator[Square]:
    while bits:
        lowest = bits & -bits
        yield _NAMES[lowest.bit_length() - 1]
        bits ^= lowest


def _step(floor: int, bits: int) -> int:
    """Give the squares one step on. A diagonal step is one across and one down, by an open square."""
    across, down = (bits << _COLUMN | bits >> _COLUMN) & floor, (bits << 1 | bits >> 1) & floor
    return (across | down | across << 1 | across >> 1 | down << _COLUMN | down >> _COLUMN) & floor


def open_squares(grid: Grid) -> list[Square]:
    """List every square that is no wall."""
    return list(_listed(_floor(grid)))


def neighbours(grid: Grid, square: Square) -> list[Square]:
    """List the squares that are one step away."""
    return list(_listed(_step(_floor(grid), 1 << _BITS[square])))


def distances(grid: Grid, start: Square, most: int | None = None) -> dict[Square, int]:
    """Give the spaces to each square that can be walked to, the nearest first, up to `most` spaces."""
    floor, found, spaces = _floor(grid), {start: 0}, 0
    seen = edge = 1 << _BITS[start]
    while edge and spaces != most:
        edge, spaces = _step(floor, edge) & ~seen, spaces + 1
        seen |= edge
        found |= dict.fromkeys(_listed(edge), spaces)
    return found


def in_reach(grid: Grid, one: Square, other: Square, reach: int) -> bool:
    """Say whether something that reaches so far gets from one square to another.

    A reach of 1 is one step. A longer one is measured straight, as the table judges what blocks a shot.
    """
    if one == other:
        return True
    return squares.apart(one, other) <= reach and (reach > 1 or other in neighbours(grid, one))


def straight(one: Square, other: Square) -> float:
    """Measure as the crow flies. It settles ties, so that a move looks direct."""
    return dist(squares.place(one), squares.place(other))


def nearest(walk: dict[Square, int], wanted: Iterable[Square], towards: Square) -> Square | None:
    """Pick the wanted square that is the shortest walk away; of several, the closest to `towards`."""
    start = next(iter(walk), towards)
    return min(
        (square for square in wanted if square in walk),
        key=lambda square: (walk[square], straight(square, towards), straight(square, start), square),
        default=None,
    )


def approach(
    grid: Grid, walk: dict[Square, int], target: Square, taken: Collection[Square], reach: int = 1
) -> tuple[Square, int] | None:
    """Give the nearest free square of a walk from which a target is in reach, and the spaces to it."""
    if in_reach(grid, start := next(iter(walk)), target, reach) and start not in taken:
        return start, 0
    near = neighbours(grid, target) if reach == 1 else (s for s in walk if in_reach(grid, s, target, reach))
    best = nearest(walk, (square for square in near if square not in taken and square != target), target)
    return (best, walk[best]) if best else None


def part_way(grid: Grid, start: Square, goal: Square, taken: Collection[Square], most: int) -> Square:
    """Give the free square within `most` spaces that leaves the shortest walk to a goal."""
    left, walk = distances(grid, goal), distances(grid, start, most)
    free = (square for square in walk if square in left and (square == start or square not in taken))
    return min(free, key=lambda s: (left[s], walk[s], straight(s, goal), s), default=start)


def moves_needed(spaces: int, movement: int) -> int:
    """Count the moves that a walk takes."""
    return -(-spaces // max(movement, 1))
