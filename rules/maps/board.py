"""Who stands where on a map, and where a move would take them. People are known by their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from rules.maps import labels, paths
from rules.maps.grid import Grid
from rules.maps.squares import Square

Side = Literal["party", "ally", "foe"]
# A square to go to, and the spaces to it.
Route = tuple[Square, int]
# One tracker asks for the same walk once for each combatant.
_distances = lru_cache(16)(paths.distances)


@dataclass(frozen=True)
class Piece:
    """Someone on the map. `movement` is how far one move takes them, if their game says."""

    name: str
    square: Square
    side: Side
    down: bool = False
    movement: int | None = None


@dataclass(frozen=True)
class Board:
    """A map with everyone on it."""

    grid: Grid
    pieces: Mapping[int, Piece]

    @property
    def labels(self) -> dict[int, str]:
        """What each one's token says."""
        return dict(
            zip(self.pieces, labels.labels(*(each.name for each in self.pieces.values())), strict=True)
        )

    def taken(self, but: int) -> dict[Square, Piece]:
        """Give the squares on which the others stand."""
        return {each.square: each for who, each in self.pieces.items() if not (each.down or who == but)}

    def moved(self, who: int, square: Square) -> "Board":
        """Put someone on another square."""
        return replace(self, pieces={**self.pieces, who: replace(self.pieces[who], square=square)})

    def in_cover(self, who: int) -> bool:
        """Say whether someone is on a square of cover."""
        return who in self.pieces and self.pieces[who].square in self.grid.cover

    def walk(self, who: int, most: int | None = None) -> dict[Square, int]:
        """Give the spaces to each square that someone can walk to."""
        return _distances(self.grid, self.pieces[who].square, most)

    def towards(self, who: int, target: int) -> Route | None:
        """Give the shortest way to a square next to another."""
        return paths.approach(self.grid, self.walk(who), self.pieces[target].square, self.taken(who))

    def reaches(self, who: int, target: int, reach: int) -> bool:
        """Say whether one has another within reach."""
        return paths.in_reach(self.grid, self.pieces[who].square, self.pieces[target].square, reach)

    def closing(self, who: int, targets: Sequence[int], reach: int) -> Route | None:
        """Give the shortest single move that brings all these within reach."""
        first, *others = (self.pieces[each].square for each in targets)
        walk = self.walk(who, self.pieces[who].movement)
        poor = (s for s in walk for other in others if not paths.in_reach(self.grid, s, other, reach))
        return paths.approach(self.grid, walk, first, {*self.taken(who), *poor}, reach)

    def to_cover(self, who: int) -> Route | None:
        """Give the shortest way to free cover."""
        walk, taken = self.walk(who), self.taken(who)
        best = paths.nearest(
            walk, (each for each in self.grid.cover if each not in taken), self.pieces[who].square
        )
        return (best, walk[best]) if best else None

    def nearest_opponent(self, who: int) -> int | None:
        """Give the closest of the other side who stands."""
        me, walk = self.pieces[who], self.walk(who)
        opponents = {
            number: (
                each.square not in walk,
                walk.get(each.square, 0),
                paths.straight(me.square, each.square),
            )
            for number, each in self.pieces.items()
            if not each.down and (each.side == "foe") != (me.side == "foe")
        }
        return min(opponents, key=opponents.__getitem__, default=None)
