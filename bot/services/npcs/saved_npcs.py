"""A saved NPC's numbers, and the person who has appeared with them.

That person is an ordinary NPC. Off stage they are deleted, so nothing lists them and their name is free.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.services.core import shelves
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.shelf_types import SavedNpc
from rules import npcs, text
from rules.games import GAMES
from rules.sheet import Body

Saved = shelves.Kept[SavedNpc]


def on_side(sheet: Any, *, ally: bool) -> Body:
    """Make an NPC an ally or a foe."""
    changed: Body = sheet if getattr(sheet, "ally", ally) == ally else replace(sheet, ally=ally)
    return changed


def body(npc: SavedNpc, name: str) -> Body:
    """Make an unhurt NPC with the saved numbers."""
    rules = GAMES[npc.game].npcs
    group = npcs.Group(name, 1, npcs.stats_of(npc.stats, rules.words, rules.example))
    return on_side(rules.make(name, group), ally=npc.ally)


def is_current(npc: SavedNpc) -> bool:
    """Say whether they have appeared with the numbers that are saved now."""
    return npc.character is not None and npc.appeared_with == npc.stats


async def person(table: GameTable, saved: Saved) -> Character | None:
    """Give who a saved NPC is now: in play, or off stage with their wounds. New numbers start them afresh."""
    number = saved.value.character
    found = (await table.numbered([number])).get(number) if number else None
    return found if found and found.is_npc and (found.status == "active" or is_current(saved.value)) else None


def has_copies(npc: SavedNpc, names: Iterable[str]) -> bool:
    """Say whether any of these names is a numbered copy's, such as Thug 1."""
    numbered = re.compile(rf"{re.escape(text.fold(npc.name))} \d+")
    return any(numbered.fullmatch(text.fold(name)) for name in names)


async def hint(table: GameTable, typed: str) -> str:
    """Ask a GM whether the nearest saved name was meant, if any is near."""
    names = [each.value.name for each in await shelves.NPCS.newest(table)]
    return text.suggest(typed, names, translated=False)
