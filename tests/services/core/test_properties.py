from collections import Counter
from functools import partial

import pytest

from bot.services.core import history, undo
from bot.services.core.ledger import CARDS_SEEN, DICE_SEEN
from bot.services.faith import confrontations, decks
from bot.services.play import characters
from bot.storage import queries
from rules import games
from tests.rules.samples import exported_and_imported
from tests.services.club import ANN, CY, FAR_GM, GM
from tests.services.evening import Evening


async def last_entry(table):
    return (await queries.entries(table.session, table.id, 1))[0]


async def undo_confirmed(table, number):
    return await undo.take_back(table, number, confirmed=True)


async def xp_in_log(table, numbers):
    return {n: sum((await queries.xp_account(table.session, table.id, n)).values()) for n in numbers}


async def check_sheets(evening, before):
    now = {n: c for n, c in evening.people.items() if not c.is_npc}
    changed = {n: c for n, c in now.items() if n not in before or before[n].row.sheet != c.row.sheet}
    assert await evening.club.look(GM, xp_in_log, changed) == {n: c.sheet.xp for n, c in changed.items()}
    for each in changed.values():
        assert each.sheet.xp >= 0
        assert exported_and_imported(each.game, each.sheet, evening.campaign.house) == each.sheet


def check_cards(evening):
    on_table, spent, fight = Counter(), Counter(), evening.campaign.fight
    for record in evening.contests:
        for side in record.value.play.sides:
            assert len(side.played) <= side.limit
            if record.value.play.open:
                on_table.update((confrontations.holder(side), card) for card in side.played)
            if record.value.round and side.who:
                spent[record.value.round, side.who, side.attribute] += len(side.played)
    assert on_table == Counter((n, card) for n, deck in evening.decks.items() for card in deck.in_play)
    fighting = {decks.holder_of(evening.people[who]) for who in fight.order} if fight else set()
    for holder, deck in evening.decks.items():
        assert sorted(deck.cards)[:52] == list(range(52))
        assert len(deck.cards) == (len(set(deck.cards)) if holder == decks.GM else 52)
        assert len(deck.face_down) <= (holder in fighting)
    return spent


@pytest.mark.parametrize("seed", range(3))
async def test_random_actions_and_undos_keep_the_books(party, seed):
    await party.bring(ANN, "kade", name="Vex", paths={"fighter": 3, "professional": 3}, xp=30)
    await party.do(CY, characters.pregen, "soldier", None)
    await (evening := Evening(party, seed)).watch()
    kinds = [evening.sheet_moves] * 2 + [
        evening.table_moves,
        evening.fight_moves,
        evening.dice_moves,
        evening.card_moves,
    ]
    for _ in range(150):
        state, people, entries = evening.state(), evening.people, evening.campaign.row.entries
        await evening.move(*kinds)
        await check_sheets(evening, people)
        check_cards(evening)
        if evening.campaign.row.entries == entries:
            assert evening.state() == state
        elif not (entry := await party.look(GM, last_entry)).final and evening.rng.random() < 0.4:
            people = evening.people
            assert await evening.attempt(GM, undo_confirmed, entry.number), entry.headline
            assert evening.state() == state, entry.headline
            await check_sheets(evening, people)
        elif entry.final and evening.state() != state:
            assert entry.reverses or entry.final in (DICE_SEEN, CARDS_SEEN)
    assert evening.done["undo_confirmed"] > 10
    await check_sheets(evening, {})
    await party.receive(file := await party.export())
    assert await party.export(FAR_GM) == file
    assert await party.look(FAR_GM, history.log, None) == await party.look(GM, history.log, None)


@pytest.mark.parametrize("seed", range(2))
async def test_no_card_is_lost_or_doubled_and_no_limit_is_passed(party, seed):
    for template in ("medic", "scout"):
        await party.do(CY, characters.pregen, template, None)
    await (evening := Evening(party, seed)).watch()
    kinds = [evening.card_moves] * 7 + [partial(evening.fight_moves, "faith")] * 2 + [evening.table_moves]
    for _ in range(300):
        await evening.move(*kinds)
        for (_, who, attribute), played in check_cards(evening).items():
            body = evening.people[who].sheet
            assert played <= (body.cards if evening.people[who].is_npc else body.attribute(attribute))
        fight = evening.campaign.fight
        active = {n: c.row.kind for n, c in evening.people.items() if c.row.status == "active"}
        assert not fight or games.sound_fight(fight, active)
    assert evening.done["play_card"] > 20
