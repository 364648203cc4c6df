"""FAITH's guided creation, in the chapter's order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rules import text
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
from rules.faith.creation import ADVANCED, STANDARD, Start
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import Sheet
from rules.fields import checked, dump
from rules.language import N_, _, ngettext, term
from rules.sheets import builder_steps, gear
from rules.sheets.builder_steps import CHANGE, Blank, Form, Menu, Step, plain
from rules.sheets.purchase import Purchasable, Wish
from rules.sheets.sheet import change_money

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


def _start(sheet: Sheet) -> Start:
    return ADVANCED if ADVANCED.array[0] in sheet.skills.values() else STANDARD


def _levels_left(sheet: Sheet) -> list[int]:
    return builder_steps.levels_left(_start(sheet).array, sheet.skills.values())


def _within_reach(sheet: Sheet, house: FaithRules) -> dict[str, Purchasable[Sheet]]:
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
    return Step(
        "spending",
        _("{xp} XP left for attributes and upgrades.").format(xp=sheet.xp),
        [Menu("buy", _("Spend XP"), options, labels={key: advancement.show_label(key) for key in offers})],
        [Form("upgrade", _("Write in an upgrade"), blanks)],
        skip=_("Keep the rest"),
        hint=_("An attribute is how many cards you may play."),
    )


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
    return Step("last", finish, forms=[story, item], last=True, hint=left.format(money=sheet.money))


def open_choice(sheet: Sheet, _house: FaithRules) -> Menu | None:
    """Ask for an affinity, if there is none."""
    return None if sheet.affinity else Menu("affinity", _("Choose an affinity"), plain(SUITS))


def _question(sheet: Sheet, answered: Collection[str], house: FaithRules) -> Step:
    if builder_steps.is_open(answered, "species"):
        return builder_steps.species_step(
            SPECIES, _("Choose a species."), _("Humans hold 8 cards, the others 7.")
        )
    if choice := open_choice(sheet, house):
        hint = _("It is the kind of place where they are at home.")
        return Step("affinity", _("Choose an affinity."), [choice], hint=hint)
    if builder_steps.is_open(answered, "god"):
        gods = Menu("god", _("God"), plain(GOD_NAMES))
        return Step("god", _("Choose a god, or none."), [gods], hint=_("The GM has the last word."))
    if not sheet.skills or builder_steps.reopened(answered, "start", *_STARTS):
        menus = [
            Menu(s.name, _(_START_TITLES[s.name]).format(level=s.array[0], xp=s.xp), plain(SKILLS))
            for s in _STARTS.values()
        ]
        return Step(
            "start", _("Choose the best skill of a standard character, or of an advanced one."), menus
        )
    free = plain(name for name in SKILLS if not sheet.level(name))
    if left := _levels_left(sheet):
        menu = Menu("skill", _("Level {level}").format(level=left[0]), free, left.count(left[0]))
        return Step(
            "skill", builder_steps.skills_question(left), [menu], hint=builder_steps.skills_hint(left)
        )
    if sheet.xp and builder_steps.is_open(answered, "spending"):
        return _spending_step(sheet, house)
    return _last_step(sheet)


def _choices(sheet: Sheet, answered: Collection[str]) -> dict[str, tuple[str, str]]:
    choices = {}
    if "species" in answered:
        choices["species"] = _("Species"), term(sheet.species)
    if sheet.affinity:
        choices["affinity"] = _("Affinity"), term(sheet.affinity)
    if "god" in answered:
        choices["god"] = _("God"), term(sheet.god or "None")
    others = dict(sheet.skills)
    if others:
        best = max(others, key=sheet.level)
        choices["start"] = _("Best skill"), f"{term(best)} {others.pop(best)}"
    choices |= builder_steps.skill_choices(others)
    for name, level in sheet.attributes.items():
        label = _("Attribute: {attribute}").format(attribute=term(name))
        choices[f"spending:attribute:{name}"] = label, _("Level {level}").format(level=level)
    for each in sheet.upgrades:
        choices[f"spending:upgrade:{each.name}"] = (
            _("Upgrade: {upgrade}").format(upgrade=each.name),
            each.details,
        )
    if sheet.xp and not builder_steps.is_open(answered, "spending"):
        choices["spending"] = _("Spend more XP"), _("{xp} XP left").format(xp=sheet.xp)
    for item in sheet.items:
        choices[f"item:{item.name}"] = _("Item: {item}").format(item=item.name), _("Give it back")
    return choices


def step(sheet: Sheet, answered: Collection[str], house: FaithRules) -> Step:
    """Give the first question that the sheet so far leaves open."""
    changes = builder_steps.change_menu(_choices(sheet, answered))
    return replace(_question(sheet, answered, house), changes=changes)


def _without(sheet: Sheet, choice: str) -> Sheet:
    """Take back one choice. The species, the god and the best skill stay until others are picked."""
    return replace(
        sheet,
        affinity=None if choice == "affinity" else sheet.affinity,
        skills={name: level for name, level in sheet.skills.items() if choice != f"skill:{name}"},
        attributes={n: level for n, level in sheet.attributes.items() if choice != f"spending:attribute:{n}"},
        upgrades=tuple(each for each in sheet.upgrades if choice != f"spending:upgrade:{each.name}"),
        items=tuple(each for each in sheet.items if choice != f"item:{each.name}"),
    )


def _with_best(sheet: Sheet, best: str, start: Start) -> Sheet:
    """Set the best skill. The one that was best swaps levels with it, and others stay if their level does."""
    others = dict(sheet.skills)
    if others:
        others[max(others, key=sheet.level)] = sheet.level(best)
    skills = {best: start.array[0]}
    for name, level in others.items():
        if name != best and level in builder_steps.levels_left(start.array, skills.values()):
            skills[name] = level
    return replace(sheet, skills=skills)


def _bought(sheet: Sheet, offer: Purchasable[Sheet]) -> Sheet:
    return sheet if offer.blocked or offer.cost > sheet.xp else offer.take()


def _paid_for(sheet: Sheet) -> Sheet:
    """Work out XP and credits again, and drop what a changed choice rules out or cannot pay for."""
    if not sheet.skills:
        return sheet
    paid = replace(sheet, xp=_start(sheet).xp, attributes={}, upgrades=())
    for name, level in sheet.attributes.items():
        for each in range(2, level + 1):
            paid = _bought(paid, advancement.attribute_offer(paid, name, each))
    for upgrade in sheet.upgrades:
        paid = _bought(paid, advancement.upgrade_offer(paid, upgrade))
    money, items = sheet.starting_credits, []
    for item in sheet.items:
        # Until every skill is placed, Profession may yet pay for it.
        if item.price * item.quantity <= money or _levels_left(sheet):
            money -= item.price * item.quantity
            items.append(item)
    return replace(paid, money=max(0, money), items=tuple(items))


def pick(sheet: Sheet, key: str, picks: Sequence[str], house: FaithRules) -> Sheet:
    """Apply picks that the current step offered."""
    if key == CHANGE:
        return _paid_for(_without(sheet, picks[0]))
    if key == "species":
        return replace(sheet, species=picks[0])
    if key == "affinity":
        return replace(sheet, affinity=SUIT_NAMES[picks[0]])
    if key == "god":
        return _paid_for(replace(sheet, god=GOD_NAMES[picks[0]]))
    if key == "buy":
        return _within_reach(sheet, house)[picks[0]].take()
    if start := _STARTS.get(key):
        return _paid_for(_with_best(sheet, picks[0], start))
    return _paid_for(replace(sheet, skills=sheet.skills | dict.fromkeys(picks, _levels_left(sheet)[0])))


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
