"""Editing a campaign's own catalogue. Each edit gives the new house rules and the entry's proper name."""

from dataclasses import replace

from rules import limits, text
from rules.errors import RuleError
from rules.faith.catalogue import SKILL_NAMES, Upgrade
from rules.fields import checked, dump
from rules.gear import Item
from rules.house_rules import House
from rules.language import _
from rules.overrule import is_clear
from rules.rbf.catalogue import Book, Category, Talent


def _unhidden(house: House, name: str) -> House:
    return replace(house, hidden=tuple(each for each in house.hidden if each != name))


def _cleared(given: dict[str, object]) -> dict[str, object]:
    """Read a lone `-` as emptying its option. Emptying a talent's skill also empties what needs one."""
    empty: dict[str, object] = {"note": "", "skill": "", "after": None}
    cleared = {key: value for key, value in empty.items() if is_clear(str(given.get(key, "")))}
    resting: dict[str, object] = {"level": 0, "bonus": 0, "advantage": 0} if "skill" in cleared else {}
    return resting | given | cleared


def set_skill(house: House, typed: str, category: Category) -> tuple[House, str]:
    """Add a skill, recategorise one, or bring a hidden one back."""
    name = text.spelt(typed, [*house.skills, *Book.default().skills]) or text.name(typed)
    skills = {**house.skills, name: category}
    if Book.default().skills.get(name) == category:
        del skills[name]
    return replace(_unhidden(house, name), skills=skills), name


def set_talent(house: House, typed: str, given: dict[str, object]) -> tuple[House, str]:
    """Add a talent, or change the given parts of one."""
    book, given = replace(house, hidden=()).book, _cleared(given)
    known = book.talents.get(text.spelt(typed, book.talents) or "")
    talent = replace(known or Talent(text.name(typed)), **given)  # type: ignore[arg-type]
    if talent.skill:
        skill = book.skill(talent.skill) if given.get("skill") else talent.skill
        category = talent.category if known or "category" in given else book.skills[skill]
        talent = replace(talent, skill=skill, category=category)
    elif talent.bonus or talent.advantage or talent.level:
        raise RuleError(_("A bonus, an advantage die or a required level needs the skill option too."))
    if talent.after and given.get("after"):
        talent = replace(
            talent, after=text.pick(talent.after, set(book.talents) - {talent.name}, _("talent"))
        )
    return replace(_unhidden(house, talent.name), talents={**house.talents, talent.name: talent}), talent.name


def set_upgrade(house: House, upgrade: Upgrade) -> tuple[House, str]:
    """Add a FAITH upgrade, or replace one."""
    name = text.exact(upgrade.name, house.upgrades) or upgrade.name
    return replace(house, upgrades={**house.upgrades, name: replace(upgrade, name=name)}), name


def edit_upgrade(house: House, typed: str, given: dict[str, object]) -> tuple[House, str]:
    """Add a FAITH upgrade, or change the given parts of one."""
    known = house.upgrades.get(text.exact(typed, house.upgrades) or "")
    if known is None and "kind" not in given:
        said = _("{name} is a new upgrade, so add the kind option: bio, tech or divine.")
        raise RuleError(said.format(name=text.name(typed)))
    upgrade = checked(Upgrade, (dump(known) if known else {"name": typed}) | _cleared(given))
    if upgrade.skill:
        upgrade = replace(upgrade, skill=text.find(upgrade.skill, SKILL_NAMES, _("skill")))
    elif upgrade.bonus or upgrade.advantage:
        raise RuleError(_("A bonus or an advantage needs the skill option too."))
    return set_upgrade(house, upgrade)


def priced(house: House, typed: str) -> Item | None:
    """Give the item that has this name on the price list."""
    return house.prices.get(text.exact(typed, house.prices) or "")


def edit_price(house: House, typed: str, given: dict[str, object]) -> tuple[House, str]:
    """Put an item on the price list, or change the given parts of one."""
    known = priced(house, typed)
    if known is None and len(house.prices) >= limits.PRICE_LIST:
        said = _("The price list can have {most} items. Take one off with /homebrew remove.")
        raise RuleError(said.format(most=limits.PRICE_LIST))
    item = checked(Item, (dump(known) if known else {"name": typed}) | _cleared(given))
    return replace(house, prices={**house.prices, item.name: item}), item.name


def for_sheets(house: House) -> list[str]:
    """List every skill, talent and upgrade in use, the campaign's own first."""
    book = house.book
    return list(dict.fromkeys([*house.skills, *house.talents, *house.upgrades, *book.skills, *book.talents]))


def removable(house: House) -> list[str]:
    """List every entry in use, the campaign's own first."""
    own = [*house.skills, *house.talents, *house.upgrades, *house.prices]
    return list(dict.fromkeys([*own, *for_sheets(house)]))


def remove(house: House, typed: str) -> tuple[House, str]:
    """Remove the campaign's own entry, or hide a default one. Of two with one name, the item goes first."""
    name = text.pick(typed, removable(house), _("skill, talent, upgrade or item"))
    if name in house.prices:
        return replace(house, prices={key: each for key, each in house.prices.items() if key != name}), name
    if name not in house.skills | house.talents | house.upgrades:
        return replace(house, hidden=(*house.hidden, name)), name
    return replace(
        house,
        skills={key: each for key, each in house.skills.items() if key != name},
        talents={key: each for key, each in house.talents.items() if key != name},
        upgrades={key: each for key, each in house.upgrades.items() if key != name},
    ), name
