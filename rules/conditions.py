"""Conditions that count down, and that change rolls."""

from dataclasses import replace

from rules import limits, text
from rules.effects import Effect
from rules.language import term
from rules.sheet import B, Body, with_condition


def effects(body: Body) -> dict[str, Effect]:
    """Give the effect of each condition that someone has, by its name."""
    return {name: body.effects[name] for name in body.conditions if name in body.effects}


def tidy(body: B) -> B:
    """Drop the effects of conditions that have gone."""
    return body if (kept := effects(body)) == body.effects else replace(body, effects=kept)


def labels(body: Body) -> list[str]:
    """List someone's conditions, each with the rounds that it has left, as in `stunned (2)`."""
    rounds = {name: effect.rounds for name, effect in effects(body).items()}
    return [f"{term(name)} ({rounds[name]})" if rounds.get(name) else term(name) for name in body.conditions]


def add(body: B, name: str, effect: Effect) -> B:
    """Give someone a condition or, if they have it, this effect for it."""
    body = with_condition(body, name)
    name = text.spelt(name, body.conditions) or name
    others = {key: each for key, each in effects(body).items() if key != name}
    return replace(body, effects=others if effect == Effect() else others | {name: effect})


def count_down(body: B, rounds: int = 1) -> B:
    """Let some of the bearer's turns end. A condition goes when it has none left."""
    timed = {name: effect for name, effect in effects(body).items() if effect.rounds}
    if not timed:
        return body
    left = {name: replace(e, rounds=e.rounds - rounds) for name, e in timed.items() if e.rounds > rounds}
    kept = tuple(name for name in body.conditions if name in left or name not in timed)
    lasting = {name: effect for name, effect in effects(body).items() if name not in timed}
    return replace(body, conditions=kept, effects=lasting | left)


def end_scene(body: B) -> B:
    """End every condition that was counting down."""
    return count_down(body, limits.ROUNDS)
