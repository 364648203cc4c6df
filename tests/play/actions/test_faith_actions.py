"""Actions in FAITH. Ozen has Hacking 5, Ballistic 2, Link 3 and Dexterity 1."""

import re

import pytest

from tests.play.cards import deal, hand_of, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import skip_to, tool, tracker
from tests.play.table import entry, refusal

ENEMIES = (
    "Guard, physical 4, mental 2, 4 health, 1 card, 3 damage; Drone, physical 4, mental 2, 4 health, 4 energy"
)


@pytest.fixture(autouse=True)
async def _fighting(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben, items=[{"name": "Rig", "energy": 3}, {"name": "Scanner", "energy": 1}])
    await deal(dice, ana, *suit("Urban", *range(7, 14)))
    await deal(dice, ben, *suit("OS", *range(1, 9)))
    await deal(dice, gm, *suit("Wilderness", *range(1, 10)))
    await ana.run("macro save", name="Rifle", skill="Ballistic", attribute="Dexterity", damage=2)
    await gm.run("fight start", enemies=ENEMIES)
    await ana.click("Urban 13")
    await tool(gm, "Start the round")


async def numbers(gm, name):
    return re.search(rf"^{name} .*", (await gm.click("GM tools")).text, re.MULTILINE)[0]


async def test_return_fire_deals_its_own_damage_in_five_taps(server, gm, ana, ben):
    await skip_to(gm, "Guard")
    before, steps = await numbers(gm, "Guard"), []
    server.watchers.append(steps.append)
    await gm.click("Attack Ozen")
    await ana.click("Fight back: Rifle")
    await gm.click("Wilderness 1")
    await ana.click("Urban 12")
    hit = await ana.click("Apply 2", hand_of(ana))
    assert len(steps) == 5
    assert await numbers(gm, "Guard") != before
    await ben.run("damage", amount=1)
    await gm.run("undo", entry=entry(hit))
    assert await numbers(gm, "Guard") == before


async def test_no_attack_is_offered_by_or_on_someone_who_is_in_a_confrontation(gm, ana, ben):
    async def offered():
        menus = (await gm.click("GM tools")).messages[0].menus.values()
        listed = [o["label"] for m in menus if "pick the targets" in m["placeholder"] for o in m["options"]]
        return [each for each in tracker(gm).buttons if each.startswith("Attack")], listed

    await skip_to(gm, "Guard")
    await ana.run("confront", skill="Cunning", attribute="Dexterity")
    assert await offered() == (["Attack Pell"], ["Pell"])
    await gm.click("Attack Pell")
    assert await offered() == ([], [])


async def test_losing_an_argument_does_not_hurt(gm, ana):
    await ana.run("confront", skill="Cunning", attribute="Dexterity", against="Guard")
    await gm.click("Physical")
    await ana.click("Pass")
    lost = await gm.click("Wilderness 7")
    assert not any(each.startswith("Take") for each in lost.buttons)
    assert "not applied" not in (await ana.run("waiting")).text


async def test_a_gms_confront_acts_for_the_npc_on_turn(gm):
    await skip_to(gm, "Guard")
    assert "Guard acts against Pell" in (await gm.run("confront", skill="Physical", against="Pell")).public


async def test_acs_reaches_only_what_it_can_shut_down(gm, ana):
    await ana.run("macro save", name="Jam", skill="Hacking", attribute="Link", damage=2, type="acs")
    assert "Guard" in refusal(await ana.run("use", action="Jam", target="Guard"))
    assert "against Drone" in (await ana.run("use", action="Jam", target="enemies")).public
    asked = await gm.run("damage", character="Pell", amount=1, type="acs")
    (menu,) = asked.messages[0].menus.values()
    assert "Scanner" in (await gm.pick(menu["options"][1]["value"], on=asked)).public


async def test_a_robot_that_is_bleeding_out_is_still_said_to_shut_down(gm):
    await gm.run("damage", character="Drone", amount=5)
    assert "shut" in (await gm.run("damage", character="Drone", amount=9, type="acs")).public.lower()


async def test_the_actor_plays_once_against_a_list(gm, ana):
    before = [await numbers(gm, name) for name in ("Guard", "Drone")]
    await ana.run("use", action="Rifle", target="Guard, Drone")
    played = await ana.click("Urban 12")
    guard, drone = (
        [m for m in played.messages if f"against {name}" in m.text] for name in ("Guard", "Drone")
    )
    await gm.click("Let it pass", guard[-1])
    await ana.click("Apply 2")
    await gm.click("Physical", drone[-1])
    assert "Ozen: 14" in (await gm.click("Top card")).public
    assert await numbers(gm, "Guard") != before[0]
    assert await numbers(gm, "Drone") == before[1]


async def test_what_this_game_ignores_is_refused(ana):
    assert refused(await ana.run("macro save", name="Rifle", tn=9))


async def test_an_undo_that_calls_off_a_confrontation_is_not_redone(gm, ana):
    await ana.run("macro save", name="Rifle", uses=2, per="scene")
    declared = await ana.run("use", action="Rifle", target="Guard")
    await gm.click("Physical")
    await ana.click("Urban 12")
    undone = await gm.run("undo", entry=entry(declared))
    assert "Rifle 1/2 → 2/2" in undone.public
    assert "Declare the action again" in refusal(await gm.run("undo", entry=entry(undone)))


async def test_help_for_several_reaches_those_who_are_still_here(gm, ana, ben):
    await ana.run("damage", amount=2)
    await ben.run("damage", amount=2)
    await ana.run("macro save", name="Patch", skill="Medical", attribute="Link", heal=1, target="allies")
    await ana.run("use", action="Patch", target="Ozen, Pell")
    won = await gm.click("Let it pass")
    await ben.run("character delete")
    await ben.click("Confirm")
    assert "Ozen: Physical health 2 → 3" in (await ana.click("Apply", on=won)).public


async def test_damage_can_be_applied_after_its_winner_has_left(gm, ana):
    await ana.run("use", action="Rifle", target="Guard")
    won = await gm.click("Let it pass")
    await ana.run("character delete")
    await ana.click("Confirm")
    await gm.click("Apply 2 damage", on=won)
    assert "Physical health 2/4" in await numbers(gm, "Guard")
