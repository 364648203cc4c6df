"""What autocomplete offers in FAITH alone."""

from bot.services.actions import uses
from bot.services.core.game_table import GameTable
from bot.services.suggestions.autocomplete import Details, controlled, enemies, players, skills
from rules.faith.catalogue import ATTRIBUTES, SKILL_NAMES, SKILLS
from rules.faith.sheet import Sheet
from rules.language import _, ngettext, term


async def holders(table: GameTable, name: str | None) -> Details:
    """Offer the hands that the caller may see."""
    return ({"GM": _("the GM's own hand")} if table.is_gm else {}) | await controlled(table, name)


async def opponents(table: GameTable, name: str | None) -> Details:
    """Offer the NPCs, the GM and the other characters."""
    return await enemies(table, name) | {"GM": _("the world pushes back")} | await players(table, name)


def with_full_names(details: Details) -> Details:
    """Add the full name to each FAITH skill that goes by its initials, so that typing either finds it."""
    full = {
        skill: term(name) for name, skill in SKILL_NAMES.items() if name != skill and term(skill).isupper()
    }
    return {skill: ", ".join(filter(None, [value, full.get(skill)])) for skill, value in details.items()}


async def faith_skills(table: GameTable, name: str | None) -> Details:
    """Offer FAITH's skills, with a character's values once one is named."""
    return await skills(table, name) if name else with_full_names(dict.fromkeys(SKILLS, ""))


async def attributes(table: GameTable, name: str | None) -> Details:
    """Offer FAITH's attributes, with the cards that each allows."""
    character = await uses.actor(table, name)
    if character.is_npc:
        return {"none": _("an NPC has no attributes")}
    return with_cards(character.sheet_as(Sheet))


def with_cards(sheet: Sheet) -> Details:
    """Give a character's attributes, with the cards that each allows."""
    levels = {each: sheet.attribute(each) for each in ATTRIBUTES}
    return {each: ngettext("{cards} card", "{cards} cards", n).format(cards=n) for each, n in levels.items()}


async def actions(table: GameTable, name: str | None) -> Details:
    """Offer a character's macros, then their skills."""
    character = await uses.actor(table, name)
    saved = character.kind.actions(character.sheet)
    return {key: term(each.skill) for key, each in saved.items() if each.skill} | await skills(
        table, character.name
    )
