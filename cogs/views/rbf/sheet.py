"""RBF's sheet."""

from cogs.ui.markup import Md, join, labelled, md, small
from cogs.ui.message import Button
from rules import gear, text
from rules.rbf.catalogue import CATEGORIES, PATH_FEATURES
from rules.rbf.sheet import FEATURES, Sheet, warning


def identity(sheet: Sheet) -> list[str]:
    """Give the species and the paths."""
    return [sheet.species, *sheet.path_names]


def _ranked(skills: dict[str, int]) -> list[str]:
    return sorted(skills, key=lambda name: -skills[name])


def _skill(sheet: Sheet, name: str) -> str:
    focused = any(name in chosen for chosen in sheet.path_skills.values())
    return f"{name} {sheet.level(name)}" + " (3d6)" * focused


def numbers(sheet: Sheet) -> list[Md]:
    """Give all that is derived, the skills, the talents, and what is ready or used."""
    gauges = [
        labelled("HP", f"{sheet.hp}/{sheet.max_hp}"),
        labelled("Energy", f"{sheet.energy}/{sheet.max_energy}" * bool(sheet.max_energy)),
        labelled("XP", f"{sheet.xp:,}"),
        labelled("Money", f"${sheet.money:,}"),
    ]
    derived = [
        labelled("Movement", str(sheet.movement)),
        labelled("Items", f"{gear.carried(sheet.items)}/{sheet.inventory_slots}"),
        labelled("Armour", gear.armour(sheet.items)),
    ]
    features = (
        f"{FEATURES[key].name} " + ("ready" if ready else f"used until the next {FEATURES[key].per}")
        for key, ready in sheet.features.items()
    )
    return [
        join(gauges),
        join(derived),
        small(warning(sheet)),
        *(labelled(c, *(_skill(sheet, name) for name in _ranked(sheet.trained(c)))) for c in CATEGORIES),
        labelled("Talents", *(t.name for t in sheet.talents if not t.details)),
        *(md("• {} ({})", t.name, t.details) for t in sheet.talents if t.details),
        labelled("Features", *features),
        *(small(f"{p.title()}: {'; '.join(_gifts(p, tier))}") for p, tier in sheet.paths.items() if tier),
    ]


def _gifts(path: str, tier: int) -> tuple[str, ...]:
    gifts = next(each for key, each in PATH_FEATURES.items() if key == path)
    # Each step of the Mage path replaces the one before.
    return gifts[tier - 1 : tier] if path == "mage" else gifts[:tier]


def buttons(sheet: Sheet, number: int) -> list[Button]:
    """Offer a roll of each of the best skills."""
    # A button's id has no room for a long name, so it carries a checksum of it.
    return [
        Button(f"Roll {text.clip(name, 24)}", ("sheet_roll", number, text.checksum(name)))
        for name in _ranked(sheet.skills)[:4]
    ]
