"""What makes a FAITH character legal, at any time and at the start."""

from dataclasses import dataclass, replace

from rules.faith.advancement import attribute_cost, upgrade_problem
from rules.faith.catalogue import MAX_ATTRIBUTE, MAX_SKILL, UPGRADE_LIMITS
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import Sheet
from rules.language import _, term
from rules.sheets import gear


@dataclass(frozen=True)
class Start:
    """A way to begin: the skills above 0, and the XP for attributes and upgrades."""

    name: str
    array: tuple[int, ...]
    xp: int


STANDARD = Start("standard", (5, 4, 3, 3, 2, 2, 1, 1, 1), 10)
ADVANCED = Start("advanced", (7, 6, 5, 5, 3, 3, 1, 1, 1), 24)
# A new character gets gear as good as the ready characters' for free.
FREE_GEAR = gear.Item("Starting gear", damage=3, armour=1, energy=3)


def start_of(sheet: Sheet) -> Start | None:
    """Find the start whose skill array the sheet has."""
    levels = tuple(sorted(filter(None, sheet.skills.values()), reverse=True))
    return next((start for start in (STANDARD, ADVANCED) if start.array == levels), None)


def xp_spent(sheet: Sheet) -> int:
    """Add up what the attributes and upgrades cost."""
    attributes = sum(attribute_cost(1, level) for level in sheet.attributes.values())
    return attributes + sum(upgrade.cost for upgrade in sheet.upgrades)


def illegal(sheet: Sheet) -> list[str]:
    """List what no amount of experience could have given."""
    skill = _("{skill} is at {level}; a skill stops at {most}.")
    attribute = _("{attribute} is at {level}; an attribute stops at {most}.")
    return [
        *(
            skill.format(skill=term(name), level=level, most=MAX_SKILL)
            for name, level in sheet.skills.items()
            if level > MAX_SKILL
        ),
        *(
            attribute.format(attribute=term(name), level=level, most=MAX_ATTRIBUTE)
            for name, level in sheet.attributes.items()
            if level > MAX_ATTRIBUTE
        ),
        *filter(None, (upgrade_problem(sheet, kind) for kind in UPGRADE_LIMITS)),
    ]


def past_start(sheet: Sheet, _house: FaithRules) -> list[str]:
    """List how the character differs from a new one."""
    problems = []
    if (start := start_of(sheet)) is None:
        said = _("Starting skills are {standard} (advanced: {advanced}), the rest 0.")
        standard, advanced = (", ".join(map(str, each.array)) for each in (STANDARD, ADVANCED))
        problems.append(said.format(standard=standard, advanced=advanced))
    elif (total := xp_spent(sheet) + sheet.xp) > start.xp:
        if start is STANDARD:
            said = _("A new standard character has {xp} XP to spend; this one adds up to {total:,}.")
        else:
            said = _("A new advanced character has {xp} XP to spend; this one adds up to {total:,}.")
        problems.append(said.format(xp=start.xp, total=total))
    if sheet.money > sheet.starting_credits:
        said = _("Its Profession grants {granted:,} credits, not {money:,}.")
        problems.append(said.format(granted=sheet.starting_credits, money=sheet.money))
    return problems


def needs_approval(sheet: Sheet, house: FaithRules) -> list[str]:
    """List the upgrades that are not in the campaign's list, and the unpaid gear."""
    unpaid = gear.unpaid(sheet.items, FREE_GEAR, max(0, sheet.starting_credits - sheet.money))
    return (unpaid if house.options.approval else []) + [
        _("{upgrade} is written in as an upgrade ({details}).").format(
            upgrade=upgrade.name, details=upgrade.details
        )
        for upgrade in sheet.upgrades
        if (listed := house.upgrades.get(upgrade.name)) is None
        or replace(listed, note=upgrade.note) != upgrade
    ]
