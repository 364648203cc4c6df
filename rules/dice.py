"""Dice, and plain rolls such as `2d6+1`."""

import re
from dataclasses import dataclass
from random import Random
from typing import Annotated

from pydantic import Field

from rules import limits, text
from rules.errors import RuleError
from rules.language import _

Face = Annotated[int, Field(ge=1, le=limits.SIDES)]
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+)(?:(kh|kl|k)(\d*))?|(\d+))")
_LOOKS_LIKE_DICE = re.compile(r"[+-]?(\d|d ?[\d%])")


@dataclass(frozen=True)
class Throw:
    """Dice of one size, of which the highest or lowest `keep` count."""

    sides: Face
    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=limits.DICE)]
    keep: Face
    lowest: bool = False
    negative: bool = False

    @property
    def kept(self) -> tuple[bool, ...]:
        """Whether each die counts, in the order thrown."""
        ranked = sorted(range(len(self.faces)), key=lambda i: self.faces[i], reverse=not self.lowest)
        return tuple(i in ranked[: self.keep] for i in range(len(self.faces)))

    @property
    def total(self) -> int:
        """The kept dice, with their sign."""
        kept = sum(sorted(self.faces, reverse=not self.lowest)[: self.keep])
        return -kept if self.negative else kept


@dataclass(frozen=True)
class PlainRoll:
    """The result of an expression such as `2d6+1`."""

    expression: str
    throws: tuple[Throw, ...]
    constant: int
    tn: int | None = None

    @property
    def total(self) -> int:
        """Dice and constants together."""
        return sum(each.total for each in self.throws) + self.constant

    @property
    def success(self) -> bool | None:
        """Whether the total reaches the TN, if there is one."""
        return None if self.tn is None else self.total >= self.tn


def throw(rng: Random, number: int, sides: int) -> tuple[int, ...]:
    """Throw dice, one call of the random source each."""
    return tuple(rng.randint(1, sides) for _die in range(number))


def looks_like_dice(typed: str) -> bool:
    """Tell dice, well formed or not, from a skill's name."""
    return bool(_LOOKS_LIKE_DICE.match(text.fold(typed)))


def _terms(typed: str) -> list[re.Match[str]]:
    folded = text.fold(text.short(_("Plain dice"), typed, limits.DICE_TEXT))
    # A space between digits is kept, so that `2d6 3` is refused and never read as 2d63.
    compact = re.sub(r"(?<!\d) | (?!\d)", "", folded).replace("d%", "d100")
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed or not any(term[3] for term in terms):
        said = _(
            "I cannot read {typed} as dice. Write them like d20, 2d6+1, "
            "4d6kh3 (keep the highest 3) or 2d20kl1 (keep the lowest)."
        )
        raise RuleError(said.format(typed=text.quote(typed)))
    return terms


def roll_plain(typed: str, rng: Random, bonus: int = 0, tn: int | None = None) -> PlainRoll:
    """Roll a sum of dice and constants. No die is thrown until all of it is known to be in bounds."""
    terms = _terms(typed)
    wanted, constant = [], bonus
    for sign, number, sides, mode, keep, flat in (term.groups() for term in terms):
        if flat:
            constant += int(sign + "1") * limits.within(_("A number added to dice"), int(flat), 0)
            continue
        dice = limits.within(_("The number of dice"), int(number or 1), 1, limits.DICE)
        size = limits.within(_("The number of sides"), int(sides), 1, limits.SIDES)
        kept = limits.within(_("The number of dice kept"), int(keep or 1), 1, dice) if mode else dice
        wanted.append((dice, size, kept, mode == "kl", sign == "-"))
    limits.within(_("The number of dice"), sum(each[0] for each in wanted), 1, limits.DICE)
    throws = tuple(Throw(size, throw(rng, dice, size), *rest) for dice, size, *rest in wanted)  # type: ignore[arg-type]
    expression = "".join(term[0] for term in terms).removeprefix("+") + (f"{bonus:+}" if bonus else "")
    return PlainRoll(expression, throws, constant, tn)
