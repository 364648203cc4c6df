"""What the fight's tracker shows."""

from dataclasses import dataclass

from bot.services.core.entities import CAMPAIGN, Character
from bot.services.core.game_table import GameTable
from bot.services.play import fights
from rules.games import GAMES
from rules.house_rules import Clock
from rules.language import _
from rules.turns import Fight


@dataclass(frozen=True)
class Tracker:
    """The fight as it stands. `awaited` names those whose initiative card is not yet down."""

    fight: Fight
    clock: Clock
    combatants: list[Character]
    cards: bool
    token: str
    awaited: list[str]

    @property
    def current(self) -> Character | None:
        """Whose turn it is."""
        return next((each for each in self.combatants if each.number == self.fight.turn), None)


async def view(table: GameTable) -> Tracker:
    """Gather the tracker."""
    fight = fights.current(table)
    combatants = await table.numbered(fight.order)
    awaited = [
        _("the GM") if who == CAMPAIGN else combatants[who].name for who in await fights.awaited(table)
    ]
    cards = GAMES[fight.game].cards
    return Tracker(
        fight, table.campaign.clock, list(combatants.values()), cards, fights.turn_token(table), awaited
    )


async def npcs(table: GameTable) -> list[Character]:
    """Give the fight's NPCs, for a GM to read their numbers."""
    table.require_gm()
    return [each for each in (await view(table)).combatants if each.is_npc]
