"""Applying or waiving what the winner of a confrontation does."""

from dataclasses import replace

from bot.services.core import ledger
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable, Stale
from bot.services.faith import confrontation_state, confrontations
from bot.services.faith.confrontation_state import ConfrontationView
from bot.services.faith.record_types import Contest
from bot.services.fights import fights
from bot.services.health import health
from bot.services.undo import undo
from rules.actions.amounts import Thrown
from rules.actions.results import Results
from rules.errors import RuleError
from rules.faith.confrontation import ACTOR
from rules.faith.health import NoDevice
from rules.language import _


async def _unsettled(table: GameTable, number: int) -> Record[Contest]:
    record = await table.load_record(number, Contest)
    if record.value.waived:
        raise Stale(_("That damage has been waived."), number)
    if record.value.play.winner is None or record.value.applied:
        raise Stale(_("That damage has been applied already."), number)
    return record


async def owing(table: GameTable, number: int) -> tuple[Record[Contest], list[Character]]:
    """Give a confrontation and those whom its results fall on, if the caller may apply them."""
    record = await _unsettled(table, number)
    contest = record.value
    winner = contest.play.sides[contest.play.winner or ACTOR]
    here = [who for who, each in (await table.numbered(contest.recipients)).items() if not each.is_gone]
    # Those who have left are skipped. If nobody is here, loading them gives the refusal.
    people = [await table.character(who) for who in here or contest.recipients or [0]]
    if contest.won.friends or (people[0].is_npc and winner.role == "character"):
        # The winner may have left play since.
        if won_by := (await table.numbered([winner.who or 0])).get(winner.who or 0):
            table.require_control(won_by)
        else:
            table.require_gm()
    else:
        table.require_control(people[0])
    if not (living := [each for each in people if each.kind.alive(each.sheet)]):
        raise RuleError(_("{name} is dead already.").format(name=people[0].name))
    return record, living


def require_free_choice(table: GameTable, contest: Contest, victim: Character) -> None:
    """Refuse damage that was not declared, except from a GM or from the player who takes it.

    Only a GM says what an NPC's attack does.
    """
    if not table.is_gm and (contest.won.results.open_ended or not table.owns(victim)):
        said = _(
            "Only a GM can apply damage that was not declared. "
            "To declare it, give /confront a weapon or damage."
        )
        raise RuleError(said)
    table.require_control(victim)


async def apply(table: GameTable, number: int, typed: Results | None = None) -> ConfrontationView:
    """Apply the winner's results, once. Damage that is `typed` takes the place of theirs."""
    record, people = await owing(table, number)
    contest = record.value
    results = contest.won.results
    if typed:
        if (typed.damage, typed.type) != (results.damage, results.type):
            require_free_choice(table, contest, people[0])
        results = replace(typed, condition=results.condition, rounds=results.rounds)
    if not results or results.open_ended:
        raise Stale(_("That confrontation leaves no damage to apply."), number)
    rule = "late_hit" if contest.late and results.type == "neural" else "damage"
    for each in people:
        try:
            health.land(table, each, results, rule)
        except NoDevice as refusal:
            if typed:
                raise
            # The device that it was declared for has gone since.
            table.remark(each, str(refusal))
            health.land(table, each, replace(results, amount=Thrown()))
    record.value = replace(contest, applied=True, entry=table.campaign.row.entries + 1)
    confrontations.changed(table, record)
    receipt = await ledger.record(
        table, results.headline, also=[record], kind="help" if contest.won.friends else ""
    )
    return await confrontation_state.view(table, record, receipt)


async def end_turn_after(table: GameTable, standing: ConfrontationView) -> ledger.Receipt | None:
    """End the turn whose own action has just had its results. A bare undo still takes those back."""
    contest = standing.record.value
    if not confrontation_state.ends_turn(table, contest) or await confrontation_state.is_held_up(
        table, contest
    ):
        return None
    actor = contest.play.sides[ACTOR]
    for each in await table.open_records(kind=Contest.kind):
        # An action on several is over only when no damage is left that could be applied.
        same_action = actor.committed and each.value.turn == contest.turn
        if same_action and (await confrontation_state.view(table, each)).damage_offer:
            return None
    fights.require_turn(table, contest.turn)
    receipt = await fights.pass_turn(table)
    table.did("entry", contest.entry or 0)
    return receipt


async def waive(table: GameTable, number: int) -> ConfrontationView:
    """Waive the results, as the winner or a GM."""
    record = await _unsettled(table, number)
    contest = record.value
    if not contest.damage_due:
        raise Stale(_("That confrontation leaves no damage to waive."), number)
    winner = contest.play.sides[contest.play.winner or ACTOR].who or 0
    people = await table.numbered([winner, *contest.recipients])
    if not (winner in people and table.owns(people[winner])):
        if not table.is_gm:
            raise RuleError(_("Only the winner's player or a GM can waive that damage."))
        table.require_gm()
    hurts = contest.won.results.hurts
    for each in (people[who] for who in contest.recipients if who in people):
        table.remark(each, _("Takes no damage from the confrontation.") if hurts else _("Is not affected."))
    record.value = replace(contest, waived=True, entry=table.campaign.row.entries + 1)
    confrontations.changed(table, record)
    receipt = await ledger.record(table, _("Damage waived") if hurts else _("Results waived"), also=[record])
    return await confrontation_state.view(table, record, receipt)


@undo.undoing_begins.subscribe
async def _keep_what_was_played_for(table: GameTable, undoing: undo.Undoing) -> None:
    """Leave it to a GM to give back an action's cost once its cards have been seen. No redo reopens it."""
    for step in undoing.steps:
        contest = getattr(step.subject, "value", None)
        if not (isinstance(contest, Contest) and step.fields & {"action.void", "answer.void"}):
            continue
        if contest.play.open:
            table.final = ledger.DECLARE_AGAIN
        if any(side.played for side in contest.play.sides) and not table.is_gm:
            said = _("Cards have been played for that, so only a GM can take it back: /undo entry:{entry}")
            raise RuleError(said.format(entry=undoing.entry.number))


@undo.undone.subscribe
async def _follow_cost(table: GameTable, undoing: undo.Undoing) -> None:
    """Take an action on several back with its cost, from each target to whom it is not applied yet."""
    for step in undoing.steps:
        contest = getattr(step.subject, "value", None)
        if isinstance(contest, Contest) and "action.void" in step.fields:
            for number in contest.compared:
                if (own := await table.any_record(number)) and not own.value.applied:
                    own.value = replace(own.value, action=contest.action)
                    confrontations.changed(table, own)
                    # Only one that has been won is logged, since no redo may open another again.
                    table.to_log += [] if own.value.play.winner is None else [own]
