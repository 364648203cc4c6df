"""Whom an action is for: one character, a list of them, a group of NPCs, the party or the enemies."""

import re

from bot.services.core import roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from rules import limits, text
from rules.errors import RuleError
from rules.language import _
from rules.sheet import Body

_NUMBERED = re.compile(r"(.+) \d+")


async def party(table: GameTable, sheets: type[Body] = Body) -> list[Character]:
    """List those of the party who are playing in this session. The action's receipt names the others."""
    everyone, clock = await roster.party(table, sheets), table.campaign.clock
    table.left_out = [each.name for each in everyone if not clock.is_playing(each.number)]
    return [each for each in everyone if clock.is_playing(each.number)]


def means_party(typed: str) -> bool:
    """Say whether a word stands for the whole party."""
    return text.exact(typed, ["party", "the party", _("party")]) is not None


async def _enemies(table: GameTable) -> list[Character]:
    fight = table.campaign.fight
    return [each for each in (await table.numbered(fight.order if fight else ())).values() if each.is_foe]


async def _group(table: GameTable, typed: str) -> list[Character]:
    """Find the numbered NPCs of one kind, such as `thugs` for Thug 1 and Thug 2."""
    wanted, found = text.fold(typed), []
    for each in await roster.npcs(table):
        stem = numbered[1] if (numbered := _NUMBERED.fullmatch(text.fold(each.name))) else ""
        found += [each] if stem and wanted in (f"{stem}s", f"{stem}es") else []
    return found


async def _one_part(table: GameTable, typed: str) -> list[Character]:
    if text.fold(typed) in await roster.taken_names(table):
        return [await roster.find(table, typed)]
    if means_party(typed):
        return await party(table)
    if text.exact(typed, ["enemies", "the enemies", _("enemies")]):
        found = await _enemies(table)
    elif not (found := await _group(table, typed)):
        return [await roster.find(table, typed)]
    # A group means those who are still standing, while any are.
    return [each for each in found if each.able] or found


async def named(table: GameTable, typed: str) -> list[Character]:
    """Find everyone that some text names, each once. A character of exactly that name wins."""
    exact = text.fold(typed) in await roster.taken_names(table)
    parts = (
        [typed] if exact else text.parts(text.short(_("The list of names"), typed, limits.STORY)) or [typed]
    )
    found = [each for part in dict.fromkeys(parts) for each in await _one_part(table, part)]
    if not found:
        raise RuleError(_("Nobody here is meant by {typed}.").format(typed=text.quote(typed)))
    return list(dict.fromkeys(found))
