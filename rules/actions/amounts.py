"""An amount of damage or healing: a number, or dice that may add a skill, such as `1d6+Medicine`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_core import PydanticCustomError

from rules import limits, text
from rules.errors import RuleError
from rules.fields import Amount, load
from rules.language import _, figure, term
from rules.rolls import dice

# A term of a sum that is a skill's name: it has a letter, and is neither dice nor a lone `d`.
_SKILL = re.compile(r"(?:^|(?<=[-+(]))\s*(?![dD]\s*(?:[\d%]|$))([^\W\d_](?:[^-+*/()]|-(?=[^\W\d_]{2}))*)")
# The level that a skill is taken to have where nobody's sheet is at hand.
_USUAL_LEVEL = 3


def _skills_as(formula: str, written: Callable[[str], object]) -> str:
    return _SKILL.sub(lambda found: str(written(found[1].strip())), formula)


def read(typed: int | str) -> int | str:
    """Give an amount as it is stored: a whole number, or a formula that can be thrown."""
    tidy = text.short(_("An amount"), str(typed), limits.DICE_TEXT)
    if re.fullmatch(r"[-+]?[\d,]+", text.fold(tidy)):
        return text.number(_("An amount"), tidy)
    try:
        formula = dice.read(_skills_as(tidy, lambda _skill: limits.LEVEL), needs_dice=False)
    except RuleError:
        said = _(
            "I cannot read {typed} as an amount. Write a number or dice, such as 8, 2d6+2 or 1d6+medicine."
        )
        raise RuleError(said.format(typed=text.quote(tidy))) from None
    limits.within(_("An amount"), formula.value.most, 0)
    if adds_skill(tidy):
        return re.sub(r" ?([-+*/()]) ?", r"\1", tidy)
    return formula.expression if formula.handfuls else max(0, formula.value.of(iter(())))


def _valid(value: object) -> object:
    return _checked(value) if isinstance(value, int | str) else load(Amount, value)


# Each action has several, and every roll loads its roller's.
@lru_cache(1024, typed=True)
def _checked(value: int | str) -> object:
    try:
        return read(value) if isinstance(value, str) else load(Amount, value)
    except RuleError:
        raise PydanticCustomError("amount", "not an amount") from None


Formula = Annotated[int | str, BeforeValidator(_valid)]


def adds_skill(formula: str) -> bool:
    """Say whether a formula names a skill."""
    return _SKILL.search(formula) is not None


def shown(amount: int | str) -> str:
    """Write an amount for a member."""
    return figure(amount) if isinstance(amount, int) else _skills_as(amount, term)


def spelt(amount: int | str, skills: Mapping[str, str]) -> int | str:
    """Spell out the skills in an amount, or refuse one that is not among these spellings."""
    if isinstance(amount, int):
        return amount
    advice = _("An amount is a number or dice, such as 8, 2d6+2 or 1d6+medicine.")
    return _skills_as(amount, lambda typed: text.find(typed, skills, _("skill"), advice))


def added(amount: int | str, more: int | str) -> int | str:
    """Add one amount to another."""
    if isinstance(amount, int) and isinstance(more, int):
        return read(amount + more)
    return read(f"{amount}+{more}") if amount and more else amount or more


def usual(amount: int | str) -> int:
    """Give what an amount tends to come to, so that dice can be compared with a number."""
    if isinstance(amount, int):
        return amount
    formula = dice.read(_skills_as(amount, lambda _skill: _USUAL_LEVEL), needs_dice=False)
    # Dice that are kept from a larger handful are near their best.
    throws = (
        each.keep * each.sides if each.keep < each.number else each.keep * (each.sides + 1) // 2
        for each in formula.handfuls
    )
    return formula.value.of(throws)


@dataclass(frozen=True)
class Thrown:
    """An amount once it is known. A plain number has no `formula`."""

    total: Amount = 0
    formula: Annotated[str, Field(max_length=2 * limits.DICE_TEXT)] = ""
    faces: Annotated[tuple[dice.Face, ...], Field(max_length=limits.DICE)] = ()

    @property
    def working(self) -> str:
        """How the total came about, as in `2d6+2 (3, 4) = 9`; nothing for a plain number."""
        faces = f" ({', '.join(map(str, self.faces))})" if self.faces else ""
        return f"{shown(self.formula)}{faces} = {figure(self.total)}" if self.formula else ""


def throw(amount: int | str, levels: Mapping[str, int], rng: Random) -> Thrown:
    """Throw an amount's dice, and add the levels of its skills. It never comes to less than 0."""
    if isinstance(amount, int):
        return Thrown(amount)
    named = str(spelt(amount, {name: name for name in levels}))
    formula = dice.read(_skills_as(named, levels.__getitem__), needs_dice=False)
    throws = [
        dice.Throw(each.sides, dice.throw(rng, each.number, each.sides), each.keep, each.lowest)
        for each in formula.handfuls
    ]
    total = formula.value.of(each.total for each in throws)
    return Thrown(max(0, total), named, tuple(face for each in throws for face in each.faces))
