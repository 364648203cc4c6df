"""What may be seen of a confrontation. An NPC's skill, card limit and exact margin are for GMs alone."""

from dataclasses import dataclass

from rules.faith.cards import Cards
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Modifier


@dataclass(frozen=True)
class SeenSide:
    """A side without its secrets. Where `base` and `limit` are None, `value` leaves the skill out."""

    skill: str
    attribute: str
    base: int | None
    limit: int | None
    value: int
    edge: int
    inferior: bool
    played: Cards
    cancelled: Cards
    passed: bool
    bonus: int = 0
    modifiers: tuple[Modifier, ...] = ()


def has_secrets(play: Confrontation) -> bool:
    """Say whether a GM sees more of a confrontation than the table does."""
    return any(side.role == "npc" for side in play.sides)


def _seen(play: Confrontation, at: int, *, as_gm: bool) -> SeenSide:
    side = play.sides[at]
    hidden = side.role == "npc" and not as_gm
    passed = play.stage == "playing" and play.passes > 0 and at != play.turn
    return SeenSide(
        skill=side.skill,
        attribute=side.attribute if side.role == "character" else "",
        base=None if hidden else side.base,
        limit=None if hidden else side.limit,
        value=side.value - side.base if hidden else side.value,
        edge=side.edge,
        inferior=side.inferior,
        played=side.played,
        cancelled=side.cancelled,
        # An NPC that is out of cards seems to pass, which keeps its limit secret.
        passed=passed and (hidden or side.has_room),
        bonus=side.bonus,
        modifiers=side.modifiers,
    )


def seen_sides(play: Confrontation, *, as_gm: bool) -> list[SeenSide]:
    """Give the actor and, once the action is confronted, the opponent."""
    shown = (ACTOR, OPPONENT) if play.stage in ("playing", "done") else (ACTOR,)
    return [_seen(play, at, as_gm=as_gm) for at in shown]


def seen_margin(play: Confrontation, *, as_gm: bool) -> int | None:
    """Give the margin, unless it would give an NPC's skill away."""
    return play.margin if as_gm or not has_secrets(play) else None
