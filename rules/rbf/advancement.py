"""What XP buys in RBF."""

import re
from dataclasses import replace

from rules import text
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf import growth
from rules.rbf.catalogue import (
    CATEGORIES,
    CORE,
    MASTER,
    NEW_PATH,
    PATHS,
    TALENT_CATEGORIES,
    Book,
    Category,
    Path,
    Talent,
    path_name,
)
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.sheets.purchase import Purchasable, Wish, choose

TALENT_COST, PATH_COST = 5, 20
SKILL_WRITE_INS = {f"{category} skill": category for category in CATEGORIES}
TALENT_WRITE_INS = {f"{category} talent": category for category in TALENT_CATEGORIES}


def _discount(sheet: Sheet) -> int:
    """Give the 1 XP that a Master Professional saves on every talent and path."""
    return int(sheet.tier("professional") == MASTER)


def _skill(sheet: Sheet, name: str, category: Category) -> Purchasable[Sheet]:
    level, blocked = sheet.level(name) + 1, ""
    if level > (cap := growth.skill_cap(sheet, category)):
        blocked = _("{skill} cannot go past level {level}.").format(skill=term(name), level=cap)
    elif category == "Arcane" and growth.arcane_room(sheet) < (level == 1):
        blocked = growth.arcane_rule(sheet)
    # A Master Mage has the first level of each of their five arcane skills for free.
    cost = 0 if (category, level, sheet.tier("mage")) == ("Arcane", 1, MASTER) else level
    return Purchasable(
        name, f"{name} {level}", cost, growth.with_skill(sheet, name, category, level), blocked
    )


def _talent(sheet: Sheet, talent: Talent) -> Purchasable[Sheet]:
    owned = text.exact(talent.name, (each.name for each in sheet.talents))
    if owned:
        blocked = _("{name} already has {talent}.").format(name=sheet.name, talent=term(owned))
    else:
        blocked = growth.unmet(sheet, talent)
    if sheet.free_talents and talent.professional_expert:
        return Purchasable(talent.name, talent.name, 0, growth.with_free_talent(sheet, talent), blocked)
    # Most of a long list is blocked, and making a sheet for each is slow.
    result = sheet if blocked else growth.with_talent(sheet, talent)
    return Purchasable(talent.name, talent.name, TALENT_COST - _discount(sheet), result, blocked)


def _path(sheet: Sheet, path: Path, tier: int) -> Purchasable[Sheet]:
    name, blocked = path_name(path, tier), ""
    if tier <= sheet.tier(path):
        blocked = _("{name} already has the {path} path.").format(name=sheet.name, path=term(name))
    elif tier > sheet.tier(path) + 1:
        said = _("{path} needs {earlier} first.")
        blocked = said.format(path=term(name), earlier=term(path_name(path, tier - 1)))
    expertise = int((path, tier) == ("professional", CORE))
    result = replace(sheet, paths={**sheet.paths, path: tier}, free_talents=sheet.free_talents + expertise)
    return Purchasable(name, f"{NEW_PATH}: {name}", PATH_COST - _discount(sheet), result, blocked)


def offers(sheet: Sheet, house: RbfRules) -> list[Purchasable[Sheet]]:
    """List the next level of every skill, every talent and every path, including the blocked ones."""
    book = sheet.book(house)
    return [
        *(_skill(sheet, name, book.skills[name]) for name in sheet.skills),
        *(_talent(sheet, talent) for talent in book.talents.values() if talent.name != NEW_PATH),
        *(_path(sheet, path, tier + 1) for path in PATHS for tier in range(MASTER)),
        *(_skill(sheet, name, category) for name, category in book.skills.items() if not sheet.level(name)),
    ]


def _which_path(sheet: Sheet) -> str:
    paths = [term(path_name(path, sheet.tier(path) + 1)) for path in PATHS if sheet.tier(path) < MASTER]
    if not paths:
        return _("{name} already has every path.").format(name=sheet.name)
    return _("Name the path to buy: {paths}.").format(paths=text.listing(paths, "or"))


def quote(sheet: Sheet, wish: Wish, house: RbfRules) -> Purchasable[Sheet]:
    """Price what a player asks for. A write-in that is already listed is priced as listed."""
    listed, spellings = offers(sheet, house), sheet.book(house).spellings
    if text.spelt(wish.name, [NEW_PATH]):
        raise RuleError(_which_path(sheet))
    names = [*spellings, *(key for offer in listed for key in (offer.name, offer.label))]
    if not wish.write_in or text.spelt(wish.name, names):
        return choose(wish.name, listed, spellings, show_label)
    name = Book.default().spelt(wish.name)
    if wish.write_in in SKILL_WRITE_INS:
        offer = _skill(sheet, name, SKILL_WRITE_INS[wish.write_in])
    elif wish.write_in in TALENT_WRITE_INS:
        offer = _talent(sheet, Talent(name, TALENT_WRITE_INS[wish.write_in]))
    else:
        raise RuleError(_("An RBF character can write in a skill or a talent. Upgrades belong to FAITH."))
    return replace(offer, label=f"{offer.label} (written in: {wish.write_in})")


def show_label(label: str) -> str:
    """Translate an offer's label, which is stored, compared and typed in English."""
    if written := re.fullmatch(r"(.+) \(written in: (.+)\)", label):
        said = _("{purchase} (written in: {kind})")
        return said.format(purchase=show_label(written[1]), kind=term(written[2]))
    if path := re.fullmatch(rf"{NEW_PATH}: (.+)", label):
        return _("New Path: {path}").format(path=term(path[1]))
    if skill := re.fullmatch(r"(.+) (\d+)", label):
        return f"{term(skill[1])} {skill[2]}"
    return term(label)


def open_mind(sheet: Sheet) -> tuple[Sheet, str]:
    """Give a Master Professional 1 XP more when the whole party is awarded."""
    if sheet.tier("professional") < MASTER:
        return sheet, ""
    return replace(sheet, xp=sheet.xp + 1), _("Open Mind adds 1.")
