"""Conditions that count down, and that change rolls."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules import text
from rules.actions.effects import AIMING, Condition, Effect, Rolls
from rules.fields import Name
from rules.language import term
from rules.sheets.sheet import B, Body, with_condition

# The conditions that have a meaning in a campaign, by their folded names.
Defined = Mapping[str, Condition]


@dataclass(frozen=True)
class Influence:
    """What one condition does to one roll. `edge` is advantages minus disadvantages."""

    name: Name
    bonus: int = 0
    edge: int = 0

    @property
    def mirrored(self) -> "Influence":
        """What it does to whoever rolls instead, where its own roll is never made."""
        return Influence(self.name, -self.bonus, -self.edge)


def defined(built_in: Iterable[Condition], own: Iterable[Condition]) -> Defined:
    """List a game's conditions, and then a campaign's, which take the place of any with the same name."""
    return {text.fold(each.name): each for each in (*built_in, *own)}


def effects(body: Body) -> dict[str, Effect]:
    """Give what is stored of each condition that someone has, by its name."""
    return {name: body.effects[name] for name in body.conditions if name in body.effects}


def _leaning(effect: Effect) -> int:
    return effect.bonus + effect.advantage - effect.disadvantage


def effect_of(body: Body, name: str, known: Defined) -> Effect:
    """Give all that one of someone's conditions does. Its own numbers take the place of the campaign's."""
    own = body.effects.get(name, Effect())
    usual = known[text.fold(name)].effect if text.fold(name) in known else Effect(on="rolls", until="removed")
    on = own.on or usual.on
    # Cover that is given as an advantage is meant as the bearer's advantage, not their attacker's.
    if on == "attackers" and not own.on and _leaning(own) * _leaning(usual) < 0:
        on = "defenses"
    numbers = own if own.changes_rolls else replace(usual, rounds=own.rounds)
    return replace(numbers, on=on, until=own.until or usual.until)


def _reaching(body: Body, known: Defined, rolls: Collection[Rolls]) -> dict[str, Effect]:
    every = ((name, effect_of(body, name, known)) for name in body.conditions)
    return {name: effect for name, effect in every if effect.on in rolls}


def influences(body: Body, known: Defined, *rolls: Rolls) -> list[Influence]:
    """List what someone's conditions do to these kinds of roll."""
    found = _reaching(body, known, rolls).items()
    every = (Influence(name, each.bonus, each.advantage - each.disadvantage) for name, each in found)
    return [each for each in every if each.bonus or each.edge]


def _without(body: B, gone: Collection[str]) -> B:
    if not gone:
        return body
    return tidy(replace(body, conditions=tuple(name for name in body.conditions if name not in gone)))


def use_up(body: B, known: Defined, *rolls: Rolls) -> B:
    """End the conditions that last only until one of these rolls is made."""
    return _without(
        body, [name for name, each in _reaching(body, known, rolls).items() if each.until == "used"]
    )


def tidy(body: B) -> B:
    """Drop the effects of conditions that have gone."""
    return body if (kept := effects(body)) == body.effects else replace(body, effects=kept)


def labels(body: Body) -> list[str]:
    """List someone's conditions, each with the rounds that it has left, as in `stunned (2)`."""
    rounds = {name: effect.rounds for name, effect in effects(body).items()}
    return [f"{term(name)} ({rounds[name]})" if rounds.get(name) else term(name) for name in body.conditions]


def add(body: B, typed: str, effect: Effect, known: Defined) -> B:
    """Give someone a condition. If they have it, an effect that is given takes the old one's place."""
    had = text.spelt(typed, body.conditions)
    usual = known.get(text.fold(had or typed))
    body = with_condition(body, usual.name if usual else typed)
    name = had or body.conditions[-1]
    if had and usual is AIMING and not effect.changes_rolls:
        effect = replace(effect, bonus=effect_of(body, name, known).bonus + usual.bonus)
    return body if effect == Effect() else replace(body, effects=effects(body) | {name: effect})


def count_down(body: B, rounds: int = 1) -> B:
    """Let some of the bearer's turns end. A condition goes when it has none left."""
    timed = {name: effect for name, effect in effects(body).items() if effect.rounds}
    if not timed:
        return body
    left = {name: replace(e, rounds=e.rounds + e.fresh - rounds, fresh=False) for name, e in timed.items()}
    counted = replace(body, effects=body.effects | left)
    return _without(counted, [name for name, effect in left.items() if effect.rounds <= 0])


def end(body: B, known: Defined, *moments: Literal["fight", "scene", "rest"], timed: bool = True) -> B:
    """End the conditions that last until one of these moments and, with `timed`, those that count down."""
    every = ((name, effect_of(body, name, known)) for name in body.conditions)
    return _without(body, [name for name, each in every if each.until in moments or (timed and each.rounds)])
