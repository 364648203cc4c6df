"""FAITH in few taps. Ozen has Hacking 5, Link 3 and Dexterity 1."""

import pytest

from tests.play.cards import deal, hand_of, public, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import now, other, pinged, tool, turn
from tests.play.table import refusal


@pytest.fixture(autouse=True)
async def _dealt(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await deal(dice, ana, *suit("Urban", *range(7, 14)))
    await deal(dice, ben, *suit("OS", *range(1, 9)))
    await deal(dice, gm, *suit("Wilderness", *range(1, 10)))


async def start(gm, ana):
    await gm.run("fight start", enemies="2 guards, physical 4, mental 2, 4 health, 1 card")
    await ana.click("Urban 13")
    await tool(gm, "Start the round")


@pytest.mark.parametrize(("button", "ends"), [("Apply 3", True), ("Apply, and keep", False)])
async def test_a_shot_is_a_tap_for_each_card_and_three_more(gm, ana, button, ends):
    saved = await ana.run("macro save", name="Zap", skill="Hacking", attribute="Dexterity", damage=3)
    await start(gm, ana)
    for member, label in [(ana, "Attack Guard 1 (Zap)"), (gm, "Physical")]:
        await member.click(label)
    assert "Ozen has 5, and must beat 0 + hidden skill." in hand_of(ana).text
    assert "Guard 1 needs 2 more to win." in hand_of(gm).text
    await ana.click("Urban 12")
    await gm.click("Wilderness 1")
    before = hand_of(ana)
    await ana.click(button, on=before)
    assert refused(await ana.click_late(button, before))
    assert (turn(ana) != (1, "Ozen")) == ends
    since = [each for each in ana.seen if each.id > saved.messages[-1].id]
    (told,) = [each for each in since if not each.private and "3 damage" in each.text]
    assert told.text.startswith("Ozen: critical success")
    await ana.click("Undo", on=told)
    assert "Apply 3 damage" in hand_of(ana).buttons


async def test_a_form_can_be_saved_and_typed_options_add_to_the_macro(gm, ana, ben):
    await start(gm, ana)
    await other(ana, "Guard 1", skill="Hacking", attribute="Link", edge="1")
    await ana.click("Save as macro")
    await ana.fill(name="Probe")
    await ana.click("Call off")
    await gm.run("condition add", character="Ozen", condition="dazed", bonus=-1)
    declared = await ana.run("confront", skill="probe", against="Pell", advantage=1, bonus=3)
    assert all(words in declared.public for words in ("Ozen: 7", "2 advantages", "dazed (-1)"))
    assert pinged(declared) == [ben.id]


async def test_by_post_each_hand_off_pings(gm, ana):
    assert "which attribute" in refusal(await ana.run("confront", skill="Hacking"))
    await gm.run("campaign settings", pace="post")
    assert pinged(await ana.run("confront", skill="Hacking", attribute="Link")) == [gm.id]
    assert pinged(await gm.click("Confront")) == [ana.id]
    assert pinged(await ana.click("Urban 7")) == [gm.id]


async def test_a_roll_line_carries_its_advantage_and_bonus_into_the_confrontation(ana):
    await ana.run("roll", skill="hack+1 adv")
    declared = await ana.click("Link")
    assert all(words in declared.public for words in ("Ozen: 6", "1 advantage", "bonus +1"))


async def test_the_declared_type_of_damage_is_the_one_applied(gm, ana, ben):
    declared = await ana.run(
        "confront", skill="Hacking", attribute="Link", against="Pell", damage=2, type="neural"
    )
    assert "Ozen: 2 neural damage" in declared.public
    await ben.click("Let it pass")
    assert "Neural health 4 → 2" in (await ben.click("Apply 2")).public


async def test_an_npc_needs_no_attribute(gm, ana):
    await start(gm, ana)
    declared = await gm.run("confront", skill="Physical", character="Guard 1", against="Ozen")
    assert "Guard 1 acts against Ozen" in declared.public
    assert pinged(declared) == [ana.id]


async def test_maintenance_counts_conditions_down(gm, ana):
    await gm.run("condition add", character="Ozen", condition="dazed", rounds=3)
    await gm.run("maintenance", rounds=2)
    assert "dazed (1)" in (await ana.run("sheet")).text
    await gm.run("maintenance")
    assert "dazed" not in (await ana.run("sheet")).text


async def test_of_two_characters_the_one_on_turn_acts(gm, ana):
    await ana.run("macro save", name="Zap", skill="Hacking", attribute="Link")
    await start(gm, ana)
    await ana.run("character pregen", template="medic")
    assert "Zap" in await ana.suggest("confront", "skill")
    assert "Ozen: Succeeds" in (await ana.run("act")).public
    assert "Ozen acts against" in (await ana.run("confront", skill="Zap")).public


async def test_an_unconfronted_shot_names_its_target_and_offers_to_end_its_turn(gm, ana):
    await ana.run("macro save", name="Zap", skill="Hacking", attribute="Dexterity", damage=3)
    await start(gm, ana)
    await ana.click("Attack Guard 2 (Zap)")
    (card,) = (each for each in public(await gm.click("Let it pass")) if "unconfronted" in each.text)
    assert "On Guard 2" in card.text
    assert "End turn" not in card.buttons
    await ana.click("Waive the damage", card)
    await ana.click("End turn", now(ana, card))
    assert turn(ana) != (1, "Ozen")
    assert "End turn" not in now(ana, card).buttons


async def test_end_turn_leaves_a_card_from_an_earlier_scene_too(gm, ana):
    await ana.run("macro save", name="Zap", skill="Hacking", attribute="Dexterity", damage=3)
    await start(gm, ana)
    await ana.click("Attack Guard 2 (Zap)")
    (card,) = (each for each in public(await gm.click("Let it pass")) if "unconfronted" in each.text)
    await ana.click("Waive the damage", card)
    await gm.run("scene next")
    assert "End turn" in now(ana, card).buttons
    await gm.run("fight next")
    assert "End turn" not in now(ana, card).buttons
