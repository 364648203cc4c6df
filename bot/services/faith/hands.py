"""A private hand, and what it can do just now."""

from dataclasses import dataclass, replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.faith import confrontation_state, confrontations, decks, initiative, record_types
from bot.services.faith.confrontation_state import ConfrontationView
from bot.services.faith.record_types import Contest, StandIn
from bot.services.fights import fights
from rules.errors import RuleError
from rules.faith import cards, confrontation
from rules.faith.cards import Deck
from rules.faith.catalogue import Suit
from rules.faith.confrontation import Side
from rules.faith.sheet import Sheet
from rules.language import _

# How many other confrontations a hand offers to turn to.
_MOST_OTHERS = 2


@dataclass(frozen=True)
class Hand:
    """A deck as its holder sees it, with the confrontation or initiative that it is wanted for."""

    holder: int
    name: str
    deck: Deck
    ambience: Suit | None
    standing: ConfrontationView | None
    for_initiative: bool
    # The entry for standing in, or for the initiative that its card completed.
    receipt: Receipt | None = None
    # What its cards are played for: a confrontation's number, the fight's for initiative, or 0 for nothing.
    number: int = 0
    # The fight's number and its round, while there is one.
    fight: int = 0
    round: int = 0
    # Its other confrontations that are under way.
    others: tuple[ConfrontationView, ...] = ()
    # The tap that led here was meant for something that is over, and so did nothing.
    behind: bool = False
    # The card that the tap played, and the cards that were held with it.
    played: int | None = None
    held_before: tuple[int, ...] = ()

    @property
    def side(self) -> Side | None:
        """The side that this hand plays for: where it holds both, the one to move."""
        if self.standing is None:
            return None
        play = self.standing.play
        mine = (play.sides[index] for index in (play.turn, 1 - play.turn))
        return next(side for side in mine if record_types.holder(side) == self.holder)

    @property
    def lingers(self) -> bool:
        """Whether it stays on what is over, because of a tap just now, though something else wants it."""
        over = not self.standing.play.open if self.standing else not self.for_initiative
        return over and bool(self.others or self.for_initiative)

    @property
    def sees_secrets(self) -> bool:
        """Whether it is the GM's, which shows an NPC's numbers."""
        return self.holder == decks.GM

    @property
    def may_pass(self) -> bool:
        """Whether its confrontation is being played, and its side could play another card."""
        if self.standing is None or self.side is None:
            return False
        return self.standing.play.stage == "playing" and self.side.has_room

    @property
    def is_to_move(self) -> bool:
        """Whether a tap on one of its cards would play it now."""
        play = self.standing.play if self.standing else None
        return play is not None and play.stage == "playing" and play.sides[play.turn] is self.side

    @property
    def may_stand_in_for(self) -> int | None:
        """For the GM's hand, the player character whose move it is."""
        if self.holder != decks.GM or self.standing is None:
            return None
        play = self.standing.play
        mover = play.sides[play.turn]
        return mover.who if play.stage == "playing" and mover.role == "character" else None

    def draws(self, card: int) -> int | None:
        """Count what playing a card would draw. None means that it cannot be used in this confrontation."""
        if self.standing is None or self.side is None or not self.standing.play.open:
            return 0
        if card in self.side.barred:
            return None
        # A confrontation keeps the ambience in which it was declared.
        return confrontation.draws(self.side, card, self.standing.play.ambience)


async def _contests(table: GameTable, holder: int) -> list[Record[Contest]]:
    """List a hand's confrontations: those being played first, and of those the ones where it is to move."""

    def urgency(record: Record[Contest]) -> tuple[bool, bool, int]:
        play = record.value.play
        return play.stage == "playing", confrontations.holders(play)[0] == holder, record.number

    found = await confrontations.under_way(table)
    mine = (record for record in found if holder in confrontations.holders(record.value.play))
    return sorted(mine, key=urgency, reverse=True)


def _turn_to_own_fight(table: GameTable, holder: int) -> None:
    """Turn to a holder's fight or else the nearest, whichever was acted in, as a redrawn hand does."""
    table.chosen_fight = None
    table.follow(holder)


async def _hand(
    table: GameTable, holder: int, standing: ConfrontationView | None, *, in_fight: bool = False
) -> Hand:
    """Gather a hand for one confrontation or, with `in_fight`, for initiative."""
    name = await decks.require_hand(table, holder)
    if not in_fight:
        _turn_to_own_fight(table, holder)
    fight, clock = table.fight.number if table.fight else 0, table.campaign.clock
    number = standing.record.number if standing else fight if in_fight else 0
    others = [record for record in await _contests(table, holder) if record.number != number]
    return Hand(
        holder,
        name,
        await decks.peek(table, holder),
        clock.ambience,
        standing,
        holder in await initiative.awaited(table),
        number=number,
        fight=fight,
        round=table.fight.round if table.fight else 0,
        others=tuple([await confrontation_state.view(table, record) for record in others[:_MOST_OTHERS]]),
    )


async def view(table: GameTable, holder: int) -> Hand:
    """Look at a hand for what most wants a card, dealing it on first use."""
    _turn_to_own_fight(table, holder)
    wanted = holder in await initiative.awaited(table)
    first = next(iter(await _contests(table, holder)), None)
    if first and (first.value.play.stage == "playing" or not wanted):
        return await _hand(table, holder, await confrontation_state.view(table, first))
    return await _hand(table, holder, None, in_fight=wanted)


def _just_played(table: GameTable, number: int, revision: int = 0) -> bool:
    """Say whether the caller's last move was in this, and nothing has been logged since but its result."""
    last = table.last_action
    if last is None or last.kind == "entry" or last.number != number:
        return False
    return table.campaign.row.entries - last.entries <= (0 if last.revision == revision else 1)


async def for_confrontation(table: GameTable, holder: int, number: int) -> Hand:
    """Open a hand for one confrontation, or for the initiative of the fight with that number.

    Once that is over the hand turns to what wants it next, unless the caller has just played in it.
    """
    record = await table.any_record(number) if number else None
    if record and isinstance(record.value, Contest) and holder in confrontations.holders(record.value.play):
        hand = await _hand(table, holder, await confrontation_state.view(table, record))
        newer = hand.for_initiative or any(each.record.number > number for each in hand.others)
        if record.value.play.open or not newer or _just_played(table, number, record.revision):
            return hand
    elif record and record in table.fights and holder in (decks.GM, *record.value.order):
        table.chosen_fight = number
        hand = await _hand(table, holder, None, in_fight=True)
        if hand.for_initiative or (hand.others and _just_played(table, number)):
            return hand
    return await view(table, holder)


async def own(table: GameTable, name: str | None) -> Hand:
    """Look at a character's hand. A GM with no FAITH character, or who names the GM, gets the GM's."""
    if name is None:
        character = await roster.active(table)
        as_gm = table.is_gm and not (character and isinstance(character.sheet, Sheet))
    else:
        as_gm = await roster.names_gm(table, name)
    holder = decks.GM if as_gm else decks.holder_of(await roster.find_in_play(table, name))
    await decks.require_hand(table, holder)
    await decks.get(table, holder)
    return await view(table, holder)


async def in_fight(table: GameTable) -> Hand:
    """Open the caller's hand in the fight: one that initiative waits for, their character's, or the GM's."""
    if (holder := await initiative.own_holder(table)) is not None:
        return await _hand(table, holder, None, in_fight=True)
    character = await fights.own_combatant(table)
    if character and table.owns(character):
        return await view(table, character.number)
    return await (view(table, decks.GM) if table.is_gm else own(table, None))


async def mine(table: GameTable, number: int) -> Hand:
    """Open the caller's own hand, for a confrontation or else for the fight. It is never another's."""
    record = await table.any_record(number) if number else None
    if record and isinstance(record.value, Contest):
        playing = confrontations.holders(record.value.play)
        people = await table.numbered(playing)
        for holder in playing:
            if table.is_gm if holder == decks.GM else holder in people and table.owns(people[holder]):
                return await for_confrontation(table, holder, number)
    return await (in_fight(table) if table.fight else own(table, None))


async def stand_in(table: GameTable, holder: int, number: int) -> Hand:
    """Let a GM see and play a player's cards until the scene ends. It is logged, once."""
    table.require_gm()
    await decks.authorise(table, holder)
    receipt = None
    if not await decks.holds(table, holder):
        character = await table.character(holder)
        table.add_record(StandIn(), character)
        await table.session.flush()
        table.remark(character, _("A GM can see and play their cards until the scene ends."))
        receipt = await ledger.record(table, _("Standing in"), final=ledger.CARDS_SEEN)
    return replace(await for_confrontation(table, holder, number), receipt=receipt)


async def mulligan(table: GameTable, holder: int, number: int) -> Hand:
    """Redraw a first hand."""
    await decks.require_hand(table, holder)
    decks.put(table, holder, cards.mulligan(await decks.get(table, holder), table.rng))
    decks.note_move(table, number=number)
    return await for_confrontation(table, holder, number)


async def keep(table: GameTable, holder: int, card: int, other_on_top: bool, number: int) -> Hand:
    """Keep one of two cards drawn for affinity, and stay with the same confrontation."""
    await decks.require_hand(table, holder)
    decks.put(table, holder, cards.keep(await decks.get(table, holder), card, other_on_top=other_on_top))
    decks.note_move(table, number=number)
    return await for_confrontation(table, holder, number)


async def pass_turn(table: GameTable, holder: int, number: int, revision: int, *, ask: bool) -> Hand:
    """Pass, unless the confrontation has moved on from the `revision` that the hand showed."""
    await decks.require_hand(table, holder)
    if revision != (await table.load_record(number, Contest)).revision:
        return replace(await for_confrontation(table, holder, number), behind=True)
    return await _hand(table, holder, await confrontations.pass_turn(table, number, holder, ask=ask))


async def lay(table: GameTable, holder: int, card: int) -> Hand:
    """Lay a card for initiative."""
    table.follow(holder)
    receipt = await initiative.lay(table, [holder], card)
    hand = await _hand(table, holder, None, in_fight=bool(await _contests(table, holder)))
    return replace(hand, receipt=receipt)


async def use_card(table: GameTable, holder: int, card: int, number: int, in_round: int) -> Hand:
    """Play a card for what its hand showed: the confrontation, or that round's initiative, with this number.

    A hand that showed nothing plays for what wants a card, unless two things do.
    """
    hand = await for_confrontation(table, holder, number)
    standing = hand.standing if hand.standing and hand.standing.play.open else None
    if not (standing or hand.for_initiative or hand.others):
        raise RuleError(
            _("Nothing needs a card right now, so it stays in your hand. Use /confront to start an action.")
        )
    if number:
        meant = number == hand.number and bool(standing or in_round == hand.round)
    else:
        playing = [each for each in (standing, *hand.others) if each and each.play.stage == "playing"]
        meant = len(playing) + hand.for_initiative <= 1
    if meant and standing:
        after = await confrontations.play_card(table, standing.record.number, holder, card)
        return replace(await _hand(table, holder, after), played=card, held_before=hand.deck.hand)
    if meant and hand.for_initiative and not hand.standing:
        return await lay(table, holder, card)
    return replace(hand, behind=True)


async def opened_by(table: GameTable, standing: ConfrontationView, at: int) -> Hand | None:
    """Open the hand of the side that has just declared or confronted, if it is the caller's to play."""
    play = standing.play
    holder = record_types.holder(play.sides[at])
    return await _hand(table, holder, standing) if play.open and await decks.holds(table, holder) else None
