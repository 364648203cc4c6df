"""RBF's part of the sheet file."""

from dataclasses import replace
from typing import get_args

from rules import text
from rules.fields import Document, Level, Name, Signed, TalentName, Total
from rules.language import _
from rules.rbf import growth, macro
from rules.rbf.catalogue import PATHS, Book, Category, Talent
from rules.rbf.health import with_energy, with_hp
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import FEATURES, Derived, Sheet, Tier
from rules.sheets.sheet_reader import Reader, brief, write_common

DERIVED: tuple[Derived, ...] = get_args(Derived)
_PATH_NAMES: dict[str, str] = {path: path for path in PATHS}


def _talents(source: Reader, book: Book) -> tuple[Talent, ...]:
    talents: list[Talent] = []
    example = '{"name": …, "category": …}'
    advice = _("To write one in, give it as {example}.").format(example=example)
    for index, entry in enumerate(source.entries("talents"), 1):
        where = _("{key}, entry {number}").format(key="talents", number=index)
        talent = source.check(where, Talent if type(entry) is dict else TalentName, entry)
        if isinstance(talent, str):
            name = source.named("talents", talent, book.talents, _("talent"), advice)
            talent = book.talents.get(name or "")
        elif talent:
            skill = text.spelt(talent.skill, book.skills) or talent.skill
            talent = replace(talent, name=text.exact(talent.name, book.talents) or talent.name, skill=skill)
        if talent and text.exact(talent.name, (each.name for each in talents)):
            source.note(_("In {place}, {talent} is given twice. Keep one."), "talents", talent=talent.name)
        elif talent:
            talents.append(talent)
    return tuple(talents)


def _current(source: Reader, key: str, most: int) -> int:
    value: int = source.take(key, Total, most)
    if value > most:
        said = _("In {place}, {value:,} is above this character's maximum of {most:,}.")
        source.note(said, key, value=value, most=most)
    return value


def read(source: Reader, house: RbfRules) -> Sheet:
    """Read a sheet. A skill or talent that this campaign hides is still understood."""
    book = Book.default().amended(house.skills, house.talents)
    written = source.table("categories", Category, None, _("skill"))
    book = book.amended({text.exact(name, book.skills) or name: c for name, c in written.items()}, {})
    advice = _('To write one in, give its category under "categories".')
    levels = source.table("skills", Level, book.spellings, _("skill"), advice)
    chosen = {
        path: [source.named("path_skills", name, book.spellings, _("skill"), advice) for name in names]
        for path, names in source.table("path_skills", tuple[Name, ...], _PATH_NAMES, _("path")).items()
    }
    path_skills = {
        p: tuple({book.spellings[n]: 0 for n in names if n}) for p, names in chosen.items() if names
    }
    used = [source.named("used", key, FEATURES, _("feature")) for key in source.each("used", Name)]
    common = source.common(fit_macro=macro.fitted)
    tiers = source.table("paths", Tier, _PATH_NAMES, _("path"))
    sheet = Sheet(
        **common,
        paths={path: tier for path, tier in tiers.items() if tier},  # type: ignore[misc]
        path_skills=path_skills,  # type: ignore[arg-type]
        talents=_talents(source, book),
        free_talents=source.take("free_talents", Level, 0),
        used=tuple(key for key in FEATURES if key in used),
        adjustments=source.table("adjustments", Signed, {key: key for key in DERIVED}, _("number")),  # type: ignore[arg-type]
    )
    others = [*(text.exact(name, book.skills) or name for name in written), *sum(path_skills.values(), ())]
    for name in [*levels, *others]:
        sheet = growth.with_skill(sheet, name, book.skills[name], levels.get(name, 0))
    sheet = with_hp(sheet, _current(source, "hp", sheet.max_hp))
    return with_energy(sheet, _current(source, "energy", sheet.max_energy))


def write(sheet: Sheet) -> Document:
    """Write a sheet. A talent that differs from the default list is written whole."""
    listed = sheet.with_own_skills(Book.default()).talents
    return write_common(sheet) | {
        "paths": sheet.paths,
        "path_skills": {path: list(names) for path, names in sheet.path_skills.items()},
        "skills": sheet.skills,
        "categories": sheet.categories,
        "talents": [t.name if listed.get(t.name) == t else brief(t) for t in sheet.talents],
        **({"free_talents": sheet.free_talents} if sheet.free_talents else {}),
        "hp": sheet.hp,
        "energy": sheet.energy,
        "used": [key for key in FEATURES if key in sheet.used],
        "adjustments": sheet.adjustments,
        "derived": {key: getattr(sheet, key) for key in DERIVED},
    }
