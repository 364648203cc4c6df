"""What XP buys in FAITH, and the skill points that a GM awards."""

import re
from dataclasses import replace

from rules import limits, text
from rules.errors import RuleError
from rules.faith.catalogue import (
    ATTRIBUTES,
    DIVINE_COST,
    MAX_ATTRIBUTE,
    MAX_SKILL,
    SKILL_NAMES,
    SKILLS,
    UPGRADE_LIMITS,
    Attribute,
    Upgrade,
    UpgradeKind,
)
from rules.faith.health import require_living, settle
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import Sheet
from rules.fields import checked
from rules.language import _, ngettext, term
from rules.sheets.purchase import Purchasable, Wish, choose
from rules.words.notes import with_note

WRITE_INS = {f"{kind.title()} upgrade": kind for kind in UPGRADE_LIMITS}


def attribute_cost(start: int, end: int) -> int:
    """Price a rise: each step costs twice the level it leaves."""
    return sum(2 * level for level in range(start, end))


def with_attribute(sheet: Sheet, name: Attribute, level: int) -> Sheet:
    """Set an attribute; only those above 1 are stored."""
    levels = {**sheet.attributes, name: level}
    return settle(replace(sheet, attributes={key: each for key, each in levels.items() if each > 1}))


def with_skill(sheet: Sheet, name: str, level: int) -> Sheet:
    """Set a skill; only those above 0 are stored."""
    return replace(sheet, skills={key: each for key, each in {**sheet.skills, name: level}.items() if each})


def _upgrade_limit(kind: UpgradeKind, level: int) -> str:
    return {
        "bio": ngettext(
            "{attribute} {level} allows {level} bio upgrade.",
            "{attribute} {level} allows {level} bio upgrades.",
            level,
        ),
        "tech": ngettext(
            "{attribute} {level} allows {level} tech upgrade.",
            "{attribute} {level} allows {level} tech upgrades.",
            level,
        ),
        "divine": ngettext(
            "{attribute} {level} allows {level} divine upgrade.",
            "{attribute} {level} allows {level} divine upgrades.",
            level,
        ),
    }[kind]


def upgrade_problem(sheet: Sheet, kind: UpgradeKind) -> str:
    """Say why the sheet's upgrades of one kind are not allowed; nothing if they are."""
    held, limit = sum(each.kind == kind for each in sheet.upgrades), UPGRADE_LIMITS[kind]
    if kind == "divine" and held and not sheet.god:
        return _("A divine upgrade needs a god.")
    if held > (level := sheet.attribute(limit)):
        return _upgrade_limit(kind, level).format(attribute=term(limit), level=level)
    return ""


def attribute_offer(sheet: Sheet, name: Attribute, level: int) -> Purchasable[Sheet]:
    """Offer a rise to a level."""
    too_high = _("{attribute} stops at {most}, unless a GM sets more.")
    blocked = too_high.format(attribute=term(name), most=MAX_ATTRIBUTE) if level > MAX_ATTRIBUTE else ""
    cost = attribute_cost(sheet.attribute(name), level)
    return Purchasable(name, f"{name} {level}", cost, with_attribute(sheet, name, level), blocked)


def upgrade_offer(sheet: Sheet, upgrade: Upgrade) -> Purchasable[Sheet]:
    """Offer an upgrade."""
    result = settle(replace(sheet, upgrades=(*sheet.upgrades, upgrade)))
    owned = text.exact(upgrade.name, (each.name for each in sheet.upgrades))
    if owned:
        blocked = _("{name} already has {upgrade}.").format(name=sheet.name, upgrade=owned)
    else:
        blocked = upgrade_problem(result, upgrade.kind)
    return Purchasable(upgrade.name, f"{upgrade.name} ({upgrade.kind})", upgrade.cost, result, blocked)


def written_upgrade(name: str, kind: str, cost: int | None) -> Upgrade:
    """Make an upgrade from a name and the book's cost."""
    if cost is None and kind != "divine":
        raise RuleError(_("I have no list of upgrades, so give this one's XP cost from the book."))
    return checked(Upgrade, {"name": name, "kind": kind, "cost": DIVINE_COST if cost is None else cost})


def offers(sheet: Sheet, house: FaithRules) -> list[Purchasable[Sheet]]:
    """List the next level of each attribute, and the campaign's upgrades."""
    return [
        *(attribute_offer(sheet, name, sheet.attribute(name) + 1) for name in ATTRIBUTES),
        *(upgrade_offer(sheet, upgrade) for upgrade in house.upgrades.values()),
    ]


def quote(sheet: Sheet, wish: Wish, house: FaithRules) -> Purchasable[Sheet]:
    """Price what a player asks for."""
    listed = offers(sheet, house)
    if not wish.write_in and text.spelt(wish.name, SKILL_NAMES):
        raise RuleError(_("FAITH skills are not bought. The GM raises one at each milestone."))
    if not wish.write_in or text.spelt(wish.name, [offer.name for offer in listed]):
        return choose(wish.name, listed, {}, show_label)
    if (kind := WRITE_INS.get(wish.write_in)) is None:
        raise RuleError(_("A FAITH character can write in an upgrade. Skills and talents belong to RBF."))
    if kind == "divine" and wish.cost not in (None, DIVINE_COST):
        raise RuleError(_("A divine upgrade costs {cost} XP.").format(cost=DIVINE_COST))
    return upgrade_offer(sheet, written_upgrade(wish.name, kind, wish.cost))


def show_label(label: str) -> str:
    """Translate an offer's label, which is stored, compared and typed in English."""
    if upgrade := re.fullmatch(rf"(.+) \(({'|'.join(UPGRADE_LIMITS)})\)", label):
        return f"{upgrade[1]} ({term(upgrade[2])})"
    attribute, space, level = label.partition(" ")
    return term(attribute) + space + level


def raise_skill(sheet: Sheet, typed: str) -> Sheet:
    """Add the point that a GM awards."""
    require_living(sheet)
    name = text.find(typed, SKILL_NAMES, _("FAITH skill"))
    if sheet.level(name) >= MAX_SKILL:
        said = _("{name}'s {skill} is already at the maximum, {most}. Choose another skill.")
        raise RuleError(said.format(name=sheet.name, skill=term(name), most=MAX_SKILL))
    return with_skill(sheet, name, sheet.level(name) + 1)


def raisable(sheet: Sheet) -> list[str]:
    """List the skills that have room for another point."""
    return [name for name in SKILLS if sheet.level(name) < MAX_SKILL]


def milestone(sheet: Sheet, skill: str, xp: int) -> Sheet:
    """Give a milestone's skill point, while any skill has room, and its 1 or 2 XP."""
    require_living(sheet)
    grown = raise_skill(sheet, skill) if raisable(sheet) else sheet
    return replace(grown, xp=sheet.xp + limits.within(_("A milestone's XP"), xp, 1, 2))


def annotate(sheet: Sheet, typed: str, note: str) -> Sheet:
    """Write the player's note on an upgrade."""
    return replace(sheet, upgrades=with_note(sheet.upgrades, typed, note, _("upgrade on this sheet")))


def adopt(sheet: Sheet, name: str, house: FaithRules) -> Sheet:
    """Copy the campaign's effects and note for an upgrade. What was paid for it stays as it was."""
    new = house.upgrades.get(name)
    owned = text.exact(name, (each.name for each in sheet.upgrades))
    if not (new and owned):
        return sheet
    upgrades = tuple(each.with_effects_of(new) if each.name == owned else each for each in sheet.upgrades)
    followed = settle(replace(sheet, upgrades=upgrades))
    return annotate(followed, owned, new.note) if new.note else followed
