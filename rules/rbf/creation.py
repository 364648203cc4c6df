"""What makes an RBF character legal, at any time and at the start."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from rules import text
from rules.language import _, ngettext, term
from rules.rbf import growth
from rules.rbf.catalogue import CATEGORIES, CORE, MASTER, NEW_PATH, PATHS, Category, Path, Talent
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import STARTING_MONEY, Sheet
from rules.sheets import gear

ARRAY = (3, 3, 2, 2, 1, 1, 1, 1)
TALENTS = 2
# A new character gets gear as good as the ready characters' for free.
FREE_GEAR = gear.Item("Starting gear", damage=8)
_MUNDANE = tuple(category for category in CATEGORIES if category != "Arcane")


def _path_problems(sheet: Sheet, path: Path) -> list[str]:
    problems, chosen, title = [], sheet.path_skills[path], term(path.title())
    if len(chosen) > (slots := growth.three_dice_slots(sheet, path)):
        said = ngettext(
            "The {path} path gives this character 3d6 on {number} skill.",
            "The {path} path gives this character 3d6 on {number} skills.",
            slots,
        )
        problems.append(said.format(path=title, number=slots))
    for name in chosen:
        fits = sheet.category(name) in growth.THREE_DICE_CATEGORIES.get(path, ())
        if not fits or (path == "fighter" and not sheet.level(name)):
            said = _("The {path} path cannot give this character 3d6 on {skill}.")
            problems.append(said.format(path=title, skill=term(name)))
    return problems


def illegal(sheet: Sheet) -> list[str]:
    """List what no amount of XP could have bought."""
    problems = [
        _("{skill} is at level {level}; the most is {most}.").format(skill=term(name), level=level, most=cap)
        for name, level in sheet.skills.items()
        if level > (cap := growth.skill_cap(sheet, sheet.category(name)))
    ]
    if growth.arcane_room(sheet) < 0:
        held = _("This sheet has {skills}.").format(skills=text.listing(map(term, sheet.trained("Arcane"))))
        problems.append(text.sentences(growth.arcane_rule(sheet), held))
    problems += filter(None, (growth.unmet(sheet, talent) for talent in sheet.talents))
    for path in sheet.path_skills:
        problems += _path_problems(sheet, path)
    return problems


def path_categories(sheet: Sheet) -> tuple[Category, ...]:
    """List the categories of the character's paths."""
    return tuple(category for path in PATHS if sheet.tier(path) for category in PATHS[path])


def best_skill_slots(sheet: Sheet) -> list[tuple[Sequence[Category], ...]]:
    """List each way to place the two level-3 skills, as the categories open to each."""
    taken = [PATHS[path] for path in PATHS if sheet.tier(path)]
    if len(taken) > 1:
        return list(permutations(taken, 2))
    if sheet.tier("mage") == CORE:
        # A lone Core Mage has only one arcane skill, so the other must be from another category.
        return list(permutations([PATHS["mage"], _MUNDANE]))
    return [(taken[0] if taken else _MUNDANE,) * 2]


def best_skill_categories(sheet: Sheet, chosen: Sequence[str]) -> set[Category]:
    """Give the categories open to the next level-3 skill, after none or one."""
    slots = [pair for pair in best_skill_slots(sheet) if all(sheet.category(s) in pair[0] for s in chosen)]
    return {category for pair in slots for category in pair[len(chosen)]}


def _skill_problems(sheet: Sheet) -> list[str]:
    levels = sorted(sheet.skills.values(), reverse=True)
    floored = list(sheet.trained("Arcane").values()).count(1) if sheet.tier("mage") == MASTER else 0
    if levels not in ([*ARRAY, *[1] * extra] for extra in range(floored + 1)):
        if not levels:
            return [_("Starting skills are at 3, 3, 2, 2, 1, 1, 1, 1; this sheet has none.")]
        said = _("Starting skills are at 3, 3, 2, 2, 1, 1, 1, 1; these are at {levels}.")
        return [said.format(levels=", ".join(map(str, levels)))]
    first, second = (name for name, level in sheet.skills.items() if level == ARRAY[0])
    if sheet.category(second) not in best_skill_categories(sheet, [first]):
        said = _("The level-3 skills must come from the paths, one in each; {first} and {second} do not.")
        return [said.format(first=term(first), second=term(second))]
    return []


def _talent_problems(sheet: Sheet) -> list[str]:
    expertise = sheet.tier("professional") > 0
    if sheet.has(NEW_PATH):
        return [_("New Path is never a starting talent.")]
    if len(sheet.talents) != TALENTS + expertise:
        said = ngettext(
            "This sheet has {held} talent. A new character with these paths must have {wanted}.",
            "This sheet has {held} talents. A new character with these paths must have {wanted}.",
            len(sheet.talents),
        )
        return [said.format(held=len(sheet.talents), wanted=TALENTS + expertise)]
    extras: list[Talent | None] = [t for t in sheet.talents if t.professional_expert] if expertise else [None]
    if not extras:
        return [_("A Core Professional's extra talent must be a professional Expert talent.")]
    wanted = path_categories(sheet)
    if wanted and not any(t.category in wanted for extra in extras for t in sheet.talents if t is not extra):
        said = _("One of the two starting talents must be {categories}.")
        return [said.format(categories=text.listing(map(term, wanted), "or"))]
    return []


def past_start(sheet: Sheet, house: RbfRules) -> list[str]:
    """List how the character differs from a new recruit."""
    paths, allowed = sum(sheet.paths.values()), house.options.starting_paths
    wrong_paths = ngettext(
        "Characters here start with {allowed} path, not {held}.",
        "Characters here start with {allowed} paths, not {held}.",
        allowed,
    )
    too_rich = _("A new character has ${most}, not ${money:,}.")
    differences = [
        (paths != allowed, wrong_paths.format(allowed=allowed, held=paths)),
        (sheet.xp, _("A new character has no XP; this one has {xp:,}.").format(xp=sheet.xp)),
        (sheet.money > STARTING_MONEY, too_rich.format(most=STARTING_MONEY, money=sheet.money)),
        (sheet.free_talents, _("It has a free talent still to choose, which a new character does not.")),
        (sheet.adjustments, _("A GM has adjusted its maximum HP, energy, movement or item slots.")),
    ]
    return (
        _skill_problems(sheet) + _talent_problems(sheet) + [said for differs, said in differences if differs]
    )


def needs_approval(sheet: Sheet, house: RbfRules) -> list[str]:
    """List the write-ins, the unpaid gear, and the talents that the chapter leaves to the GM."""
    book, reasons = sheet.book(house), []
    for name in sheet.skills | sheet.categories:
        if house.book.skills.get(name) != sheet.category(name):
            said = _("{skill} is written in as a skill ({category}).")
            reasons.append(said.format(skill=term(name), category=term(sheet.category(name))))
    for talent in sheet.talents:
        if (listed := book.talents.get(talent.name)) is None or replace(listed, note=talent.note) != talent:
            about = ", ".join(filter(None, [term(talent.category), talent.details]))
            said = _("{talent} is written in as a talent ({details}).")
            reasons.append(said.format(talent=term(talent.name), details=about))
        elif talent.approval:
            reasons.append(_("{talent} needs a GM's approval.").format(talent=term(talent.name)))
    if house.options.approval:
        reasons += gear.unpaid(sheet.items, FREE_GEAR, max(0, STARTING_MONEY - sheet.money))
    return reasons
