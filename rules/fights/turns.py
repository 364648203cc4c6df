"""Whose turn it is in a fight. Combatants are known by their numbers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.errors import RuleError
from rules.fields import Total
from rules.language import _
from rules.maps.grid import Grid
from rules.maps.squares import Square

# What can begin, and so make a used feature ready again.
Moment = Literal["fight", "scene", "session"]


@dataclass(frozen=True)
class Combatant:
    """What a fight knows of one who is in it. Each is logged, and undone, apart from the others."""

    initiative: int | None = None
    # Where they are on the map or, until there is one, where they will be.
    square: Square | None = None


@dataclass(frozen=True)
class Fight:
    """The order of a fight. `turn` is None while initiative is being decided."""

    number: Total
    game: str
    round: Total = 1
    order: Annotated[tuple[Total, ...], Field(max_length=limits.COMBATANTS)] = ()
    turn: Total | None = None
    # Kept apart from the order, so that reordering neither repeats a turn nor drops one.
    acted: tuple[Total, ...] = ()
    # Also those who have left, and so are no longer in the order.
    combatants: dict[int, Combatant] = field(default_factory=dict)
    gm_card: int | None = None
    # Each enemy who attacks in this turn, with a victim. Those enemies share the turn.
    attacks: Annotated[tuple[tuple[Total, Total], ...], Field(max_length=limits.COMBATANTS)] = ()
    map: Grid | None = None

    def square(self, who: int) -> Square | None:
        """Give someone's square."""
        return self.combatants[who].square if who in self.combatants else None

    @property
    def initiative(self) -> dict[int, int]:
        """This round's score of each who has one."""
        return {who: each.initiative for who, each in self.combatants.items() if each.initiative is not None}

    @property
    def acting(self) -> list[int]:
        """Whose turn it is, and those who share it."""
        attackers = {attacker for attacker, _victim in self.attacks}
        return [each for each in self.order if each == self.turn or each in attackers]


def with_initiative(fight: Fight, scores: Mapping[int, int]) -> Fight:
    """Give these combatants their scores, and the others none."""
    known = dict.fromkeys(scores, Combatant()) | fight.combatants
    return replace(
        fight, combatants={who: replace(each, initiative=scores.get(who)) for who, each in known.items()}
    )


def join(fight: Fight, newcomers: Sequence[int], position: int | None = None) -> Fight:
    """Add combatants, last by default. Any placed ahead of the current turn wait for the next round."""
    if len(fight.order) + len(newcomers) > limits.COMBATANTS:
        said = _("A fight holds at most {most} combatants; it has {number}.")
        raise RuleError(said.format(most=limits.COMBATANTS, number=len(fight.order)))
    at = (
        len(fight.order)
        if position is None
        else limits.within(_("The position"), position, 1, limits.COMBATANTS) - 1
    )
    missed = fight.turn is not None and at <= fight.order.index(fight.turn)
    order = (*fight.order[:at], *newcomers, *fight.order[at:])
    acted = (*fight.acted, *newcomers) if missed else fight.acted
    combatants = dict.fromkeys(newcomers, Combatant()) | fight.combatants
    return replace(fight, order=order, acted=acted, combatants=combatants)


def move(fight: Fight, who: int, position: int) -> Fight:
    """Put a combatant at another place in the order. The turn stays where it is."""
    at = limits.within(_("The position"), position, 1, len(fight.order)) - 1
    others = [each for each in fight.order if each != who]
    return replace(fight, order=(*others[:at], who, *others[at:]))


def leave(fight: Fight, who: int) -> Fight:
    """Take out a combatant. If it was their turn, `advance` must follow."""
    return replace(
        fight,
        order=tuple(each for each in fight.order if each != who),
        acted=tuple(each for each in fight.acted if each != who),
        combatants=fight.combatants | {who: Combatant()},
        attacks=tuple(pair for pair in fight.attacks if who not in pair),
    )


def paired(attackers: Sequence[int], victims: Sequence[int]) -> dict[int, list[int]]:
    """Give each attacker their victims, in order. The shorter list starts over, so nobody is left out."""
    pairs = list(islice(zip(cycle(attackers), cycle(victims)), max(len(attackers), len(victims))))
    return {who: [victim for attacker, victim in pairs if attacker == who] for who in attackers}


def advance(fight: Fight, able: Collection[int]) -> Fight:
    """Pass the turn to the first who can act and has not. Nobody has it when the round is over."""
    acted = (*fight.acted, *fight.acting)
    waiting = (each for each in fight.order if each in able and each not in acted)
    return replace(fight, acted=acted, turn=next(waiting, None), attacks=())


def new_round(fight: Fight) -> Fight:
    """Begin the next round: forget who has acted, and the last round's initiative."""
    fresh = with_initiative(fight, {})
    return replace(fresh, round=fight.round + 1, turn=None, acted=(), gm_card=None, attacks=())
