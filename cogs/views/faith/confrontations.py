"""How a confrontation looks. An NPC's skill, card limit and exact margin are for GMs alone."""

from collections.abc import Mapping

from bot.services.core.entities import Character, Record
from bot.services.core.record_types import Contest
from bot.services.faith.confrontations import Standing
from cogs.ui.markup import Md, join, lines, md, quoted, small
from cogs.ui.message import CHOICES, Button, Dialog, Message, Tone, private
from cogs.views import receipts
from rules import text
from rules.builder_steps import Blank, Form
from rules.faith import cards, npc, sides
from rules.faith.confrontation import ACTOR, GM_ADVANTAGES, OPPONENT, Side
from rules.faith.sheet import State, skill_list
from rules.language import _, ngettext


def _first(name: str) -> str:
    return f"T{name[1:]}" if name in ("the GM", "the wound") else name


def _side(name: str, side: Side, *, as_gm: bool, passed: bool) -> Md:
    hidden = side.role == "npc" and not as_gm
    played = [md("~~{}~~" if card in side.cancelled else "{}", cards.name(card)) for card in side.played]
    skill = side.skill if hidden or not side.skill else f"{side.skill} {side.base}"
    room = (
        f"{len(side.played)} of {text.count(side.limit, 'card')}"
        if side.limit
        else "no cards left this round"
    )
    facts = [
        side.role == "character" and side.attribute,
        not hidden and room,
        side.edge and text.count(abs(side.edge), "advantage" if side.edge > 0 else "disadvantage"),
        "in inferiority" * side.inferior,
        "passed" * (passed and (hidden or side.has_room)),
    ]
    value = f"{side.card_total} + hidden skill" if hidden else str(side.value)
    return lines(md("**{}: {}**", _first(name), value), small(join([skill, *played], " + "), *facts))


def _result(standing: Standing, *, as_gm: bool) -> str:
    play, names = standing.record.value.play, standing.names
    if play.stage == "asked":
        return f"{names[ACTOR]} acts against {names[OPPONENT]}"
    if play.stage == "playing":
        return f"{_first(names[play.turn])} to play"
    if play.stage == "called off":
        return "Called off"
    if play.winner is None:
        return "A tie: neither succeeds"
    if play.stage == "unopposed":
        return f"{names[ACTOR]} succeeds, unconfronted"
    exact = as_gm or all(side.role != "npc" for side in play.sides)
    return f"{_first(names[play.winner])}: {play.grade(standing.options)}" + f" by {play.margin}" * exact


def words(standing: Standing, *, as_gm: bool = False) -> Md:
    """Word how a confrontation stands."""
    contest = standing.record.value
    play = contest.play
    loser = standing.names[ACTOR if play.winner == OPPONENT else OPPONENT]
    shown = 2 if play.stage in ("playing", "done") else 1
    passed = 1 - play.turn if play.stage == "playing" and play.passes else None
    return lines(
        md("### {}", _result(standing, as_gm=as_gm)),
        *(_side(standing.names[at], play.sides[at], as_gm=as_gm, passed=at == passed) for at in range(shown)),
        f"It succeeds unless {standing.names[OPPONENT]} confronts it." * (play.stage == "asked"),
        *(
            _("Acting cancels {name}’s First Aid: without more, they will die at the scene's end.").format(
                name=name
            )
            for name in standing.aided
        ),
        small(
            standing.patient and f"First Aid for {standing.patient}",
            play.open and contest.damage and f"An attack for {contest.damage:,} damage",
            play.ambience and f"Ambience: {play.ambience}",
            contest.applied and _("Damage applied to {name}").format(name=loser),
            contest.waived and _("The damage to {name} was waived").format(name=loser),
            quoted(contest.note),
        ),
    )


def _answers(number: int, opponent: Side) -> list[Button]:
    quick = {"npc": {skill: skill for skill in npc.SKILLS}, "gm": {"Confront": ""}}.get(opponent.role, {})
    return [
        *(Button(label, ("answer_now", number, skill), "primary") for label, skill in quick.items()),
        Button(
            "Advantages…" if quick else "Confront…",
            ("answer_form", number),
            "secondary" if quick else "primary",
        ),
        Button("Let it pass", ("let_pass", number)),
    ]


def _moves(standing: Standing) -> list[Button]:
    """Offer the moves. Each keeps its place from turn to turn, so that a second tap finds no other there."""
    record, play = standing.record, standing.record.value.play
    at, name = (record.number, record.row.revision), text.clip(standing.names[play.turn], 30)
    top = [Button(_("Top card"), ("top_card", *at), "primary")] if play.sides[play.turn].role == "npc" else []
    return [
        Button(_("My hand"), ("my_hand", record.number), "primary"),
        Button(_("Pass ({name})").format(name=name), ("pass", *at)),
        *top,
    ]


def _damage(standing: Standing) -> list[Button]:
    contest, number = standing.record.value, standing.record.number
    play, winner = contest.play, contest.play.winner
    if winner is None or contest.applied or contest.waived or contest.patient or not standing.loser_here:
        return []
    # Between two player characters, it is the loser's to apply.
    between_players = all(side.role == "character" for side in play.sides)
    loser, gm_only = text.clip(standing.names[1 - winner], 30), play.sides[1 - winner].role == "npc"
    if not contest.damage_due:
        free = (
            _("Apply damage… ({name})")
            if between_players
            else _("Apply damage… (GM)")
            if gm_only
            else _("Apply damage…")
        )
        return [Button(free.format(name=loser), ("card_damage_form", number))]
    if winner == ACTOR and contest.damage:
        known = _("Apply {amount:,} damage ({name})") if between_players else _("Apply {amount:,} damage")
    else:
        known = _("Take the hit")
    return [
        Button(known.format(amount=contest.damage, name=loser), ("card_damage", number), "danger"),
        Button(_("Other damage… (GM)") if gm_only else _("Other damage…"), ("card_damage_form", number)),
    ]


def _rows(standing: Standing) -> tuple[list[Button], list[Button]]:
    """Give the usual next steps, and apart from them the one that drops the matter."""
    contest, number = standing.record.value, standing.record.number
    if contest.play.stage == "asked":
        return _answers(number, contest.play.sides[OPPONENT]), [Button(_("Call off"), ("call_off", number))]
    if contest.play.open:
        return _moves(standing), [Button(_("Call off (GM)"), ("call_off", number))]
    owed = contest.damage_due and standing.loser_here
    return _damage(standing), [Button(_("Waive the damage"), ("card_waive", number))] if owed else []


def next_steps(standing: Standing) -> list[Button]:
    """Give the buttons that carry a confrontation on or settle its damage. They work from any message."""
    usual, dropping = _rows(standing)
    return usual + dropping


def show(standing: Standing) -> Message:
    """Show a confrontation to the table."""
    play, number = standing.record.value.play, standing.record.number
    usual, dropping = _rows(standing)
    if play.open:
        return Message([words(standing), usual, dropping], Tone.WAITING)
    if play.stage == "done" and any(side.role == "npc" for side in play.sides):
        usual.append(Button(_("Numbers (GM)"), ("card_numbers", number)))
    tone = Tone.GOOD if play.winner == ACTOR else Tone.BAD if play.stage == "done" else Tone.PLAIN
    return Message([words(standing), usual, dropping], tone)


def costs(standing: Standing) -> list[Message]:
    """Announce what a confrontation did to anyone. Its own message has the result."""
    receipt = standing.receipt
    news = receipt and (standing.patient or any(line.changes for line in receipt.lines))
    return receipts.if_any(receipt if news else None)


def spent(standing: Standing, at: int) -> list[Message]:
    """Tell the GM why the NPC on one side will not play, which the table is not told."""
    side = standing.record.value.play.sides[at]
    why = f"{standing.names[at]} has no {side.skill} cards left this round, and acts on the skill alone."
    return [private(why, tone=Tone.WAITING)] * (side.role == "npc" and not side.limit)


def _with_cards(name: str, left: int, most: int) -> str:
    if left == most:
        detail = ngettext("{count} card", "{count} cards", left)
    elif left:
        detail = ngettext("{count} card left this round", "{count} cards left this round", left)
    else:
        detail = _("no cards left this round")
    return f"{name}{text.DETAIL}{detail.format(count=left)}"


def _means(character: Character, left: Mapping[str, int] | None) -> list[Blank]:
    most = sides.cards_left(character.number, character.sheet)
    now = left or most
    if character.is_npc:
        skills = [
            name if now[name] == most[name] else _with_cards(name, now[name], most[name]) for name in most
        ]
        return [Blank("skill", "Skill", default=skills[0], options=skills)]
    skills = [f"{name}{text.DETAIL}{value}" for name, value in skill_list(character.sheet).items()]
    levels = [_with_cards(name, now[name], most[name]) for name in most]
    return [Blank("skill", "Skill", options=skills), Blank("attribute", "Attribute", options=levels)]


def _edge(default: str = "") -> Blank:
    return Blank("edge", "Advantages, or below 0 for disadvantages", 3, False, default)


def action_form(found: tuple[Character, list[Character]], left: Mapping[str, int] | None = None) -> Dialog:
    """Ask what a combatant does, and against whom. `left` has the cards that each attribute still allows."""
    actor, others = found
    # Someone who is bleeding out can give themselves First Aid.
    patients = [actor] if actor.sheet.state is State.BLEEDING_OUT else []
    names = [each.name for each in [*others, *patients][: CHOICES - 1]] + ([] if actor.is_npc else ["the GM"])
    items = () if actor.is_npc else actor.sheet.items
    weapons = list(dict.fromkeys(item.name for item in items if item.damage and not item.shut_down))[:CHOICES]
    blanks = [
        *_means(actor, left),
        Blank(
            "against",
            "Against",
            default=names[0] if len(names) == 1 else "",
            options=list(dict.fromkeys(names)),
        ),
        *[Blank("weapon", "Weapon, for an attack", required=False, options=weapons)] * bool(weapons),
        _edge(),
    ]
    return Dialog(Form("action", f"{actor.name} acts", blanks), ("action", actor.number))


def answer_form(
    asked: tuple[Record[Contest], Character | None], left: Mapping[str, int] | None = None
) -> Dialog:
    """Ask an opponent what they confront an action with."""
    record, opponent = asked
    blanks = [*(_means(opponent, left) if opponent else ()), _edge("" if opponent else str(GM_ADVANTAGES))]
    title = (
        _("{name} confronts the action").format(name=opponent.name) if opponent else _("Confront the action")
    )
    return Dialog(Form("answer", title, blanks), ("answer", record.number))


def damage_form(number: int, victim: str, *, robot: bool = False) -> Dialog:
    """Ask how much damage the loser takes."""
    blanks = [
        Blank("amount", "Damage", 9),
        Blank(
            "type", "Type", default="physical", options=("physical", "neural", *(["acs"] if robot else []))
        ),
    ]
    return Dialog(Form("damage", f"Damage to {victim}", blanks), ("card_damage", number))


def numbers(standing: Standing) -> Message:
    """Show a GM all of a confrontation."""
    return private(words(standing, as_gm=True))
