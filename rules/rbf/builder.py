"""RBF's guided creation, in the chapter's order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules import text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.language import _, term
from rules.rbf import creation, growth
from rules.rbf.catalogue import (
    CATEGORIES,
    MASTER,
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
from rules.sheets import builder_steps
from rules.sheets.builder_steps import CHANGE, Blank, Form, Menu, Step

_PATH_KEYS: dict[str, Path] = {path: path for path in PATHS}


def _write_in(key: str, title: str, categories: Sequence[str]) -> Form:
    blanks = [Blank("name", _("Its name in the book")), Blank("category", _("Category"), options=categories)]
    return Form(key, title, blanks)


def _owes_expertise(sheet: Sheet, level: int) -> bool:
    """Say whether a Professional is at the last skills, and has none that the extra talent can use."""
    return level == 1 and sheet.tier("professional") > 0 and not sheet.trained(*PATHS["professional"])


def _allowed_categories(sheet: Sheet, level: int) -> list[Category]:
    best = [name for name, each in sheet.skills.items() if each == 3]
    allowed = creation.best_skill_categories(sheet, best[:1]) if level == 3 else CATEGORIES
    return [c for c in CATEGORIES if c in allowed and (c != "Arcane" or growth.arcane_room(sheet) > 0)]


def _open_categories(sheet: Sheet, level: int) -> list[Category]:
    return list(PATHS["professional"]) if _owes_expertise(sheet, level) else _allowed_categories(sheet, level)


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
    hint = text.sentences(
        builder_steps.skills_hint(left),
        _("Choose one from each path, one at a time.") if one_by_one else "",
        expertise if _owes_expertise(sheet, left[0]) else "",
    )
    write_in = _write_in("skill", _("Write in a skill"), categories)
    return Step("skill", builder_steps.skills_question(left), menus, [write_in], hint=hint)


class _Slot(NamedTuple):
    """Room for one starting talent. `extra` marks the Professional's."""

    prompt: str
    categories: Sequence[str]
    extra: bool = False

    def takes(self, talent: Talent) -> bool:
        return talent.category in self.categories and (talent.professional_expert or not self.extra)


def _fill_slots(sheet: Sheet) -> tuple[list[_Slot], list[Talent]]:
    """Put the talents in their slots, the narrowest first. Give the empty slots and the talents left over."""
    anything = _("Choose talent {number} of 2, from any category.")
    slots = [_Slot(anything.format(number=n + 1), TALENT_CATEGORIES) for n in range(creation.TALENTS)]
    if categories := creation.path_categories(sheet):
        slots[0] = _Slot(_("Choose talent 1 of 2, from your paths' categories."), categories)
    if sheet.tier("professional"):
        prompt = _("Expertise: choose your extra professional Expert talent.")
        slots.insert(0, _Slot(prompt, PATHS["professional"], extra=True))
    empty, left = [], list(sheet.talents)
    for slot in slots:
        if talent := next(filter(slot.takes, left), None):
            left.remove(talent)
        else:
            empty.append(slot)
    return empty, left


def _talent_slot(sheet: Sheet) -> _Slot:
    return _fill_slots(sheet)[0][0]


def _fits(sheet: Sheet, slot: _Slot, talent: Talent) -> bool:
    barred = talent.name == NEW_PATH or text.exact(talent.name, (each.name for each in sheet.talents))
    return slot.takes(talent) and not barred and not growth.unmet(sheet, talent)


def _talent_details(talent: Talent) -> str:
    approval = _("needs a GM's approval") if talent.approval else ""
    return ", ".join(filter(None, [term(talent.category), talent.details, approval]))


def _talent_step(sheet: Sheet, house: RbfRules) -> Step:
    slot, talents = _talent_slot(sheet), sheet.book(house).talents.values()
    options = {t.name: _talent_details(t) for t in talents if _fits(sheet, slot, t)}
    write_in = _write_in("talent", _("Write in a talent"), slot.categories)
    return Step("talent", slot.prompt, [Menu("talent", _("Talent"), options)], [write_in])


def _question(sheet: Sheet, answered: Collection[str], house: RbfRules) -> Step:
    if builder_steps.is_open(answered, "species"):
        return builder_steps.species_step(SPECIES, _("Choose a species."), _("It changes no numbers."))
    if house.options.starting_paths and (not sheet.paths or builder_steps.reopened(answered, "paths")):
        options = {
            name: "; ".join(_(PATH_HIGHLIGHTS[path][tier - 1]) for path, tier in paths.items())
            for name, paths in path_choices(house.options.starting_paths).items()
        }
        return Step("paths", _("Choose your paths."), [Menu("paths", _("Paths"), options)])
    if left := builder_steps.levels_left(creation.ARRAY, sheet.skills.values()):
        return _skill_step(sheet, left, house)
    if choice := growth.open_choice(sheet, house):
        return Step(choice.key, f"{choice.title}.", [choice])
    if _fill_slots(sheet)[0]:
        return _talent_step(sheet, house)
    story = builder_steps.story_form(sheet, _("Why did they join the Rangers?"))
    if sheet.name == builder_steps.UNNAMED:
        prompt = _("Add a name and why they joined, then finish.")
    else:
        prompt = _("Look it over, then finish.")
    return Step("last", prompt, forms=[story], last=True, hint=_("The GM hands out gear afterwards."))


def _choices(sheet: Sheet, answered: Collection[str], house: RbfRules) -> dict[str, tuple[str, str]]:
    choices = {}
    if "species" in answered:
        choices["species"] = _("Species"), term(sheet.species)
    if sheet.paths and house.options.starting_paths:
        choices["paths"] = _("Paths"), ", ".join(map(term, sheet.path_names))
    choices |= builder_steps.skill_choices(sheet.skills)
    for name in sum(sheet.path_skills.values(), ()):
        choices[f"3d6:{name}"] = _("3d6 on {skill}").format(skill=term(name)), ""
    for talent in sheet.talents:
        choices[f"talent:{talent.name}"] = _("Talent: {talent}").format(talent=term(talent.name)), ""
    return choices


def step(sheet: Sheet, answered: Collection[str], house: RbfRules) -> Step:
    """Give the first question that the sheet so far leaves open."""
    changes = builder_steps.change_menu(_choices(sheet, answered, house))
    return replace(_question(sheet, answered, house), changes=changes)


def _without(sheet: Sheet, choice: str) -> Sheet:
    """Take back one choice. The species and the paths stay until others are picked."""
    question, _colon, name = choice.partition(":")
    if question == "skill":
        # A Master Mage's further skills come last. They go too, or they would fill the gap.
        placed = list(sheet.skills)[: len(creation.ARRAY)]
        kept_skills = placed if name in placed else sheet.skills
        return replace(sheet, skills={each: sheet.level(each) for each in kept_skills if each != name})
    if question == "talent":
        return replace(sheet, talents=tuple(each for each in sheet.talents if each.name != name))
    if question == "3d6":
        kept = {path: tuple(n for n in names if n != name) for path, names in sheet.path_skills.items()}
        return replace(sheet, path_skills={path: names for path, names in kept.items() if names})
    return sheet


def _legal_skills(sheet: Sheet) -> Sheet:
    kept = replace(sheet, skills={})
    for name, level in sorted(sheet.skills.items(), key=lambda each: -each[1]):
        left = builder_steps.levels_left(creation.ARRAY, kept.skills.values())
        more = replace(kept, skills=kept.skills | {name: level})
        has_room = level in left or sheet.tier("mage") == MASTER
        # A lower skill must not use up the arcane skill that level 3 needs.
        blocks = level < 3 and 3 in left and not _allowed_categories(more, 3)
        if has_room and not blocks and sheet.category(name) in _allowed_categories(kept, level):
            kept = more
    if not builder_steps.levels_left(creation.ARRAY, kept.skills.values()) and _owes_expertise(kept, 1):
        return _without(kept, f"skill:{list(kept.skills)[-1]}")
    return kept


def _still_legal(sheet: Sheet) -> Sheet:
    """Drop what a changed choice rules out. What depends on skills waits until all of them are placed."""
    sheet = _legal_skills(sheet)
    if builder_steps.levels_left(creation.ARRAY, sheet.skills.values()):
        return sheet
    three_dice = {
        path: tuple(n for n in names if path != "fighter" or sheet.level(n))[
            : growth.three_dice_slots(sheet, path)
        ]
        for path, names in sheet.path_skills.items()
    }
    while misfits := [t for t in sheet.talents if growth.unmet(sheet, t)] or _fill_slots(sheet)[1]:
        sheet = _without(sheet, f"talent:{misfits[-1].name}")
    used = {*sheet.skills, *sum(three_dice.values(), ())}
    return replace(
        sheet,
        path_skills={path: names for path, names in three_dice.items() if names},
        categories={name: category for name, category in sheet.categories.items() if name in used},
    )


def pick(sheet: Sheet, key: str, picks: Sequence[str], house: RbfRules) -> Sheet:
    """Apply picks that the current step offered."""
    if key == CHANGE:
        return _still_legal(_without(sheet, picks[0]))
    if key == "species":
        return replace(sheet, species=picks[0])
    if key == "paths":
        return _still_legal(replace(sheet, paths=path_choices(house.options.starting_paths)[picks[0]]))
    if key == "talent":
        return growth.with_talent(sheet, sheet.book(house).talents[picks[0]])
    if key == growth.EXPERTISE:
        return growth.with_free_talent(sheet, sheet.book(house).talents[picks[0]])
    if key in _PATH_KEYS:
        return growth.choose(sheet, _PATH_KEYS[key], picks, house)
    for name in picks:
        level = builder_steps.levels_left(creation.ARRAY, sheet.skills.values())[0]
        sheet = growth.with_skill(sheet, name, house.book.skills[name], level)
    return _still_legal(sheet)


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
        talent = book.talents.get(text.spelt(name, book.talents) or "") or checked(
            Talent, {**values, "name": name}
        )
        if not _fits(sheet, _talent_slot(sheet), talent):
            raise RuleError(growth.unmet(sheet, talent) or _misfit(sheet, name))
        return growth.with_talent(sheet, talent)
    name = book.spellings.get(text.spelt(name, book.spellings) or "", name)
    category = book.skills.get(name) or text.find(
        values["category"], {c: c for c in CATEGORIES}, _("category")
    )
    level = builder_steps.levels_left(creation.ARRAY, sheet.skills.values())[0]
    if sheet.level(name):
        raise RuleError(_("{skill} is already chosen. Choose another skill.").format(skill=term(name)))
    if category not in (categories := _open_categories(sheet, level)):
        said = _("{skill} is not {categories}. Choose another skill.")
        raise RuleError(said.format(skill=term(name), categories=text.listing(map(term, categories), "or")))
    return _still_legal(growth.with_skill(sheet, name, category, level))
