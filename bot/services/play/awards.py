"""What a GM hands out."""

from dataclasses import replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.play import autocomplete
from bot.services.play.gear import skill_names
from rules import gear, limits, text
from rules.gear import Item
from rules.language import _
from rules.sheet import Sheet, change_money


async def xp(table: GameTable, name: str | None, amount: int, reason: str | None) -> Receipt:
    """Give XP to the party, or to one character."""
    table.require_gm()
    limits.within(_("The amount"), amount)
    for character in await roster.targets(table, name):
        sheet = character.sheet_as(Sheet)
        character.sheet = replace(sheet, xp=sheet.xp + amount)
        if name is None:
            table.apply(character, character.game.party_bonus(character.sheet))
        await table.breathe()
    return await ledger.record(
        table, _("Award of {amount:,} XP").format(amount=amount), reason, account="earned", kind="xp"
    )


async def money(table: GameTable, name: str | None, amount: int, reason: str | None) -> Receipt:
    """Give money or credits to each of the party, or to one character."""
    table.require_gm()
    limits.within(_("The amount"), amount)
    for character in await roster.targets(table, name):
        character.sheet = change_money(character.sheet_as(Sheet), amount)
        await table.breathe()
    return await ledger.record(
        table, _("Award of {amount:,} in money").format(amount=amount), reason, kind="loot"
    )


async def item(table: GameTable, name: str | None, new: Item, reason: str | None = None) -> Receipt:
    """Give an item, free, to each of the party or to one character. Its skill goes where it is known."""
    table.require_gm()
    characters = await roster.targets(table, name)
    known = {each.number: skill_names(table, each) if new.skill else {} for each in characters}
    names = {typed: skill for each in known.values() for typed, skill in each.items()}
    skill = text.find(new.skill, names, _("skill")) if new.skill else ""
    for character in characters:
        theirs = replace(new, skill=known[character.number].get(skill, ""))
        sheet = character.sheet_as(Sheet)
        character.sheet = replace(sheet, items=gear.add(sheet.items, theirs))
        table.remark(character, character.game.warning(character.sheet))
        await table.breathe()
    return await ledger.record(table, _("Award of an item"), reason, kind="loot")


async def item_skills(table: GameTable, name: str | None) -> autocomplete.Details:
    """Offer the named character's skills or, for the party, those of every game."""
    if name:
        return await autocomplete.skills(table, name)
    return {
        skill: details
        for hooks in game_hooks.every()
        for skill, details in hooks.suggest_skills(table, None).items()
    }
