"""An RBF enemy's action. Enemies never roll, so it waits for its targets to defend."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.services.actions import plans, uses
from bot.services.actions.plans import Plan
from bot.services.core import ledger, references
from bot.services.core.entities import Character, Record, Subject
from bot.services.core.game_hooks import Attack
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, positions
from bot.services.rbf import turns
from bot.services.rbf.record_types import CheckRoll, Threat
from bot.services.undo import undo
from rules import limits
from rules.errors import RuleError
from rules.fights.turns import Fight, paired
from rules.language import _
from rules.rbf import influences
from rules.sheets import repertoire
from rules.sheets.conditions import Influence


@dataclass(frozen=True)
class Threatened:
    """An enemy's action, with each target and whether they have defended. A new one has its `receipt`."""

    record: Record[Threat]
    foe: Character
    targets: list[Character]
    waiting: list[Attack]
    receipt: Receipt | None = None
    # Whether it lacks a defense, even one that cannot be rolled while the enemy is down.
    is_open: bool = False


@references.state_of(Threat)
async def view(table: GameTable, record: Record[Threat], receipt: Receipt | None = None) -> Threatened | None:
    """Gather what an enemy's action shows. It is None once the enemy has been erased."""
    people = await table.numbered([record.character or 0, *record.value.rolls])
    if (foe := people.pop(record.character or 0, None)) is None:
        return None
    current = record.row.open and record.scene == table.campaign.clock.stamp
    waiting = await turns.unanswered(table, [record]) if current else []
    return Threatened(record, foe, list(people.values()), waiting, receipt, current and bool(record.prompt))


def _threat(table: GameTable, plan: Plan) -> Threat:
    """Describe an action for its targets to defend against, and use up what lasted only until it."""
    foe, action = plan.actor, plan.action
    before = influences.on_roll(positions.as_placed(table, foe), "defense", table.house, foe=True)
    if (after := influences.use_up(foe.sheet, "defense", table.house, foe=True)) is not foe.sheet:
        foe.sheet = after
    own = Influence(plan.use.name or repertoire.ATTACK, action.bonus, action.advantage - action.disadvantage)
    used = [each for each in before if each.name not in after.conditions]
    return Threat(
        plan.use.name if plan.use.name in foe.sheet.macros else "",
        plan.results(table, attack=True),
        dict.fromkeys(each.number for each in plan.targets),
        action.tn,
        action.defense,
        (*used, *([own.mirrored] if own.bonus or own.edge else [])),
        note=plan.note,
    )


def _put_forward(
    table: GameTable, plans_made: Sequence[Plan], earlier: Sequence[Record[Threat]], *, on_turn: bool
) -> list[Record[Threat]]:
    """Store the actions, in the place of `earlier` ones like them that cost nothing and have no answer."""
    made = []
    for plan in plans_made:
        threat = replace(_threat(table, plan), turn=fights.turn_token(table) if on_turn else "")
        threat = replace(threat, paid=plans.pay(table, plan))
        # Stored first as taken back, which is what undoing its entry returns it to.
        made.append(record := table.add_record(replace(threat, void=True), plan.actor))
        record.value = threat
    for old in earlier:
        if not old.value.paid and old.value.name in {each.value.name for each in made}:
            old.value = old.value.without(old.value.awaited, old.character)
            table.to_log.append(old)
    return made


async def _share_turn(table: GameTable, made: Sequence[Record[Threat]]) -> Receipt:
    """Log the actions, and have those who attack share the turn.

    What was paid for has an entry apart from the turn's, so that it can be undone when the turn is long over.
    """
    paid = any(each.value.paid for each in made)
    receipt = await ledger.record(table, _("An enemy acts"), also=made) if paid else None
    threats = reversed(await turns.threats(table))
    pairs = [(each.character or 0, victim) for each in threats for victim in each.value.rolls]
    table.update_fight(replace(fights.current(table), attacks=tuple(pairs[-limits.COMBATANTS :])))
    shared = await ledger.record(table, _("Enemies pick their targets"), also=made)
    table.did("entry", (receipt or shared).id)
    return receipt or shared


async def declare(table: GameTable, plan: Plan) -> Threatened | None:
    """Have an enemy act. On its turn the tracker asks for the defenses, and else a message of its own."""
    on_turn = bool(table.fight) and plan.actor in await fights.foes_on_turn(table)
    earlier = await turns.threats(table) if on_turn else []
    own = [each for each in earlier if each.character == plan.actor.number]
    made = _put_forward(table, [plan], own, on_turn=on_turn)
    receipt = await (
        _share_turn(table, made) if on_turn else ledger.record(table, _("An enemy acts"), also=made)
    )
    return await view(table, made[0], receipt)


async def name_victims(table: GameTable, expected: str, picked: Collection[int]) -> None:
    """Have the enemies on turn make their usual attack on those picked. Picking others replaces that."""
    table.require_gm()
    fight = fights.require_turn(table, expected)
    here = await table.numbered(fight.order)
    group = await fights.foes_on_turn(table)
    victims = [who for who, each in here.items() if who in picked and not each.is_foe]
    if not group or len(victims) != len(picked):
        raise Stale(_("The fight has changed since that menu was shown. Pick again."), fight.number)
    earlier, ready, wanted = await turns.threats(table), [], set()
    for who, targets in paired([each.number for each in group], victims).items():
        use = uses.usual(here[who])
        name = use.name if use.name in here[who].sheet.macros else ""
        alike = [each.value for each in earlier if (each.character, each.value.name) == (who, name)]
        if left := tuple(each for each in targets if not any(old.rolls.get(each) for old in alike)):
            ready.append(
                await uses.plan(table, here[who], replace(use, targets=left, answers={"reach": "anyway"}))
            )
            wanted |= {(who, each, name) for each in left}
    waiting = {
        (each.foe.number, each.victim.number, each.name) for each in await turns.unanswered(table, earlier)
    }
    names = {name for _foe, _victim, name in wanted}
    if wanted == {each for each in waiting if each[2] in names}:
        raise Stale(_("Those are the targets already."), fight.number)
    await _share_turn(table, _put_forward(table, ready, earlier, on_turn=True))


async def call_off(table: GameTable, number: int) -> Receipt:
    """Stop waiting for those who have not defended."""
    table.require_gm()
    record = await table.load_record(number, Threat)
    if not record.prompt:
        raise Stale(_("Nobody has still to defend against that."), number)
    record.value = record.value.without(record.value.awaited, record.character)
    return await ledger.record(table, _("Action called off"), also=[record])


async def excuse(table: GameTable, before: Fight) -> None:
    """Stop this turn's actions from waiting for those who have left the fight, until that is undone."""
    left = set(before.order).difference(table.fight.order) if table.fight else ()
    for record in await turns.threats(table) if left else ():
        if (rest := record.value.without(left, record.character)) != record.value:
            record.value = rest
            table.to_log.append(record)


async def _threat_of(table: GameTable, subject: Subject) -> Threat | None:
    """Give the enemy's action that a record is, or that it is the defense against."""
    value = subject.value if isinstance(subject, Record) else None
    if isinstance(value, CheckRoll) and value.is_defense:
        made = (each.value for each in await table.search(Threat, character=value.foe))
        return next((each for each in made if subject.number in each.rolls.values()), None)
    return value if isinstance(value, Threat) else None


@undo.undone.subscribe
async def _follow_undo(table: GameTable, undoing: undo.Undoing) -> None:
    """Keep the hits of an action waived for as long as it is taken back, unless they are applied already."""
    for step in undoing.steps:
        if not ((threat := await _threat_of(table, step.subject)) and threat.void):
            continue
        restored = step.before or {}
        if restored.get("applied") or restored.get("waived") is False:
            raise RuleError(_("That hit's attack has been undone. Redo the attack first."))
        for number in filter(None, threat.rolls.values()):
            if roll := await table.any_record(number):
                roll.value = replace(roll.value, waived=not roll.value.applied)
                # A redo then brings back only the hits that were waived here.
                table.to_log.append(roll)
