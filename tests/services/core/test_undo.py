import pytest

from bot.services.core import history, undo
from bot.services.faith import actions
from bot.services.play import awards, characters, clock, fights, gear, health
from bot.services.rbf import posted_rolls, xp_burns
from bot.storage import queries
from rules.sheet import Hit
from tests.rules.samples import refused
from tests.services.club import ANN, BEN, CY, GM, THUGS


async def test_only_the_damage_is_reversed_once_with_the_death_it_caused(party):
    await party.do(GM, health.damage, "Ozen", Hit(5, "neural"))
    slip = await party.do(GM, health.damage, "Ozen", Hit(50))
    await party.do(GM, awards.xp, "Ozen", 2, None)
    assert (await party.sheet("Ozen")).state == "dead"
    await party.do(GM, undo.undo, slip.number)
    with refused("already undone"):
        await party.do(GM, undo.undo, slip.number)
    ozen = await party.sheet("Ozen")
    assert (ozen.state, ozen.physical, ozen.xp) == ("traumatised", 0, 2)


async def test_a_party_award_is_undone_for_everyone_open_mind_included(party):
    await party.set("Kade", "professional path", "master")
    await party.do(GM, awards.xp, "Kade", 1, None)
    await party.do(GM, awards.xp, None, 3, None)
    assert [(await party.sheet(name)).xp for name in ("Kade", "Ozen", "Mira")] == [5, 3, 5]
    await party.do(GM, undo.undo, None)
    assert [(await party.sheet(name)).xp for name in ("Kade", "Ozen", "Mira")] == [1, 0, 2]
    assert (await party.look(ANN, history.log, "Kade")).account == {"earned": 1}


async def test_the_first_of_two_hits_is_undone_by_what_it_really_took(party):
    first, second = [await party.do(ANN, health.damage, None, Hit(amount)) for amount in (2, 30)]
    await party.do(ANN, undo.undo, first.number)
    assert (await party.sheet("Kade")).hp == 2
    await party.do(ANN, undo.undo, second.number)
    assert ((await party.sheet("Kade")).hp, (await party.sheet("Kade")).conditions) == (18, ())


async def test_a_second_neural_hit_still_delays_recovery_once_the_first_is_undone(party):
    first, _ = [await party.do(BEN, health.damage, None, Hit(1, "neural")) for _ in range(2)]
    await party.do(BEN, undo.undo, first.number)
    ozen = await party.sheet("Ozen")
    assert (ozen.neural, ozen.neural_hit_this_round) == (1, True)


async def test_a_later_change_of_a_plain_field_is_named(party):
    first, second = [await party.set("Kade", "Melee", level) for level in (4, 5)]
    with refused(rf"entry {second.number} .*Melee 4 → 5.*/undo entry:{second.number}"):
        await party.do(GM, undo.undo, first.number)


async def test_a_later_death_stands_in_the_way_of_the_wound_behind_it(party):
    wound = await party.do(GM, health.damage, "Ozen", Hit(5))
    await party.do(GM, health.damage, "Ozen", Hit(5, "neural"))
    with refused("the same thing was changed later"):
        await party.do(GM, undo.undo, wound.number)


async def test_players_undo_their_own_bookkeeping_and_only_a_gm_raises_the_dead(party):
    await party.do(BEN, health.damage, None, Hit(5))
    fatal = await party.do(BEN, health.damage, None, Hit(1))
    with refused("not your own"):
        await party.do(ANN, undo.undo, fatal.number)
    with refused("back from the dead"):
        await party.do(BEN, undo.undo, None)
    await party.do(GM, undo.undo, fatal.number)
    assert (await party.sheet("Ozen")).state == "bleeding_out"


async def test_a_former_player_cannot_undo_their_way_back_into_a_character(party):
    paid = await party.do(ANN, gear.money, None, -100, None, None)
    handed = await party.do(ANN, characters.transfer, None, CY.member_id)
    await party.do(CY, health.damage, "Kade", Hit(1))
    for entry in (paid, handed):
        with refused("cannot be undone"):
            await party.do(ANN, undo.undo, entry.number)
    await party.do(GM, undo.undo, handed.number)
    assert (await party.who("Kade")).row.owner_id == ANN.member_id


async def test_a_plus_one_can_be_undone_and_so_can_the_undo(party):
    number = (await party.roll(CY, "Science", 4, 4)).record.number
    await party.do(CY, xp_burns.burn_latest, None, "plus_one")
    undone = await party.do(CY, undo.undo, None)
    assert (await party.look(CY, posted_rolls.show, number)).record.value.check.total == 10
    assert (await party.sheet("Mira")).xp == 2
    await party.do(GM, undo.undo, undone.number)
    assert (await party.look(CY, posted_rolls.show, number)).record.value.check.total == 11
    assert (await party.look(CY, history.log, "Mira")).account == {"earned": 2, "burnt": -1}


@pytest.mark.parametrize("how", ["reroll", "focus"])
async def test_undo_never_gives_new_dice(party, how):
    await party.set("Mira", "professional path", 2)
    rolled = await party.roll(CY, "Science", feature="focus" if how == "focus" else None)
    if how == "reroll":
        rolled = await party.do(CY, xp_burns.burn_latest, None, how)
    with refused("dice have been seen"):
        await party.do(GM, undo.undo, rolled.receipt.number)


async def test_undoing_a_scene_leaves_the_cards_as_drawn(party):
    await party.stack(holder := (await party.who("Ozen")).number, [0])
    await party.do(GM, clock.next_scene, None, session=False)
    dealt = await party.deck(holder)
    await party.do(GM, undo.undo, None)
    assert (await party.deck(holder), len(dealt.hand)) == (dealt, 7)


async def test_a_deletion_is_undone_unless_the_name_has_been_taken(party):
    kade = await party.who("Kade")
    gone = await party.do(ANN, characters.delete, kade.number)
    other = await party.do(ANN, characters.pregen, "guard", "KADE")
    with refused("already a character called Kade"):
        await party.do(ANN, undo.undo, gone.number)
    await party.do(ANN, undo.take_back, other.receipt.number, confirmed=True)
    await party.do(ANN, undo.undo, gone.number)
    assert await party.sheet("Kade") == kade.sheet


async def test_the_end_of_a_fight_is_undone_with_its_enemies(party):
    await party.do(GM, fights.start, "rbf", THUGS)
    await party.do(GM, health.damage, "Thug 1", Hit(5))
    await party.do(GM, fights.end)
    await party.do(GM, undo.undo, None)
    assert (await party.sheet("Thug 1")).hp == 15


async def test_a_bare_undo_never_reaches_past_an_action_that_changed_nothing(party):
    await party.do(BEN, health.damage, None, Hit(2))
    await party.do(BEN, actions.act, None, "Opens the door")
    with refused("changed nothing"):
        await party.do(BEN, undo.undo, None)
    assert (await party.sheet("Ozen")).physical == 2


async def test_an_item_is_logged_alone_and_a_whole_inventory_from_release_1_still_undoes(party):
    for number in range(60):
        await party.do(ANN, gear.add, None, {"name": f"Crate {number}"}, False)
    whole = (await party.who("Kade")).row.sheet["items"]
    added = await party.do(ANN, gear.add, None, {"name": "Bomb"}, False)
    async with party.tables.write(GM) as table:
        (change,) = await queries.changes(table.session, table.id, [added.number])
        assert (change.before, list(change.after)) == ({}, ["items.Bomb"])
        change.before, change.after = (
            {"items": whole},
            {"items": (await table.character(change.subject)).row.sheet["items"]},
        )
    await party.do(ANN, gear.add, None, {"name": "Rope"}, False)
    await party.do(ANN, undo.undo, added.number)
    assert [item.name for item in (await party.sheet("Kade")).items[-2:]] == ["Crate 59", "Rope"]
