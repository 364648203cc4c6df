"""Cards and rounds, when the table does things in an unusual order."""

import pytest

from tests.play.cards import deal, suit
from tests.play.fight import GUARDS
from tests.play.gm import overrule
from tests.play.table import refusal, seat


@pytest.fixture(autouse=True)
async def _ozen(gm, ana, dice):
    await seat(gm, ana, "ozen")
    await deal(dice, ana, *suit("OS", 13, 12, 11, 10, 9, 8, 7))


async def hack(gm, ana):
    await ana.run("confront", skill="Hacking", attribute="Link", against="Guard 1", damage=2)
    return await gm.click("Mental")


async def test_what_showed_cards_cannot_be_undone(gm, ana):
    await gm.run("fight start", enemies=GUARDS)
    for member in (ana, gm):
        await member.click("Lay top card")
    assert "(Initiative) cannot be undone: its cards" in refusal(await gm.run("undo", entry=3))
    await hack(gm, ana)
    await ana.click("OS 13", await ana.run("hand"))
    await gm.click("Pass (Guard 1)")
    await ana.click("Pass (Ozen)")
    assert "(Confrontation) cannot be undone: its cards" in refusal(await gm.run("undo", entry=4))


async def test_a_new_scene_in_mid_round_gives_no_cards_back(gm, ana):
    await gm.run("fight start", enemies=GUARDS)
    await hack(gm, ana)
    await ana.click("OS 13", await ana.run("hand"))
    await gm.run("scene next")
    assert "Link · 0 of 2 cards" in (await hack(gm, ana)).public


async def test_both_sides_pay_for_acting_while_bleeding_out(gm, ana):
    await gm.run("fight start", enemies=GUARDS)
    await gm.run("damage", amount=5, character="Ozen, Guard 1")
    await hack(gm, ana)
    await ana.click("Pass (Ozen)")
    await gm.click("Pass (Guard 1)")
    for name in ("Ozen", "Guard 1"):
        assert "→ -2" in (await gm.run("log", character=name)).text


async def test_nobody_plays_out_of_turn_or_after_death(gm, ana):
    await ana.run("confront", skill="Hacking", attribute="Link")
    await gm.click("Confront")
    hand = await gm.run("hand")
    assert "Ozen's move" in refusal(await gm.click(next(iter(hand.buttons)), hand))
    (hand,) = (await ana.run("hand")).messages
    await overrule(gm, "Ozen", "dead", "yes")
    assert (await ana.click_late("OS 13", hand)).private
    assert "OS 13" in (await ana.run("hand")).buttons


async def test_maintenance_says_who_recovers_nothing_and_runs_once_for_a_button(gm, ana, ben):
    await ben.run("character pregen", template="hacker")
    for member, amount in ((ana, 3), (ben, 5)):
        await member.run("damage", amount=amount, type="neural")
    (told,) = (each for each in (await gm.run("maintenance", rounds=3)).messages if not each.private)
    assert told.text.count("No recovery") == 1
    assert "No recovery while traumatised" in told.text
    await gm.click("Next round", told)
    assert "That round is over" in refusal(await gm.click_late("Next round", told))
    assert "Neural 4/4" in (await ana.run("sheet")).text
    await gm.run("fight start", enemies=GUARDS)
    assert "runs by itself" in refusal(await gm.run("maintenance"))
