"""How a confrontation looks."""

from collections.abc import Callable, Mapping

from bot.services.core.entities import Character, Record
from bot.services.faith import decks, declarations
from bot.services.faith.confrontation_state import Standing
from bot.services.faith.record_types import Contest
from cogs.drawing import advantages
from cogs.faith import confrontation_commands, hand_commands
from cogs.log import receipts
from cogs.ui.markup import Md, join, lines, md, quoted, small
from cogs.ui.message import CHOICES, Block, Button, Dialog, Message, Ping, Select, Tone, private
from cogs.ui.routes import Click
from rules import text
from rules.builder_steps import Blank, Form
from rules.faith import cards, npc, sides
from rules.faith.confrontation import ACTOR, GM_ADVANTAGES, OPPONENT, Modifier, Side
from rules.faith.secrecy import SeenSide
from rules.faith.sheet import Mortal, Sheet, skill_list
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
# The value that stands for the GM in a form.
_GM = "the GM"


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


def _result(standing: Standing, *, as_gm: bool) -> str:
    play, (actor, opponent) = standing.record.value.play, standing.names
    if play.stage == "asked":
        return _("{actor} acts against {opponent}").format(actor=actor, opponent=opponent)
    if play.stage == "playing":
        return _("{name} to play").format(name=standing.title(play.turn))
    if play.stage == "called off":
        return _("Called off")
    if play.winner is None:
        return _("A tie: neither succeeds")
    if play.stage == "unopposed":
        return _("{name} succeeds, unconfronted").format(name=actor)
    margin = standing.seen_margin(as_gm=as_gm)
    said = (_GRADES if margin is None else _GRADES_WITH_MARGIN)[play.grade(standing.options)]
    return _(said).format(name=standing.title(play.winner), margin=margin)


def _stakes(contest: Contest) -> str:
    return {
        "physical": _("An attack for {amount:,} damage"),
        "neural": _("An attack for {amount:,} neural damage"),
        "acs": _("An attack for {amount:,} ACS damage"),
    }[contest.type].format(amount=contest.damage)


def needed(standing: Standing, at: int, *, as_gm: bool) -> str:
    """Say what one side needs to win, as far as the reader may know."""
    if standing.record.value.play.stage != "playing":
        return ""
    seen, name = standing.seen_sides(as_gm=as_gm), standing.title(at)
    lead = seen[at].value - seen[1 - at].value
    if seen[1 - at].base is None:
        said = _("{name} has {value}, and must beat {theirs} + hidden skill.")
    else:
        said = _("{name} leads by {lead}.") if lead > 0 else _("{name} needs {more} more to win.")
    return said.format(name=name, value=seen[at].value, theirs=seen[1 - at].value, lead=lead, more=1 - lead)


def words(standing: Standing, *, as_gm: bool = False) -> Md:
    """Describe how a confrontation stands."""
    contest = standing.record.value
    play = contest.play
    loser = standing.names[ACTOR if play.winner == OPPONENT else OPPONENT]
    unless = _("It succeeds unless {name} confronts it.").format(name=standing.names[OPPONENT])
    return lines(
        md("### {}", _result(standing, as_gm=as_gm)),
        *(_side(standing.title(at), side) for at, side in enumerate(standing.seen_sides(as_gm=as_gm))),
        unless if play.stage == "asked" else "",
        *(
            _("Acting cancels {name}’s First Aid: without more, they will die at the scene's end.").format(
                name=name
            )
            for name in standing.aided
        ),
        small(
            standing.patient and _("First Aid for {name}").format(name=standing.patient),
            play.open and contest.damage and _stakes(contest),
            play.ambience and _("Ambience: {suit}").format(suit=term(play.ambience)),
            contest.applied and _("Damage applied to {name}").format(name=loser),
            (contest.waived or (contest.damage_due and not standing.record.owes_damage))
            and _("The damage to {name} was waived").format(name=loser),
            quoted(contest.note),
        ),
        receipts.words(standing.settled) if standing.settled else "",
    )


def _answers(number: int, opponent: Side) -> list[Button]:
    quick = {"npc": {skill: term(skill) for skill in npc.SKILLS}, "gm": {"": _("Confront")}}.get(
        opponent.role, {}
    )
    return [
        *(
            Button(label, confrontation_commands.AnswerNow(number, skill), "primary")
            for skill, label in quick.items()
        ),
        Button(
            _("Advantages…") if quick else _("Confront…"),
            confrontation_commands.AskAnswer(number),
            "secondary" if quick else "primary",
        ),
        Button(_("Let it pass"), confrontation_commands.LetPass(number)),
    ]


def _moves(standing: Standing) -> list[Button]:
    """Offer the moves. Each keeps its place from turn to turn, so that a second tap finds no other there."""
    record, play = standing.record, standing.record.value.play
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


def damage_buttons(standing: Standing, holder: int | None = None) -> list[Button]:
    """Offer the damage. `holder` has the hand that shows the buttons, if one does."""
    if (offer := standing.damage_offer) is None:
        return []
    number, loser = standing.record.number, text.clip(standing.names[offer.loser], 30)
    if not offer.due:
        if offer.loser_applies:
            label = _("Apply damage… ({name})").format(name=loser)
        else:
            label = _("Apply damage… (GM)") if offer.gm_chooses else _("Apply damage…")
        return [Button(label, confrontation_commands.AskCardDamage(number))]
    if offer.amount is None:
        label = _("Take the hit")
    else:
        label = _("Apply {amount:,} damage ({name})") if offer.loser_applies else _("Apply {amount:,} damage")
    other = _("Other damage… (GM)") if offer.gm_chooses else _("Other damage…")
    return [
        Button(
            label.format(amount=offer.amount, name=loser),
            confrontation_commands.ApplyCardDamage(number, keep=False, holder=holder),
            "danger",
        ),
        *(
            [
                Button(
                    _("Apply, and keep the turn"),
                    confrontation_commands.ApplyCardDamage(number, keep=True, holder=holder),
                )
            ]
            if standing.ends_turn
            else []
        ),
        Button(other, confrontation_commands.AskCardDamage(number)),
    ]


def _rows(standing: Standing) -> tuple[list[Button], list[Button]]:
    """Give the usual next steps, and apart from them the one that drops the matter."""
    contest, number = standing.record.value, standing.record.number
    if contest.play.stage == "asked":
        return _answers(number, contest.play.sides[OPPONENT]), [
            Button(_("Call off"), confrontation_commands.CallOff(number))
        ]
    if contest.play.open:
        return _moves(standing), [Button(_("Call off (GM)"), confrontation_commands.CallOff(number))]
    owed = standing.damage_offer and standing.damage_offer.due
    return damage_buttons(standing), [
        Button(_("Waive the damage"), confrontation_commands.WaiveCardDamage(number))
    ] if owed else []


def next_steps(standing: Standing) -> list[Button]:
    """Give the buttons that carry a confrontation on or settle its damage. They work from any message."""
    usual, dropping = _rows(standing)
    return usual + dropping


def show(standing: Standing) -> Message:
    """Show a confrontation to the table."""
    play, number = standing.record.value.play, standing.record.number
    usual, dropping = _rows(standing)
    if play.open:
        return Message([words(standing), usual, dropping], Tone.WAITING, pings=_attacked(standing))
    if standing.settled:
        usual += receipts.undo_button(standing.settled)
    if standing.may_see_numbers:
        usual.append(Button(_("Numbers (GM)"), confrontation_commands.ShowCardNumbers(number)))
    tone = Tone.GOOD if play.winner == ACTOR else Tone.BAD if play.stage == "done" else Tone.PLAIN
    return Message([words(standing), turn_note(standing), usual, dropping], tone, pings=_attacked(standing))


def turn_note(standing: Standing) -> str:
    """Warn that the damage ends the turn."""
    offer = standing.damage_offer
    return (
        small(_("Applying the damage ends the turn.")) if standing.ends_turn and offer and offer.due else ""
    )


def _attacked(standing: Standing) -> tuple[int, ...]:
    """Give the player whom a new action is against, unless it is their own."""
    record, target = standing.record, standing.awaited
    new = record.value.play.stage == "asked" or (
        record.value.play.stage == "unopposed" and record.prompt is not None
    )
    return (
        (target.owner_id,)
        if new and target and target.owner_id and target.owner_id != record.member_id
        else ()
    )


def hand_off(standing: Standing) -> list[Ping]:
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


def aim(name: str, others: list[Character], against: Callable[[int | None], Click]) -> Message:
    """Ask whom a macro is used against."""
    first, rest = others[:9], {str(each.number): (each.name, "") for each in others[9:]}
    buttons = [
        Button(text.clip(each.name, 30), against(each.number), "primary" if each.is_foe else "secondary")
        for each in first
    ]
    menu: list[Block] = [Select(_("Someone else"), against(None), rest)] if rest else []
    question = md(_("**{macro}**: against whom?"), macro=name)
    return private(question, [*buttons, Button(_("The GM"), against(decks.GM))], *menu)


def costs(standing: Standing) -> list[Message]:
    """Announce what a confrontation did to anyone. Its own message has the result."""
    receipt = standing.receipt
    news = receipt and (standing.patient or any(line.changes for line in receipt.lines))
    return receipts.if_any(receipt if news else None)


def spent(standing: Standing, at: int) -> list[Message]:
    """Tell the GM why the NPC on one side will not play, which the table is not told."""
    if not standing.is_spent_npc(at):
        return []
    why = _("{name} has no {skill} cards left this round, and acts on the skill alone.")
    skill = term(standing.record.value.play.sides[at].skill)
    return [private(why.format(name=standing.names[at], skill=skill), tone=Tone.WAITING)]


def _with_cards(name: str, left: int, most: int) -> str:
    if left == most:
        detail = ngettext("{count} card", "{count} cards", left)
    elif left:
        detail = ngettext("{count} card left this round", "{count} cards left this round", left)
    else:
        detail = _("no cards left this round")
    return f"{term(name)}{text.DETAIL}{detail.format(count=left)}"


def _pick(key: str, title: str, labels: dict[str, str], default: str = "", *, required: bool = True) -> Blank:
    return Blank(key, title, required=required, default=default, options=list(labels), labels=labels)


def _means(character: Character, left: Mapping[str, int] | None) -> list[Blank]:
    most = sides.cards_left(character.number, character.sheet_as(Mortal))
    now = left or most
    with_cards = {name: _with_cards(name, now[name], most[name]) for name in most}
    if character.is_npc:
        used = {name: label for name, label in with_cards.items() if now[name] != most[name]}
        return [Blank("skill", _("Skill"), default=next(iter(most)), options=list(most), labels=used)]
    skills = {
        name: f"{term(name)}{text.DETAIL}{value}"
        for name, value in skill_list(character.sheet_as(Sheet)).items()
    }
    saved = [name for name in declarations.macros_of(character) if name not in skills][
        : CHOICES - len(skills)
    ]
    attribute = _("Attribute, unless the macro has one") if saved else _("Attribute")
    return [
        _pick("skill", _("Skill"), {name: name for name in saved} | skills),
        _pick("attribute", attribute, with_cards, required=not saved),
    ]


def _edge(default: str = "") -> Blank:
    return Blank("edge", _("Advantages, or below 0 for disadvantages"), 3, False, default)


def action_form(found: tuple[Character, list[Character]], left: Mapping[str, int] | None = None) -> Dialog:
    """Ask what a combatant does, and against whom. `left` has the cards that each attribute still allows."""
    actor, others = found
    targets = {name: name for name in declarations.possible_targets(actor, others)[: CHOICES - 1]}
    if not actor.is_npc:
        targets.setdefault(_GM, _("the GM"))
    only = next(iter(targets)) if len(targets) == 1 else ""
    blanks = [*_means(actor, left), _pick("against", _("Against"), targets, only)]
    if weapons := {name: name for name in declarations.usable_weapons(actor)[:CHOICES]}:
        blanks.append(_pick("weapon", _("Weapon, for an attack"), weapons, required=False))
    title = _("{name} acts").format(name=actor.name)
    return Dialog(Form("action", title, [*blanks, _edge()]), confrontation_commands.TakeAction(actor.number))


def answer_form(
    asked: tuple[Record[Contest], Character | None], left: Mapping[str, int] | None = None
) -> Dialog:
    """Ask an opponent what they confront an action with."""
    record, opponent = asked
    blanks = [*(_means(opponent, left) if opponent else ()), _edge("" if opponent else str(GM_ADVANTAGES))]
    title = (
        _("{name} confronts the action").format(name=opponent.name) if opponent else _("Confront the action")
    )
    return Dialog(Form("answer", title, blanks), confrontation_commands.Answer(record.number))


def damage_form(
    number: int,
    victim: str,
    *,
    robot: bool = False,
    devices: tuple[str, ...] = (),
    kind: str = "physical",
    ends_turn: bool = False,
) -> Dialog:
    """Ask how much damage the loser takes."""
    blanks = [
        Blank("amount", _("Damage"), 9),
        Blank(
            "type",
            _("Type"),
            default=kind,
            options=("physical", "neural", *(["acs"] if robot or devices else [])),
        ),
    ]
    if len(devices) > 1:
        blanks.append(
            _pick("device", _("Device, for ACS damage"), {n: n for n in devices[:CHOICES]}, required=False)
        )
    if ends_turn:
        choices = {"end": _("End the turn"), "keep": _("Keep the turn")}
        blanks.append(_pick("then", _("Afterwards"), choices, "end", required=False))
    return Dialog(
        Form("damage", _("Damage to {name}").format(name=victim), blanks),
        confrontation_commands.ApplyCardDamage(number),
    )


def numbers(standing: Standing) -> Message:
    """Show a GM all of a confrontation."""
    return private(words(standing, as_gm=True))
