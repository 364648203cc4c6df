"""A private hand, and what it can do just now."""

from dataclasses import dataclass

from bot.services import confrontations, decks, fights, initiative, roster
from bot.services.confrontations import Standing
from bot.services.ledger import Receipt
from bot.services.records import Contest
from bot.services.tables import Table
from rules.errors import RuleError
from rules.faith import cards
from rules.faith.cards import Deck
from rules.faith.catalogue import Suit
from rules.faith.confrontation import Side
from rules.faith.sheet import Sheet


@dataclass(frozen=True)
class Hand:
    """A deck as its holder sees it, with the confrontation or initiative that it is wanted for."""

    holder: int
    name: str
    deck: Deck
    ambience: Suit | None
    standing: Standing | None
    for_initiative: bool
    receipt: Receipt | None = None

    @property
    def side(self) -> Side | None:
        """The side that this hand plays for: where it holds both, the one to move."""
        if self.standing is None:
            return None
        play = self.standing.record.value.play
        mine = (play.sides[index] for index in (play.turn, 1 - play.turn))
        return next(side for side in mine if confrontations.holder(side) == self.holder)


async def view(
    table: Table, holder: int, standing: Standing | None = None, receipt: Receipt | None = None
) -> Hand:
    """Look at a hand, dealing it on first use."""
    name = await decks.authorise(table, holder)
    if standing is None:
        mine = [
            record
            for record in await confrontations.of_scene(table)
            if record.value.play.open
            and any(confrontations.holder(s) == holder and s.role != "wound" for s in record.value.play.sides)
        ]
        standing = await confrontations.view(table, mine[0]) if mine else None
    wanted = holder in await initiative.awaited(table)
    deck = await decks.get(table, holder)
    return Hand(holder, name, deck, table.campaign.clock.ambience, standing, wanted, receipt)


async def for_confrontation(table: Table, holder: int, number: int) -> Hand:
    """Open a hand for one confrontation while that lasts, since the GM's can be in several at once."""
    record = await table.any_record(number) if number else None
    if record and isinstance(record.value, Contest) and record.value.play.open:
        return await view(table, holder, await confrontations.view(table, record))
    return await view(table, holder)


async def own(table: Table, name: str | None) -> Hand:
    """Look at a character's hand. A GM with no FAITH character, or who names the GM, gets the GM's."""
    if name is None:
        character = await roster.active(table)
        as_gm = table.is_gm and not (character and isinstance(character.sheet, Sheet))
    else:
        as_gm = await roster.names_gm(table, name)
    return await view(table, decks.GM if as_gm else decks.holder_of(await roster.find(table, name)))


async def in_fight(table: Table) -> Hand:
    """Open the caller's hand in the fight: one that initiative waits for, their character's, or the GM's."""
    if (holder := await initiative.own_holder(table)) is not None:
        return await view(table, holder)
    character = await fights.own_combatant(table)
    if character and table.owns(character):
        return await view(table, character.number)
    return await (view(table, decks.GM) if table.is_gm else own(table, None))


async def mulligan(table: Table, holder: int) -> Hand:
    """Redraw a first hand."""
    await decks.authorise(table, holder)
    decks.put(table, holder, cards.mulligan(await decks.get(table, holder), table.rng))
    return await view(table, holder)


async def keep(table: Table, holder: int, card: int, other_on_top: bool, number: int = 0) -> Hand:
    """Keep one of two cards drawn for affinity, and stay with the same confrontation."""
    await decks.authorise(table, holder)
    decks.put(table, holder, cards.keep(await decks.get(table, holder), card, other_on_top=other_on_top))
    return await for_confrontation(table, holder, number)


async def play(table: Table, holder: int, number: int, card: int | None) -> Hand:
    """Play a card in a confrontation or, with None, pass."""
    if card is None:
        standing = await confrontations.pass_turn(table, number, holder)
    else:
        standing = await confrontations.play_card(table, number, holder, card)
    return await view(table, holder, standing, standing.receipt)


async def lay(table: Table, holder: int, card: int) -> Hand:
    """Lay a card for initiative."""
    receipt = await initiative.lay(table, [holder], card)
    return await view(table, holder, receipt=receipt)


async def use_card(table: Table, holder: int, card: int, number: int = 0) -> Hand:
    """Play a card in the confrontation that its hand showed or, once that is over, wherever one is wanted."""
    hand = await for_confrontation(table, holder, number)
    if hand.standing:
        return await play(table, holder, hand.standing.record.number, card)
    if not hand.for_initiative:
        raise RuleError(
            "Nothing wants a card just now, so it stays in your hand. /confront begins an action."
        )
    return await lay(table, holder, card)


async def mine(table: Table, number: int = 0) -> Hand:
    """Open the caller's own hand, for a confrontation or else for the fight."""
    if number:
        return await for_confrontation(table, (await own(table, None)).holder, number)
    return await (in_fight(table) if table.campaign.fight else own(table, None))
