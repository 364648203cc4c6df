"""Ozen has Hacking 5, Medical 1 and Cunning 1; Link 3, Mind 2 and Dexterity 1; health 4 and 4."""

import re

import pytest

from tests.play.cards import deal, headline, held, oppose, public, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, now, rows, tool
from tests.play.table import exported, refusal


@pytest.fixture(autouse=True)
async def _dealt(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await deal(dice, ana, *suit("Urban", *range(7, 14)))
    await deal(dice, ben, *suit("OS", *range(7, 14)))
    await deal(dice, gm, "Joker", *suit("Wilderness", 2, 3, 7, 8, 12, 13), *suit("Space", 4, 6, 9, 2))


async def hack(ana, **options):
    return await ana.run("confront", skill="Hacking", attribute="Link", **options)


@pytest.mark.parametrize(
    ("card", "result"),
    [
        ("Wilderness 2", "Ozen: critical success by 10"),
        ("Wilderness 3", "Ozen: decisive success by 9"),
        ("Wilderness 7", "Ozen: decisive success by 5"),
        ("Wilderness 8", "Ozen: success by 4"),
        ("Wilderness 12", "A tie"),
        ("Wilderness 13", "The GM: success by 1"),
        ("Joker", "Ozen: decisive success by 5"),
    ],
)
async def test_the_margin_against_the_gm_and_her_joker(gm, ana, card, result):
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 7")
    await gm.click(card)
    await ana.click("Pass", on=await ana.run("hand"))
    done = await gm.click("Pass (the GM)")
    assert headline(done).startswith(result)
    assert len([each for each in done.messages if not each.private]) == 1


@pytest.mark.parametrize(
    ("attribute", "options", "mine", "hers"),
    [
        ("Link", {}, 2, 3),
        ("Link", {"advantage": 1}, 3, 3),
        ("Link", {"advantage": 3, "disadvantage": 1}, 3, 2),
        ("Dexterity", {}, 1, 1),
    ],
)
async def test_inferiority_costs_a_card_but_never_the_last(gm, ana, attribute, options, mine, hers):
    await ana.run("confront", skill="Hacking", attribute=attribute, **options)
    ozen, the_gm = (await gm.click("Confront")).public.split("The GM:")
    assert f"0 of {mine} card" in ozen
    assert f"0 of {hers} card" in the_gm


async def test_the_gm_can_give_herself_no_advantage(gm, ana):
    await hack(ana)
    await gm.click("Advantages")
    assert "inferiority" not in (await gm.fill(edge="0")).public


async def test_against_a_character_who_picks_a_skill_and_takes_the_damage_once(gm, ana, ben):
    await hack(ana, against="pell", damage=3)
    assert refused(await ana.click("Confront…"))
    assert refused(await ana.click("Let it pass"))
    await oppose(ben, "Cunning", "Dexterity")
    assert refused(await ben.click("OS 13"))
    assert refused(await ben.click("Pass (Ozen)"))
    await ana.click("Urban 7")
    assert "Pell: 14" in (await ben.click("OS 13")).public
    await ana.click("Urban 8")
    (done,) = public(await ana.click("Pass (Ozen)"))
    assert done.text.startswith("Ozen: decisive success by 6")
    assert refused(await ana.click("Apply 3"))
    await ben.click("Apply 3")
    assert refused(await gm.click_late("Apply 3", done))
    assert (await exported(ben))["damage"]["physical"] == 3
    await ben.click("Undo")
    await ben.click("Other damage")
    await ben.fill(amount="1", type="neural")
    assert (await exported(ben))["damage"] == {"physical": 0, "neural": 1}


async def test_an_action_that_is_let_pass_succeeds_and_costs_a_counter_when_bleeding_out(gm, ana):
    await ana.run("damage", amount=5)
    await hack(ana)
    passed = await gm.click("Let it pass")
    assert "Ozen succeeds" in headline(passed)
    assert "counter" in passed.public
    after = await exported(ana)
    assert (after["damage"]["physical"], after["derived"]["state"]) == (6, "bleeding_out")


async def test_who_can_call_it_off(gm, ana, ben):
    await hack(ana)
    assert refused(await hack(ana))
    assert refused(await ben.click("Call off"))
    await ana.click("Call off")
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 13")
    assert refused(await ana.click("Call off"))
    (called_off,) = public(await gm.click("Call off"))
    assert not called_off.buttons
    assert "Urban 13" not in held(await ana.run("hand"))


async def test_a_roll_of_a_faith_skill_leads_to_a_confrontation(ana):
    await ana.run("damage", amount=2, type="neural")
    asked = await ana.run("roll", skill="hacking")
    assert asked.private
    assert asked.text.startswith("Hacking 3")
    declared = await ana.click("Link")
    assert "Ozen: 3" in declared.public
    assert not now(ana, asked.messages[0]).buttons


@pytest.mark.parametrize(("card", "saved"), [("Urban 10", True), ("Urban 9", False)])
async def test_first_aid_is_played_against_a_card_for_each_point_below_zero(gm, ana, ben, card, saved):
    aid = {"skill": "Medical", "attribute": "Dexterity", "first_aid": "Pell"}
    assert refused(await ana.run("confront", **aid))
    await ben.run("damage", amount=6)
    await ana.run("confront", **aid)
    assert "The wound: 10" in (await ana.click(card)).public
    assert ("Confirm" not in (await gm.run("scene next")).buttons) == saved
    assert (await exported(ben))["damage"]["physical"] == 6


async def start(gm, enemies=GUARDS):
    await gm.run("fight start", enemies=enemies)
    await gm.click("Wilderness 2")
    await tool(gm, "Start the round")


async def test_an_npc_plays_from_the_top_and_swaps_up_on_an_ambience_match(gm, ana):
    await gm.run("scene ambience", ambience="Space")
    await start(gm)
    await hack(ana, against="guard 1", damage=1)
    assert refused(await ana.click("Physical"))
    await gm.click("Physical")
    (waiting,) = public(await ana.click("Pass (Ozen)"))
    assert refused(await ana.click("Top card"))
    assert "Space 6" in (await gm.click("Top card")).public
    assert refused(await gm.click_late("Top card", waiting))
    await ana.click("Pass (Ozen)")
    assert "Space 9" in (await gm.click("Top card")).public
    assert "Guard 1: critical success" in (await ana.click("Pass (Ozen)")).public
    numbers = await gm.click("Numbers", on=waiting)
    assert numbers.private
    assert "Guard 1: 19" in numbers.text
    await ana.click("Take ")
    assert (await exported(ana))["damage"]["physical"] == 3


async def test_an_npc_with_no_damage_on_record_asks_for_it(gm, ana):
    await start(gm, "drone, physical 3, mental 0, 2 health")
    await gm.run("confront", skill="Physical", attribute="none", character="Drone", against="Ozen")
    await ana.click("Let it pass")
    assert refused(await ana.click("Apply damage"))
    await gm.click("Apply damage")
    await gm.fill(amount="2", type="physical")
    assert (await exported(ana))["damage"]["physical"] == 2


async def test_a_round_shares_each_attributes_cards(gm, ana):
    async def limit(attribute):
        declared = await ana.run("confront", skill="Hacking", attribute=attribute)
        await ana.click("Call off")
        return declared.public

    await start(gm)
    await hack(ana)
    await gm.click("Confront")
    for card in ("Urban 7", "Urban 8"):
        await ana.click(card)
        await gm.click("Pass (the GM)")
    assert "0 of 1 card" in await limit("Link")
    assert "0 of 2 cards" in await limit("Mind")
    for _ in rows(ana):
        await gm.click("End turn")
    assert "0 of 3 cards" in await limit("Link")


async def test_an_answer_with_no_cards_left_on_either_side_settles_it_at_once(gm, ana):
    async def clash():
        await gm.run("confront", character="Sentry", skill="Mental", against="Ozen")
        await ana.click("Confront…")
        return await ana.fill(skill="Hacking", attribute="Dexterity")

    await gm.run("fight start", enemies="Sentry, physical 1, mental 1, 4 health, 1 card")
    await tool(gm, "Start the round")
    await clash()
    await gm.click("Top card")
    await ana.click("Urban 7")
    assert "Ozen: 5" in (await clash()).public
    assert "in a confrontation" not in (await gm.run("waiting")).text


async def test_outside_a_fight_each_action_has_all_its_cards(gm, ana):
    await ana.run("confront", skill="Hacking", attribute="Dexterity")
    await gm.click("Confront")
    await ana.click("Urban 7")
    await gm.click("Wilderness 2")
    assert "0 of 1 card" in (await ana.run("confront", skill="Hacking", attribute="Dexterity")).public


async def test_a_confrontation_of_someone_who_goes_is_called_off(gm, ana):
    await start(gm)
    await hack(ana, against="guard 2")
    await gm.click("Mental")
    assert "Called off" in (await gm.run("fight end")).public
    assert not refused(await hack(ana))


async def test_a_bare_undo_after_a_card_takes_back_nothing_else(gm, ana):
    await ana.run("item add", name="Grenade")
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 7")
    assert "stays played" in refusal(await ana.run("undo"))
    assert [item["name"] for item in (await exported(ana))["items"]] == ["Hacking rig", "Grenade"]


async def test_an_attack_shows_its_stakes_and_whose_the_damage_is(ana, ben):
    assert "Ozen: 2 damage" in (await hack(ana, against="Pell", damage=2)).public
    assert "Apply 2 damage (Pell)" in (await ben.click("Let it pass")).buttons


async def test_a_stranger_is_left_to_the_gm(ana):
    assert "leave against out" in refusal(await hack(ana, against="Bartender"))


async def test_only_the_gm_is_told_that_an_npc_has_no_cards_left(gm, ana):
    await gm.run("fight start", enemies="guard, physical 4, mental 2, 4 health, 1 card")
    await tool(gm, "Start the round")
    await hack(ana, against="Guard")
    await gm.click("Mental")
    await ana.click("Pass (Ozen)")
    assert re.search(r"Guard: \d+ \+ hidden skill", (await gm.click("Top card")).public)
    await ana.click("Pass (Ozen)")
    await hack(ana, against="Guard")
    answered = await gm.click("Mental")
    assert "no Mental cards left" in answered.text
    assert "cards left" not in answered.public
