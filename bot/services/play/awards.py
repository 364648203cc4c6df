"""What a GM hands out."""

from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.play import autocomplete
from bot.services.play.gear import skill_names
from rules import gear, limits, text
from rules.faith import advancement
from rules.faith.sheet import Sheet as FaithSheet
from rules.gear import Item
from rules.sheet import Sheet, change_money


async def xp(table: GameTable, name: str | None, amount: int, reason: str | None) -> Receipt:
    """Give XP to the party, or to one character."""
    table.require_gm()
    limits.within("The amount", amount)
    for character in await roster.targets(table, name):
        character.sheet = replace(character.sheet_as(Sheet), xp=character.sheet.xp + amount)
        if name is None:
            table.apply(character, character.game.party_bonus(character.sheet))
    return await ledger.record(table, f"Award of {amount:,} XP", reason, account="earned")


async def skill(table: GameTable, name: str, typed: str, reason: str | None) -> Receipt:
    """Raise a FAITH character's skill by 1."""
    table.require_gm()
    character = await roster.find(table, name)
    sheet = character.sheet_as(FaithSheet, "RBF skills are bought with /xp spend.")
    character.sheet = advancement.raise_skill(sheet, typed)
    return await ledger.record(table, "Award of a skill point", reason)


async def money(table: GameTable, name: str | None, amount: int, reason: str | None) -> Receipt:
    """Give money or credits to each of the party, or to one character."""
    table.require_gm()
    limits.within("The amount", amount)
    for character in await roster.targets(table, name):
        character.sheet = change_money(character.sheet_as(Sheet), amount)
    return await ledger.record(table, f"Award of {amount:,} in money", reason)


async def item(table: GameTable, name: str | None, new: Item, reason: str | None = None) -> Receipt:
    """Give an item, free, to each of the party or to one character. Its skill goes where it is known."""
    table.require_gm()
    characters = await roster.targets(table, name)
    known = {each.number: skill_names(table, each) if new.skill else {} for each in characters}
    names = {typed: skill for each in known.values() for typed, skill in each.items()}
    skill = text.find(new.skill, names, "skill") if new.skill else ""
    for character in characters:
        theirs = replace(new, skill=known[character.number].get(skill, ""))
        character.sheet = replace(character.sheet_as(Sheet), items=gear.add(character.sheet.items, theirs))
        table.remark(character, character.game.warning(character.sheet))
    return await ledger.record(table, "Award of an item", reason)


async def item_skills(table: GameTable, name: str | None) -> autocomplete.Details:
    """Offer the named character's skills or, for the party, those of both games."""
    if name:
        return await autocomplete.skills(table, name)
    return await autocomplete.listed_skills(table, None) | await autocomplete.faith_skills(table, None)
