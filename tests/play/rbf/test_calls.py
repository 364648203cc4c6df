"""The GM's call for a check. Kade has Athletics 2, and against TN 15 his best dice are 2d8."""

import re

import pytest

from tests.play.coverage import refused
from tests.play.fight import now, pinged, seat_kades
from tests.play.table import exported, refusal, seat


async def test_each_player_answers_with_one_click_and_the_gm_for_the_absent(server, gm, ana, ben, cy, dice):
    await seat_kades(gm, ana, ben, cy)
    (call,) = (await gm.run("call", skill="athletics", tn=15)).messages
    dice.next(7, 6, 2, 3, 8, 7)
    assert "Kade: 15 · success" in (await ana.click("Roll", on=call)).public
    await gm.server.wait(5)
    assert refused(await ana.click("Roll", on=call))
    await server.restart()
    assert "Lark: 7 · failure" in (await ben.click("Roll", on=call)).public
    assert refused(await ben.click("Roll for the rest"))
    (done,) = (await gm.click("Roll for the rest")).messages
    assert (done.id, done.buttons) == (call.id, {})
    assert "Moss: 17 · success" in done.text
    assert "2 of 3" in done.text.splitlines()[0]


async def test_a_burn_on_an_answer_shows_in_the_call(gm, ana, dice):
    await seat_kades(gm, ana, xp=1)
    await gm.run("call", skill="athletics", tn=15)
    dice.next(6, 6)
    await ana.click("Roll")
    assert "Kade: 15 · success" in (await ana.click("+1")).public
    assert (await exported(ana))["xp"] == 0


async def test_a_call_needs_a_gm_a_party_and_its_own_scene(gm, ana, ben):
    await seat(gm, ben, "ozen")
    assert refused(await gm.run("call", skill="athletics"))
    await seat_kades(gm, ana)
    assert refused(await ana.run("call", skill="athletics"))
    call = await gm.run("call", skill="athletics")
    assert "Ozen" not in call.public
    assert refused(await ben.click("Roll", on=call))
    await gm.run("scene next")
    assert refused(await ana.click_late("Roll", call.messages[0]))


@pytest.mark.parametrize("command", ["retire", "delete"])
async def test_a_call_does_not_wait_for_someone_who_has_gone(gm, ana, ben, dice, command):
    await seat_kades(gm, ana, ben)
    (call,) = (await gm.run("call", skill="athletics", tn=15)).messages
    dice.next(7, 6)
    await ana.click("Roll", on=call)
    if "Confirm" in (await ben.run(f"character {command}", character="Lark")).buttons:
        await ben.click("Confirm")
    done = now(ana, call)
    assert ("1 of 1 succeeded" in done.text, done.buttons) == (True, {})


async def test_a_gm_closes_a_call(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    (call,) = (await gm.run("call", skill="athletics", tn=15)).messages
    assert refused(await ana.click("Close"))
    await gm.click("Close")
    assert ("Nobody rolled" in now(ana, call).text, now(ana, call).buttons) == (True, {})
    assert refused(await gm.click_late("Close", call))
    assert refused(await ana.click_late("Roll", call))
    await gm.click("Undo")
    assert "Kade: to roll" in now(ana, call).text


async def test_a_call_takes_a_roll_line(gm, ana, dice):
    await seat_kades(gm, ana)
    call = await gm.run("call", skill="athletics +1 dis vs 12, the wet wall")
    assert "Roll Athletics against TN 12\n+1 · 1 disadvantage · “the wet wall”" in call.public
    dice.next(4, 4, 4, 4, 4)
    card = (await ana.click("Roll")).public
    assert "~~4~~" in card
    assert "+ 2 Athletics + 1 bonus" in card
    hidden = await gm.run("call", skill="insight 2 dis vs 19 # he lies", secret=True)
    assert "he lies" in hidden.text
    assert not re.search("lies|19$|disadv", hidden.public + (await ana.click("Roll")).public, re.MULTILINE)
    assert list(await gm.suggest("call", "skill", "athletics dis"))[:1] == ["athletics dis"]


@pytest.mark.parametrize(
    "typed", ["Piloting or Athletics vs 12", "pilot/athl vs 12", "Art, Piloting, OR athletics"]
)
async def test_a_call_offers_a_choice_and_the_rest_roll_their_best(gm, ana, ben, typed):
    await seat_kades(gm, ana, ben)
    await gm.run("campaign settings", pace="post")
    call = await gm.run("call", skill=typed)
    assert "Piloting or Athletics" in call.public
    first = await ana.click("Roll Piloting")
    assert "Kade: Piloting · " in first.public
    assert gm.id not in pinged(first)
    assert "Lark: Athletics · " in (await gm.click("Roll for the rest")).public


async def test_a_call_that_cannot_be_made_says_why(gm, ana, ben):
    await seat(gm, ben, "ozen")
    assert "Calls are for RBF. In FAITH" in (await gm.run("call", skill="Survival")).text
    await seat_kades(gm, ana)
    causes = {
        "piloting or athletcs": "Athletics?",
        "piloting +1 or athletics": "as a note",
        "2d6": "one check",
        "melee; dodge": "one check",
        "melee 3 energy": "dice or energy",
        "melee vs 12": "given twice",
        "art or melee or dodge or shoot": "from 1 to 3",
    }
    for typed, cause in causes.items():
        assert cause in refusal(await gm.run("call", skill=typed, tn=9)), typed


@pytest.mark.parametrize("pace", ["post", "live"])
async def test_a_finished_call_tells_the_gm_in_play_by_post(gm, ana, pace):
    await seat_kades(gm, ana)
    await gm.run("campaign settings", pace=pace, approval=False)
    await gm.run("call", skill="athletics vs 23", secret=True)
    done = await ana.click("Roll")
    assert pinged(done) == ([gm.id] if pace == "post" else [])
    assert "TN" not in done.public


async def test_a_second_tap_on_reveal_says_that_it_is_done(gm, ana):
    await seat_kades(gm, ana)
    (own, *_rest) = (await gm.run("call", skill="athletics vs 12", secret=True)).messages
    await gm.click("Reveal (GM)", own)
    assert "revealed already" in (await gm.click_late("Reveal (GM)", own)).text


async def test_a_double_tap_does_not_roll_for_a_second_character(gm, ana):
    await seat_kades(gm, ana)
    await ana.run("character pregen", template="guard", name="Second")
    call = await gm.run("call", skill="Perception", tn=10, character="Kade, Second")
    await ana.click("Roll", call)
    assert "tapped twice" in (await ana.click("Roll", call)).text
    await gm.server.wait(5)
    assert "Kade rolls Perception" in (await ana.click("Roll", call)).text
