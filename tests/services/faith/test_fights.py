import pytest

from bot.services.core import undo
from bot.services.faith import confrontations, decks, declarations, hands, initiative
from bot.services.faith.clock import maintenance
from bot.services.faith.declarations import Action, Stakes
from bot.services.play import characters, clock, fights, health, tracker
from rules.sheet import Hit
from tests.rules.samples import refused
from tests.services.club import ANN, BEN, CY, GM, GUARDS, THUGS, pile


async def turn(club):
    seen = await club.look(ANN, tracker.view)
    return seen.clock.round, seen.current and seen.current.name


@pytest.fixture
async def ozen(party):
    """Ozen's number, with his cards and the GM's stacked."""
    number = (await party.who("Ozen")).number
    await party.stack(number, pile("OS 13, OS 12, OS 11, OS 10, OS 9, OS 8"))
    await party.stack(decks.GM, pile("Space 13, Space 12"), pile("Urban 2, Urban 3, Urban 4, Urban 5"))
    return number


async def answered(club, who, against="Guard 1"):
    number = (
        await club.do(BEN, declarations.declare, who, Action("Hacking", "Link"), Stakes(against, damage=2))
    ).record.number
    return await club.do(GM, declarations.answer, number, Action("Mental"))


async def test_the_turn_stays_put_while_the_order_changes(party):
    await party.do(GM, fights.start, None, THUGS)
    with refused("not yours"):
        await party.do(CY, fights.next_turn)
    token = (await party.look(ANN, tracker.view)).token
    await party.do(ANN, fights.next_turn, token)
    with refused("already over"):
        await party.do(GM, fights.next_turn, token)
    await party.do(GM, fights.remove, "Kade")
    await party.do(GM, fights.add, "Sniper, TN 14, 9 HP", None, 1)
    assert await turn(party) == (1, "Mira")
    await party.do(CY, characters.retire, None)
    assert await turn(party) == (1, "Thug 1")
    await party.do(GM, health.damage, "Thug 2", Hit(20))
    await party.do(GM, fights.next_turn)
    assert await turn(party) == (2, "Sniper")


async def test_a_fight_is_in_one_game(party):
    await party.do(GM, fights.start, "rbf", None)
    with refused("This fight is in RBF"):
        await party.do(GM, fights.add, None, "Ozen", None)


async def test_a_faith_round_runs_from_initiative_to_one_maintenance(party, ozen):
    await party.set("Ozen", "neural counters", 2)
    await party.do(GM, fights.start, None, GUARDS)
    assert await party.do(BEN, initiative.lay, [ozen], *pile("OS 8")) is None
    assert (await party.look(ANN, tracker.view)).awaited == ["the GM"]
    revealed = await party.do(GM, initiative.lay_own)
    assert list((await party.look(ANN, tracker.view)).fight.initiative.values()) == [8, 6, 6]
    with refused("cards have been seen"):
        await party.do(GM, undo.undo, revealed.number)
    with refused("runs by itself"):
        await party.do(GM, maintenance, 1)
    receipts = [await party.do(GM, fights.next_turn) for _ in range(3)]
    assert (receipts[:2], receipts[2].lines[0].remark) == ([None, None], "Recovers 1 neural counter.")
    assert (await turn(party), (await party.sheet("Ozen")).neural) == ((2, None), 1)


async def test_a_confrontation_from_declaration_to_damage(party, ozen):
    await party.do(GM, fights.start, None, GUARDS)
    number = (await answered(party, ozen)).record.number
    with refused("Ozen's move"):
        await party.do(GM, confrontations.play_card, number, decks.GM, None)
    for card in pile("OS 13, OS 12"):
        await party.do(BEN, hands.use_card, ozen, card)
        await party.do(GM, confrontations.play_card, number, decks.GM, None)
    done = await party.do(BEN, confrontations.pass_turn, number, ozen)
    assert [side.value for side in done.record.value.play.sides] == [30, 7]
    with refused("cards have been seen"):
        await party.do(GM, undo.undo, done.receipt.number)
    await party.do(BEN, declarations.apply_damage, number, None)
    with refused("applied already"):
        await party.do(BEN, declarations.apply_damage, number, None)
    assert (await party.sheet("Guard 1")).physical == 2
    assert [side.limit for side in (await answered(party, ozen)).record.value.play.sides] == [1, 0]


async def test_a_new_scene_in_mid_round_gives_no_cards_back(party, ozen):
    await party.do(GM, fights.start, None, GUARDS)
    await answered(party, ozen)
    await party.do(BEN, hands.use_card, ozen, *pile("OS 13"))
    await party.do(GM, clock.next_scene, None, session=False)
    assert (await answered(party, ozen)).record.value.play.sides[0].limit == 2


async def test_both_sides_pay_for_acting_while_bleeding_out(party, ozen):
    await party.do(GM, fights.start, None, GUARDS)
    for name in ("Ozen", "Guard 1"):
        await party.do(GM, health.damage, name, Hit(5))
    number = (await answered(party, ozen)).record.number
    for _ in range(2):
        done = await party.do(GM, confrontations.pass_turn, number, None)
    assert (done.record.value.play.stage, done.record.value.play.winner) == ("done", None)
    assert [(await party.sheet(name)).physical_health for name in ("Ozen", "Guard 1")] == [-2, -2]


async def test_the_dead_play_no_cards(party, ozen):
    await answered(party, ozen, None)
    await party.set("Ozen", "dead", "yes")
    with refused("Nothing needs a card"):
        await party.do(BEN, hands.use_card, ozen, *pile("OS 13"))


async def test_in_first_aid_the_wound_plays_all_its_cards_at_once(party, ozen):
    await party.do(CY, characters.pregen, "hacker", None)
    await party.do(CY, health.damage, None, Hit(5))
    await party.stack(decks.GM, pile("Space 13"), pile("Urban 2, Urban 3, Urban 4"))
    await party.do(BEN, declarations.declare, ozen, Action("Medical", "Agility"), Stakes(patient="nyx"))
    hand = await party.do(BEN, hands.use_card, ozen, *pile("OS 13"))
    play = hand.standing.record.value.play
    assert (play.stage, [side.value for side in play.sides]) == ("done", [14, 9])
    assert (await party.sheet("Nyx")).first_aid == "given"


async def test_a_hand_is_for_its_player_and_the_gms(party, ozen):
    with refused("Stand in"):
        await party.do(GM, hands.own, "ozen")
    await party.do(GM, hands.stand_in, ozen)
    assert (await party.do(BEN, hands.own, None)).deck == (await party.do(GM, hands.own, "ozen")).deck
    for name in ("Ozen", "the GM"):
        with refused("Only .*a GM"):
            await party.do(ANN, hands.own, name)


async def test_several_rounds_of_maintenance_say_why_only_for_those_who_recovered_nothing(party):
    await party.do(CY, characters.pregen, "hacker", None)
    for member, amount in ((BEN, 3), (CY, 5)):
        await party.do(member, health.damage, None, Hit(amount, "neural"))
    receipt, token = await party.do(GM, maintenance, 3)
    assert {line.name: line.remark for line in receipt.lines if line.name} == {
        "Ozen": "",
        "Nyx": "No recovery while traumatised.",
    }
    await party.do(GM, maintenance, 1, token)
    with refused("That round is over"):
        await party.do(GM, maintenance, 1, token)
    assert (await party.sheet("Ozen")).neural == 0
