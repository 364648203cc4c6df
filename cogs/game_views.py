"""All that shared views ask of a game. A game subclasses `GameViews`, and hands that to `games.register`."""

from collections.abc import Sequence
from typing import Any

from bot.services.actions.likeliest import NpcTurn
from bot.services.core.entities import Character
from bot.services.fights.tracker import Tracker
from cogs.ui.markup import join, labelled, md
from cogs.ui.message import Block, Button, Message, private
from cogs.ui.views import Summary
from rules.actions.roll_line import ParsedRoll
from rules.game import Game
from rules.games import GAMES, VIEWS
from rules.language import _, term
from rules.sheets.sheet import body_readings


class GameViews:
    """How a game looks. These defaults give a plain sheet, and a tracker with only End turn."""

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

    def instead_of_roll(self, character: Character, _skill: str, _line: ParsedRoll, /) -> Message:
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

    def npc_turn(self, _tracker: Tracker, _turn: NpcTurn, /) -> list[Block]:
        """Offer a GM, in private, what the NPC on turn can do."""
        return []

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


def of(key: str) -> GameViews:
    """Give a game's views, or the defaults if it has none."""
    views: type[GameViews] = VIEWS[key] or GameViews
    return views(GAMES[key])
