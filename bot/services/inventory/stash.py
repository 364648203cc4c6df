"""The party's stash. It has one row for its items, and one for each game's money."""

from dataclasses import dataclass

from bot.services.core import roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.storage import queries
from bot.storage.models import CharacterRow
from rules import gear, text
from rules.errors import RuleError
from rules.fields import dump
from rules.games import GAMES, STASH
from rules.language import T_, _
from rules.sheet import Stash
from rules.stash import KEY, NAME


@dataclass(frozen=True)
class Contents:
    """The money, as a label and an amount for each game that has any, and the items."""

    money: list[tuple[str, int]]
    items: gear.Items


async def is_named(table: GameTable, typed: str | None) -> bool:
    """Say whether a name stands for the stash, as it does unless a character has it."""
    if not (typed and text.means(typed, T_("stash, the stash"))):
        return False
    return text.fold(typed) not in await roster.taken_names(table)


async def _parts(table: GameTable) -> dict[str, Character]:
    for row in await queries.characters(table.session, table.id, status=[KEY]):
        table.track(row)
    return {each.sheet_as(Stash).game: each for each in table.characters.values() if each.is_stash}


async def _part(table: GameTable, game: str) -> Character:
    if found := (await _parts(table)).get(game):
        return found
    row = CharacterRow(campaign_id=table.id, number=table.campaign.next_number(), kind=KEY, status=KEY)
    row.owner_id, row.chosen, row.name, row.sheet = None, 0, NAME, dump(Stash(name=NAME, game=game))
    table.session.add(row)
    # To the log it was always there, and empty, so that no undo removes it.
    return table.track(row)


async def item_holder(table: GameTable) -> Character:
    """Give the part that holds the items, in order to change it."""
    return await _part(table, "")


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


async def purse(table: GameTable, game: str | None = None) -> Character:
    """Give the part that holds a game's money, in order to change it."""
    return await _part(table, game or await _likely_game(table))


async def contents(table: GameTable) -> Contents:
    """Look in the stash."""
    parts = [each.sheet_as(Stash) for each in (await _parts(table)).values()]
    purses = [each for each in parts if each.money and each.game in GAMES]
    return Contents(
        [(f"{STASH.money_label(each)} ({GAMES[each.game].title})", each.money) for each in purses],
        tuple(item for each in parts for item in each.items),
    )
