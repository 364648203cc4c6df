"""Putting skills, talents and path choices on an RBF sheet, and what each requires."""

from collections.abc import Sequence
from dataclasses import replace

from rules import text
from rules.language import _, ngettext, term
from rules.rbf.catalogue import ADVANCED, CORE, MASTER, PATHS, Book, Category, Path, Talent
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.sheets.builder_steps import Menu, plain
from rules.words.notes import with_note

MAX_LEVEL, MAX_MASTER_ARCANE = 6, 7
EXPERTISE = "expertise"
THREE_DICE_CATEGORIES: dict[Path, tuple[Category, ...]] = {
    "professional": PATHS["professional"],
    "fighter": ("Combat",),
}


def with_category(sheet: Sheet, skill: str, category: Category) -> Sheet:
    """Note a skill's category, where the default list would not give it."""
    categories = {**sheet.categories, skill: category}
    if Book.default().skills.get(skill) == category:
        del categories[skill]
    return replace(sheet, categories=categories)


def with_skill(sheet: Sheet, skill: str, category: Category, level: int) -> Sheet:
    """Set a skill's level; at 0 it leaves the list."""
    skills = {name: each for name, each in {**sheet.skills, skill: level}.items() if each}
    return replace(with_category(sheet, skill, category), skills=skills)


def with_talent(sheet: Sheet, talent: Talent) -> Sheet:
    """Add a talent."""
    return replace(sheet, talents=(*sheet.talents, talent))


def with_free_talent(sheet: Sheet, talent: Talent) -> Sheet:
    """Add the free talent that Expertise gives."""
    return replace(with_talent(sheet, talent), free_talents=sheet.free_talents - 1)


def skill_cap(sheet: Sheet, category: Category) -> int:
    """Give the highest level that a skill can reach."""
    return MAX_MASTER_ARCANE if category == "Arcane" and sheet.tier("mage") == MASTER else MAX_LEVEL


def arcane_room(sheet: Sheet) -> int:
    """Count the arcane skills that may still be learnt; below 0 if there are too many."""
    return sheet.arcane_limit - len(sheet.trained("Arcane"))


def arcane_rule(sheet: Sheet) -> str:
    """State the limit on arcane skills as it applies to this character."""
    return (
        _("An arcane skill takes the Core Mage path."),
        _("A Core Mage has one arcane skill; more take the Advanced Mage path."),
        _("An Advanced Mage has at most three arcane skills; more take the Master Mage path."),
        _("A Master Mage has at most five arcane skills."),
    )[sheet.tier("mage")]


def unmet(sheet: Sheet, talent: Talent) -> str:
    """Say what a talent needs that the character lacks; nothing if they qualify."""
    level = (
        min(talent.level, 1) if talent.professional_expert and sheet.tier("professional") else talent.level
    )
    needs = [f"{term(talent.skill)} {level}"] if sheet.level(talent.skill) < level else []
    if talent.after and not sheet.has(talent.after):
        needs.append(term(talent.after))
    if not needs:
        return ""
    return _("{talent} needs {requirements}.").format(
        talent=term(talent.name), requirements=text.listing(needs)
    )


def three_dice_slots(sheet: Sheet, path: Path) -> int:
    """Count the skills that a path lets the character roll with 3d6."""
    if path == "professional":
        return max(0, sheet.tier(path) - CORE)
    return int(path == "fighter" and sheet.tier(path) >= ADVANCED)


def _free_talents(sheet: Sheet, book: Book) -> dict[str, str]:
    return {
        talent.name: talent.details
        for talent in book.talents.values()
        if talent.professional_expert
        and not (talent.approval or sheet.has(talent.name) or unmet(sheet, talent))
    }


def open_choice(sheet: Sheet, house: RbfRules) -> Menu | None:
    """Give a choice of talent or skill that a path grants and the player has not yet made."""
    book = sheet.book(house)
    if sheet.free_talents and (talents := _free_talents(sheet, book)):
        return Menu(EXPERTISE, _("Expertise: choose your free Expert talent"), talents)
    for path, categories in THREE_DICE_CATEGORIES.items():
        chosen = sheet.path_skills.get(path, ())
        # Combat Focus needs a skill that the character has; a Professional may choose any.
        pool = sheet.skills if path == "fighter" else sorted(book.skills, key=lambda s: -sheet.level(s))
        fitting = [name for name in pool if book.skills[name] in categories and name not in chosen]
        if fitting and (left := three_dice_slots(sheet, path) - len(chosen)) > 0:
            options = {name: _("Level {level}").format(level=sheet.level(name)) for name in fitting}
            return Menu(
                path, _("Choose your 3d6 {path} skill").format(path=term(path.title())), options, left
            )
    unknown = [
        name for name, category in book.skills.items() if category == "Arcane" and not sheet.level(name)
    ]
    if sheet.tier("mage") == MASTER and unknown and (left := arcane_room(sheet)) > 0:
        title = ngettext(
            "Master Mage: choose {number} more skill to learn at level 1",
            "Master Mage: choose {number} more skills to learn at level 1",
            left,
        )
        return Menu("mage", title.format(number=left), plain(unknown), left)
    return None


def choose(sheet: Sheet, path: Path, skills: Sequence[str], house: RbfRules) -> Sheet:
    """Make a path's choice of skill."""
    book = sheet.book(house)
    for skill in skills:
        sheet = with_skill(sheet, skill, book.skills[skill], 1 if path == "mage" else sheet.level(skill))
    if path == "mage":
        return sheet
    return replace(
        sheet, path_skills={**sheet.path_skills, path: (*sheet.path_skills.get(path, ()), *skills)}
    )


def annotate(sheet: Sheet, typed: str, note: str) -> Sheet:
    """Write the player's note on a talent."""
    return replace(sheet, talents=with_note(sheet.talents, typed, note, _("talent on this sheet")))


def adopt(sheet: Sheet, name: str, house: RbfRules) -> Sheet:
    """Bring the sheet's copy of a skill or talent up to date with the campaign's lists."""
    if name in house.book.skills and (own := text.exact(name, sheet.skills | sheet.categories)):
        sheet = with_category(sheet, own, house.book.skills[name])
    if text.exact(name, (t.name for t in sheet.talents)) and (new := sheet.book(house).talents.get(name)):
        talents = (
            replace(new, note=new.note or t.note) if text.exact(name, [t.name]) else t for t in sheet.talents
        )
        sheet = replace(sheet, talents=tuple(talents))
    return sheet
