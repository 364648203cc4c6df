"""A confrontation, from the first declaration to its result."""

from __future__ import annotations

from dataclasses import replace

from bot.services.core import events, ledger, references
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable, Stale
from bot.services.faith import confrontation_state, decks
from bot.services.faith.confrontation_state import ConfrontationView
from bot.services.faith.record_types import Contest, holder
from bot.services.fights import positions
from rules import limits
from rules.errors import RuleError, Unconfirmed
from rules.faith import confrontation, sides
from rules.faith.confrontation import ACTOR, OPPONENT, Confrontation, Side
from rules.faith.sheet import Mortal, State
from rules.language import _, term
from rules.sheets import conditions


def holders(play: Confrontation) -> list[int]:
    """List the hands that play in a confrontation, the one to move first."""
    in_order = (play.sides[play.turn], play.sides[1 - play.turn])
    return list(dict.fromkeys(holder(side) for side in in_order if side.role not in ("wound", "several")))


async def _waiting(table: GameTable) -> list[Record[Contest]]:
    return await table.open_records(kind=Contest.kind)


async def under_way(table: GameTable) -> list[Record[Contest]]:
    """List the confrontations that are still to be answered or played, the oldest first."""
    return [record for record in await _waiting(table) if record.value.play.open]


async def busy(table: GameTable) -> set[int]:
    """List those who are in a confrontation, or will be once an actor has played against several."""
    contests = [each.value for each in await under_way(table)]
    return {who for each in contests for who in (*(s.who for s in each.play.sides), *each.several) if who}


async def at_stage(
    table: GameTable, number: int, *stages: str, revision: int | None = None
) -> Record[Contest]:
    """Load a confrontation for a button, unless it has moved on."""
    record = await table.load_record(number, Contest)
    if record.value.play.stage not in stages or revision not in (None, record.revision):
        raise Stale(_("That confrontation has moved on. Its message shows how it stands."), number)
    return record


def changed(table: GameTable, record: Record[Contest]) -> None:
    """Note that a confrontation's message, and the hands that show it, are behind."""
    table.stale.add(record.reference)
    # A tracker offers no action by or on someone who is in a confrontation.
    if record.new or not record.value.play.open:
        table.stale |= references.always_shown(table)
    decks.redraw(table, *(holders(record.value.play)))


def update(table: GameTable, record: Record[Contest], play: Confrontation) -> None:
    """Store a new state of play."""
    record.value = replace(record.value, play=play)
    changed(table, record)


async def _follow_held_up(table: GameTable, record: Record[Contest]) -> None:
    """Note the unapplied damage whose end of the turn waits for a confrontation that begins or ends."""
    people = {side.who for side in record.value.play.sides}
    if (record.new or not record.value.play.open) and any(each.value.turn in people for each in table.fights):
        for each in await table.search(Contest, limits.COMBATANTS):
            contest, actor = each.value, each.value.play.sides[ACTOR]
            own = actor.who in people and not actor.committed
            if own and contest.damage_due and confrontation_state.ends_turn(table, contest):
                changed(table, each)


async def _discard_played(table: GameTable, play: Confrontation) -> None:
    for side in play.sides:
        await decks.discard(table, holder(side), () if side.committed else side.played)


async def _conclude(table: GameTable, record: Record[Contest]) -> ledger.Receipt:
    play, patient = record.value.play, record.value.patient
    await _discard_played(table, play)
    for index, side in enumerate(play.sides):
        if side.who and side.skill and (character := (await table.numbered([side.who])).get(side.who)):
            words = _("{skill} succeeds.") if play.winner == index else _("{skill} fails.")
            table.remark(character, "" if record.value.several else words.format(skill=term(side.skill)))
            table.remark(character, "" if side.committed else table.play(character, "act"))
    if patient and (treated := (await table.numbered([patient])).get(patient)):
        failed = _("Without First Aid, they will die at the scene's end.")
        table.remark(treated, table.play(treated, "first_aid") if play.winner == ACTOR else failed)
    receipt = await ledger.record(table, _("Confrontation"), final=ledger.CARDS_SEEN)
    for target in (await table.numbered(record.value.several)).values():
        if target.status == "active" and target.kind.alive(target.sheet):
            own = await _compare(table, record, target)
            record.value = replace(record.value, compared=(*record.value.compared, own))
    return receipt


async def _compare(table: GameTable, played: Record[Contest], target: Character) -> int:
    """Let one of several targets confront the value that the actor has played, and give the new record."""
    contest = played.value
    actor, known = (
        replace(contest.play.sides[ACTOR], committed=True),
        target.kind.defined_conditions(table.house),
    )
    if contest.action.is_attack:
        actor = sides.influenced(
            actor, conditions.influences(positions.as_placed(table, target), known, "attackers")
        )
        if (after := conditions.use_up(target.sheet, known, "attackers")) is not target.sheet:
            target.sheet = after
            await ledger.record(table, _("Condition removed"))
    opponent = Side("npc" if target.is_npc else "character", target.number)
    play = Confrontation((actor, opponent), contest.play.ambience)
    record = table.add_record(replace(contest, play=play, several=(), compared=(), made_with=None))
    # It holds the actor's words, so it is theirs, whoever made the last move.
    record.row.member_id = played.member_id
    await proceed(table, record, play if target.able else replace(play, stage="unopposed"))
    return record.number


async def proceed(table: GameTable, record: Record[Contest], play: Confrontation) -> ConfrontationView:
    """Play on until someone has a choice to make, or it is over."""
    while play.stage == "playing":
        mover = holder(play.sides[play.turn])
        if (move := confrontation.forced(play, await decks.get(table, mover), table.rng)) is None:
            break
        play, deck = move
        decks.put(table, mover, deck)
    update(table, record, play)
    await _follow_held_up(table, record)
    return await confrontation_state.view(
        table, record, None if play.open else await _conclude(table, record)
    )


async def _on_turn(table: GameTable, record: Record[Contest], by: int | None) -> Side:
    play = record.value.play
    side = play.sides[play.turn]
    await decks.authorise(table, holder(side) if by is None else by)
    if by not in (None, holder(side)):
        if play.sides[1 - play.turn].has_room:
            words = _("It is {name}'s move. Yours is next.")
        else:
            words = _("It is {name}'s move. You have played all that you may.")
        raise RuleError(words.format(name=(await confrontation_state.view(table, record)).names[play.turn]))
    return side


async def play_card(
    table: GameTable, number: int, by: int, card: int | None, revision: int | None = None
) -> ConfrontationView:
    """Play a card from a hand or, with None, an NPC's from the top of the GM's deck."""
    await decks.require_hand(table, by)
    record = await table.load_record(number, Contest)
    if record.value.play.stage == "asked":
        opponent = (await confrontation_state.view(table, record)).names[OPPONENT]
        words = _("Cards come once {name} has confronted this. The confrontation's message has the buttons.")
        raise RuleError(words.format(name=opponent))
    await at_stage(table, number, "playing", revision=revision)
    if who := (await _on_turn(table, record, by)).who:
        sides.require_able((await table.character(who)).sheet_as(Mortal))
    play, deck = confrontation.play(record.value.play, await decks.get(table, by), card, table.rng)
    decks.put(table, by, deck)
    standing = await proceed(table, record, play)
    decks.note_move(table, standing.receipt, number)
    return standing


async def _query_pass(table: GameTable, record: Record[Contest]) -> None:
    """Ask about a pass that may be a second tap: one for a player's side, or straight after another."""
    play, last = record.value.play, table.last_action
    standing = await confrontation_state.view(table, record)
    name = standing.names[play.turn]
    if not await decks.holds(table, holder(play.sides[play.turn])):
        raise Unconfirmed(_("It is {name}’s move. Pass for them?").format(name=name))
    if last and (last.kind, last.number, last.revision) == ("pass", record.number, record.revision):
        if standing.patient:
            question = _("You have just passed. Passing again ends the First Aid for {patient}. Pass again?")
        else:
            question = _("You have just passed. Pass for {name} too, and end the confrontation?")
        raise Unconfirmed(question.format(name=name, patient=standing.patient))


async def pass_turn(
    table: GameTable, number: int, by: int | None, revision: int | None = None, *, ask: bool
) -> ConfrontationView:
    """Play no card. A GM can pass for anyone. With `ask`, a pass that may be a slip needs a yes first."""
    record = await at_stage(table, number, "playing", revision=revision)
    await _on_turn(table, record, by)
    if ask:
        await _query_pass(table, record)
    standing = await proceed(table, record, confrontation.pass_turn(record.value.play))
    decks.note_move(table, standing.receipt, number, "pass")
    return standing


async def _call_off(table: GameTable, record: Record[Contest]) -> None:
    await _discard_played(table, record.value.play)
    update(table, record, replace(record.value.play, stage="called off"))
    await _follow_held_up(table, record)


async def call_off(table: GameTable, number: int) -> None:
    """Drop a confrontation: a GM at any time, the actor until it is answered. Played cards stay played."""
    record = await at_stage(table, number, "asked", "playing")
    play = record.value.play
    await decks.authorise(table, holder(play.sides[ACTOR]) if play.stage == "asked" else decks.GM)
    await _call_off(table, record)


async def call_off_all(table: GameTable, character: int | None = None) -> None:
    """Drop every open confrontation, or those of one character."""
    for record in await under_way(table):
        people = (*(side.who for side in record.value.play.sides), record.value.patient)
        if character is None or character in people:
            await _call_off(table, record)


async def _follow(table: GameTable, record: Record[Contest], bodies: dict[int, Character]) -> None:
    play = record.value.play
    # One who has played against several has nothing more to do, so their fall stops nothing.
    acting = (bodies[side.who] for side in play.sides if side.who in bodies and not side.committed)
    out = [each for each in acting if not each.able]
    patient = bodies.get(record.value.patient or 0)
    if patient and not (patient.status == "active" and patient.sheet_as(Mortal).state is State.BLEEDING_OUT):
        out.append(patient)
    if record.value.action.void or record.value.answer.void:
        await _call_off(table, record)
        return
    if out:
        table.remark(out[0], _("Their confrontation is called off."))
        await _call_off(table, record)
        return
    actor, opponent = (
        sides.following(s, bodies[s.who].sheet_as(Mortal)) if s.who in bodies else s for s in play.sides
    )
    if (actor, opponent) != play.sides:
        update(table, record, replace(play, sides=(actor, opponent)))
    elif any(_differs(bodies[side.who], "first_aid", "name") for side in play.sides if side.who in bodies):
        changed(table, record)


def _differs(character: Character, *fields: str) -> bool:
    character.store()
    was, now = character.logged or {}, character.document()
    return any(was.get(field) != now[field] for field in fields)


async def follow_bodies(table: GameTable) -> None:
    """Bring waiting confrontations in line with the characters that this action has loaded.

    The present skill counts. One ends when a side can no longer act, or its patient is not bleeding out.
    """
    bodies = {number: each for number, each in table.characters.items() if issubclass(each.kind.type, Mortal)}
    for record in await _waiting(table) if bodies else ():
        lost = bodies.get(record.value.loser or 0)
        if record.value.play.open:
            await _follow(table, record, bodies)
        elif lost and _differs(lost, "dead", "status"):
            changed(table, record)


def follow_records(table: GameTable) -> None:
    """Note the hands that show a confrontation which this action changed, as an undo of its damage does."""
    for record in table.records.values():
        if isinstance(record.value, Contest):
            record.store()
            decks.redraw(table, *(holders(record.value.play) if record.changed else ()))


async def follow_turn(table: GameTable) -> None:
    """Note the hands whose unapplied damage may no longer end the turn, if a fight has moved on."""
    if any(each.is_new_turn for each in table.records.values()):
        # Not only those that wait: damage that was undone, or has lapsed, can still be applied.
        for record in await table.search(Contest, limits.COMBATANTS):
            if record.value.turn and record.value.damage_due:
                decks.redraw(table, *holders(record.value.play))


@events.erasing.subscribe
async def _call_off_own(table: GameTable) -> None:
    for record in await under_way(table):
        if record.member_id == table.caller.member_id:
            await _call_off(table, record)
