"""What a FAITH macro may hold."""

from dataclasses import replace

from rules import dice, text
from rules.errors import RuleError
from rules.faith.catalogue import ATTRIBUTES, SKILL_NAMES
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import Sheet
from rules.language import _
from rules.macros import Macro


def fitted(macro: Macro) -> Macro:
    """Give a macro with its skill and its attribute spelt out, or refuse one that FAITH has no use for."""
    if macro.energy:
        raise RuleError(_("The energy option is RBF's. Leave it out of a FAITH macro."))
    if dice.looks_like_dice(macro.skill):
        raise RuleError(_("FAITH has no dice. Give the macro a skill, such as Ballistic."))
    skill = text.find(macro.skill, SKILL_NAMES, _("FAITH skill"))
    if not macro.attribute:
        raise RuleError(_("A FAITH macro needs an attribute, which is how many cards you may play."))
    return replace(macro, skill=skill, attribute=text.pick(macro.attribute, ATTRIBUTES, _("attribute")))


def check(_sheet: Sheet, macro: Macro, _house: FaithRules) -> Macro:
    """Check a macro. Every character has the same skills and attributes."""
    return fitted(macro)
