"""RBF's guided creation, in the chapter's order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rules import builder_steps, text
from rules.builder_steps import Blank, Form, Menu, Step
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.language import _, term
from rules.rbf import creation, growth
from rules.rbf.catalogue import (
    CATEGORIES,
    NEW_PATH,
    PATH_HIGHLIGHTS,
    PATHS,
    SPECIES,
    TALENT_CATEGORIES,
    Book,
    Category,
    Path,
    Talent,
    path_choices,
)
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet

_PATH_KEYS: dict[str, Path] = {path: path for path in PATHS}


def _write_in(key: str, title: str, categories: Sequence[str]) -> Form:
    blanks = [Blank("name", _("Its name in the book")), Blank("category", _("Category"), options=categories)]
    return Form(key, title, blanks)


def _owes_expertise(sheet: Sheet, level: int) -> bool:
    """Say whether a Professional is at the last skills, and has none that the extra talent can use."""
    return level == 1 and sheet.tier("professional") > 0 and not sheet.trained(*PATHS["professional"])


def _open_categories(sheet: Sheet, level: int) -> list[Category]:
    if _owes_expertise(sheet, level):
        return list(PATHS["professional"])
    allowed = creation.best_skill_categories(sheet, list(sheet.skills)[:1]) if level == 3 else CATEGORIES
    return [c for c in CATEGORIES if c in allowed and (c != "Arcane" or growth.arcane_room(sheet) > 0)]


def _skill_step(sheet: Sheet, left: list[int], house: RbfRules) -> Step:
    categories = _open_categories(sheet, left[0])
    # The first level-3 skill decides what the second may be, unless both come from one path.
    one_by_one = left[0] == 3 and len(creation.best_skill_slots(sheet)) > 1
    most = 1 if one_by_one else left.count(left[0])
    free = {name: c for name, c in house.book.skills.items() if c in categories and not sheet.level(name)}
    arcane = {name: term(c) for name, c in free.items() if c == "Arcane"}
    others = {name: term(c) for name, c in free.items() if c != "Arcane"}
    most_arcane = min(most, growth.arcane_room(sheet))
    menus = [
        Menu("skill", _("Level {level}").format(level=left[0]), others, most),
        Menu("arcane", _("Level {level}, arcane").format(level=left[0]), arcane, most_arcane),
    ]
    expertise = _("Start with a professional or social skill, which Expertise needs.")
    prompt = text.sentences(
        builder_steps.skills_prompt(left),
        _("Choose one from each path, one at a time.") if one_by_one else "",
        expertise if _owes_expertise(sheet, left[0]) else "",
    )
    return Step("skill", prompt, menus, [_write_in("skill", _("Write in a skill"), categories)])


def _talent_slot(sheet: Sheet) -> tuple[str, Sequence[str], bool]:
    """Give the next talent's prompt, its categories, and whether it is the Professional's extra."""
    index = len(sheet.talents) - (sheet.tier("professional") > 0)
    if index < 0:
        return _("Expertise: choose your extra professional Expert talent."), PATHS["professional"], True
    if index == 0 and (categories := creation.path_categories(sheet)):
        return _("Choose talent 1 of 2, from your paths' categories."), categories, False
    return (
        _("Choose talent {number} of 2, from any category.").format(number=index + 1),
        TALENT_CATEGORIES,
        False,
    )


def _fits(sheet: Sheet, talent: Talent) -> bool:
    _prompt, categories, extra = _talent_slot(sheet)
    barred = talent.name == NEW_PATH or text.exact(talent.name, (each.name for each in sheet.talents))
    suits = talent.category in categories and (talent.professional_expert or not extra)
    return suits and not barred and not growth.unmet(sheet, talent)


def _talent_details(talent: Talent) -> str:
    approval = _("needs a GM's approval") if talent.approval else ""
    return ", ".join(filter(None, [term(talent.category), talent.details, approval]))


def _talent_step(sheet: Sheet, house: RbfRules) -> Step:
    prompt, categories, _extra = _talent_slot(sheet)
    options = {t.name: _talent_details(t) for t in sheet.book(house).talents.values() if _fits(sheet, t)}
    write_in = _write_in("talent", _("Write in a talent"), categories)
    return Step("talent", prompt, [Menu("talent", _("Talent"), options)], [write_in])


def step(sheet: Sheet, answered: Collection[str], house: RbfRules) -> Step:
    """Give the first question that the sheet so far leaves open."""
    if "species" not in answered:
        return builder_steps.species_step(SPECIES, _("Choose a species. It changes no numbers."))
    if house.options.starting_paths and not sheet.paths:
        options = {
            name: "; ".join(_(PATH_HIGHLIGHTS[path][tier - 1]) for path, tier in paths.items())
            for name, paths in path_choices(house.options.starting_paths).items()
        }
        return Step("paths", _("Choose your paths."), [Menu("paths", _("Paths"), options)])
    if left := builder_steps.levels_left(creation.ARRAY, sheet.skills.values()):
        return _skill_step(sheet, left, house)
    if choice := growth.open_choice(sheet, house):
        return Step(choice.key, f"{choice.title}.", [choice])
    if len(sheet.talents) < creation.TALENTS + (sheet.tier("professional") > 0):
        return _talent_step(sheet, house)
    story = builder_steps.story_form(sheet, _("Why did they join the Rangers?"))
    if sheet.name == builder_steps.UNNAMED:
        prompt = _("Add a name and why they joined, then finish. The GM hands out gear afterwards.")
    else:
        prompt = _("Look it over, then finish. The GM hands out gear afterwards.")
    return Step("last", prompt, forms=[story], last=True)


def pick(sheet: Sheet, key: str, picks: Sequence[str], house: RbfRules) -> Sheet:
    """Apply picks that the current step offered."""
    if key == "species":
        return replace(sheet, species=picks[0])
    if key == "paths":
        return replace(sheet, paths=path_choices(house.options.starting_paths)[picks[0]])
    if key == "talent":
        return growth.with_talent(sheet, sheet.book(house).talents[picks[0]])
    if key == growth.EXPERTISE:
        return growth.with_free_talent(sheet, sheet.book(house).talents[picks[0]])
    if key in _PATH_KEYS:
        return growth.choose(sheet, _PATH_KEYS[key], picks, house)
    for name in picks:
        level = builder_steps.levels_left(creation.ARRAY, sheet.skills.values())[0]
        sheet = growth.with_skill(sheet, name, house.book.skills[name], level)
    return sheet


def _misfit(sheet: Sheet, talent: str) -> str:
    prompt, _categories, extra = _talent_slot(sheet)
    hint = _("Its name has the word Expert in it.") if extra else ""
    return text.sentences(_("{talent} does not fit here.").format(talent=term(talent)), prompt, hint)


def write(sheet: Sheet, key: str, values: Mapping[str, str], house: RbfRules) -> Sheet:
    """Apply a form. A write-in that is already listed is taken as listed."""
    if key not in ("skill", "talent"):
        return checked(Sheet, dump(sheet) | dict(values))
    book, name = sheet.book(house), Book.default().spelt(values["name"])
    if key == "talent":
        talent = book.talents.get(text.exact(name, book.talents) or "") or checked(
            Talent, {**values, "name": name}
        )
        if not _fits(sheet, talent):
            raise RuleError(growth.unmet(sheet, talent) or _misfit(sheet, name))
        return growth.with_talent(sheet, talent)
    name = book.spellings.get(text.exact(name, book.spellings) or "", name)
    category = book.skills.get(name) or text.find(
        values["category"], {c: c for c in CATEGORIES}, _("category")
    )
    level = builder_steps.levels_left(creation.ARRAY, sheet.skills.values())[0]
    if sheet.level(name):
        raise RuleError(_("{skill} is already chosen. Choose another skill.").format(skill=term(name)))
    if category not in (categories := _open_categories(sheet, level)):
        said = _("{skill} is not {categories}. Choose another skill.")
        raise RuleError(said.format(skill=term(name), categories=text.listing(map(term, categories), "or")))
    return growth.with_skill(sheet, name, category, level)
