"""What an RBF macro may hold."""

from dataclasses import replace
from random import Random

from rules import dice, text
from rules.errors import RuleError
from rules.language import _
from rules.macros import Macro
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet


def fitted(macro: Macro) -> Macro:
    """Refuse what no Ranger's macro can have."""
    if macro.attribute or macro.type != "physical":
        raise RuleError(_("The attribute and type options are FAITH's. Leave them out of an RBF macro."))
    return macro


def check(sheet: Sheet, macro: Macro, house: RbfRules) -> Macro:
    """Give a macro with its skill spelt out, or refuse one that could not be rolled."""
    macro, book = fitted(macro), sheet.book(house)
    if text.exact(macro.skill, book.spellings) or not dice.looks_like_dice(macro.skill):
        return replace(macro, skill=book.skill(macro.skill))
    # Throwing them is the one sure check of their notation and their limits.
    dice.roll_plain(macro.skill, Random(0))
    if macro != Macro(macro.skill, bonus=macro.bonus, note=macro.note):
        raise RuleError(_("Plain dice take only a bonus and a note. Name a skill to use the other options."))
    return macro
