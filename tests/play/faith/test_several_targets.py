"""One action on several targets, and what an NPC's amounts show."""

import pytest

from tests.play.cards import confirmed, deal, seat_ozens, suit
from tests.play.fight import GUARDS
from tests.play.gm import bring_in, campaign, far_gm
from tests.play.table import entry, refusal


@pytest.fixture
async def thrown(gm, ana, dice):
    """Ozen has paid for a grenade and played a card against two guards. This is the cost's entry."""
    await seat_ozens(gm, ana)
    await deal(dice, ana, *suit("Space", *range(1, 11)))
    await gm.run("fight start", enemies=GUARDS)
    await ana.run(
        "macro save", name="Frag", skill="Hacking", attribute="Link", damage="2", uses=1, per="scene"
    )
    paid = entry(await ana.run("use", action="Frag", target="guards"))
    await ana.click("Space 3")
    await ana.click("Pass")
    return paid


async def test_the_targets_are_busy_while_the_actor_plays(gm, ana, dice):
    await seat_ozens(gm, ana)
    await gm.run("fight start", enemies=GUARDS)
    await ana.run("macro save", name="Frag", skill="Hacking", attribute="Link", damage="2")
    await ana.run("use", action="Frag", target="guards")
    again = await gm.run("confront", character="Guard 1", skill="Physical", against="Guard 2")
    assert "Guard 1 is in a confrontation already" in refusal(again)


async def test_a_file_made_before_the_targets_answer_plays_on(thrown, server, gm):
    there = far_gm(server)
    await bring_in(there, await campaign(gm))
    await there.click("Let it pass", await there.run("waiting"))
    assert "Apply 2 damage" in (await there.run("waiting")).buttons


async def test_undoing_the_cost_takes_the_action_back_from_every_target(thrown, gm):
    await gm.click("Let it pass")
    undone = await gm.run("undo", entry=thrown)
    assert "Guard" not in (await gm.run("waiting")).text
    assert not [each for each in gm.seen if {"Apply 2 damage", "Let it pass"} & each.buttons.keys()]
    await gm.click("Undo this undo", undone)
    assert "Apply 2 damage" in (await gm.run("waiting")).buttons


async def test_the_dice_of_an_npcs_amount_do_not_give_its_skill_away(gm, ana, dice):
    await seat_ozens(gm, ana)
    await gm.run("npc save", name="Voss", stats="physical 7, mental 5, 9 health, 2 cards")
    await gm.run("macro save", character="Voss", name="Hit", skill="Physical", damage="1d4+physical")
    dice.next(3)
    await gm.run("use", action="Hit", character="Voss", target="Ozen")
    shown = await ana.click("Let it pass")
    assert "Take 10 damage" in shown.buttons
    assert "1d4" not in shown.public


async def test_erasure_reaches_a_note_that_the_gm_passed_on_to_the_targets(gm, ana, dice):
    await seat_ozens(gm, ana)
    await gm.run("fight start", enemies=GUARDS)
    await ana.run("confront", skill="Hacking", attribute="Link", against="guards", note="my own words")
    await confirmed(gm, "Pass (Ozen)")
    await ana.click("Confirm", await ana.run("privacy erase"))
    assert "my own words" not in str(await campaign(gm))


async def test_an_action_that_is_played_still_reaches_its_targets_when_its_actor_falls(thrown, gm):
    await gm.run("damage", amount=5, type="neural", character="Ozen")
    await gm.click("Let it pass")
    assert "Guard 2" in (await gm.click("Apply 2 damage")).public
