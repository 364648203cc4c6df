"""How a confrontation looks."""

from functools import partial

from bot.services.faith.confrontation_state import ConfrontationView
from cogs.drawing import advantages
from cogs.faith import confrontation_commands, hand_commands
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.ui.markup import Md, join, lines, md, quoted, small
from cogs.ui.message import Button, Message, Ping, Tone, private
from rules import text
from rules.faith import cards, npc, secrecy
from rules.faith.confrontation import ACTOR, OPPONENT, Modifier
from rules.faith.secrecy import SeenSide
from rules.language import N_, _, ngettext, term

_GRADES = {
    "success": N_("{name}: success"),
    "decisive success": N_("{name}: decisive success"),
    "critical success": N_("{name}: critical success"),
}
_GRADES_WITH_MARGIN = {
    "success": N_("{name}: success by {margin}"),
    "decisive success": N_("{name}: decisive success by {margin}"),
    "critical success": N_("{name}: critical success by {margin}"),
}


def _cards_played(side: SeenSide) -> str:
    if side.limit is None:
        return ""
    if not side.limit:
        return _("no cards left this round")
    said = ngettext("{played} of {limit} card", "{played} of {limit} cards", side.limit)
    return said.format(played=len(side.played), limit=side.limit)


def _modifier(each: Modifier) -> str:
    bonus = (_("skill {amount:+,}") if each.in_skill else "{amount:+,}").format(amount=each.bonus)
    parts = filter(None, [bonus if each.bonus else "", advantages.label(each.edge)])
    return f"{text.clip(term(each.name), 24)} ({', '.join(parts)})"


def _side(name: str, side: SeenSide) -> Md:
    played = [md("~~{}~~" if card in side.cancelled else "{}", cards.name(card)) for card in side.played]
    if side.base is None:
        heading = md(_("**{name}: {value} + hidden skill**"), name=name, value=side.value)
        skill = term(side.skill)
    else:
        heading = md("**{}: {}**", name, side.value)
        skill = f"{term(side.skill)} {side.base}" if side.skill else ""
    details = small(
        join([skill, *played], " + "),
        side.attribute and term(side.attribute),
        _cards_played(side),
        advantages.label(side.edge),
        _("in inferiority") if side.inferior else "",
        _("passed") if side.passed else "",
    )
    bonus = _("bonus {amount:+,}").format(amount=side.bonus) if side.bonus else ""
    named = text.listing(map(_modifier, side.modifiers), most=8) if side.modifiers else ""
    return lines(heading, details, small(bonus, named))


def _result(standing: ConfrontationView, *, as_gm: bool) -> str:
    play, (actor, opponent) = standing.play, standing.names
    if play.stage == "asked":
        return _("{actor} acts against {opponent}").format(actor=actor, opponent=opponent)
    if play.stage == "playing":
        return _("{name} to play").format(name=standing.title(play.turn))
    if play.stage == "called off":
        return _("Called off")
    if standing.record.value.several:
        return _("{name} has played, and each target may confront that").format(name=actor)
    if play.winner is None:
        return _("A tie: neither succeeds")
    if play.stage == "unopposed":
        return _("{name} succeeds, unconfronted").format(name=actor)
    margin = secrecy.seen_margin(play, as_gm=as_gm)
    said = (_GRADES if margin is None else _GRADES_WITH_MARGIN)[play.grade(standing.options)]
    return _(said).format(name=standing.title(play.winner), margin=margin)


def _stakes(standing: ConfrontationView) -> list[str]:
    """Name each side's action. What an NPC's does is told only once it has won."""
    contest, said = standing.record.value, []
    for at, stake in enumerate((contest.action, contest.answer)):
        has_won = contest.play.winner == at and not contest.several
        hidden = contest.play.sides[at].role == "npc" and not has_won
        does = (
            "" if hidden or not (contest.play.open or stake.results.amount.working) else stake.results.words
        )
        if hidden and stake.is_attack and not stake.name and contest.play.open:
            does = _("an attack")
        facts = [term(stake.name), does, "" if hidden else stake.results.amount.working]
        said += [f"{standing.title(at)}: {', '.join(filter(None, facts))}"] if any(facts) else []
    passed = contest.play.stage == "unopposed" and contest.play.sides[OPPONENT].who
    targets = standing.targets or (standing.names[OPPONENT:] if passed else ())
    return [*said, _("On {names}").format(names=text.listing(targets)) if targets else ""]


def needed(standing: ConfrontationView, at: int, *, as_gm: bool) -> str:
    """Say what one side needs to win, as far as the reader may know."""
    if standing.play.stage != "playing" or standing.record.value.several:
        return ""
    seen, name = secrecy.seen_sides(standing.play, as_gm=as_gm), standing.title(at)
    lead = seen[at].value - seen[1 - at].value
    if seen[1 - at].base is None:
        said = _("{name} has {value}, and must beat {theirs} + hidden skill.")
    else:
        said = _("{name} leads by {lead}.") if lead > 0 else _("{name} needs {more} more to win.")
    return said.format(name=name, value=seen[at].value, theirs=seen[1 - at].value, lead=lead, more=1 - lead)


def words(standing: ConfrontationView, *, as_gm: bool = False) -> Md:
    """Describe how a confrontation stands."""
    contest = standing.record.value
    play = contest.play
    loser = standing.names[ACTOR if play.winner == OPPONENT else OPPONENT]
    sides = secrecy.seen_sides(play, as_gm=as_gm)
    hurts = not contest.won.results or contest.won.results.hurts
    waived = _("The damage to {name} was waived") if hurts else _("The results were waived")
    unless = _("It succeeds unless {name} confronts it.").format(name=standing.names[OPPONENT])
    return lines(
        md("### {}", _result(standing, as_gm=as_gm)),
        *(_side(standing.title(at), side) for at, side in enumerate(sides[: 1 if contest.several else 2])),
        unless if play.stage == "asked" else "",
        *(
            _("Acting cancels {name}’s First Aid: without more, they will die at the scene's end.").format(
                name=name
            )
            for name in standing.aided
        ),
        small(
            standing.patient and _("First Aid for {name}").format(name=standing.patient),
            *_stakes(standing),
            play.ambience and _("Ambience: {suit}").format(suit=term(play.ambience)),
            contest.applied and hurts and _("Damage applied to {name}").format(name=loser),
            contest.waived and waived.format(name=loser),
            contest.damage_due and not standing.record.owes_damage and _("Not applied, but it still can be"),
            quoted(contest.note),
        ),
        receipts.words(standing.settled) if standing.settled else "",
    )


def _answers(standing: ConfrontationView) -> list[Button]:
    number, contest = standing.record.number, standing.record.value
    role = contest.play.sides[OPPONENT].role
    quick = {"npc": {skill: term(skill) for skill in npc.SKILLS}, "gm": {"": _("Confront")}}.get(role, {})
    if standing.fights_back:
        quick["Physical"] = _("Physical (fights back)")
    buttons = [
        Button(label, confrontation_commands.AnswerNow(number, skill), "primary")
        for skill, label in quick.items()
    ]
    if macro := standing.return_fire:
        label = _("Fight back: {action}").format(action=text.clip(term(macro), 30))
        buttons.append(
            Button(label, confrontation_commands.ReturnFire(number, text.checksum(macro)), "primary")
        )
    label = {"npc": _("Other…"), "gm": _("Advantages…")}.get(role, _("Confront…"))
    form = Button(label, confrontation_commands.AskAnswer(number), "secondary" if quick else "primary")
    return [*buttons, form, Button(_("Let it pass"), confrontation_commands.LetPass(number))]


def _moves(standing: ConfrontationView) -> list[Button]:
    """Offer the moves. Each keeps its place from turn to turn, so that a second tap finds no other there."""
    record, play = standing.record, standing.play
    at, name = (record.number, record.revision), text.clip(standing.names[play.turn], 30)
    top = (
        [Button(_("Top card"), confrontation_commands.PlayTopCard(*at), "primary")]
        if standing.may_play_top_card
        else []
    )
    return [
        Button(_("My hand"), hand_commands.OpenMyHand(record.number), "primary"),
        Button(_("Pass ({name})").format(name=name), confrontation_commands.Pass(*at)),
        *top,
    ]


def damage_buttons(standing: ConfrontationView, holder: int | None = None) -> list[Button]:
    """Offer the damage. `holder` has the hand that shows the buttons, if one does."""
    if (offer := standing.damage_offer) is None:
        return []
    number, loser = standing.record.number, text.clip(standing.names[offer.loser], 30)
    results, ask = offer.results, confrontation_commands.AskCardDamage(number)
    if results.open_ended:
        return [Button(_("Apply damage… (GM)"), ask, "danger")]
    if not results:
        if offer.loser_applies:
            return [Button(_("Apply damage… ({name})").format(name=loser), ask)]
        return [Button(_("Apply damage… (GM)") if offer.gm_chooses else _("Apply damage…"), ask)]
    if offer.loser_applies:
        label = _("Apply {results} ({name})")
    else:
        label = _("Take {results}") if results.damage and not offer.gm_chooses else _("Apply {results}")
    apply = partial(confrontation_commands.ApplyCardDamage, number, holder=holder)
    other = _("Other damage… (GM)") if offer.gm_chooses else _("Other damage…")
    return [
        Button(
            label.format(results=results.words, name=loser), apply(), "success" if offer.helps else "danger"
        ),
        *([Button(_("Apply, and keep the turn"), apply(keep=True))] if standing.ends_turn else []),
        *([] if offer.helps else [Button(other, ask)]),
    ]


def _rows(standing: ConfrontationView) -> tuple[list[Button], list[Button]]:
    """Give the usual next steps, and apart from them the one that drops the matter."""
    contest, number = standing.record.value, standing.record.number
    if contest.play.stage == "asked":
        return _answers(standing), [Button(_("Call off"), confrontation_commands.CallOff(number))]
    if contest.play.open:
        return _moves(standing), [Button(_("Call off (GM)"), confrontation_commands.CallOff(number))]
    owed = standing.damage_offer and standing.damage_offer.due
    return damage_buttons(standing), [
        Button(
            _("Waive the damage") if contest.won.results.hurts else _("Waive"),
            confrontation_commands.WaiveCardDamage(number),
        )
    ] if owed else []


def next_steps(standing: ConfrontationView) -> list[Button]:
    """Give the buttons that carry a confrontation on or settle its damage. They work from any message."""
    usual, dropping = _rows(standing)
    return usual + dropping


def show(standing: ConfrontationView) -> Message:
    """Show a confrontation to the table."""
    contest, play, number = standing.record.value, standing.play, standing.record.number
    usual, dropping = _rows(standing)
    if play.open:
        return Message([words(standing), usual, dropping], Tone.WAITING, pings=_attacked(standing))
    if standing.ends_turn and not (dropping or contest.applied or contest.several):
        usual.append(tracker_messages.end_turn(contest.turn))
    if standing.settled:
        usual += receipts.undo_button(standing.settled)
    if standing.may_see_numbers:
        usual.append(Button(_("Numbers (GM)"), confrontation_commands.ShowCardNumbers(number)))
    tone = Tone.GOOD if play.winner == ACTOR else Tone.BAD if play.stage == "done" else Tone.PLAIN
    return Message([words(standing), turn_note(standing), usual, dropping], tone, pings=_attacked(standing))


def turn_note(standing: ConfrontationView) -> str:
    """Warn that the damage ends the turn."""
    offer = standing.damage_offer
    if not (standing.ends_turn and offer and offer.due):
        return ""
    if standing.play.sides[ACTOR].committed:
        return small(_("Once the other targets are settled, applying it also ends the turn."))
    if standing.held_up:
        return small(_("Once the other confrontation is over, applying it also ends the turn."))
    return small(_("Applying it also ends the turn."))


def _attacked(standing: ConfrontationView) -> tuple[int, ...]:
    """Give the player whom a new action is against, unless it is their own."""
    record, target = standing.record, standing.awaited
    new = standing.play.stage == "asked" or (standing.play.stage == "unopposed" and record.prompt is not None)
    return (
        (target.owner_id,)
        if new and target and target.owner_id and target.owner_id != record.member_id
        else ()
    )


def hand_off(standing: ConfrontationView) -> list[Ping]:
    """Tell whoever a confrontation now waits for, in a game that is played by post."""
    contest, awaited = standing.record.value, standing.awaited
    if not standing.record.prompt or (awaited and contest.play.stage == "asked"):
        return []
    said = (
        _("{actor} against {opponent}: it is your move.")
        if contest.play.open
        else _("{actor} against {opponent}: the damage is not applied yet.")
    )
    words = said.format(actor=standing.title(ACTOR), opponent=standing.names[OPPONENT])
    hand = (
        [Button(_("My hand"), hand_commands.OpenMyHand(standing.record.number))]
        if contest.play.stage == "playing"
        else []
    )
    return [Ping([awaited.owner_id if awaited else standing.running_gm], words, hand, hand_off=True)]


def paid(standing: ConfrontationView) -> list[Message]:
    """Announce what an action cost, where the table may know it."""
    cost = standing.cost
    return receipts.if_any(cost if cost and any(line.changes for line in cost.lines) else None)


def costs(standing: ConfrontationView) -> list[Message]:
    """Announce what a confrontation did to anyone. Its own message has the result."""
    receipt = standing.receipt
    news = receipt and (standing.patient or any(line.changes for line in receipt.lines))
    return receipts.if_any(receipt if news else None)


def spent(standing: ConfrontationView, at: int) -> list[Message]:
    """Tell the GM why the NPC on one side will not play, which the table is not told."""
    if not standing.is_spent_npc(at):
        return []
    why = _("{name} has no {skill} cards left this round, and acts on the skill alone.")
    skill = term(standing.play.sides[at].skill)
    return [private(why.format(name=standing.names[at], skill=skill), tone=Tone.WAITING)]


def numbers(standing: ConfrontationView) -> Message:
    """Show a GM all of a confrontation."""
    return private(words(standing, as_gm=True))
