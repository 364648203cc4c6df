"""The stored decks: one for each FAITH character, and the GM's. None of this is ever logged."""

from typing import TYPE_CHECKING

from bot.services.core import roster
from bot.services.core.entities import CAMPAIGN, Character, Reference
from bot.services.core.game_table import GameTable
from bot.services.core.last_action import ActionKind
from bot.services.faith.record_types import StandIn
from rules.errors import Unconfirmed
from rules.faith import cards
from rules.faith.cards import Deck
from rules.faith.sheet import Sheet
from rules.fields import dump, load
from rules.language import _

if TYPE_CHECKING:
    from bot.services.core.ledger import Receipt

GM = CAMPAIGN
# The kind of reference to a hand, by its holder.
HAND = "hand"


class NotStandingIn(Unconfirmed):
    """A GM has tried to use a player's cards without standing in for that player."""

    def __init__(self, character: Character) -> None:
        super().__init__(
            _(
                "These cards are {name}’s. Stand in for their player until the scene ends? "
                "You will see and play their hand, and the table will be told."
            ).format(name=character.name)
        )
        self.holder = character.number


async def _stored(table: GameTable, holder: int) -> Deck | None:
    document = table.campaign.row.deck if holder == GM else (await table.numbered([holder]))[holder].row.deck
    return load(Deck, document) if document else None


def redraw(table: GameTable, *holders: int) -> None:
    """Note that the messages which show these hands are behind."""
    table.stale |= {Reference(HAND, each) for each in holders}


def put(table: GameTable, holder: int, deck: Deck) -> None:
    """Store a deck that `get` gave."""
    row = table.campaign.row if holder == GM else table.characters[holder].row
    if row.deck and load(Deck, row.deck) != deck:
        redraw(table, holder)
    row.deck = dump(deck)


async def get(table: GameTable, holder: int) -> Deck:
    """Give a deck, dealing it on first use. The GM's jokers follow the party's size."""
    deck = await _stored(table, holder)
    if holder == GM:
        jokers = cards.gm_jokers(len(await roster.party(table, Sheet)))
        deck = (
            cards.set_jokers(deck, jokers, table.rng)
            if deck
            else cards.deal(cards.GM_HAND, jokers, table.rng)
        )
    elif deck is None:
        deck = cards.deal(table.characters[holder].sheet_as(Sheet).hand_size, 0, table.rng)
    put(table, holder, deck)
    return deck


async def peek(table: GameTable, holder: int) -> Deck:
    """Give a deck as it is. Once it has been dealt, this changes nothing."""
    return await _stored(table, holder) or await get(table, holder)


def holder_of(character: Character) -> int:
    """Say whose deck a character plays from."""
    return GM if character.is_npc else character.number


async def authorise(table: GameTable, holder: int) -> str:
    """Refuse anyone but a deck's player or a GM, and give the holder's name."""
    if holder == GM:
        table.require_gm()
        return _("GM")
    character = table.require_control(await table.character(holder))
    character.sheet_as(Sheet, _("Only FAITH characters hold cards."))
    return character.name


async def holds(table: GameTable, holder: int) -> bool:
    """Say whether a hand is the caller's: their character's, a GM's own, or one that they stand in for."""
    if holder == GM:
        return table.is_gm
    if table.owns(await table.character(holder)):
        return True
    here = {"member_id": table.caller.member_id, "character": holder, "scene": table.campaign.clock.stamp}
    return table.is_gm and bool(await table.search(StandIn, 1, **here))


async def require_hand(table: GameTable, holder: int) -> str:
    """Guard every sight and use of a hand's cards, and give the holder's name."""
    name = await authorise(table, holder)
    if not await holds(table, holder):
        raise NotStandingIn(table.characters[holder])
    return name


async def face_down(table: GameTable, holder: int) -> tuple[int, ...]:
    """Give a holder's initiative card, if one is laid."""
    deck = await _stored(table, holder)
    return deck.face_down if deck else ()


async def discard(table: GameTable, holder: int, played: tuple[int, ...]) -> None:
    """Discard cards that are in play or face down."""
    if played and (holder == GM or await table.numbered([holder])) and (deck := await _stored(table, holder)):
        put(table, holder, cards.discard(deck, played))


async def top_up(table: GameTable) -> None:
    """Fill every hand that has been dealt."""
    sizes = {GM: cards.GM_HAND} | {
        each.number: each.sheet_as(Sheet).hand_size for each in await roster.party(table, Sheet)
    }
    for holder, size in sizes.items():
        if await _stored(table, holder):
            put(table, holder, cards.top_up(await get(table, holder), size, table.rng))


def note_move(
    table: GameTable, receipt: "Receipt | None" = None, number: int = 0, kind: ActionKind = "cards"
) -> None:
    """Make a move the member's last action, unless its entry changed a sheet and so stands for it."""
    if not (receipt and any(line.name and (line.changes or line.secret) for line in receipt.lines)):
        table.did(kind, number)
