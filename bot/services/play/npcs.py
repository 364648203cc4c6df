"""Bringing NPCs into play from a GM's line, and what becomes of them after a fight."""

from typing import Any

from bot.services.core import roster
from bot.services.core.entities import Character, Status
from bot.services.core.game_table import GameTable
from rules import games, limits, npcs, text
from rules.game import Game
from rules.language import _


async def game_of(table: GameTable, party: list[Character], line: str) -> Game[Any]:
    """Tell which game a fight is in."""
    return games.of_fight([each.game.key for each in party], line)


async def spawn(table: GameTable, game: Game[Any], line: str) -> list[Character]:
    """Make the NPCs that a line describes."""
    taken, made = await roster.taken_names(table), []
    for group in npcs.parse(line, game.npcs.words, game.npcs.example):
        for name in group.names(taken):
            taken.add(text.fold(name))
            made.append(roster.add(table, game.npcs.kind, game.npcs.make(name, group), None))
        limits.within(_("The number of combatants"), len(made), 1, limits.COMBATANTS)
    return made


async def after_fight(table: GameTable, npc: Character) -> Status:
    """Give the status that an NPC has once they leave a fight."""
    return "deleted"


async def suggest_enemies(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer a GM what can be typed as a fight's enemies."""
    return {}
