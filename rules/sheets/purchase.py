"""Buying something with XP, in any game."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from rules import limits, text
from rules.errors import RuleError
from rules.fields import Amount
from rules.language import _, in_every_language, term
from rules.sheets.sheet import S, pay_xp


@dataclass(frozen=True)
class Wish:
    """What a player asks for. `write_in` says what it is, where our lists lack it."""

    name: str
    write_in: str | None = None
    cost: Amount | None = None

    def __post_init__(self) -> None:
        limits.within(_("The cost"), self.cost or 0, 0)


@dataclass(frozen=True)
class Purchasable(Generic[S]):
    """Something XP can buy, the sheet that would result, and what stands in the way."""

    name: str
    # In English, such as `Melee 4`: it is stored in requests, and compared. `Game.show_label` translates it.
    label: str
    cost: int
    result: S
    blocked: str = ""

    def take(self) -> S:
        """Pay for it."""
        if self.blocked:
            raise RuleError(self.blocked)
        return pay_xp(self.result, self.cost)


def choose(
    typed: str,
    offers: Iterable[Purchasable[S]],
    aliases: Mapping[str, str],
    show: Callable[[str], str] = term,
) -> Purchasable[S]:
    """Find an offer by its name (`Melee`) or its label (`Melee 4`). `show` translates a label."""
    named = {key: offer for offer in offers for key in (offer.name, offer.label)}
    named = {alias: named[name] for alias, name in aliases.items() if name in named} | named
    if typed in named:
        return named[typed]
    labelled = {each: offer for offer in named.values() for each in in_every_language(show, offer.label)}
    is_whole = text.unaccented(typed) in map(text.unaccented, [*named, *labelled])
    levelled = re.fullmatch(r"(.+) \d+", text.fold(typed))
    if levelled and not is_whole and (base := text.spelt(levelled[1], named)):
        said = _("Levels are bought one at a time, and the next is {level}.")
        raise RuleError(said.format(level=show(named[base].label)))
    advice = _("If it is in the book but not in our list, add the write_in option.")
    shown = {show(offer.label): offer for offer in named.values()}
    return (
        text.match(typed, named)
        or text.match(typed, labelled)
        or text.find(typed, shown, _("purchase on offer"), advice)
    )
