"""The skill and the weapon that a Ranger attacks with."""

from dataclasses import replace

from rules import text
from rules.actions.action import Action
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.sheets import gear, repertoire


def skills(sheet: Sheet, house: RbfRules) -> list[str]:
    """List the skills that a weapon could use."""
    return [name for name, category in sheet.book(house).skills.items() if category == "Combat"]


def spell_skills(sheet: Sheet) -> list[str]:
    """List a mage's arcane skills, the best first."""
    arcane = sheet.trained("Arcane")
    return sorted(arcane, key=lambda name: -arcane[name])


def at_hand(sheet: Sheet, last: str = "") -> list[gear.Item]:
    """List the weapons that an attack takes unasked: the one used last, then the others in order."""
    carried = (item for item in sheet.items if item.damage and not (item.single_use or item.shut_down))
    return sorted(carried, key=lambda item: item.name != last)


def unarmed(sheet: Sheet) -> str:
    """Choose the best Combat skill."""
    trained = sheet.trained("Combat")
    return max(trained, key=lambda name: (trained[name], name == "Brawl"), default="Brawl")


def arm(sheet: Sheet, action: Action, house: RbfRules, last: str = "") -> Action:
    """Fill in whichever of skill and weapon an attack leaves out. A weapon's skill is never guessed.

    The attack that is given has no skill if it depends on a weapon that does not say which it uses.
    """
    weapons, book = at_hand(sheet, last), sheet.book(house)
    skill = action.skill and book.skill(action.skill)
    item = repertoire.item_used(sheet, action)
    if item is None and not skill:
        item = next(iter(weapons), None)
    elif item is None and not (action.condition and not action.damage):
        item = next((each for each in weapons if text.spelt(each.skill, [skill])), None)
        # A spell or a punch needs no weapon, and nothing depends on one if the damage is given.
        if item is None and book.skills[skill] == "Combat" and skill != "Brawl" and not action.damage:
            item = next((each for each in weapons if not each.skill), None)
            skill = "" if item else skill
    if item is None:
        return replace(action, skill=skill or unarmed(sheet))
    return repertoire.with_item(replace(action, skill=skill or item.skill), item)
