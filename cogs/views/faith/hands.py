"""How a private hand looks."""

from dataclasses import replace
from functools import partial

from bot.services.faith.decks import GM
from bot.services.faith.hands import Hand
from cogs.ui.markup import Md, lines, md, small
from cogs.ui.message import Block, Button, Message, Picture, private
from cogs.views import pictures, receipts
from cogs.views.faith import confrontations
from rules import text
from rules.faith import cards
from rules.faith.confrontation import ACTOR, OPPONENT, draws
from rules.language import _

_MOST = 20


def _choice(hand: Hand, number: int) -> list[Block]:
    first, second = hand.deck.choosing
    rows: list[Block] = [
        [
            Button(
                f"Keep {cards.name(kept)}, discard {cards.name(other)}",
                ("keep", hand.holder, kept, 0, number),
                "primary",
            ),
            Button(
                f"Keep {cards.name(kept)}, {cards.name(other)} on top", ("keep", hand.holder, kept, 1, number)
            ),
        ]
        for kept, other in ((first, second), (second, first))
    ]
    return [f"Affinity: you drew {cards.name(first)} and {cards.name(second)}. Keep one.", *rows]


def _purpose(hand: Hand) -> Md:
    if hand.standing:
        return confrontations.words(hand.standing, as_gm=hand.holder == GM)
    if hand.for_initiative:
        return md("Click a card to lay it face down for **initiative**.")
    if hand.number:
        return small(_("Your initiative card is laid."))
    return small("When a confrontation or initiative wants a card, click it here.")


def _label(hand: Hand, card: int) -> str:
    play, side = hand.standing.record.value.play if hand.standing else None, hand.side
    if not (play and play.open and side):
        return cards.name(card)
    if card in side.barred:
        return _("{card} (next time)").format(card=cards.name(card))
    # A confrontation keeps the ambience in which it was declared.
    count = draws(side, card, play.ambience)
    return (
        _("{card} (draw {count})").format(card=cards.name(card), count=count) if count else cards.name(card)
    )


def _moves(hand: Hand) -> list[Button]:
    buttons = [Button(_("Refresh"), ("hand", hand.holder, hand.number))]
    record, side = hand.standing.record if hand.standing else None, hand.side
    if record and record.value.play.stage == "playing" and side and side.has_room:
        buttons.append(Button(_("Pass"), ("hand_pass", hand.holder, hand.number, record.row.revision)))
    return buttons


def _elsewhere(hand: Hand) -> list[Button]:
    """Offer what else wants this hand and, to a GM, the hand of the player who is to move."""
    buttons = []
    if hand.for_initiative and hand.standing:
        buttons.append(Button(_("Go to initiative"), ("hand", hand.holder, hand.fight), "success"))
    for other in hand.others:
        actor, opponent = (text.clip(other.names[at], 25) for at in (ACTOR, OPPONENT))
        label = _("Go to {actor} against {opponent}").format(actor=actor, opponent=opponent)
        buttons.append(Button(label, ("hand", hand.holder, other.record.number), "success"))
    if hand.holder == GM and hand.standing and (play := hand.standing.record.value.play).stage == "playing":
        mover = play.sides[play.turn]
        if mover.role == "character" and mover.who:
            label = _("Stand in for {name}…").format(name=text.clip(hand.standing.names[play.turn], 30))
            buttons.append(Button(label, ("hand", mover.who, hand.number)))
    return buttons


def show(hand: Hand) -> list[Message]:
    """Show a hand as a picture, as text and as buttons, with anything that its last card settled."""
    deck, standing = hand.deck, hand.standing
    held = sorted(deck.hand, key=lambda card: (-cards.value(card), card))[:_MOST]
    names = ", ".join(map(cards.name, held)) or "no cards"
    piles = small(
        f"{text.count(len(deck.stock), 'card')} in the deck",
        f"{len(deck.discards)} discarded",
        *(f"{cards.name(card)} face down" for card in deck.face_down),
        hand.ambience and not standing and f"Ambience: {hand.ambience}",
    )
    number = hand.number
    redraw = (
        [Button(_("Redraw this first hand"), ("mulligan", hand.holder, number))] if deck.may_mulligan else []
    )
    buttons = [
        Button(_label(hand, card), ("card", hand.holder, card, number, hand.round), "primary")
        for card in held
    ]
    message = private(
        lines(md("**{}’s hand**: {}", hand.name, names), piles),
        Picture(partial(pictures.hand, held), f"Cards: {names}") if held else "",
        lines(
            hand.behind and _("Play had moved on, so that tap did nothing. This is how it stands now."),
            _purpose(hand),
        ),
        *(_choice(hand, number) if deck.choosing else [buttons]),
        _moves(hand),
        _elsewhere(hand) + redraw,
        replaces=True,
    )
    return [
        replace(message, hand=(hand.holder, number)),
        *(confrontations.costs(standing) if standing and standing.receipt else receipts.if_any(hand.receipt)),
    ]
