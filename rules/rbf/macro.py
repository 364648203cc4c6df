"""What an RBF action may hold."""

from dataclasses import replace

from rules import text
from rules.actions.action import Action, require_roll_for_modifiers, require_sense, require_unset
from rules.errors import RuleError
from rules.language import _
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.rolls import dice


def _rbf_only(action: Action) -> Action:
    if action.attribute or action.type != "physical":
        raise RuleError(_("The attribute and type options are FAITH's. Leave them out of an RBF macro."))
    return require_sense(action)


def fitted(action: Action) -> Action:
    """Refuse what no Ranger's action can have."""
    require_unset(action, _("Only an NPC's action has {option}. Leave it out."), "defense")
    require_roll_for_modifiers(_rbf_only(action))
    return action


def is_plain_dice(sheet: Sheet, action: Action, house: RbfRules) -> bool:
    """Say whether an action's roll is dice, and not a skill."""
    return dice.looks_like_dice(action.skill) and not text.exact(action.skill, sheet.book(house).spellings)


def check(sheet: Sheet, action: Action, house: RbfRules) -> Action:
    """Give a Ranger's action with its skill spelt out, or refuse one that could not be used."""
    if not is_plain_dice(sheet, fitted(action), house):
        return replace(action, skill=action.skill and sheet.book(house).skill(action.skill))
    dice.read(action.skill)
    if action != Action(action.skill, bonus=action.bonus, note=action.note, tn=action.tn):
        raise RuleError(
            _("Plain dice take only a TN, a bonus and a note. Name a skill to use the other options.")
        )
    return action


def require_no_sheet(action: Action) -> None:
    """Refuse what an NPC would need a sheet for."""
    refusal = _("An RBF NPC has no skills, gear or energy, so leave {option} out.")
    require_unset(action, refusal, "skill", "weapon", "energy")


def check_for_npc(_npc: object, action: Action, house: RbfRules) -> Action:
    """Give an NPC's action with its defense spelt out, or refuse one that could not be used."""
    require_no_sheet(_rbf_only(action))
    if action.aim != "enemies":
        refusal = _("Nobody rolls unless the target is enemies, so {option} would do nothing. Leave it out.")
        require_unset(action, refusal, "tn", "defense", "advantage", "disadvantage", "bonus")
    return replace(action, defense=action.defense and house.book.skill(action.defense))
