"""Whom an action is for. Every action's targets are checked here, before anything is paid or rolled."""

from collections.abc import Iterable

from bot.services.actions.plans import Plan, Question
from bot.services.core import game_hooks, roster
from bot.services.core.entities import Character
from bot.services.core.events import Event
from bot.services.core.game_table import GameTable
from bot.services.health import health
from rules import limits
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import _, term

# Among picked targets, this stands for none: the roll is only shown, or the GM answers it.
NOBODY = 0
# The targets are known, and nothing is paid yet. A handler may raise a `RuleError` or a `Question`.
checking: Event[[GameTable, Plan], None] = Event()


async def company(table: GameTable, actor: Character) -> list[Character]:
    """List those of the actor's game who are at hand: in the actor's fight, or else in play."""
    if fight := table.fight_of(actor.number):
        return list((await table.numbered(fight.order)).values())
    here = (each for each in await roster.present(table) if _same_game(actor, each))
    playing = table.campaign.clock.is_playing
    return [each for each in here if each.is_npc or each is actor or playing(each.number)]


def _same_game(actor: Character, other: Character) -> bool:
    return {actor.kind.key, other.kind.key} <= game_hooks.kinds_of(actor)


def _wrong_side(actor: Character, action: Action, target: Character) -> str:
    if action.aim == "self" and target is not actor:
        return _("That works only on {actor}. Leave the target out.")
    if action.aim == "allies" and target.is_foe != actor.is_foe:
        return _("That is for allies, and {name} is on the other side.")
    if action.aim in ("enemies", "none") and target is actor:
        return _("{name} cannot use that on themselves.")
    return ""


def obstacle(
    table: GameTable, actor: Character, action: Action, target: Character, *, by_caller: bool = False
) -> str:
    """Say why whoever plays the actor cannot use an action on someone; nothing if they can.

    Anyone's move may redraw a button, so only an action that is being taken goes `by_caller`.
    """
    hooks = game_hooks.of_character(actor)
    if not _same_game(actor, target):
        said = _("{name} is not in the same game as {actor}.")
    elif target.status != "active":
        said = _("{name} is out of play. Choose another target.")
    elif len({fight.number for each in (actor, target) if (fight := table.fight_of(each.number))}) > 1:
        said = _("{name} is in another fight than {actor}. Choose another target.")
    else:
        said = _wrong_side(actor, action, target) or hooks.why_no_target(actor, action, target)
    # A confrontation lets the target's player answer for themselves.
    answered = hooks.opposes and action.skill and action.aim != "allies"
    if by_caller:
        theirs = not (target.is_npc or table.is_gm or table.owns(target))
    else:
        theirs = not (target.is_npc or actor.is_npc or target.owner_id == actor.owner_id)
    if not said and theirs and (action.damage or action.aim == "enemies") and not answered:
        said = _("{name} is another player's character. Use /damage or /condition add, which they accept.")
    return said.format(name=target.name, actor=actor.name) or health.why_no_effect(table, target, action)


def candidates(
    table: GameTable, actor: Character, action: Action, here: Iterable[Character], *, by_caller: bool = False
) -> list[Character]:
    """List those whom an action is likely to be meant for."""
    if action.aim == "enemies":
        here = (each for each in here if each.is_foe != actor.is_foe and each.able)
    able = [each for each in here if not obstacle(table, actor, action, each, by_caller=by_caller)]
    return sorted(able, key=lambda each: each.is_foe == actor.is_foe)


def _whom(plan: Plan, found: list[Character], *, or_nobody: bool) -> Question:
    choices = {str(each.number): (each.name, each.kind.status(each.sheet)) for each in found}
    if or_nobody:
        opposed = game_hooks.of_character(plan.actor).opposes
        choices[str(NOBODY)] = (_("The GM") if opposed else _("No target"), "")
    name = term(plan.use.name or plan.action.weapon or plan.action.skill)
    words = _("{action}: on whom? Pick one or several.").format(action=name)
    return Question(words, "targets", choices, _("Targets"), len(found))


async def _unnamed(table: GameTable, plan: Plan) -> list[Character]:
    """Give the targets that go without saying, or ask for them."""
    actor, action, hooks = plan.actor, plan.action, game_hooks.of_character(plan.actor)
    if action.aim == "self":
        return [actor]
    if action.aim == "none" and not (hooks.opposes and action.skill and not action.target):
        return []
    found = candidates(table, actor, action, await company(table, actor), by_caller=True)[: limits.COMBATANTS]
    fighting = table.fight_of(actor.number) is not None
    optional = action.aim == "none" or (action.aim == "enemies" and bool(action.skill) and not fighting)
    optional &= not actor.is_npc
    if len(found) > 1 or (found and optional):
        raise _whom(plan, found, or_nobody=optional)
    if found or optional:
        return found
    if action.aim == "allies":
        raise RuleError(_("Nobody here needs that, so nothing was used."))
    raise RuleError(_("There is nobody here to use that on. A GM adds enemies with /fight add."))


def _reachable(table: GameTable, plan: Plan, named: list[Character]) -> list[Character]:
    """Keep those on whom it would have an effect. Anyone whom it cannot be used on at all is refused."""
    if named and plan.action.aim == "none" and (plan.action.target or not plan.action.skill):
        raise RuleError(_("That action has no target. Leave the target out."))
    obstacles = {each: obstacle(table, plan.actor, plan.action, each, by_caller=True) for each in named}
    kept = [each for each in named if not obstacles[each]]
    for each, why in obstacles.items():
        if why and not (kept and why == health.why_no_effect(table, each, plan.action)):
            raise RuleError(why)
    if len(kept) > limits.COMBATANTS:
        raise RuleError(_("An action can have at most {most} targets.").format(most=limits.COMBATANTS))
    return kept


def _require_device(plan: Plan) -> None:
    if plan.action.type != "acs" or len(plan.targets) != 1 or "device" in plan.use.answers:
        return
    (target,) = plan.targets
    if len(devices := target.kind.devices(target.sheet)) > 1:
        words = _("Which of {name}’s devices?").format(name=target.name)
        raise Question(words, "device", {each: (each, "") for each in devices}, _("Device"))


async def aimed(table: GameTable, plan: Plan) -> Plan:
    """Give a plan with its targets: those named, or the obvious ones. Otherwise ask, or refuse."""
    numbers = plan.use.targets
    if numbers or (numbers is not None and plan.action.skill and plan.action.aim in ("enemies", "none")):
        named = [await table.character(each) for each in numbers]
    else:
        named = await _unnamed(table, plan)
    plan = Plan(plan.actor, plan.use, _reachable(table, plan, named))
    _require_device(plan)
    await checking(table, plan)
    return plan
