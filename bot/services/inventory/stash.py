"""The party's stash, which is the campaign's own inventory."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.services.core import roster
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.records import RecordValue
from bot.services.core.undo_fields import UndoFields
from rules import limits, text
from rules.changes import ShownFact
from rules.fields import Total, Word
from rules.games import GAMES
from rules.language import N_, T_, _
from rules.sheets import gear
from rules.sheets.sheet import item_readings

NAME = N_("Stash")


def money_label(key: str) -> str:
    """Give the word that a game has for money."""
    game = GAMES.get(key)
    readings = game.readings(game.type(name=NAME)) if game else []
    return next((each.label for each in readings if each.key == "money"), _("Money"))


@dataclass(frozen=True)
class Stash(RecordValue, kind="stash"):
    """What the party owns together. Each game's money is kept apart, by the game's key."""

    money: dict[Word, Total] = field(default_factory=dict)
    items: Annotated[gear.Items, Field(max_length=limits.STASH_ITEMS)] = ()

    always_logged = is_shared = True
    title = NAME
    undo_fields = UndoFields(amounts=("money",), most_items=limits.STASH_ITEMS)

    def readings(self) -> list[ShownFact]:
        """List the items and the money."""
        purses = (ShownFact(money_label(game), self.money.get(game, 0), key=game) for game in GAMES)
        return [*item_readings(self.items), *purses]


async def is_named(table: GameTable, typed: str | None) -> bool:
    """Say whether a name stands for the stash, as it does unless a character has it."""
    if not (typed and text.means(typed, T_("stash, the stash"))):
        return False
    return text.fold(typed) not in await roster.taken_names(table)


async def record(table: GameTable) -> Record[Stash]:
    """Give the stash. To the log it was always there, so that no undo removes it."""
    for found in await table.search(Stash, 1):
        return found
    made = table.add_record(Stash())
    made.mark_logged()
    return made


async def contents(table: GameTable) -> Stash:
    """Look in the stash."""
    return (await record(table)).value
