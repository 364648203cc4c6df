"""What a FAITH action may hold."""

from dataclasses import replace

from rules import text
from rules.actions.action import Action, require_roll_for_modifiers, require_sense, require_unset
from rules.errors import RuleError
from rules.faith.catalogue import ATTRIBUTES, SKILL_NAMES
from rules.faith.npc import SKILLS
from rules.language import _
from rules.rolls import dice


def _faith_only(action: Action) -> None:
    refusal = _("The {option} option is RBF's. Leave it out of a FAITH macro.")
    require_unset(action, refusal, "energy", "tn", "defense")
    require_roll_for_modifiers(require_sense(action))
    if dice.looks_like_dice(action.skill):
        raise RuleError(_("FAITH has no dice. Give the macro a skill, such as Ballistic."))


def fitted(action: Action) -> Action:
    """Give an action with its skill and its attribute spelt out, or refuse one that FAITH has no use for."""
    _faith_only(action)
    if not action.skill:
        return action
    skill = text.find(action.skill, SKILL_NAMES, _("FAITH skill"))
    if not action.attribute:
        raise RuleError(_("A FAITH macro needs an attribute, which is how many cards you may play."))
    return replace(action, skill=skill, attribute=text.pick(action.attribute, ATTRIBUTES, _("attribute")))


def check(_sheet: object, action: Action, _house: object) -> Action:
    """Check a character's action. Every character has the same skills and attributes."""
    return fitted(action)


def check_for_npc(_npc: object, action: Action, _house: object) -> Action:
    """Give an NPC's action with its skill spelt out, or refuse one that could not be used."""
    _faith_only(action)
    require_unset(
        action, _("A FAITH NPC has no attributes or gear, so leave {option} out."), "attribute", "weapon"
    )
    return replace(action, skill=action.skill and text.pick(action.skill, SKILLS, _("NPC skill")))
