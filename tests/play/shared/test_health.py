"""Damage, healing, rest and the clock, in each game."""

import pytest

from tests.play.table import exported, refusal, seat


@pytest.fixture
async def ozen(gm, ana):
    await seat(gm, ana, "ozen")
    return ana


async def condition(member):
    """A FAITH character's state, physical counters and neural counters."""
    sheet = await exported(member)
    return sheet["derived"]["state"], sheet["damage"]["physical"], sheet["damage"]["neural"]


async def test_rbf_health_stops_at_0_and_at_its_maximum(gm, ana):
    await seat(gm, ana, "kade")
    felled = (await ana.run("damage", amount=50)).public
    assert felled.startswith("Kade: HP 18 → 0")
    assert "wounded" in felled
    assert "HP 0 → 18" in (await ana.run("heal", amount=50)).public
    assert (await exported(ana))["conditions"] == ["wounded"]
    assert "neural" in refusal(await ana.run("damage", amount=1, type="neural"))


async def test_rbf_rest_counts_whole_blocks(gm, ana, ben):
    await seat(gm, ana, "kade", hp=1)
    await seat(gm, ben, "mira", hp=1, energy=0)
    await gm.run("rest", hours=3)
    await gm.run("rest", hours=11)
    mira = await exported(ben)
    assert ((await exported(ana))["hp"], mira["hp"], mira["energy"]) == (1 + 2 * 2, 1 + 2, 2)


@pytest.mark.parametrize("cause", ["exhausted", "diseased", "Poisoned", "wounded"])
async def test_a_condition_stops_health_but_not_energy(gm, ben, cause):
    await seat(gm, ben, "mira", hp=1, energy=0)
    await ben.run("condition add", condition=cause)
    assert "already" in refusal(await ben.run("condition add", condition=cause.upper()))
    assert cause.lower() in (await gm.run("rest", hours=4)).public
    await ben.run("condition remove", condition=cause)
    await gm.run("rest", hours=4, poor=True)
    await gm.run("rest", hours=4, character="Mira")
    mira = await exported(ben)
    assert (mira["hp"], mira["energy"]) == (2, 3)


async def test_energy(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    assert "Mage" in refusal(await ana.run("energy", change=-1))
    assert "12 → 2" in (await ben.run("energy", change=-10)).public
    assert "2 energy" in refusal(await ben.run("energy", change=-3))
    assert "2 → 12" in (await ben.run("energy", change=99)).public


async def test_each_counter_lowers_every_skill(ozen):
    await ozen.run("damage", amount=2, type="neural")
    derived = (await exported(ozen))["derived"]
    assert (derived["neural_health"], derived["skills"]["Hacking"], derived["skills"]["Ballistic"]) == (
        2,
        3,
        0,
    )
    assert "Hacking 3" in (await ozen.run("sheet")).text


async def test_maintenance_skips_the_round_of_the_hit(gm, ozen):
    await ozen.run("damage", amount=2, type="neural")
    first = await gm.run("maintenance")
    assert "this round" in first.public
    assert await condition(ozen) == ("normal", 0, 2)
    await gm.click("Next round")
    assert "over" in refusal(await gm.click_late("Next round", first.messages[0]))
    assert await condition(ozen) == ("normal", 0, 1)


async def test_neural_health_of_0_is_normal_and_below_it_nothing_wears_off(gm, ozen):
    await ozen.run("damage", amount=4, type="neural")
    assert await condition(ozen) == ("normal", 0, 4)
    await ozen.run("damage", amount=1, type="neural")
    assert "traumatised" in (await gm.run("maintenance", rounds=3)).public
    await gm.run("rest", hours=500)
    assert await condition(ozen) == ("traumatised", 0, 5)
    assert "traumatised" in refusal(await ozen.run("act"))
    await ozen.run("heal", amount=1, type="neural")
    assert "Succeeds" in (await ozen.run("act", note="Sits up")).public
    assert await condition(ozen) == ("normal", 0, 4)


@pytest.mark.parametrize(
    ("command", "options", "after"),
    [
        ("act", {}, ("bleeding_out", 6, 0)),
        ("damage", {"amount": 1, "internal": True}, ("bleeding_out", 6, 0)),
        ("damage", {"amount": 1}, ("dead", 6, 0)),
        ("damage", {"amount": 5, "type": "neural"}, ("dead", 5, 5)),
        ("heal", {"amount": 1}, ("normal", 4, 0)),
    ],
)
async def test_what_follows_five_physical_counters(ozen, command, options, after):
    assert "bleeding out" in (await ozen.run("damage", amount=5)).public
    await ozen.run(command, **options)
    assert await condition(ozen) == after


async def test_a_death_at_the_scenes_end_waits_for_the_gm(gm, ozen):
    await ozen.run("damage", amount=50)
    (question,) = (await gm.run("scene next", ambience="Space")).messages
    assert "Ozen" in question.text
    assert await condition(ozen) == ("bleeding_out", 50, 0)
    ended = (await gm.click("Confirm")).public
    assert "dead" in ended
    assert "Space" in ended
    assert "already" in refusal(await gm.click_late("Confirm", question))
    assert "dead" in refusal(await ozen.run("heal", amount=50))
    assert "dead" in refusal(await ozen.run("act"))
    assert "empty" in refusal(await gm.run("award xp", amount=1))


async def test_first_aid_saves_for_one_scene(gm, ozen):
    assert "not bleeding" in refusal(await gm.run("firstaid", character="Ozen"))
    await ozen.run("damage", amount=5)
    await gm.run("firstaid", character="Ozen")
    assert not (await gm.run("scene next")).private
    assert await condition(ozen) == ("bleeding_out", 5, 0)
    assert "/heal" in refusal(await gm.run("firstaid", character="Ozen"))
    await gm.run("session start")
    assert "Session 1" in (await gm.click("Confirm")).public
    assert await condition(ozen) == ("dead", 5, 0)


async def test_further_damage_cancels_first_aid(gm, ozen):
    await ozen.run("damage", amount=5)
    await gm.run("firstaid", character="Ozen")
    await ozen.run("damage", amount=1, type="neural")
    assert "would die" in (await gm.run("scene next")).text


async def test_hours_of_rest_add_up_to_a_week(gm, ozen):
    await ozen.run("damage", amount=2)
    await ozen.run("damage", amount=2, type="neural")
    await gm.run("rest", hours=100)
    assert await condition(ozen) == ("normal", 2, 0)
    await gm.run("rest", hours=100)
    assert await condition(ozen) == ("normal", 1, 0)


async def test_a_hit_that_armour_stops_is_no_damage(gm, ozen):
    await ozen.run("item add", name="Suit", armour=2)
    await ozen.run("item add", name="Vest", armour=1)
    await ozen.run("damage", amount=3, type="neural")
    await gm.run("maintenance")
    await ozen.run("damage", amount=2, type="neural")
    await gm.run("maintenance")
    await ozen.run("damage", amount=6, pierce=1)
    assert "Armour stops 2" in (await ozen.run("damage", amount=2)).public
    assert await condition(ozen) == ("bleeding_out", 5, 0)


async def test_the_ambience_shows_with_the_party(gm, ozen):
    assert "Urban" in (await gm.run("scene ambience", ambience="Urban")).public
    await gm.run("scene next")
    glance = (await ozen.run("party")).text
    assert "scene 2" in glance
    assert "Urban" in glance


async def test_a_misspelt_condition_that_would_stop_healing_is_pointed_out(gm, ana):
    await seat(gm, ana, "kade")
    assert "Did you mean poisoned?" in (await ana.run("condition add", condition="poisend")).public
    for condition in ("Poisoned", "prone", "stunned"):
        assert "Did you mean" not in (await ana.run("condition add", condition=condition)).public


async def test_a_hit_on_a_device_shows_only_what_changed(gm, ana):
    await seat(gm, ana, "ozen", items=[{"name": "Deck", "energy": 2, "price": 900}])
    assert "Deck (ACS 0) → (ACS 2, shut down)" in (await ana.run("damage", amount=2, type="acs")).public


async def test_the_first_session_is_session_1_and_a_new_scene_says_nothing_of_rounds(gm, ana):
    await seat(gm, ana, "ozen")
    assert (await gm.run("session start")).public.startswith("Session 1")
    await gm.run("maintenance")
    assert "Round" not in (await gm.run("scene next")).public
