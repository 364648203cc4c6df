"""Items and money, whether a character owns them or the campaign does."""

from dataclasses import dataclass, replace

from bot.services.core import roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.inventory import stash
from bot.services.inventory.stash import Stash
from bot.storage import queries
from rules import limits
from rules.errors import RuleError
from rules.games import GAMES
from rules.language import _
from rules.sheets import gear
from rules.sheets.sheet import Sheet, change_money, funds_after


@dataclass(frozen=True)
class Inventory:
    """What a player character owns, or the stash."""

    table: GameTable
    owner: Character | Record[Stash]

    @property
    def character(self) -> Character | None:
        """Its owner, unless it is the stash."""
        return self.owner if isinstance(self.owner, Character) else None

    @property
    def items(self) -> gear.Items:
        """What it holds."""
        return (self.owner.sheet_as(Sheet) if isinstance(self.owner, Character) else self.owner.value).items

    @property
    def room(self) -> int:
        """How many items it can hold."""
        return limits.ITEMS if self.character else limits.STASH_ITEMS

    def hold(self, items: gear.Items) -> None:
        """Change what it holds."""
        if isinstance(owner := self.owner, Character):
            owner.sheet = replace(owner.sheet_as(Sheet), items=items)
            self.table.remark(owner, owner.game.warning(owner.sheet))
        else:
            owner.value = replace(owner.value, items=items)

    async def change_money(self, change: int, game: str | None = None, advice: str = "") -> None:
        """Gain or spend money. The stash's is that of `game`, or else of the likeliest one."""
        if isinstance(owner := self.owner, Character):
            owner.sheet = change_money(owner.sheet_as(Sheet), change, advice)
        elif change:
            key, purses = game or await _likely_game(self.table), owner.value.money
            left = funds_after(owner.name, purses.get(key, 0), change, advice)
            owner.value = replace(owner.value, money=purses | {key: left})


async def of(table: GameTable, character: Character | None) -> Inventory:
    """Give a character's inventory or, for None, the stash."""
    return Inventory(table, character or await stash.record(table))


async def _likely_game(table: GameTable) -> str:
    """Give the game of the caller's character or, for a caller who has none, the party's."""
    if mine := await roster.active(table):
        return mine.game.key
    played = {row.kind for row in await queries.roll_call(table.session, table.id) if row.status == "active"}
    if len(games := played & GAMES.keys()) != 1:
        raise RuleError(
            _(
                "I cannot tell which game's money that is. Give it to a character, "
                "who can pay it in with /money to:Stash."
            )
        )
    return str(games.pop())
