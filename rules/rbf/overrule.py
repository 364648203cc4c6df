"""What `/gm set` can change on an RBF sheet."""

from dataclasses import replace
from functools import partial

from rules import limits, text
from rules.fields import field_label
from rules.language import T_, _, term
from rules.rbf import growth, health
from rules.rbf.catalogue import MASTER, PATHS, TIERS, Book, Path
from rules.rbf.file import DERIVED
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import FEATURES, Derived, FeatureKey, Sheet
from rules.sheets.overrule import Setters, new_entries, new_number, number_field, sheet_setters


def _derived(sheet: Sheet, what: Derived, value: str) -> Sheet:
    """Keep the GM's number as a difference, so that it still follows later growth."""
    wanted = new_number(field_label(what), value, getattr(sheet, what), int(what == "max_hp"))
    # Measured well above the floor that derived numbers stop at.
    natural = getattr(replace(sheet, adjustments={what: limits.TOTAL}), what) - limits.TOTAL
    adjustments = {**sheet.adjustments, what: wanted - natural}
    return replace(sheet, adjustments={key: each for key, each in adjustments.items() if each})


def _skill(sheet: Sheet, book: Book, name: str, value: str) -> Sheet:
    return growth.with_skill(
        sheet, name, book.skills[name], new_number(term(name), value, sheet.level(name), 0, limits.LEVEL)
    )


def _path(sheet: Sheet, path: Path, value: str) -> Sheet:
    named, what = text.spelt(value, TIERS[1:]), _("The {path} path").format(path=term(path))
    tier = TIERS.index(named) if named else new_number(what, value, sheet.tier(path), 0, MASTER)
    sheet = replace(sheet, paths={key: each for key, each in {**sheet.paths, path: tier}.items() if each})
    sheet = sheet if sheet.tier("professional") else replace(sheet, free_talents=0)
    kept = {p: names[: growth.three_dice_slots(sheet, p)] for p, names in sheet.path_skills.items()}
    return replace(sheet, path_skills={p: names for p, names in kept.items() if names})


def _path_skills(sheet: Sheet, house: RbfRules, path: Path, value: str) -> Sheet:
    names = list(dict.fromkeys(map(sheet.book(house).skill, text.parts(value))))
    sheet = replace(sheet, path_skills={p: each for p, each in sheet.path_skills.items() if p != path})
    return growth.choose(sheet, path, names, house) if names else sheet


def _talent(sheet: Sheet, book: Book, value: str) -> Sheet:
    owned, advice = {each.name: each for each in sheet.talents}, _("Add it with /homebrew talent first.")
    return replace(sheet, talents=tuple(new_entries(owned, book.talents, value, _("talent"), advice)))


def _feature(sheet: Sheet, key: FeatureKey, value: str) -> Sheet:
    others = tuple(each for each in sheet.used if each != key)
    return replace(
        sheet, used=(*others, key) if text.pick(value, ("ready", "used"), _("state")) == "used" else others
    )


def setters(sheet: Sheet, house: RbfRules) -> Setters[Sheet]:
    """List every field, each with the way to set it from text."""
    book = sheet.book(house)
    return {
        **{name: partial(_skill, sheet, book, name) for name in book.skills},
        "hp": lambda value: health.with_hp(sheet, new_number(_("HP"), value, sheet.hp, 0, sheet.max_hp)),
        "energy": lambda value: health.with_energy(
            sheet, new_number(_("Energy"), value, sheet.energy, 0, sheet.max_energy)
        ),
        **sheet_setters(sheet),
        T_("talent"): partial(_talent, sheet, book),
        "free talents": partial(number_field, sheet, "free_talents"),
        **{what: partial(_derived, sheet, what) for what in DERIVED},
        **{f"{path} path": partial(_path, sheet, path) for path in PATHS},
        **{f"3d6 skills, {p}": partial(_path_skills, sheet, house, p) for p in growth.THREE_DICE_CATEGORIES},
        **{FEATURES[key].name: partial(_feature, sheet, key) for key in sheet.features},
    }
