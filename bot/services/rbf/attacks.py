"""Rolling for an RBF action: against an enemy's TN, a fixed one, or none."""

from dataclasses import replace

from bot.services.actions import aiming, plans, uses
from bot.services.actions.plans import Plan, Question
from bot.services.actions.record_types import Use
from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, positions
from bot.services.rbf import checks, turns
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll, Target
from rules import text
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf import influences, macro, weapons
from rules.rbf.enemy import Enemy
from rules.rbf.influences import Role
from rules.rbf.sheet import Sheet
from rules.sheets import repertoire


def _which_skill(table: GameTable, sheet: Sheet, weapon: str) -> Question:
    skills = [*weapons.skills(sheet, table.house), *sheet.book(table.house).skills.keys() & {"Athletics"}]
    words = _("Which skill does {weapon} use? I will keep the answer, and roll.").format(weapon=weapon)
    return Question(words, "skill", {skill: (term(skill), "") for skill in skills}, _("Skill"))


def require_npc_options(actor: Character, use: Use) -> None:
    """Refuse, for an NPC, what only a Ranger's roll has."""
    if actor.is_npc:
        macro.require_no_sheet(use.action)
        if use.options.get("feature") or use.options.get("dice"):
            raise RuleError(_("An NPC has no path features, and no choice of dice. Leave those options out."))


async def complete(table: GameTable, actor: Character, use: Use) -> Use:
    """Give an attack its weapon and its skill, or ask which skill a weapon uses."""
    sheet, action = actor.sheet, use.action
    if not isinstance(sheet, Sheet):
        require_npc_options(actor, use)
        return use
    # A macro is as it was saved, unless it is an attack that says nothing of its damage.
    is_settled = use.name in sheet.macros and (action.has_results or action.weapon or not action.skill)
    if action.aim != "enemies" or is_settled:
        return use
    item = repertoire.item_used(sheet, action)
    if (
        item
        and item.skill
        and action.skill == item.skill
        and not text.match(item.skill, sheet.book(table.house).spellings)
    ):
        # The weapon's skill is not on the campaign's list, or no longer, so it is asked for.
        sheet, action = _with_skill(sheet, item.name, ""), replace(action, skill="")
    last = await turns.last_weapon(table, actor)
    armed = weapons.arm(sheet, action, table.house, last)
    if armed.skill:
        return replace(use, action=armed)
    weapon = armed.weapon
    if "skill" not in use.answers:
        raise _which_skill(table, sheet, weapon)
    armed = weapons.arm(_taught(table, sheet, weapon, use.answers["skill"]), action, table.house, last)
    # Another weapon with no skill is no reason to ask again.
    return replace(use, action=armed if armed.skill else action, answers=use.answers | {"taught": weapon})


def _with_skill(sheet: Sheet, weapon: str, skill: str) -> Sheet:
    return replace(
        sheet, items=tuple(replace(i, skill=skill) if i.name == weapon else i for i in sheet.items)
    )


def _taught(table: GameTable, sheet: Sheet, weapon: str, skill: str) -> Sheet:
    return _with_skill(sheet, weapon, sheet.book(table.house).skill(skill))


async def _keep_skill(table: GameTable, plan: Plan) -> Receipt | None:
    if not (weapon := plan.use.answers.get("taught")):
        return None
    plan.actor.sheet = _taught(table, checks.ranger(plan.actor), weapon, plan.use.answers["skill"])
    return await ledger.record(table, _("Weapon skill"))


def why_no_target(actor: Character, action: Action, target: Character) -> str:
    """Say why a roll cannot be made against someone."""
    if action.aim not in ("enemies", "none") or not (action.skill or actor.is_npc):
        return ""
    if actor.is_foe:
        if target.is_foe:
            return _("{name} is on the same side. Between enemies, use /damage.")
    elif not target.is_npc:
        return _(
            "{name} is a player character, and this rolls against an enemy's TN. "
            "Between player characters, use /roll, then /damage."
        )
    return "" if target.able else _("{name} is already down. Choose another target.")


async def roll(table: GameTable, plan: Plan) -> Rolled:
    """Pay for an action, and roll once for all of its targets."""
    actor, action, use = plan.actor, plan.action, plan.use
    extras = Extras(plan.note, bool(use.options.get("secret")))
    if isinstance(actor.sheet, Sheet) and macro.is_plain_dice(actor.sheet, action, table.house):
        if plan.targets:
            raise RuleError(_("That action has no target. Leave the target out."))
        ask, extras = checks.ask_of(use, action.tn or None, None), replace(extras, note=plan.note or use.name)
        return Rolled(table.add_record(checks.plain_dice(ask, extras, table.rng)))
    role: Role | None = "attack" if action.aim == "enemies" else None
    extra = await turns.place_in_turn(table, plan, role) if plan.targets or use.turn else ""
    news = await _keep_skill(table, plan)
    foes = plan.targets if action.aim in ("enemies", "none") else []
    tns = {each: action.tn or (each.sheet_as(Enemy).tn if foes else None) for each in plan.targets}
    bodies = {each: positions.as_placed(table, each) for each in foes}
    theirs = {each: tuple(influences.on_roll(bodies[each], role, table.house, foe=True)) for each in foes}
    hardest = max(foes, key=lambda each: tns[each] or 0) if foes and not action.tn else None
    ask = checks.ask_of(use, tns[hardest] if hardest else action.tn or None, role)
    if len(foes) == 1:
        ask = replace(ask, influences=theirs.pop(foes[0]))
    listed = [] if hardest and len(foes) == 1 else plan.targets
    paid = plans.pay(table, plan)
    rolled = await checks.make_check(
        table,
        actor,
        ask,
        extras,
        checks.Stakes(paid, foes, lambda: plan.results(table, attack=bool(role and foes))),
        foe=hardest.number if hardest else None,
        targets=tuple(Target(each.number, each.name, tns[each], "", theirs.get(each, ())) for each in listed),
        weapon=action.weapon,
        macro=use.name if use.name in actor.sheet.macros else "",
        made_with=action if use.from_form else None,
        turn=fights.turn_token(table) if plan.targets else "",
        extra=extra,
        ends_turn=bool(use.turn and plan.targets) and extra != "out_of_turn",
        call=use.options.get("part_of"),
    )
    return replace(rolled, turn_news=news)


async def _chosen(table: GameTable, actor: Character, typed: Action) -> Use:
    """Find the action that `/attack` means by its skill and its weapon."""
    body, actions = actor.sheet, actor.kind.actions(actor.sheet)
    if actor.is_npc:
        return uses.named(actor, typed.skill) if typed.skill else uses.usual(actor)
    if name := text.exact(typed.skill, actions):
        return uses.saved(actor, name)
    if typed.skill:
        return Use(Action(typed.skill))
    if item := repertoire.item_used(body, Action(weapon=typed.weapon)):
        return uses.named(actor, item.name) if item.is_action else Use(Action())
    return uses.saved(actor, await turns.usual_attack(table, actor))


async def typed(table: GameTable, who: str | None, target: str, given: Action, **options: object) -> object:
    """Attack as `/attack` describes. Its `skill` may name a macro, whose damage is then added to."""
    actor = await uses.actor(table, who)
    if not isinstance(actor.sheet, Enemy):
        checks.ranger(actor)
    use = await _chosen(table, actor, given)
    adds = bool(given.skill) and use.name in actor.sheet.macros
    extra = replace(given, skill="", damage=0 if adds else given.damage)
    if use.name not in actor.sheet.macros and use.action.weapon and given.weapon:
        extra = replace(extra, weapon="")
    use = uses.adjusted(use, extra)
    action = replace(use.action, target=use.action.target or ("allies" if use.action.heal else "enemies"))
    use = replace(use, action=action, more_damage=given.damage if adds else 0, options=options)
    return await uses.use(table, actor, await uses.at(table, use, target))


async def again(table: GameTable, number: int, turn: str) -> object:
    """Repeat what a roll was put together from, at those of its targets who still stand."""
    fights.require_turn(table, turn)
    record = await table.load_record(number, CheckRoll)
    actor = await roster.playing(table, record.character)
    action = record.value.as_macro()
    foes = aiming.candidates(table, actor, action, await aiming.company(table, actor))
    standing = tuple(each.number for each in foes if each.number in record.value.against)
    use = Use(action, targets=standing or None, turn=turn, from_form=True)
    return await uses.use(table, actor, use)


async def from_form(table: GameTable, who: int, given: Action, picks: list[int], turn: str) -> object:
    """Use the action that a form names or, if it names a skill, attack with that."""
    fights.require_turn(table, turn)
    actor = await roster.playing(table, who)
    if name := text.exact(given.skill, actor.kind.actions(actor.sheet)):
        use = uses.adjusted(uses.saved(actor, name), replace(given, skill="", damage=0))
        if given.damage and use.action.aim != "enemies":
            raise RuleError(_("That action is no attack. Leave the damage out."))
        use = replace(use, more_damage=given.damage)
    else:
        use = Use(replace(given, target="enemies"), from_form=True)
    return await uses.use(table, actor, uses.at_picked(replace(use, turn=turn), picks))
