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

_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


@lru_cache(64)
def _floor(grid: Grid) -> dict[tuple[int, int], Square]:
    walls = set(grid.walls)
    places = product(range(grid.columns), range(grid.rows))
    return {place: square for place in places if (square := squares.at(*place)) not in walls}


def _around(floor: Collection[tuple[int, int]], column: int, row: int) -> Iterator[tuple[int, int]]:
    for across, down in _STEPS:
        there = column + across, row + down
        if there in floor and ((column + across, row) in floor or (column, row + down) in floor):
            yield there


def open_squares(grid: Grid) -> list[Square]:
    """List every square that is no wall."""
    return list(_floor(grid).values())


def neighbours(grid: Grid, square: Square) -> list[Square]:
    """List the squares that are one step away."""
    floor = _floor(grid)
    return [floor[place] for place in _around(floor, *squares.place(square))]


def distances(grid: Grid, start: Square, most: int | None = None) -> dict[Square, int]:
    """Give the spaces to each square that can be walked to, the nearest first, up to `most` spaces."""
    floor, edge = _floor(grid), [squares.place(start)]
    found, spaces = dict.fromkeys(edge, 0), 0
    while edge and spaces != most:
        spaces += 1
        beyond = {there: spaces for here in edge for there in _around(floor, *here) if there not in found}
        found |= beyond
        edge = list(beyond)
    return {floor[place]: spaces for place, spaces in found.items() if place in floor}


def in_reach(grid: Grid, one: Square, other: Square, reach: int | None) -> bool:
    """Say whether something that reaches so far gets from one square to another. None is any distance.

    A reach of 1 is one step. A longer one is measured straight, as the table judges what blocks a shot.
    """
    if reach is None or one == other:
        return True
    apart = squares.apart(one, other)
    return apart <= reach and (reach > 1 or other in neighbours(grid, one))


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
    if in_reach(grid, start := next(iter(walk)), target, reach):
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
