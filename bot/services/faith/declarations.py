"""Declaring a confrontation, and answering it."""

from dataclasses import replace

from bot.services.actions import plans, uses
from bot.services.actions.plans import Plan, Question
from bot.services.actions.record_types import Use
from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.faith import confrontation_state, confrontations, decks
from bot.services.faith.confrontation_state import ConfrontationView
from bot.services.faith.record_types import Contest, Stake, holder
from bot.services.fights import fights, positions
from rules import limits, text
from rules.actions.action import Action
from rules.actions.effects import Rolls
from rules.errors import RuleError, Unconfirmed
from rules.faith import confrontation, sides
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Side
from rules.faith.npc import Npc
from rules.faith.sheet import Mortal, Sheet, skill_list
from rules.faith.sides import Approach
from rules.language import N_, _, term
from rules.sheets import conditions, repertoire
from rules.sheets.conditions import Influence

_USE_DICE = N_("RBF uses /roll, /attack and /defend.")
_MOST_IN_A_ROUND = 3 * limits.COMBATANTS


def _round(table: GameTable, *people: Character) -> str:
    """Name the round of the first of these who is in a fight. Outside one, cards have no shared limit."""
    fight = next(filter(None, (table.fight_of(each.number) for each in people)), None)
    return f"{fight.number}.{fight.round}" if fight else ""


def _require_free(character: Character, busy: set[int]) -> None:
    if character.number in busy:
        said = _(
            "{name} is in a confrontation already. /waiting has the buttons to finish it or call it off."
        )
        raise RuleError(said.format(name=character.name))


async def _earlier(table: GameTable, in_round: str) -> list[Side]:
    # Not only this scene's, since a scene can change in mid-round.
    latest = await table.search(Contest, _MOST_IN_A_ROUND) if in_round else []
    return [side for each in latest if each.value.round == in_round for side in each.value.play.sides]


async def cards_left(table: GameTable, character: Character, in_round: str | None = None) -> dict[str, int]:
    """Count the cards that someone may still play with each attribute, by default in this round."""
    earlier = await _earlier(table, _round(table, character) if in_round is None else in_round)
    return sides.cards_left(character.number, character.sheet_as(Mortal, _(_USE_DICE)), earlier)


def _for_item(sheet: Sheet, use: Use) -> Action:
    """Give an item its skill and its attribute: those of a macro that uses it, or else as answered."""
    action, like = use.action, sheet.macros.get(repertoire.macro_for(sheet, use.name) or "", Action())
    skill = action.skill or like.skill or use.answers.get("skill", "")
    attribute = action.attribute or like.attribute or use.answers.get("attribute", "")
    if not skill:
        choices = {name: (term(name), value) for name, value in skill_list(sheet).items()}
        raise Question(
            _("Which skill is {item} used with?").format(item=use.name), "skill", choices, _("Skill")
        )
    if not attribute:
        choices = {name: (term(name), str(sheet.attribute(name))) for name in ATTRIBUTES}
        words = _("Which attribute is {item} used with?").format(item=use.name)
        raise Question(words, "attribute", choices, _("Attribute"))
    return replace(action, skill=skill, attribute=attribute)


async def complete(table: GameTable, actor: Character, use: Use) -> Use:
    """Fill in what an item is used with, and recognise First Aid and an NPC's plain attack."""
    body, action = actor.sheet_as(Mortal), use.action
    if (
        isinstance(body, Sheet)
        and use.name
        and use.name not in body.macros
        and (action.skill or action.damage)
    ):
        return replace(use, action=_for_item(body, use))
    if not action.skill or action.aim != "none" or use.options:
        return use
    skill = sides.skill_named(body, action.skill)
    target = await table.character(use.targets[0]) if len(use.targets or ()) == 1 and use.targets else None
    if target and isinstance(target.sheet, Mortal) and sides.is_first_aid(skill, target.sheet):
        return replace(use, targets=(), options={"patient": target.number})
    if isinstance(body, Npc) and skill == "Physical" and not use.name:
        return replace(use, action=replace(action, damage=body.damage, target="enemies"))
    return use


def _influences(table: GameTable, character: Character, *rolls: Rolls) -> tuple[Influence, ...]:
    """List what someone's conditions do to these rolls, and end those that last until they are used."""
    known = character.kind.defined_conditions(table.house)
    found = tuple(conditions.influences(positions.as_placed(table, character), known, *rolls))
    if (after := conditions.use_up(character.sheet, known, *rolls)) is not character.sheet:
        character.sheet = after
    return found


async def _stake(table: GameTable, plan: Plan, in_round: str, *rolls: Rolls) -> tuple[Side, Stake, bool]:
    """Pay for an action, and give its side, what it would do, and whether anything was paid or used up."""
    actor, action = plan.actor, plan.action
    people, attack = [actor, *plan.targets], action.aim == "enemies"
    before = [each.sheet for each in people]
    attacks: list[Rolls] = ["attacks"] if attack else []
    found = _influences(table, actor, "rolls", *rolls, *attacks)
    if attack and len(plan.targets) == 1:
        found += _influences(table, plan.targets[0], "attackers")
    approach = Approach(
        action.skill, action.attribute, action.advantage - action.disadvantage, action.bonus, found
    )
    side = sides.acting(actor.number, actor.sheet_as(Mortal), approach, await _earlier(table, in_round))
    friends = tuple(each.number for each in plan.targets) if action.aim in ("self", "allies") else ()
    name = "" if plan.use.name == repertoire.ATTACK else plan.use.name
    stake = Stake(name, plan.results(table, attack=attack and actor.is_npc), friends)
    return side, stake, plans.pay(table, plan) or before != [each.sheet for each in people]


async def _log_cost(table: GameTable, record: Record[Contest], part: str) -> ledger.Receipt:
    """Log what one side paid, so that undoing that also takes its action back."""
    paid = record.value
    record.value = replace(paid, **{part: replace(getattr(paid, part), void=True)})
    record.store()
    record.mark_logged()
    record.value = paid
    return await ledger.record(table, _("Action declared"), also=[record])


def _opponent(plan: Plan, busy: set[int]) -> Side:
    foes = plan.targets if plan.action.aim in ("enemies", "none") else []
    for each in foes:
        _require_free(each, busy)
    if len(foes) > 1:
        return Side("several")
    if foes:
        return Side("npc" if foes[0].is_npc else "character", foes[0].number)
    if plan.actor.is_npc and not plan.targets:
        raise RuleError(_("An NPC acts against a character: add the against option. Otherwise use /act."))
    return Side("gm")


async def _declare(table: GameTable, plan: Plan) -> ConfrontationView:
    """Declare an action for an opponent to answer. First Aid is answered at once, by the wound."""
    actor, use, busy = plan.actor, plan.use, await confrontations.busy(table)
    _require_free(actor, busy)
    patient = await table.character(use.options["patient"]) if "patient" in use.options else None
    side, stake, paid = await _stake(table, plan, in_round := _round(table, actor, *plan.targets))
    other = sides.wound(side, patient.sheet_as(Mortal, _(_USE_DICE))) if patient else _opponent(plan, busy)
    play = Confrontation((side, other), table.campaign.clock.ambience)
    if (other.who and not plan.targets[0].able) or (actor.is_npc and other.role == "gm"):
        play = replace(play, stage="unopposed")
    saveable = use.from_form and not actor.is_npc and use.name not in actor.sheet.macros
    form = Action(side.skill, side.attribute, plan.action.weapon)
    form = replace(form, advantage=plan.action.advantage, disadvantage=plan.action.disadvantage)
    contest = Contest(
        play,
        in_round,
        text.short(_("A note"), plan.note),
        patient.number if patient else None,
        turn=fights.turn_token(table) if table.fight and table.fight.turn == actor.number else "",
        made_with=form if saveable else None,
        action=stake,
        several=tuple(each.number for each in plan.targets) if other.role == "several" else (),
    )
    record = table.add_record(contest, actor if saveable else None)
    cost = await _log_cost(table, record, "action") if paid else None
    if other.role in ("wound", "several"):
        play = confrontation.oppose(play, other)
    return replace(await confrontations.proceed(table, record, play), cost=cost)


async def asked(table: GameTable, number: int) -> tuple[Record[Contest], Character | None]:
    """Give a confrontation that the caller may answer, and the opponent unless that is the GM."""
    record = await confrontations.at_stage(table, number, "asked")
    opponent = record.value.play.sides[OPPONENT]
    await decks.authorise(table, holder(opponent))
    return record, await table.character(opponent.who) if opponent.who else None


async def _confront(table: GameTable, plan: Plan, number: int) -> ConfrontationView:
    record, _opponent = await asked(table, number)
    contest = record.value
    defends: list[Rolls] = ["defenses"] if contest.action.is_attack else []
    # Its cards count against the round in which it was declared, however late the answer.
    side, stake, paid = await _stake(table, plan, contest.round, *defends)
    record.value = replace(contest, answer=stake)
    cost = await _log_cost(table, record, "answer") if paid else None
    standing = await confrontations.proceed(table, record, confrontation.oppose(contest.play, side))
    return replace(standing, cost=cost)


async def roll(table: GameTable, plan: Plan) -> ConfrontationView:
    """Begin a confrontation with an action, or answer one with it."""
    number = plan.use.options.get("answers")
    return await (_confront(table, plan, number) if number else _declare(table, plan))


def chosen(actor: Character, typed: Action) -> Use:
    """Read `typed.skill` as the name of an action if it is one, and otherwise as a skill."""
    actor.sheet_as(Mortal, _(_USE_DICE))
    carried = {item.name: item for item in repertoire.items_of(actor.sheet)}
    if typed.weapon and typed.damage:
        # With its damage given, a weapon need not be on the sheet.
        item = text.match(typed.weapon, carried)
        typed = replace(typed, weapon=item.name if item else "")
    if name := text.exact(typed.skill, actor.kind.actions(actor.sheet)):
        use = uses.adjusted(uses.saved(actor, name), replace(typed, skill=""))
        # Another weapon brings its own damage.
        return replace(use, action=replace(use.action, damage=typed.damage)) if typed.weapon else use
    item = repertoire.item_used(actor.sheet, typed)
    counted = item and repertoire.macro_for(actor.sheet, item.name, counted=True)
    return Use(typed, counted or "")


async def typed(
    table: GameTable, who: roster.Who, given: Action, against: str | None, patient: str | None
) -> object:
    """Declare what `/confront` describes. It is against the GM by default, unless it attacks in a fight."""
    actor = await uses.actor(table, who)
    use = chosen(actor, given)
    try:
        use = await uses.at(table, use, against)
    except RuleError as unknown:
        advice = _("For anyone else, leave against out, and the GM answers.")
        raise RuleError(text.sentences(str(unknown), advice)) from None
    if patient:
        number = (await roster.find(table, patient)).number
        if against and use.targets != (number,):
            raise RuleError(_("First Aid is played against the wound. Leave against out."))
        use = replace(use, targets=(), options={"patient": number})
    elif against is None and not (
        actor.is_npc or (table.fight_of(actor.number) and use.name and use.action.aim == "enemies")
    ):
        use = replace(use, targets=())
    return await uses.use(table, actor, use)


async def from_form(table: GameTable, who: int, given: Action, picks: list[int], turn: str) -> object:
    """Declare what a form describes."""
    actor = await roster.playing(table, who)
    use = replace(chosen(actor, given), from_form=True, turn=turn)
    return await uses.use(table, actor, uses.at_picked(use, picks))


async def answer(table: GameTable, number: int, given: Action) -> object:
    """Confront an action. The GM uses the actor's attribute and affinity.

    An NPC that meets an attack with Physical fights back, with its own damage.
    """
    record, opponent = await asked(table, number)
    contest = record.value
    actor = contest.play.sides[ACTOR]
    if opponent is None:
        side = sides.gm(
            actor, (await table.character(actor.who)).sheet_as(Sheet), given.advantage - given.disadvantage
        )
        side = replace(side, bonus=given.bonus)
        return await confrontations.proceed(table, record, confrontation.oppose(contest.play, side))
    use = chosen(opponent, given)
    if (
        use.action.skill == "Physical"
        and not use.name
        and await confrontation_state.fights_back(table, contest)
    ):
        use = replace(use, action=replace(use.action, damage=opponent.sheet_as(Npc).damage))
    if not (use.action.skill or use.name not in opponent.sheet.macros):
        raise RuleError(_("{macro} has no skill, so it cannot confront anything.").format(macro=use.name))
    targets = {"enemies": (actor.who or 0,), "none": ()}.get(use.action.aim)
    return await uses.use(table, opponent, replace(use, targets=targets, options={"answers": number}))


async def answer_with(table: GameTable, number: int, checksum: int) -> object:
    """Confront with the action that a button stands for."""
    _record, opponent = await asked(table, number)
    assert opponent is not None
    return await answer(table, number, Action(uses.on_button(opponent, checksum).name))


async def let_pass(table: GameTable, number: int, *, ask: bool) -> ConfrontationView:
    """Leave an action unconfronted. With `ask`, a GM needs to say yes before doing so for a player."""
    record, opponent = await asked(table, number)
    if ask and opponent and not await decks.holds(table, decks.holder_of(opponent)):
        raise Unconfirmed(_("This is {name}’s to answer. Let it pass for them?").format(name=opponent.name))
    return await confrontations.proceed(table, record, replace(record.value.play, stage="unopposed"))
