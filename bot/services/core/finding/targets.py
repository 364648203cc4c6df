"""Whom an action is for: one character, a list of them, a group of NPCs, the party or the enemies."""

import re
from collections import Counter

from bot.services.core import roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from rules import text
from rules.errors import RuleError
from rules.language import T_, _
from rules.sheets.sheet import Body
from rules.words import name_lists, plurals

_ARTICLE = re.compile("^" + text.pattern(T_("the")) + " ")


async def party(table: GameTable, sheets: type[Body] = Body) -> list[Character]:
    """List those of the party who are playing in this session. The action's receipt names the others."""
    everyone, clock = await roster.party(table, sheets), table.campaign.clock
    table.left_out = [each.name for each in everyone if not clock.is_playing(each.number)]
    return [each for each in everyone if clock.is_playing(each.number)]


def means_party(typed: str) -> bool:
    """Say whether a word stands for the whole party."""
    return text.means(typed, T_("party, the party"))


def _is_elsewhere(table: GameTable, who: Character) -> bool:
    return table.fight is not None and table.fight_of(who.number) not in (None, table.fight)


async def _enemies(table: GameTable) -> list[Character]:
    fight = table.fight
    return [each for each in (await table.numbered(fight.order if fight else ())).values() if each.is_foe]


async def _group(table: GameTable, typed: str) -> list[Character]:
    """Find the numbered NPCs of one kind, such as `thugs` for Thug 1 and Thug 2. This fight's come first."""
    wanted = set(map(text.unaccented, plurals.singulars(_ARTICLE.sub("", text.fold(typed)))))
    found = [each for each in await roster.npcs(table) if text.unaccented(each.row.group) in wanted]
    return [each for each in found if table.fight_of(each.number) in (None, table.fight)] or found


async def groups(table: GameTable) -> list[str]:
    """List a name for each group of numbered NPCs."""
    stems = Counter(text.fold(each.row.group) for each in await roster.npcs(table))
    return [plurals.plural(stem) for stem in stems if stem and stems[stem] > 1]


async def _one_part(table: GameTable, typed: str, *, here: bool) -> list[Character]:
    if text.fold(typed) in await roster.taken_names(table):
        return [await roster.find(table, typed)]
    if means_party(typed):
        return [each for each in await party(table) if not (here and _is_elsewhere(table, each))]
    if text.means(typed, T_("enemies, the enemies")):
        found = await _enemies(table)
    elif not (found := await _group(table, typed)):
        return [await roster.find(table, typed)]
    # A group means those who are still standing, while any are.
    return [each for each in found if each.able] or found


async def parts(table: GameTable, typed: str) -> list[str]:
    """Split a list into the names in it."""
    return name_lists.split(typed, await roster.taken_names(table))


async def all_of(table: GameTable, names: list[str], *, here: bool = False) -> list[Character]:
    """Find everyone that the parts of a list name, each once.

    With `here`, the party is without those who are in another fight than this action's.
    """
    found = list(dict.fromkeys([each for part in names for each in await _one_part(table, part, here=here)]))
    if names and not found:
        said = _("There is nobody here for {typed}. /party shows who is here.")
        raise RuleError(said.format(typed=text.quote(", ".join(names))))
    included = {each.name for each in found}
    table.left_out = [name for name in table.left_out if name not in included]
    return found


async def named(table: GameTable, typed: str, *, here: bool = False) -> list[Character]:
    """Find everyone that some text names, each once. A character of exactly that name wins."""
    return await all_of(table, await parts(table, typed), here=here)


async def or_own(table: GameTable, typed: str | None) -> list[Character]:
    """Find those named or, by default, the caller's active character."""
    return [await roster.find(table, None)] if typed is None else await named(table, typed, here=True)


async def is_party(table: GameTable, typed: str | None) -> bool:
    """Say whether an action that is for the party by default is for the party."""
    return not typed or (means_party(typed) and text.fold(typed) not in await roster.taken_names(table))


async def or_party(table: GameTable, typed: str | None) -> list[Character]:
    """Find those named or, by default, those of the party who are playing."""
    if typed and not await is_party(table, typed):
        return await named(table, typed)
    if found := await party(table):
        return found
    raise RuleError(
        _("Nobody is playing in this session. Name a character, or have the players use /session join.")
        if table.left_out
        else _("The party is empty. Players join with /character pregen or /character create.")
    )
