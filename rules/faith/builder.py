"""FAITH's guided creation, in the chapter's order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rules import builder_steps, gear, text
from rules.builder_steps import Blank, Form, Menu, Step, plain
from rules.faith import advancement
from rules.faith.catalogue import (
    ATTRIBUTES,
    GOD_NAMES,
    MAX_ATTRIBUTE,
    SKILLS,
    SPECIES,
    SUIT_NAMES,
    SUITS,
    UPGRADE_LIMITS,
)
from rules.faith.creation import ADVANCED, STANDARD
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import Sheet
from rules.fields import checked, dump
from rules.purchase import Offer, Wish
from rules.sheet import change_money

_STARTS = {start.name: start for start in (STANDARD, ADVANCED)}
_ITEM_NUMBERS = {"price": "Price in credits", "damage": "Damage", "armour": "Armour", "energy": "Energy"}
_ITEM = Form(
    "item",
    "Buy equipment",
    [Blank("name", "Item"), *(Blank(key, label, 9, False) for key, label in _ITEM_NUMBERS.items())],
)


def _levels_left(sheet: Sheet) -> list[int]:
    start = ADVANCED if ADVANCED.array[0] in sheet.skills.values() else STANDARD
    return builder_steps.levels_left(start.array, sheet.skills.values())


def _within_reach(sheet: Sheet, house: FaithRules) -> dict[str, Offer[Sheet]]:
    offers = [
        advancement.attribute_offer(sheet, name, level)
        for name in ATTRIBUTES
        for level in range(sheet.attribute(name) + 1, MAX_ATTRIBUTE + 1)
    ] + [advancement.upgrade_offer(sheet, upgrade) for upgrade in house.upgrades.values()]
    return {offer.label: offer for offer in offers if not offer.blocked and offer.cost <= sheet.xp}


def _spending_step(sheet: Sheet, house: FaithRules) -> Step:
    options = {label: f"{offer.cost} XP" for label, offer in _within_reach(sheet, house).items()}
    blanks = [
        Blank("name", "Its name in the book"),
        Blank(
            "kind", "Kind", options=[kind.title() for kind in UPGRADE_LIMITS if sheet.god or kind != "divine"]
        ),
        Blank("cost", "XP cost in the book (divine: 2)", 3, False),
    ]
    prompt = f"{sheet.xp} XP left for attributes and upgrades. An attribute is how many cards you may play."
    menus, forms = [Menu("buy", "Spend XP", options)], [Form("upgrade", "Write in an upgrade", blanks)]
    return Step("spending", prompt, menus, forms, skip="Keep the rest")


def open_choice(sheet: Sheet, _: FaithRules) -> Menu | None:
    """Ask for an affinity, if there is none."""
    return None if sheet.affinity else Menu("affinity", "Choose an affinity", plain(SUITS))


def step(sheet: Sheet, answered: Collection[str], house: FaithRules) -> Step:
    """Give the first question that the sheet so far leaves open."""
    if "species" not in answered:
        return builder_steps.species_step(SPECIES, "Choose a species. Humans hold 8 cards, the others 7.")
    if choice := open_choice(sheet, house):
        return Step("affinity", "Choose an affinity: the kind of place where they are at home.", [choice])
    if "god" not in answered:
        return Step(
            "god", "Choose a god, or none. The GM has the last word.", [Menu("god", "God", plain(GOD_NAMES))]
        )
    free = plain(name for name in SKILLS if not sheet.level(name))
    if not sheet.skills:
        menus = [
            Menu(s.name, f"{s.name.title()}: best skill at {s.array[0]}, {s.xp} XP", free)
            for s in _STARTS.values()
        ]
        return Step("start", "Choose the best skill of a standard character, or of an advanced one.", menus)
    if left := _levels_left(sheet):
        menu = Menu("skill", f"Level {left[0]}", free, left.count(left[0]))
        return Step("skill", builder_steps.skills_prompt(left), [menu])
    if sheet.xp and "spending" not in answered:
        return _spending_step(sheet, house)
    gender = Blank("gender", "Gender", required=False, default=sheet.gender)
    forms = [builder_steps.story_form(sheet, "Goal: what do they want?", gender), _ITEM]
    prompt = builder_steps.last_prompt(sheet, "a goal")
    prompt += f" {sheet.money:,} credits are left for equipment, now or later."
    return Step("last", prompt, forms=forms, last=True)


def pick(sheet: Sheet, key: str, picks: Sequence[str], house: FaithRules) -> Sheet:
    """Apply picks that the current step offered."""
    if key == "species":
        return replace(sheet, species=picks[0])
    if key == "affinity":
        return replace(sheet, affinity=SUIT_NAMES[picks[0]])
    if key == "god":
        return replace(sheet, god=GOD_NAMES[picks[0]])
    if key == "buy":
        return _within_reach(sheet, house)[picks[0]].take()
    if start := _STARTS.get(key):
        sheet = replace(sheet, skills={picks[0]: start.array[0]}, xp=start.xp)
    else:
        sheet = replace(sheet, skills=sheet.skills | dict.fromkeys(picks, _levels_left(sheet)[0]))
    return replace(sheet, money=sheet.starting_credits)


def write(sheet: Sheet, key: str, values: Mapping[str, str], house: FaithRules) -> Sheet:
    """Apply a form."""
    if key == "upgrade":
        cost = text.number("The cost", values["cost"]) if values["cost"].strip() else None
        return advancement.quote(sheet, Wish(values["name"], f"{values['kind']} upgrade", cost), house).take()
    if key == "item":
        numbers = {
            k: text.number(label, values[k]) for k, label in _ITEM_NUMBERS.items() if values[k].strip()
        }
        item = checked(gear.Item, {"name": values["name"], **numbers})
        return replace(change_money(sheet, -item.price), items=gear.add(sheet.items, item))
    return checked(Sheet, dump(sheet) | dict(values))
