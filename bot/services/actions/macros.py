"""Saving, listing and removing a character's macros."""

from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import dice, gear, limits, text
from rules.errors import RuleError
from rules.fields import Document, checked
from rules.language import _, term
from rules.macros import Macro, following
from rules.sheet import Sheet


def _name(table: GameTable, character: Character, typed: str) -> str:
    """Refuse a name that would hide a skill or dice wherever a skill is typed."""
    name, skills = text.name(typed), character.game.skills(character.sheet, table.house)
    if text.spelt(name, [*skills, *map(term, skills), *game_hooks.skill_aliases(skills)]):
        said = _("{name} is a skill. Give the macro a name of its own.")
        raise RuleError(said.format(name=text.quote(name)))
    if dice.looks_like_dice(name):
        said = _("{name} starts like dice. Give the macro a name that starts with a word.")
        raise RuleError(said.format(name=text.quote(name)))
    return name


async def _keep(table: GameTable, character: Character, typed: str, macro: Macro) -> Receipt:
    sheet = character.sheet_as(Sheet)
    name = text.exact(typed, sheet.macros) or _name(table, character, typed)
    macro = character.game.check_macro(sheet, macro, table.house)
    if macro.weapon:
        macro = replace(macro, weapon=gear.find(sheet.items, macro.weapon, _("weapon")).name)
    if sheet.macros.get(name) == macro:
        raise RuleError(_("{macro} is already saved like that.").format(macro=text.quote(name)))
    if name not in sheet.macros and len(sheet.macros) >= limits.MACROS:
        said = _("A character can have {most} macros. Make room with /macro remove.")
        raise RuleError(said.format(most=limits.MACROS))
    character.sheet = replace(sheet, macros=sheet.macros | {name: macro})
    return await ledger.record(table, _("Macro replaced") if name in sheet.macros else _("Macro saved"))


async def save(table: GameTable, who: roster.Who, name: str, fields: Document) -> Receipt:
    """Save a macro, in place of any that has its name."""
    return await _keep(table, await roster.controlled(table, who), name, checked(Macro, fields))


async def made_with(table: GameTable, number: int) -> tuple[Character, Macro]:
    """Give who made a roll or a confrontation, and what it was made with."""
    record = await table.any_record(number)
    macro = record.value.as_macro() if record else None
    if record is None or macro is None or record.row.character is None:
        raise RuleError(_("That cannot be saved from here. Use /macro save."))
    character = await roster.controlled(table, record.row.character)
    character.sheet_as(Sheet)
    return character, macro


async def save_record(table: GameTable, number: int, name: str) -> Receipt:
    """Save what a roll or a confrontation was made with."""
    character, macro = await made_with(table, number)
    return await _keep(table, character, name, macro)


def follow_weapon(holder: Character, old: str, new: str) -> None:
    """Keep a character's macros pointing at a weapon that is renamed."""
    if isinstance(sheet := holder.sheet, Sheet):
        holder.sheet = replace(sheet, macros=following(sheet.macros, old, new))


async def remove(table: GameTable, who: roster.Who, typed: str) -> Receipt:
    """Remove a macro."""
    character = await roster.controlled(table, who)
    sheet = character.sheet_as(Sheet)
    gone = text.pick(typed, sheet.macros, _("macro"), _("/macro list shows them."))
    character.sheet = replace(sheet, macros={n: each for n, each in sheet.macros.items() if n != gone})
    return await ledger.record(table, _("Macro removed"))


async def owner(table: GameTable, who: roster.Who) -> Character:
    """Find a character whose macros are to be listed."""
    character = await roster.find(table, who)
    character.sheet_as(Sheet)
    return character


async def suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer a character's macros, with what each does."""
    character = await roster.find_if_any(table, who)
    saved = character.sheet.macros if character and isinstance(character.sheet, Sheet) else {}
    return {name: macro.details for name, macro in saved.items()}


async def skill_suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer the skills that a macro can be made with."""
    character = await owner(table, who)
    return character.game.skills(character.sheet, table.house)
