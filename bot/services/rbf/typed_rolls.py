"""Reading a typed roll with the skills and macros of the character who makes it."""

from contextlib import suppress

from bot.services.core import game_hooks, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.fights import fights
from rules import text
from rules.actions.roll_line import Names, ParsedRoll
from rules.errors import RuleError
from rules.language import _
from rules.rbf.catalogue import Pool
from rules.rbf.checks import POOLS
from rules.rbf.sheet import FEATURES, Sheet
from rules.sheets.sheet import Sheet as AnySheet


def names_of(table: GameTable, character: Character) -> Names:
    """Give what a character's rolls can name. An NPC has nothing to roll."""
    sheet = character.sheet
    if isinstance(sheet, Sheet):
        features = [each.name for each in FEATURES.values()]
        return Names(sheet.book(table.house).spellings, sheet.macros, features, list(POOLS))
    if isinstance(sheet, AnySheet):
        return Names(game_hooks.of_character(character).skill_aliases, sheet.macros)
    return Names()


async def names(table: GameTable, name: str | None) -> Names:
    """Give the names of whoever would roll. With no such character there are none, and dice still work."""
    with suppress(RuleError):
        if character := await roster.find_if_any(table, await fights.acting(table, name)):
            return names_of(table, character)
    return Names()


def pool(line: ParsedRoll, option: Pool | None) -> Pool | None:
    """Give the dice that a check was asked to use, in its line or in the option."""
    if not (line.skill and line.dice):
        return option
    if (typed := next((each for each in POOLS if each == line.dice), None)) is None:
        words = _("A skill is rolled with {pools}, not {dice}. For other dice, write the bonus as a number.")
        raise RuleError(words.format(pools=text.listing(sorted(POOLS), "or"), dice=text.clip(line.dice)))
    if option and option != typed:
        words = _("The dice are given twice, as {first} and as {second}. Keep one of them.")
        raise RuleError(words.format(first=typed, second=option))
    return typed
