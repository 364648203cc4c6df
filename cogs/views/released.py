"""What version 1.0 offered for a game's sheet. Only old code uses it: see `game_views`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cogs.ui.message import Button
from cogs.views import game_views


class Look(NamedTuple):
    """A game's line on who a character is, its lines of numbers, and its quickest actions."""

    identity: Callable[[Any], list[str]]
    numbers: Callable[[Any], Sequence[str]]
    buttons: Callable[[Any, int], list[Button]]


LOOKS = {each.game.key: Look(each.identity, each.numbers, each.sheet_buttons) for each in game_views.every()}
