"""Cards and decks. Every function moves cards between piles; none makes or loses one but `set_jokers`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from pydantic import Field

from rules.errors import RuleError
from rules.faith.catalogue import SUITS, Suit
from rules.language import _, pgettext, term

# 0 to 51 are the four suits, each from 1 to 13; the numbers after them are jokers.
Card = Annotated[int, Field(ge=0, le=2_000)]
Cards = tuple[Card, ...]
PACK = 52
GM_HAND = 7


def suit(card: Card) -> Suit | None:
    """Give a card's suit; a joker has none."""
    return SUITS[card // 13] if card < PACK else None


def value(card: Card) -> int:
    """Give a card's value; a joker has none."""
    return card % 13 + 1 if card < PACK else 0


def name(card: Card) -> str:
    """Name a card for a member, such as `Urban 7` or `Joker`."""
    if (its_suit := suit(card)) is None:
        return term("Joker")
    return pgettext("card", "{suit} {value}").format(suit=term(its_suit), value=value(card))


def gm_jokers(player_characters: int) -> int:
    """Count the jokers in the GM's deck: the GM's own two, and two from each player character."""
    return 2 + 2 * player_characters


@dataclass(frozen=True)
class Deck:
    """One holder's cards. The top of `stock` is its first card."""

    stock: Cards = ()
    hand: Cards = ()
    discards: Cards = ()
    in_play: Cards = ()
    # Two cards drawn for affinity, of which one is still to be kept.
    choosing: Cards = ()
    face_down: Cards = ()
    may_mulligan: bool = True

    @property
    def cards(self) -> Cards:
        """Every card, wherever it lies."""
        return self.stock + self.hand + self.discards + self.in_play + self.choosing + self.face_down

    @property
    def whole(self) -> bool:
        """Whether each card of the pack is there, and none twice."""
        return len(set(self.cards)) == len(self.cards) and set(range(PACK)) <= set(self.cards)


def shuffled(cards: Iterable[Card], rng: Random) -> Cards:
    """Shuffle, with one call of the random source."""
    pile = list(cards)
    rng.shuffle(pile)
    return tuple(pile)


def _without(pile: Cards, gone: Iterable[Card]) -> Cards:
    leaving = set(gone)
    return tuple(card for card in pile if card not in leaving)


def _restock(deck: Deck, rng: Random) -> Deck:
    if deck.stock or not deck.discards:
        return deck
    return replace(deck, stock=shuffled(deck.discards, rng), discards=())


def take(deck: Deck, number: int, rng: Random) -> tuple[Deck, Cards]:
    """Lift cards off the top, for the caller to place. The discards become the deck as it runs out."""
    taken: Cards = ()
    deck = _restock(deck, rng)
    while deck.stock and len(taken) < number:
        taken += deck.stock[:1]
        deck = _restock(replace(deck, stock=deck.stock[1:]), rng)
    return deck, taken


def draw(deck: Deck, number: int, rng: Random) -> Deck:
    """Draw into the hand."""
    deck, taken = take(deck, number, rng)
    return replace(deck, hand=deck.hand + taken)


def deal(hand_size: int, jokers: int, rng: Random) -> Deck:
    """Shuffle a new deck and draw its first hand."""
    return draw(Deck(shuffled(range(PACK + jokers), rng)), hand_size, rng)


def mulligan(deck: Deck, rng: Random) -> Deck:
    """Shuffle the first hand back and draw another, once."""
    if not deck.may_mulligan:
        raise RuleError(_("Only a first hand can be redrawn, once, before any card is played."))
    fresh = replace(deck, stock=shuffled(deck.stock + deck.hand, rng), hand=(), may_mulligan=False)
    return draw(fresh, len(deck.hand), rng)


def keep(deck: Deck, card: Card, *, other_on_top: bool) -> Deck:
    """Keep one of two cards drawn for affinity, and put the other on the deck or the discards."""
    if card not in deck.choosing:
        raise RuleError(_("That choice is already made. /hand shows your cards."))
    other, deck = _without(deck.choosing, [card]), replace(deck, hand=(*deck.hand, card), choosing=())
    return (
        replace(deck, stock=other + deck.stock)
        if other_on_top
        else replace(deck, discards=deck.discards + other)
    )


def keep_higher(deck: Deck) -> Deck:
    """Keep the higher of two affinity cards, for a holder who has not chosen."""
    return keep(deck, max(deck.choosing, key=value), other_on_top=False) if deck.choosing else deck


def lift(deck: Deck, card: Card | None, rng: Random) -> tuple[Deck, Card]:
    """Lift a card from the hand or, with None, the top of the deck."""
    if card is None:
        deck, taken = take(keep_higher(deck), 1, rng)
        if not taken:
            raise RuleError(_("The deck and the discards are both empty."))
        return replace(deck, may_mulligan=False), taken[0]
    if deck.choosing:
        raise RuleError(_("First keep one of the two cards that you drew. /hand shows them."))
    if card not in deck.hand:
        raise RuleError(_("That card is no longer in the hand. /hand shows your cards."))
    return replace(deck, hand=_without(deck.hand, [card]), may_mulligan=False), card


def refill_empty(deck: Deck, rng: Random) -> tuple[Deck, Cards]:
    """Draw one card into an empty hand, and say which."""
    if deck.hand or deck.choosing:
        return deck, ()
    deck = draw(deck, 1, rng)
    return deck, deck.hand


def lay(deck: Deck, card: Card | None, rng: Random) -> Deck:
    """Lay a card face down for initiative, beside any that lie for other fights. It earns no draw."""
    deck, laid = lift(deck, card, rng)
    return refill_empty(replace(deck, face_down=(*deck.face_down, laid)), rng)[0]


def discard(deck: Deck, cards: Iterable[Card]) -> Deck:
    """Move these cards, where they are in play or face down, to the discards."""
    named = set(cards)
    gone = tuple(card for card in deck.in_play + deck.face_down if card in named)
    in_play, face_down = _without(deck.in_play, gone), _without(deck.face_down, gone)
    return replace(deck, in_play=in_play, face_down=face_down, discards=deck.discards + gone)


def top_up(deck: Deck, hand_size: int, rng: Random) -> Deck:
    """Fill the hand for a new scene."""
    deck = keep_higher(deck)
    return draw(deck, hand_size - len(deck.hand), rng)


def set_jokers(deck: Deck, number: int, rng: Random) -> Deck:
    """Follow the party's size: shuffle jokers in, or take spare ones out once they are not held."""
    held = set(deck.cards)
    spare = [card for card in deck.stock + deck.discards if card >= PACK][: max(0, len(held) - PACK - number)]
    if spare:
        return replace(deck, stock=_without(deck.stock, spare), discards=_without(deck.discards, spare))
    missing = [card for card in range(PACK, PACK + number) if card not in held][
        : max(0, PACK + number - len(held))
    ]
    return replace(deck, stock=shuffled([*deck.stock, *missing], rng)) if missing else deck
