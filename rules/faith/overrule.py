"""What `/gm set` can change on a FAITH sheet."""

from dataclasses import replace
from functools import partial
from typing import get_args

from rules import limits, text
from rules.faith import advancement
from rules.faith.catalogue import ATTRIBUTES, GOD_NAMES, SKILLS, SUIT_NAMES, Attribute
from rules.faith.health import WEEK_HOURS, M, settle
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import FirstAid, Sheet, alive
from rules.language import T_, _, term
from rules.sheets.overrule import Setters, new_entries, new_number, number_field, sheet_setters, text_field
from rules.text import is_clear


def _dead(body: M, value: str) -> M:
    if text.yes(_("Dead"), value):
        return replace(body, dead=True)
    revived = replace(body, dead=False, first_aid="none")
    # Bleeding out and traumatised at once would be death again, so the trauma is eased.
    return revived if alive(revived) else replace(revived, neural=body.maximums[1])


def _counters(body: M, field: str, value: str) -> M:
    return settle(number_field(body, field, value))


def mortal_setters(body: M) -> Setters[M]:
    """List the setters for counters, First Aid and death."""
    stages: dict[str, FirstAid] = {stage: stage for stage in get_args(FirstAid)}
    return {
        T_("physical counters"): partial(_counters, body, "physical"),
        T_("neural counters"): partial(_counters, body, "neural"),
        T_("dead"): partial(_dead, body),
        "first aid": lambda value: settle(replace(body, first_aid=text.find(value, stages, _("stage")))),
    }


def _skill(sheet: Sheet, name: str, value: str) -> Sheet:
    return advancement.with_skill(
        sheet, name, new_number(term(name), value, sheet.level(name), 0, limits.LEVEL)
    )


def _attribute(sheet: Sheet, name: Attribute, value: str) -> Sheet:
    return advancement.with_attribute(
        sheet, name, new_number(term(name), value, sheet.attribute(name), 1, limits.LEVEL)
    )


def _upgrade(sheet: Sheet, house: FaithRules, value: str) -> Sheet:
    owned, advice = {each.name: each for each in sheet.upgrades}, _("Add it with /homebrew upgrade first.")
    upgrades = tuple(new_entries(owned, house.upgrades, value, _("upgrade"), advice))
    return settle(replace(sheet, upgrades=upgrades))


def setters(sheet: Sheet, house: FaithRules) -> Setters[Sheet]:
    """List every field, each with the way to set it from text."""
    return {
        **{name: partial(_skill, sheet, name) for name in SKILLS},
        **{name: partial(_attribute, sheet, name) for name in ATTRIBUTES},
        **mortal_setters(sheet),
        **sheet_setters(sheet),
        T_("upgrade"): partial(_upgrade, sheet, house),
        "gender": partial(text_field, sheet, "gender"),
        "affinity": lambda value: replace(sheet, affinity=text.find(value, SUIT_NAMES, _("affinity"))),
        "god": lambda value: replace(
            sheet, god="" if is_clear(value) else text.find(value, GOD_NAMES, _("god"))
        ),
        T_("hours rested"): lambda value: settle(number_field(sheet, "hours_rested", value, WEEK_HOURS - 1)),
    }
