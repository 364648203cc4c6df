"""Putting people on a map without walking them there."""

from collections.abc import Collection, Sequence

from rules.errors import RuleError
from rules.language import _
from rules.maps import paths, squares
from rules.maps.grid import Grid
from rules.maps.squares import Square


def _first(ordered: list[Square], number: int, taken: Collection[Square]) -> list[Square]:
    free = [square for square in ordered if square not in taken]
    if len(free) < number:
        raise RuleError(
            _("The map has no room for everyone. Make it larger, or clear some walls, with /map.")
        )
    return free[:number]


def _outwards(grid: Grid, centre: Square) -> list[Square]:
    walk, far = paths.distances(grid, centre), grid.columns * grid.rows
    return sorted(paths.open_squares(grid), key=lambda s: (walk.get(s, far), paths.straight(s, centre)))


def spread(grid: Grid, centre: Square, number: int, taken: Collection[Square] = ()) -> list[Square]:
    """Give free squares on and around a centre. They stay on its side of a wall while there is room."""
    return _first(_outwards(grid, standing_room(grid, centre)), number, taken)


def standing_room(grid: Grid, square: Square) -> Square:
    """Give a square if someone can stand on it, or else the nearest one where they can."""
    if grid.is_open(square):
        return square
    return min(paths.open_squares(grid), key=lambda each: paths.straight(each, square), default="A1")


def at_edge(
    grid: Grid, number: int, taken: Collection[Square] = (), *, foes: bool, fallen: Collection[Square] = ()
) -> list[Square]:
    """Give starting squares in the middle of a side's edge, and last of all those of the `fallen`.

    The party has the left and its enemies the right; on a tall map, the bottom and the top.
    """

    def depth_and_offset(square: Square) -> tuple[int, float]:
        column, row = squares.place(square)
        if grid.rows > grid.columns:
            return row if foes else -row, abs(column - (grid.columns - 1) / 2)
        return -column if foes else column, abs(row - (grid.rows - 1) / 2)

    ordered = sorted(paths.open_squares(grid), key=lambda each: (each in fallen, depth_and_offset(each)))
    return list(squares.in_order(_first(ordered, number, taken)))


def arrange(
    grid: Grid,
    wishes: Sequence[tuple[Square | None, bool]],
    taken: Collection[Square],
    fallen: Collection[Square] = (),
) -> list[Square]:
    """Give each newcomer a free square. A wish is the one that they ask for, and whether they are a foe."""
    wanted = [square or (None if foe else grid.start) for square, foe in wishes]
    placed: dict[int, Square] = {}
    for number, square in enumerate(wanted):
        if square and grid.is_open(square) and square not in (*taken, *placed.values()):
            placed[number] = square
    for square in dict.fromkeys(filter(None, wanted)):
        if group := [number for number, each in enumerate(wanted) if each == square and number not in placed]:
            placed |= zip(group, spread(grid, square, len(group), {*taken, *placed.values()}), strict=True)
    for foes in (False, True):
        if side := [
            number for number, (_at, foe) in enumerate(wishes) if foe == foes and number not in placed
        ]:
            edge = at_edge(grid, len(side), {*taken, *placed.values()}, foes=foes, fallen=fallen)
            placed |= zip(side, edge, strict=True)
    return [placed[number] for number in range(len(wishes))]


def cut_off(grid: Grid, people: Collection[Square]) -> set[Square]:
    """Give the squares of those whom walls part from the rest, who are those with the most room."""
    left, areas = {square for square in people if grid.is_open(square)}, []
    while left:
        areas.append(paths.distances(grid, min(left)))
        left -= areas[-1].keys()
    largest = max(areas, key=len, default={})
    return {square for square in people if grid.is_open(square) and square not in largest}
