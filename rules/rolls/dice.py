"""Dice, and plain rolls such as `2d6+1`."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from pydantic import Field

from rules import limits, text
from rules.errors import RuleError
from rules.language import _

Face = Annotated[int, Field(ge=1, le=limits.SIDES)]
# Patterns for folded text. Dice have four groups: how many, their sides, which to keep or drop, and how many.
DICE = r"(?:(\d+) ?)?d ?(\d+|%(?: ?0)?)(?:( ?k(?: ?[hl])?| ?d[hl]|d(?=\d))(?: ?(\d+))?)?"
OPERATOR = r"[-+*/\xd7\xf7]"
TOKEN = rf"{DICE}|\d+|{OPERATOR}|[()]"
# In a roll's `working`, this stands for each throw in turn.
THROW = "d"
_SIGNS = str.maketrans("\xd7\xf7", "*/")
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
    """The result of an expression such as `2d6+1`. One that is more than a sum has `working` and `result`."""

    expression: str
    throws: tuple[Throw, ...]
    constant: int
    tn: int | None = None
    working: Annotated[str, Field(pattern=r"^[-+*/()d0-9]*$", max_length=2 * limits.DICE_TEXT)] = ""
    result: int = 0

    @property
    def total(self) -> int:
        """Dice and constants together."""
        return (self.result if self.working else sum(each.total for each in self.throws)) + self.constant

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


def unreadable(typed: str) -> RuleError:
    """Refuse notation that we lack."""
    said = _(
        "I cannot read {typed} as dice. Write them like d20, 2d6+1, (2d6+3)/2, 4d6kh3 (keep the highest 3), "
        "4d6dl1 (drop the lowest) or 2d6; 3d8 (two rolls)."
    )
    return RuleError(said.format(typed=text.quote(typed)))


@dataclass(frozen=True)
class Handful:
    """Dice of one size that are still to be thrown."""

    written: str
    number: int
    sides: int
    keep: int
    lowest: bool
    negative: bool = False


@dataclass(frozen=True)
class _Value:
    """Part of an expression: how to work it out from the throws, and how far from 0 it can be."""

    of: Callable[[Iterator[int]], int]
    most: int


@dataclass(frozen=True)
class Formula:
    """An expression that is known to be in bounds. A sum needs only its `handfuls` and its `constant`."""

    expression: str
    handfuls: tuple[Handful, ...]
    constant: int
    working: str
    value: _Value

    @property
    def is_sum(self) -> bool:
        """Whether it only adds and takes off."""
        return not self.working


def _handful(found: re.Match[str]) -> Handful:
    number = limits.within(_("The number of dice"), int(found[1] or 1), 1, limits.DICE)
    sides = int(found[2].replace(" ", "").replace("%", "100"))
    limits.within(_("The number of sides"), sides, 1, limits.SIDES)
    mode, count = (found[3] or "").replace(" ", ""), int(found[4] or 1)
    if mode.startswith("d"):
        if not 0 < count < number:
            raise RuleError(_("Drop at least one die, and leave at least one, as in 4d6dl1."))
        keep = number - count
    else:
        keep = limits.within(_("The number of dice kept"), count, 1, number) if mode else number
    return Handful(found[0].replace(" ", "").replace("%", "100"), number, sides, keep, mode in ("kl", "dh"))


def _joined(left: _Value, operator: str, right: _Value) -> _Value:
    if operator == "*":
        value = _Value(lambda throws: left.of(throws) * right.of(throws), left.most * right.most)
    elif operator == "/":
        value = _Value(lambda throws: left.of(throws) // right.of(throws), left.most)
    else:
        sign = -1 if operator == "-" else 1
        value = _Value(lambda throws: left.of(throws) + sign * right.of(throws), left.most + right.most)
    if value.most > limits.TOTAL:
        raise RuleError(
            _("That could come to more than {most:,}. Use smaller numbers.").format(most=limits.TOTAL)
        )
    return value


_ZERO = _Value(lambda _throws: 0, 0)


class _Parser:
    """Reads sums of products, where a factor is dice, a number or a sum in brackets."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        folded = text.fold(text.short(_("Plain dice"), typed, limits.DICE_TEXT)).translate(_SIGNS)
        self.tokens = deque(re.finditer(rf"{TOKEN}|\S", folded))
        self.written: list[Handful | str] = []

    def _take(self, signs: str) -> str:
        return self.tokens.popleft()[0] if self.tokens and self.tokens[0][0] in signs else ""

    def _sign(self) -> str:
        """Take any run of signs, as one."""
        minuses = 0
        while sign := self._take("+-"):
            minuses += sign == "-"
        return "-" if minuses % 2 else "+"

    def _factor(self) -> _Value:
        if self._take("("):
            self.written.append("(")
            value = self.sum()
            if not self._take(")"):
                raise unreadable(self.typed)
            self.written.append(")")
            return value
        token = self.tokens.popleft() if self.tokens else None
        if token and token[2]:
            self.written.append(handful := _handful(token))
            return _Value(next, handful.keep * handful.sides)
        if not (token and token[0].isdecimal()):
            raise unreadable(self.typed)
        number = limits.within(_("A number added to dice"), int(token[0]), 0)
        self.written.append(str(number))
        return _Value(lambda _throws: number, number)

    def _product(self) -> _Value:
        value = self._factor()
        while operator := self._take("*/"):
            sign, start = self._sign(), len(self.written)
            self.written += [operator, sign] if sign == "-" else [operator]
            right = _joined(_ZERO, sign, self._factor())
            has_dice = any(isinstance(each, Handful) for each in self.written[start:])
            if operator == "/" and (has_dice or not right.of(iter(()))):
                raise RuleError(_("Divide only by a number other than 0, as in 2d6/2."))
            value = _joined(value, operator, right)
        return value

    def sum(self) -> _Value:
        """Read as far as a sum goes."""
        value = _ZERO
        while value is _ZERO or (self.tokens and self.tokens[0][0] in "+-"):
            sign = self._sign()
            self.written += [sign] if sign == "-" or value is not _ZERO else []
            value = _joined(value, sign, self._product())
        return value


def read(typed: str, *, needs_dice: bool = True) -> Formula:
    """Read an expression, and refuse one that could go out of bounds."""
    parser = _Parser(typed)
    value, written = parser.sum(), parser.written
    handfuls = [each for each in written if isinstance(each, Handful)]
    if parser.tokens or (needs_dice and not handfuls):
        raise unreadable(typed)
    limits.within(_("The number of dice"), sum(each.number for each in handfuls) or 1, 1, limits.DICE)
    expression = "".join(each.written if isinstance(each, Handful) else each for each in written)
    if any(each in ("(", "*", "/") for each in written):
        working = "".join(THROW if isinstance(each, Handful) else each for each in written)
        return Formula(expression, tuple(handfuls), 0, working, value)
    signed = (
        replace(each, negative=before == "-")
        for before, each in zip(["+", *written], written, strict=False)
        if isinstance(each, Handful)
    )
    return Formula(expression, tuple(signed), value.of(0 for _each in handfuls), "", value)


def roll_plain(typed: str, rng: Random, bonus: int = 0, tn: int | None = None) -> PlainRoll:
    """Roll an expression. Division rounds down. No die is thrown until all of it is known to be in bounds."""
    formula = read(typed)
    throws = tuple(
        Throw(each.sides, throw(rng, each.number, each.sides), each.keep, each.lowest, each.negative)
        for each in formula.handfuls
    )
    result = 0 if formula.is_sum else formula.value.of(each.total for each in throws)
    expression = formula.expression + (f"{bonus:+}" if bonus else "")
    return PlainRoll(expression, throws, formula.constant + bonus, tn, formula.working, result)
