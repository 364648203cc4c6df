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
from rules.language import N_, _, ngettext
from rules.purchase import Offer, Wish
from rules.sheet import change_money

_STARTS = {start.name: start for start in (STANDARD, ADVANCED)}
_START_TITLES = {
    STANDARD.name: N_("Standard: best skill at {level}, {xp} XP"),
    ADVANCED.name: N_("Advanced: best skill at {level}, {xp} XP"),
}
_ITEM_NUMBERS = {
    "price": N_("Price in credits"),
    "damage": N_("Damage"),
    "armour": N_("Armour"),
    "energy": N_("Energy"),
}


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
    offers = _within_reach(sheet, house)
    options = {label: _("{cost} XP").format(cost=offer.cost) for label, offer in offers.items()}
    blanks = [
        Blank("name", _("Its name in the book")),
        Blank(
            "kind",
            _("Kind"),
            options=[kind.title() for kind in UPGRADE_LIMITS if sheet.god or kind != "divine"],
        ),
        Blank("cost", _("XP cost in the book (divine: 2)"), 3, False),
    ]
    prompt = _("{xp} XP left for attributes and upgrades. An attribute is how many cards you may play.")
    menus, forms = [Menu("buy", _("Spend XP"), options)], [Form("upgrade", _("Write in an upgrade"), blanks)]
    return Step("spending", prompt.format(xp=sheet.xp), menus, forms, skip=_("Keep the rest"))


def _last_step(sheet: Sheet) -> Step:
    gender = Blank("gender", _("Gender"), required=False, default=sheet.gender)
    story = builder_steps.story_form(sheet, _("Goal: what do they want?"), gender)
    numbers = [Blank(key, _(label), 9, False) for key, label in _ITEM_NUMBERS.items()]
    item = Form("item", _("Buy equipment"), [Blank("name", _("Item")), *numbers])
    if sheet.name == builder_steps.UNNAMED:
        finish = _("Add a name and a goal, then finish.")
    else:
        finish = _("Look it over, then finish.")
    left = ngettext(
        "{money:,} credit is left for equipment, now or later.",
        "{money:,} credits are left for equipment, now or later.",
        sheet.money,
    )
    return Step(
        "last", text.sentences(finish, left.format(money=sheet.money)), forms=[story, item], last=True
    )


def open_choice(sheet: Sheet, _house: FaithRules) -> Menu | None:
    """Ask for an affinity, if there is none."""
    return None if sheet.affinity else Menu("affinity", _("Choose an affinity"), plain(SUITS))


def step(sheet: Sheet, answered: Collection[str], house: FaithRules) -> Step:
    """Give the first question that the sheet so far leaves open."""
    if "species" not in answered:
        return builder_steps.species_step(SPECIES, _("Choose a species. Humans hold 8 cards, the others 7."))
    if choice := open_choice(sheet, house):
        return Step("affinity", _("Choose an affinity: the kind of place where they are at home."), [choice])
    if "god" not in answered:
        return Step(
            "god",
            _("Choose a god, or none. The GM has the last word."),
            [Menu("god", _("God"), plain(GOD_NAMES))],
        )
    free = plain(name for name in SKILLS if not sheet.level(name))
    if not sheet.skills:
        menus = [
            Menu(s.name, _(_START_TITLES[s.name]).format(level=s.array[0], xp=s.xp), free)
            for s in _STARTS.values()
        ]
        return Step(
            "start", _("Choose the best skill of a standard character, or of an advanced one."), menus
        )
    if left := _levels_left(sheet):
        menu = Menu("skill", _("Level {level}").format(level=left[0]), free, left.count(left[0]))
        return Step("skill", builder_steps.skills_prompt(left), [menu])
    if sheet.xp and "spending" not in answered:
        return _spending_step(sheet, house)
    return _last_step(sheet)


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
        cost = text.number(_("The cost"), values["cost"]) if values["cost"].strip() else None
        return advancement.quote(sheet, Wish(values["name"], f"{values['kind']} upgrade", cost), house).take()
    if key == "item":
        numbers = {
            k: text.number(_(label), values[k]) for k, label in _ITEM_NUMBERS.items() if values[k].strip()
        }
        item = checked(gear.Item, {"name": values["name"], **numbers})
        return replace(change_money(sheet, -item.price), items=gear.add(sheet.items, item))
    return checked(Sheet, dump(sheet) | dict(values))
