"""Exact chances for a pool of dice, and a test of thrown dice against them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import icepool


@cache
def _at_least(keep: int, sides: int, edge: int) -> dict[int, Fraction]:
    pool = icepool.d(sides).pool(keep + abs(edge))
    die = (pool.lowest(keep) if edge < 0 else pool.highest(keep)).sum()
    return {total: Fraction(die.quantity(">=", total), die.denominator()) for total in die.outcomes()}


def chance(keep: int, sides: int, edge: int, need: int) -> Fraction:
    """Give the chance that the kept dice reach `need`, with `edge` advantages (disadvantages if below 0)."""
    return _at_least(keep, sides, edge).get(max(need, keep), Fraction(0))


def percent(probability: Fraction | float) -> str:
    """Round a chance, but show 0% or 100% only when it is exactly that."""
    whole = math.floor(probability * 100 + Fraction(1, 2))
    if 0 < probability < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


@dataclass(frozen=True)
class Tally:
    """How often each face of one size of die has come up."""

    seen: tuple[int, ...]

    @property
    def sides(self) -> int:
        """The size of the die."""
        return len(self.seen)

    @property
    def expected(self) -> float:
        """How often a fair die would show each face, on average."""
        return sum(self.seen) / self.sides

    @property
    def p_value(self) -> float | None:
        """How often fair dice stray this far (Pearson's chi-squared); None under 5 throws a face."""
        if self.expected < 5 or self.sides < 2:
            return None
        half = sum((seen - self.expected) ** 2 for seen in self.seen) / self.expected / 2
        if not half:
            return 1.0
        # The upper tail is a finite sum for whole degrees of freedom.
        pairs, odd = divmod(self.sides - 1, 2)
        powers = (k + odd / 2 for k in range(pairs))
        tail = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
        return min(1.0, tail + odd * math.erfc(math.sqrt(half)))


def tallies(dice: Iterable[tuple[int, int]]) -> list[Tally]:
    """Count (sides, face) pairs, the most thrown size of die first."""
    seen = Counter(dice)
    found = [Tally(tuple(seen[sides, face + 1] for face in range(sides))) for sides in {s for s, _ in seen}]
    return sorted(found, key=lambda tally: (-sum(tally.seen), tally.sides))
