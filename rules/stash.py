"""What the party owns together."""

from collections.abc import Mapping
from typing import Any, Final

from rules.changes import Reading
from rules.game import Game, Kind
from rules.language import N_, _
from rules.sheet import Stash, item_readings

KEY: Final = "stash"
NAME = N_("Stash")


class StashKind(Kind[Stash]):
    """Lets the stash be stored, logged and undone as a sheet is."""

    key, title, type = KEY, NAME, Stash
    amounts = ("money",)

    def __init__(self, games: Mapping[str, Game[Any]]) -> None:
        self.games = games

    def money_label(self, stash: Stash) -> str:
        """Give the word that a part's game has for money."""
        game = self.games.get(stash.game)
        readings = game.readings(game.type(name=stash.name)) if game else []
        return next((each.label for each in readings if each.key == "money"), _("Money"))

    def readings(self, stash: Stash, /) -> list[Reading]:
        """List the items and the money."""
        return [*item_readings(stash.items), Reading(self.money_label(stash), stash.money, key="money")]
