"""The rule for a row of the campaign's actions, which belong to no one character or game."""

from collections.abc import Mapping
from functools import partial

from rules import text
from rules.actions import editing
from rules.actions.action import Action
from rules.errors import RuleError
from rules.faith import macro as faith_macro
from rules.faith.catalogue import SKILL_NAMES
from rules.fields import Document
from rules.homebrew import Entry, own
from rules.house_rules import House
from rules.rbf import macro as rbf_macro
from rules.rbf.sheet import Sheet


def _fitted(house: House, new: Action) -> Action:
    """Check an action as a macro of the likeliest of those who could have it, and refuse it if none could."""
    rbf = [partial(rbf_macro.check, Sheet(name="Anyone")), partial(rbf_macro.check_for_npc, None)]
    faith = [partial(faith_macro.check, None), partial(faith_macro.check_for_npc, None)]
    faiths_skill = text.spelt(new.skill, SKILL_NAMES) and not text.spelt(new.skill, house.book.spellings)
    rbf = rbf[::-1] if new.defense else rbf
    refusals = []
    for check in faith + rbf if new.attribute or new.type != "physical" or faiths_skill else rbf + faith:
        try:
            return check(new, house)
        except RuleError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def action(house: House, typed: str, given: Document, skills: Mapping[str, str]) -> Entry:
    """Put an action on the list, or change the given parts of one. `skills` are every game's."""
    known = own(house, "actions", typed)
    name = known.name if known else editing.name(typed, skills)
    new = _fitted(house, editing.over(known.value if known else Action(), given))
    return Entry("actions", name, editing.spelt_out(new, skills, house.conditions))
