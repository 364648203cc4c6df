"""Whether a record in a campaign file refers to characters that it can work with.

Any record may be about any character in the file, or about none. A new type of record therefore imports
without being named here. A type registers a rule only to ask for more than that.
"""

from collections.abc import Mapping
from functools import singledispatch

from bot.services.core.record_types import Purchase
from bot.services.faith.record_types import Contest, StandIn
from bot.services.rbf.record_types import CheckRoll
from rules.faith.confrontation import ACTOR, OPPONENT
from rules.faith.game import FAITH
from rules.games import GAMES
from rules.rbf.game import RBF

# The kind of each character in the file, by number.
Kinds = Mapping[int, str]


def are_sound(value: object, character: int | None, kinds: Kinds) -> bool:
    """Say whether a record's characters are in the file, and of the kinds that it takes them for."""
    return (character is None or character in kinds) and _fits(value, kinds.get(character or 0), kinds)


@singledispatch
def _fits(_value: object, _kind: str | None, _kinds: Kinds) -> bool:
    return True


@_fits.register
def _check(_value: CheckRoll, kind: str | None, _kinds: Kinds) -> bool:
    return kind == RBF.key


@_fits.register
def _purchase(_value: Purchase, kind: str | None, _kinds: Kinds) -> bool:
    return kind in GAMES


@_fits.register
def _stand_in(_value: StandIn, kind: str | None, _kinds: Kinds) -> bool:
    return kind is not None


@_fits.register
def _contest(value: Contest, _kind: str | None, kinds: Kinds) -> bool:
    play = value.play
    wanted = {"character": FAITH.key, "npc": FAITH.npcs.kind.key}
    # A finished confrontation outlives a character who has been erased.
    sides = [side for side in play.sides if play.open or side.who in kinds]
    return (
        play.sides[ACTOR].role in (("character",) if play.sides[OPPONENT].role == "gm" else wanted)
        and all(kinds.get(side.who or 0) == wanted.get(side.role) for side in sides)
        and kinds.get(value.patient or 0) in (None, *wanted.values())
    )
