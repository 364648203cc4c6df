"""How a private hand looks."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.services.core.entities import Reference
from bot.services.core.game_table import GameTable
from bot.services.core.references import ANY_ACTION
from bot.services.faith import hands
from bot.services.faith.decks import GM, HAND
from bot.services.faith.hands import Hand
from cogs.actions import macro_commands
from cogs.faith import confrontation_commands, confrontation_messages, hand_commands, pictures
from cogs.log import receipts
from cogs.ui.markup import Md, bold, lines, md, small
from cogs.ui.message import Block, Button, Message, Picture, private
from rules import text
from rules.faith import cards
from rules.faith.confrontation import ACTOR, OPPONENT
from rules.language import _, ngettext, term

_MOST = 20


def _choice(hand: Hand) -> list[Block]:
    first, second = hand.deck.choosing
    rows: list[Block] = [
        [
            Button(
                _("Keep {kept}, discard {other}").format(kept=cards.name(kept), other=cards.name(other)),
                hand_commands.KeepCard(hand.holder, kept, on_top=False, number=hand.number),
                "primary",
            ),
            Button(
                _("Keep {kept}, {other} on top").format(kept=cards.name(kept), other=cards.name(other)),
                hand_commands.KeepCard(hand.holder, kept, on_top=True, number=hand.number),
            ),
        ]
        for kept, other in ((first, second), (second, first))
    ]
    drawn = _("Affinity: you drew {first} and {second}. Keep one.")
    return [drawn.format(first=cards.name(first), second=cards.name(second)), *rows]


def _purpose(hand: Hand) -> Md:
    if hand.standing:
        return confrontation_messages.words(hand.standing, as_gm=hand.sees_secrets)
    if hand.for_initiative:
        return md(_("Click a card to lay it face down for **initiative**."))
    if hand.number:
        return small(_("Your initiative card is laid."))
    return small(_("When a confrontation or initiative needs a card, click it here."))


def _label(hand: Hand, card: int) -> str:
    if (count := hand.draws(card)) is None:
        return _("{card} (next time)").format(card=cards.name(card))
    return (
        _("{card} (draw {count})").format(card=cards.name(card), count=count) if count else cards.name(card)
    )


def _in_order(held: Iterable[int]) -> list[int]:
    return sorted(held, key=lambda card: (-cards.value(card), card))[:_MOST]


def _card_buttons(hand: Hand) -> list[Button]:
    """Offer the cards. While the hand is still to move, no card takes the place of the one just played."""
    buttons = [
        Button(
            _label(hand, card), hand_commands.UseCard(hand.holder, card, hand.number, hand.round), "primary"
        )
        for card in _in_order(hand.deck.hand)
    ]
    if hand.is_to_move and hand.played in (before := _in_order(hand.held_before)):
        gap = Button(
            _("Card played"), hand_commands.UseCard(hand.holder, hand.played, hand.number, hand.round)
        )
        buttons.insert(before.index(hand.played), gap)
    return buttons[:_MOST]


def _moves(hand: Hand) -> list[Button]:
    buttons = [Button(_("Refresh"), hand_commands.OpenHand(hand.holder, hand.number))]
    if hand.standing and hand.may_pass:
        buttons.append(
            Button(
                _("Pass"), hand_commands.PassFromHand(hand.holder, hand.number, hand.standing.record.revision)
            )
        )
    return buttons


def _elsewhere(hand: Hand) -> list[Button]:
    """Offer what else wants this hand and, to a GM, the hand of the player who is to move."""
    buttons = []
    if hand.for_initiative and hand.standing:
        buttons.append(
            Button(_("Go to initiative"), hand_commands.OpenHand(hand.holder, hand.fight), "success")
        )
    for other in hand.others:
        actor, opponent = (text.clip(other.names[at], 25) for at in (ACTOR, OPPONENT))
        label = _("Go to {actor} against {opponent}").format(actor=actor, opponent=opponent)
        buttons.append(Button(label, hand_commands.OpenHand(hand.holder, other.record.number), "success"))
    if hand.standing and (mover := hand.may_stand_in_for):
        name = text.clip(hand.standing.names[hand.standing.play.turn], 30)
        buttons.append(
            Button(_("Stand in for {name}…").format(name=name), hand_commands.OpenHand(mover, hand.number))
        )
    return buttons


def _needed(hand: Hand) -> str:
    if not (hand.standing and hand.side):
        return ""
    at = hand.standing.play.sides.index(hand.side)
    said = confrontation_messages.needed(hand.standing, at, as_gm=hand.sees_secrets)
    return bold(said) if said else ""


def _next(hand: Hand) -> list[Block]:
    """Offer an NPC's top card, the damage if it is this hand's to apply, and saving the action."""
    if (standing := hand.standing) is None:
        return []
    record, play, offer = standing.record, standing.play, standing.damage_offer
    buttons, note = [], ""
    if hand.sees_secrets and play.stage == "playing" and standing.may_play_top_card:
        buttons.append(
            Button(_("Top card"), confrontation_commands.PlayTopCard(record.number, record.revision))
        )
    if (
        offer
        and offer.due
        and (
            hand.sees_secrets or offer.gm_chooses or offer.helps or play.sides[offer.loser].who == hand.holder
        )
    ):
        buttons += confrontation_messages.damage_buttons(standing, hand.holder)
        note = confrontation_messages.turn_note(standing)
    if record.value.made_with and play.sides[ACTOR].who == hand.holder:
        buttons.append(Button(_("Save as macro"), macro_commands.AskMacroName(record.number)))
    return [note, buttons]


def show(hand: Hand) -> list[Message]:
    """Show a hand as a picture and as buttons, with anything that its last card settled."""
    deck, standing = hand.deck, hand.standing
    held = _in_order(deck.hand)
    names = ", ".join(map(cards.name, held))
    stock, discards = len(deck.stock), len(deck.discards)
    piles = small(
        ngettext("{count} card in the deck", "{count} cards in the deck", stock).format(count=stock),
        ngettext("{count} discarded", "{count} discarded", discards).format(count=discards),
        *(_("{card} face down").format(card=cards.name(card)) for card in deck.face_down),
        hand.ambience and not standing and _("Ambience: {suit}").format(suit=term(hand.ambience)),
    )
    redraw = (
        [Button(_("Redraw this first hand"), hand_commands.Mulligan(hand.holder, hand.number))]
        if deck.may_mulligan
        else []
    )
    over = standing is not None and not standing.play.open
    title = _("**GM’s hand**") if hand.holder == GM else _("**{name}’s hand**")
    message = private(
        lines(md(title, name=hand.name), "" if held else _("It has no cards."), _needed(hand), piles),
        Picture(partial(pictures.hand, held), _("Cards: {cards}").format(cards=names)) if held else "",
        _("Play had moved on, so that tap did nothing. This is how it stands now.") if hand.behind else "",
        "" if over else _purpose(hand),
        *(_choice(hand) if deck.choosing else [_card_buttons(hand)]),
        _moves(hand),
        _elsewhere(hand) + redraw,
        _purpose(hand) if over else "",
        *_next(hand),
        replaces=True,
    )
    subject = ANY_ACTION if hand.lingers else Reference(HAND, hand.holder)
    return [
        replace(message, subject=subject, redraw=partial(_again, hand.holder, hand.number)),
        *(
            confrontation_messages.costs(standing)
            if standing and standing.receipt
            else receipts.if_any(hand.receipt)
        ),
    ]


async def _again(holder: int, confrontation: int, table: GameTable) -> Message:
    return show(await hands.for_confrontation(table, holder, confrontation))[0]
