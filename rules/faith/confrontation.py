"""Two sides play cards in turn, and the higher value succeeds."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from rules.errors import RuleError
from rules.faith import cards
from rules.faith.cards import Card, Cards, Deck
from rules.faith.catalogue import Suit
from rules.faith.house_rules import FaithOptions
from rules.fields import Name
from rules.language import _

# `wound` is the top of the GM's deck, played against First Aid. `several` stands for a list of targets,
# who play nothing until the actor has.
Role = Literal["character", "npc", "gm", "wound", "several"]
Stage = Literal["asked", "playing", "done", "unopposed", "called off"]
ACTOR, OPPONENT = 0, 1
GM_ADVANTAGES = 1


@dataclass(frozen=True)
class Modifier:
    """What one condition or upgrade does for a side. An upgrade's bonus is `in_skill` already."""

    name: Name
    bonus: int = 0
    edge: int = 0
    in_skill: bool = False


@dataclass(frozen=True)
class Side:
    """One side. `limit` is how many cards it may play, and `edge` its advantages minus disadvantages."""

    role: Role
    who: int | None = None
    skill: str = ""
    base: int = 0
    attribute: str = ""
    limit: int = 0
    edge: int = 0
    affinity: Suit | None = None
    inferior: bool = False
    played: Cards = ()
    cancelled: Cards = ()
    # Drawn into an empty hand, and so of no use until this is over.
    barred: Cards = ()
    # The bonus that was typed. The advantages of `modifiers` are counted in `edge`.
    bonus: int = 0
    modifiers: tuple[Modifier, ...] = ()
    # Its cards were played once against several targets, and are only compared here.
    committed: bool = False

    @property
    def value(self) -> int:
        """The action value so far: the skill, what is added to it, and the cards that still count."""
        extra = self.bonus + sum(each.bonus for each in self.modifiers if not each.in_skill)
        card_total = sum(cards.value(card) for card in self.played if card not in self.cancelled)
        return self.base + extra + card_total

    @property
    def has_room(self) -> bool:
        """Whether its limit allows another card."""
        return len(self.played) < self.limit and not self.committed

    def can_play(self, deck: Deck) -> bool:
        """Say whether there is room for another card, and a card to fill it."""
        from_top = self.role in ("npc", "wound") and bool(deck.stock or deck.discards)
        from_hand = self.role != "wound" and bool(set(deck.hand) - set(self.barred) or deck.choosing)
        return self.has_room and (from_top or from_hand)


@dataclass(frozen=True)
class Confrontation:
    """The actor and the opponent, and whose move it is."""

    sides: tuple[Side, Side]
    ambience: Suit | None = None
    stage: Stage = "asked"
    turn: Literal[0, 1] = 0
    passes: int = 0

    @property
    def open(self) -> bool:
        """Whether it still waits for someone."""
        return self.stage in ("asked", "playing")

    @property
    def margin(self) -> int:
        """How far apart the values are."""
        return abs(self.sides[ACTOR].value - self.sides[OPPONENT].value)

    @property
    def winner(self) -> int | None:
        """The side that succeeded. On a tie neither does."""
        if self.stage == "unopposed":
            return ACTOR
        if self.stage != "done" or not self.margin:
            return None
        return ACTOR if self.sides[ACTOR].value > self.sides[OPPONENT].value else OPPONENT

    def grade(self, options: FaithOptions) -> str:
        """Give the kind of success that the margin earns, in English. It is shown through `term`."""
        margin = self.margin if self.stage == "done" else 0
        if margin >= options.critical_margin:
            return "critical success"
        return "decisive success" if margin >= options.decisive_margin else "success"


def _handicap(side: Side, other: Side) -> Side:
    if side.edge >= other.edge or side.role == "wound" or "several" in (side.role, other.role):
        return side
    limit = side.limit - (side.limit > 1)
    # A card that was played beyond this limit, against several, does not count against this one.
    return replace(side, inferior=True, limit=limit, cancelled=side.played[limit:])


def oppose(contest: Confrontation, opponent: Side) -> Confrontation:
    """Begin play. The side with fewer advantages plays one card fewer, but keeps at least 1."""
    actor = contest.sides[ACTOR]
    return replace(contest, sides=(_handicap(actor, opponent), _handicap(opponent, actor)), stage="playing")


def draws(side: Side, card: Card, ambience: Suit | None) -> int:
    """Count what playing a card draws: 2 (keep one) for affinity, else 1 for ambience or a low value."""
    if cards.suit(card) is None or side.role in ("npc", "wound"):
        return 0
    if cards.suit(card) == ambience:
        return 2 if ambience == side.affinity else 1
    return int(cards.value(card) <= side.base)


def _swap_for_npc(deck: Deck, card: Card, rng: Random) -> tuple[Deck, Card]:
    deck, other = cards.take(deck, 1, rng)
    best, *rest = sorted((card, *other), key=cards.value, reverse=True)
    return replace(deck, discards=(*deck.discards, *rest)), best


def _moved(contest: Confrontation, mine: Side, theirs: Side, passes: int) -> Confrontation:
    sides = (mine, theirs) if contest.turn == ACTOR else (theirs, mine)
    stage: Stage = "done" if passes == 2 else "playing"
    return replace(contest, sides=sides, turn=1 if contest.turn == 0 else 0, passes=passes, stage=stage)


def play(contest: Confrontation, deck: Deck, card: Card | None, rng: Random) -> tuple[Confrontation, Deck]:
    """Play a card for the side whose turn it is: from the hand or, with None, the top of the deck."""
    side, other = contest.sides[contest.turn], contest.sides[1 - contest.turn]
    if not side.has_room:
        raise RuleError(_("That side has played all the cards it may."))
    if card is None and side.role not in ("npc", "wound"):
        raise RuleError(_("Only an NPC plays from the top of the deck."))
    if card in side.barred:
        raise RuleError(_("A card drawn into an empty hand cannot be used in the same confrontation."))
    deck, card = cards.lift(deck, card, rng)
    if side.role == "npc" and contest.ambience and cards.suit(card) == contest.ambience:
        deck, card = _swap_for_npc(deck, card, rng)
    deck, drawn = cards.take(
        replace(deck, in_play=(*deck.in_play, card)), draws(side, card, contest.ambience), rng
    )
    deck = replace(deck, choosing=drawn) if len(drawn) == 2 else replace(deck, hand=deck.hand + drawn)
    deck, barred = cards.refill_empty(deck, rng)
    if cards.suit(card) is None:
        other = replace(other, cancelled=tuple(dict.fromkeys(other.cancelled + other.played[-1:])))
    return _moved(
        contest, replace(side, played=(*side.played, card), barred=side.barred + barred), other, 0
    ), deck


def pass_turn(contest: Confrontation) -> Confrontation:
    """Play nothing. Two passes in a row end it."""
    return _moved(contest, contest.sides[contest.turn], contest.sides[1 - contest.turn], contest.passes + 1)


def forced(contest: Confrontation, deck: Deck, rng: Random) -> tuple[Confrontation, Deck] | None:
    """Make the move of a side that has no choice: a pass if it cannot play, or all the wound's cards."""
    side = contest.sides[contest.turn]
    if not side.can_play(deck):
        return pass_turn(contest), deck
    if side.role != "wound":
        return None
    contest, deck = play(contest, deck, None, rng)
    return replace(contest, turn=1) if contest.sides[OPPONENT].can_play(deck) else contest, deck
