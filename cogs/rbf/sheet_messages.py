"""RBF's sheet."""

from cogs.actions import macro_messages
from cogs.drawing.bars import gauge
from cogs.drawing.sections import packed, section
from cogs.rbf import roll_commands
from cogs.ui.markup import Md, labelled, lines, md, small
from cogs.ui.message import Button
from rules import text
from rules.language import N_, _, figure, ngettext, term
from rules.rbf.catalogue import CATEGORIES, PATH_FEATURES, Category, Path
from rules.rbf.sheet import FEATURES, Feature, Sheet, warning
from rules.sheets import gear

_USED = {
    "scene": N_("{feature} used until the next scene"),
    "fight": N_("{feature} used until the next fight"),
    "session": N_("{feature} used until the next session"),
}


def identity(sheet: Sheet) -> list[str]:
    """Give the species and the paths."""
    return [term(name) for name in (sheet.species, *sheet.path_names) if name]


def _ranked(skills: dict[str, int]) -> list[str]:
    return sorted(skills, key=lambda name: -skills[name])


def _skill(sheet: Sheet, name: str) -> str:
    focused = any(name in chosen for chosen in sheet.path_skills.values())
    level = f"{term(name)} {sheet.level(name)}"
    return f"{level} (3d6)" if focused else level


def _category(sheet: Sheet, category: Category) -> Md:
    first, *others = (_skill(sheet, name) for name in _ranked(sheet.trained(category)))
    return packed([f"{term(category)}: {first}", *others])


def _feature(feature: Feature, *, ready: bool) -> str:
    words = _("{feature} ready") if ready else _(_USED[feature.per])
    return words.format(feature=term(feature.name))


def bars(sheet: Sheet) -> Md:
    """Draw health, and energy for those who have any."""
    return lines(
        gauge(_("HP"), sheet.hp, sheet.max_hp),
        gauge(_("Energy"), sheet.energy, sheet.max_energy) if sheet.max_energy else "",
    )


def _talents(sheet: Sheet) -> Md:
    """List the talents that change a number, then the others."""
    shown = {
        t: md("• {} ({})", term(t.name), t.details) if t.details else md("• {}", term(t.name))
        for t in sheet.talents
    }
    plain = [line for talent, line in shown.items() if not talent.effects]
    remark = ngettext("This one changes no number:", "These change no number:", len(plain))
    counted = (line for talent, line in shown.items() if talent.effects)
    return section(_("Talents"), *counted, small(remark) if plain else "", *plain)


def numbers(sheet: Sheet) -> list[Md]:
    """Give the bars, all that is derived, the skills, the talents, and what is ready or used."""
    derived = [
        labelled(_("XP"), figure(sheet.xp)),
        labelled(_("Money"), f"${figure(sheet.money)}"),
        labelled(_("Armour"), gear.armour(sheet.items)),
    ]
    room = [
        labelled(_("Movement"), str(sheet.movement)),
        labelled(_("Items"), f"{gear.carried(sheet.items)}/{sheet.inventory_slots}"),
    ]
    skills = (_category(sheet, each) for each in CATEGORIES if sheet.trained(each))
    features = (_feature(FEATURES[key], ready=ready) for key, ready in sheet.features.items())
    paths = (
        small(f"{term(p.title())}: {'; '.join(map(_, _benefits(p, tier)))}")
        for p, tier in sheet.paths.items()
        if tier
    )
    return [
        bars(sheet),
        packed(derived),
        packed(room),
        small(warning(sheet)),
        section(_("Skills"), *skills),
        _talents(sheet),
        section(_("Features"), *features, *paths),
    ]


def _benefits(path: Path, tier: int) -> tuple[str, ...]:
    benefits = PATH_FEATURES[path]
    # Each step of the Mage path replaces the one before.
    return benefits[tier - 1 : tier] if path == "mage" else benefits[:tier]


def buttons(sheet: Sheet, number: int) -> list[Button]:
    """Offer the best skill first, for a newcomer's first roll. Then the macros, and skills to make five."""
    # A button's id has no room for a long name, so it carries a checksum of it.
    rolls = [
        Button(
            _("Roll {skill}").format(skill=text.clip(term(name), 24)),
            roll_commands.RollSkill(number, text.checksum(name)),
        )
        for name in _ranked(sheet.skills)[: max(1, min(4, 5 - len(sheet.macros)))]
    ]
    return [*rolls[:1], *macro_messages.buttons(sheet, number), *rolls[1:]]
