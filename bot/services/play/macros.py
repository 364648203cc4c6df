"""Saving, listing and removing a character's macros."""

from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules import limits, text
from rules.errors import RuleError
from rules.language import _
from rules.macros import Macro
from rules.sheet import Sheet


async def _keep(table: GameTable, character: Character, typed: str, macro: Macro) -> Receipt:
    sheet = character.sheet_as(Sheet)
    name = text.exact(typed, sheet.macros) or text.name(typed)
    if name not in sheet.macros and len(sheet.macros) >= limits.MACROS:
        raise RuleError(_("A character can have {most} macros.").format(most=limits.MACROS))
    table.apply(character, (replace(sheet, macros=sheet.macros | {name: macro}), ""))
    return await ledger.record(table, _("Macro saved"))


async def made_with(table: GameTable, number: int) -> tuple[Character, Macro]:
    """Give what a roll or a confrontation was made with, and who made it."""
    record = await table.any_record(number)
    macro = record.value.as_macro() if record else None
    if record is None or macro is None or record.row.character is None:
        raise RuleError(_("That can no longer be saved from here. Use /macro save."))
    return await roster.controlled(table, record.row.character), macro


async def save_record(table: GameTable, number: int, name: str) -> Receipt:
    """Save what a roll or a confrontation was made with."""
    character, macro = await made_with(table, number)
    return await _keep(table, character, name, macro)
