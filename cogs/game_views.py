"""All that shared views ask of a game. A game overrides what it needs in `cogs/KEY/views.py`."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.fights.tracker import Tracker
from cogs.ui.markup import Md, join, labelled, md
from cogs.ui.message import Block, Button, Message, private
from rules.game import Game
from rules.games import GAMES
from rules.language import _, term
from rules.roll_line import Line
from rules.sheet import body_readings


class Summary(NamedTuple):
    """An open thing in a line, and the buttons that answer it."""

    words: Md
    buttons: list[Button]
    # Who it waits for when that is no player, if not simply a GM.
    waits_for: str = ""
    gm_only: bool = False


class GameViews:
    """How a game looks. These defaults give a plain sheet, and a tracker with only End turn."""

    # The types in which the game's services hand over its records.
    states: tuple[type, ...] = ()
    # Those that play cannot go on without. Their message is posted again if it cannot be edited.
    needed_for_play: tuple[type, ...] = ()

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def identity(self, _sheet: Any, /) -> list[str]:
        """Say who a character is, in a few labels."""
        return []

    def bars(self, sheet: Any, /) -> str:
        """Show a character's health at a glance."""
        return self.game.status(sheet)

    def numbers(self, sheet: Any, /) -> Sequence[str]:
        """Give a sheet's lines, apart from its gear, conditions and story."""
        readings = [each for each in self.game.readings(sheet) if each not in body_readings(sheet)]
        gauges, levels = (
            join(labelled(each.label, str(each.value)) for each in readings if each.group == group)
            for group in ("gauge", "level")
        )
        return [
            gauges,
            levels,
            *(md("• {}", term(each.label)) for each in readings if each.group == "talent"),
        ]

    def sheet_buttons(self, _sheet: Any, _number: int, /) -> list[Button]:
        """Offer a character's quickest actions."""
        return []

    def public_buttons(self, sheet: Any, number: int, /) -> list[Button]:
        """Offer the quickest actions on a message that everyone sees."""
        return self.sheet_buttons(sheet, number)

    def instead_of_roll(self, character: Character, _skill: str, _line: Line, /) -> Message:
        """Answer `/roll` with a skill that this game does not roll dice for."""
        return private(_("{name} has no skills to roll dice for.").format(name=character.name))

    def health(self, sheet: Any, /) -> str:
        """Show a player character's health in one line of the tracker."""
        return self.game.status(sheet)

    def defense_buttons(self, _tracker: Tracker, /) -> list[Button]:
        """Offer a defense against each attack that waits for one."""
        return []

    def turn_buttons(self, _tracker: Tracker, _current: Character, end_turn: Button, /) -> list[Block]:
        """Offer what can be done in a turn."""
        return [[end_turn]]

    def initiative_buttons(self, _tracker: Tracker, /) -> list[Button]:
        """Offer what a player does before a round can start."""
        return []

    def initiative_line(self, _tracker: Tracker, /) -> str:
        """Say who the round is waiting for, on the tracker."""
        return ""

    def initiative_summary(self, _tracker: Tracker, /) -> Summary | None:
        """Say who the round is waiting for, in the list of open things."""
        return None

    def tracker_note(self, _tracker: Tracker, /) -> str:
        """Give the small print under the turn order."""
        return ""

    def public(self, _state: Any, /) -> Message | None:
        """Show one of `states` to everyone; None if it has no public message."""
        return None

    def private(self, state: Any, /) -> Message | None:
        """Show one of `states` to a member who may see all of it."""
        return self.public(state)

    def summary(self, _state: Any, /) -> Summary | None:
        """Describe one of `states` while it is open."""
        return None

    async def hand(self, _table: GameTable, _holder: int, _record: int, /) -> Message | None:
        """Show a private hand again, as it is now."""
        return None


def of(key: str) -> GameViews:
    """Give a game's views, or the defaults if it has no folder here."""
    folder = f"cogs.{key}"
    views: type[GameViews] = import_module(f"{folder}.views").Views if find_spec(folder) else GameViews
    return views(GAMES[key])


def every() -> list[GameViews]:
    """Give the views of each game."""
    return [of(key) for key in GAMES]


def showing(state: object) -> GameViews | None:
    """Give the views of the game that a record belongs to; None for what all games share."""
    return next((views for views in every() if isinstance(state, views.states)), None)
