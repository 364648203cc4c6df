"""FAITH's initiative: cards laid face down, and turned over together."""

from dataclasses import replace

from bot.services.core import ledger
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.faith import decks
from bot.services.faith.record_types import GmCard
from rules.faith import cards, initiative
from rules.faith.sheet import Mortal
from rules.fights import turns
from rules.fights.turns import Fight
from rules.games import GAMES
from rules.language import _


def open_fight(table: GameTable) -> Fight | None:
    """Give the fight, if it is waiting for initiative cards."""
    fight = table.fight
    return fight if fight and fight.turn is None and GAMES[fight.game].cards else None


async def holders(table: GameTable) -> list[int]:
    """List who lays a card this round: each character who can act, and the GM for all NPCs."""
    combatants = await table.numbered(fight.order if (fight := open_fight(table)) else ())
    return list(dict.fromkeys(decks.holder_of(each) for each in combatants.values() if each.able))


async def _laid(table: GameTable, holder: int) -> tuple[int, ...]:
    """Give a holder's card for this fight, if one is laid. The GM lays one for each fight."""
    down = await decks.face_down(table, holder)
    if holder == decks.GM and down:
        this = table.chosen_fight or (table.fight and table.fight.number)
        for other in (each for each in table.fights if each.number != this):
            for noted in await table.search(GmCard, 1, key=str(other.number)):
                down = tuple(card for card in down if card not in noted.value.cards)
    return down


async def _note_gm_card(table: GameTable, fight: Fight, laid: tuple[int, ...]) -> None:
    value = GmCard(fight.number, laid)
    (await table.search(GmCard, 1, key=value.key) or [table.add_record(value)])[0].value = value


async def awaited(table: GameTable) -> list[int]:
    """List who has still to lay a card."""
    return [holder for holder in await holders(table) if not await _laid(table, holder)]


async def own_holder(table: GameTable) -> int | None:
    """Give the deck that the caller has still to lay from: a character's, or else the GM's."""
    waiting = await awaited(table)
    mine = [each for each in waiting if each != decks.GM and table.owns(table.characters[each])]
    return mine[0] if mine else decks.GM if table.is_gm and decks.GM in waiting else None


async def _decks_in(table: GameTable, fight: Fight | None) -> set[int]:
    return set(map(decks.holder_of, (await table.numbered(fight.order if fight else ())).values()))


async def _discard_laid(table: GameTable, fight: Fight, laying: set[int]) -> None:
    for holder in sorted(laying):
        await decks.discard(table, holder, laid := await _laid(table, holder))
        if laid and holder == decks.GM:
            await _note_gm_card(table, fight, ())


async def release(table: GameTable, before: Fight) -> None:
    """Discard the face-down card of each deck that has left the fight since it stood as `before`."""
    was, now = await _decks_in(table, before), await _decks_in(table, table.fight)
    await _discard_laid(table, before, was - now)
    if before != table.fight:
        decks.redraw(table, *(was | now))


def follow_bodies(table: GameTable) -> None:
    """Note the hands that initiative may have begun or ceased to wait for, since their holders changed."""
    for each in table.characters.values():
        if (fight := table.fight_of(each.number)) and fight.turn is None and GAMES[fight.game].cards:
            each.store()
            if each.document() != each.logged:
                decks.redraw(table, decks.holder_of(each))


async def reveal(table: GameTable) -> bool:
    """Once every card is down, turn them over and start the first turn. Say whether that happened."""
    fight, laying = open_fight(table), await holders(table)
    decks.redraw(table, *(laying))
    if fight is None or not laying or await awaited(table):
        return False
    laid = {holder: (await _laid(table, holder))[0] for holder in laying}
    able = {who: each for who, each in (await table.numbered(fight.order)).items() if each.able}
    values = {who: cards.value(laid[decks.holder_of(each)]) for who, each in able.items()}
    fight = initiative.ranked(
        fight, {who: table.characters[who].sheet_as(Mortal) for who in fight.order}, values
    )
    for who, each in able.items():
        if not each.is_npc:
            table.remark(
                each,
                _("{card}, initiative {value}.").format(
                    card=cards.name(laid[who]), value=fight.initiative[who]
                ),
            )
    await _discard_laid(table, fight, await _decks_in(table, fight))
    table.final = ledger.CARDS_SEEN
    gm_card = cards.value(laid[decks.GM]) if decks.GM in laid else None
    table.update_fight(turns.advance(replace(fight, gm_card=gm_card), able))
    return True


async def lay(table: GameTable, holders: list[int], card: int | None) -> Receipt | None:
    """Lay a card from the hand or, with None, the top of each deck. The last one turns them all over."""
    fight, waiting = open_fight(table), await awaited(table)
    for holder in holders:
        await (decks.authorise if card is None else decks.require_hand)(table, holder)
        if fight is None or holder not in waiting:
            raise Stale(
                _("No initiative card is needed from that hand right now."),
                table.fight.number if table.fight else None,
            )
        before = await decks.get(table, holder)
        decks.put(table, holder, deck := cards.lay(before, card, table.rng))
        if holder == decks.GM:
            await _note_gm_card(table, fight, deck.face_down[-1:])
    receipt = await ledger.record(table, _("Initiative")) if await reveal(table) else None
    decks.note_move(table, receipt, fight.number if fight else 0)
    return receipt


async def lay_own(table: GameTable) -> Receipt | None:
    """Lay the top card of the caller's deck."""
    if (holder := await own_holder(table)) is None:
        raise Stale(
            _("You have no initiative card to lay right now."), table.fight.number if table.fight else None
        )
    return await lay(table, [holder], None)
