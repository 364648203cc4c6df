"""FAITH's part of the sheet file."""

from dataclasses import replace

from rules import text
from rules.faith import catalogue, creation, macro
from rules.faith.catalogue import ATTRIBUTES, GOD_NAMES, SKILL_NAMES, SKILLS, SUIT_NAMES, Upgrade
from rules.faith.health import WEEK_HOURS, settle
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import AttributeLevel, FirstAid, Sheet
from rules.fields import Document, Level, Total, Word, dump
from rules.language import _
from rules.sheets.sheet_reader import Reader, brief, write_common

# What is written of an upgrade even at its default.
_UPGRADE_KEYS = ("name", "kind", "cost", "note")


def read(source: Reader, _house: FaithRules) -> Sheet:
    """Read a sheet. XP and credits that are left out are what creation would leave."""
    common = source.common(fit_macro=macro.fitted)
    common["species"] = catalogue.species(common.get("species", ""))
    levels = source.table("attributes", AttributeLevel, {name: name for name in ATTRIBUTES}, _("attribute"))
    skills = source.table("skills", Level, SKILL_NAMES, _("skill"))
    counters = source.table(
        "damage", Total, {name: name for name in ("physical", "neural")}, _("damage type")
    )
    upgrades = source.each("upgrades", Upgrade)
    if len({text.fold(upgrade.name) for upgrade in upgrades}) < len(upgrades):
        source.note(_("One of the {place} is given twice. Keep one."), "upgrades")
    sheet = Sheet(
        **common,
        **counters,
        gender=source.take("gender", Word, ""),
        affinity=source.choice("affinity", SUIT_NAMES, _("affinity")),
        god=source.choice("god", GOD_NAMES, _("god")) or "",
        attributes={name: levels[name] for name in ATTRIBUTES if levels.get(name, 1) > 1},
        skills={name: level for name, level in skills.items() if level},
        upgrades=tuple(upgrades),
        neural_hit_this_round=source.take("neural_hit_this_round", bool, False),
        first_aid=source.take("first_aid", FirstAid, "none"),
        hours_rested=source.take("hours_rested", Total, 0),
        dead=source.take("dead", bool, False),
    )
    if sheet.hours_rested >= WEEK_HOURS:
        source.note(_("{place} can be at most {le:,}."), "hours_rested", le=WEEK_HOURS - 1)
    start = creation.start_of(sheet)
    unspent = max(0, start.xp - creation.xp_spent(sheet)) if start else 0
    return settle(
        replace(sheet, xp=common.get("xp", unspent), money=common.get("money", sheet.starting_credits))
    )


def write(sheet: Sheet) -> Document:
    """Write a sheet."""
    whole = dump(settle(sheet))
    upgrades = [{key: getattr(each, key) for key in _UPGRADE_KEYS} | brief(each) for each in sheet.upgrades]
    return write_common(sheet) | {
        **{key: whole[key] for key in ("gender", "affinity", "god")},
        "upgrades": upgrades,
        "attributes": {name: sheet.attribute(name) for name in ATTRIBUTES},
        "skills": {name: sheet.level(name) for name in SKILLS},
        "damage": {"physical": sheet.physical, "neural": sheet.neural},
        **{key: whole[key] for key in ("neural_hit_this_round", "first_aid", "hours_rested", "dead")},
        "derived": {
            "physical_health": sheet.physical_health,
            "neural_health": sheet.neural_health,
            "state": sheet.state.value,
            "skills": {name: sheet.skill(name) for name in SKILLS},
        },
    }
