"""Damage owed, First Aid, and wounds in mid-confrontation. Ozen has Hacking 5, and health 4 and 4."""

import pytest

from tests.play.cards import deal, held, oppose, public, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, other, rows, tool
from tests.play.table import exported, refusal, seat

DRONE = "drone, physical 3, mental 0, 4 health, 37 energy"


@pytest.fixture(autouse=True)
async def _dealt(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben, items=[{"name": "Blaster", "damage": 3, "energy": 2}])
    await deal(dice, ana, *suit("Urban", *range(7, 14)), "Space 13")
    await deal(dice, ben, *suit("OS", *range(7, 14)), "Space 1")
    await deal(dice, gm, *suit("Wilderness", *range(1, 8)), *suit("Space", 2, 4, 6, 9))


async def hack(member, **options):
    return await member.run("confront", skill="Hacking", attribute="Link", **options)


async def start(gm, enemies=GUARDS):
    """Begin a fight in which it is Ozen's turn."""
    await gm.run("fight start", enemies=enemies)
    await tool(gm, "Start the round")


async def counters(member):
    damage = (await exported(member))["damage"]
    return damage["physical"], damage["neural"]


def attribute_labels(form):
    fields = {each["component"]["custom_id"]: each["component"] for each in form["components"]}
    return [option["label"] for option in fields["attribute"]["options"]]


async def test_the_forms_show_the_cards_really_left(gm, ana):
    await start(gm)
    await ana.run("confront", skill="Hacking", attribute="Mind")
    await gm.click("Confront")
    await ana.click("Urban 7")
    await gm.click("Call off")
    assert {"Mind · 1 card left this round", "Link · 3 cards"} <= {
        *attribute_labels((await ana.click("Other…")).form)
    }
    await ana.run("confront", skill="Hacking", attribute="Mind")
    await gm.click("Confront")
    await ana.click("Urban 8")
    await gm.click("Call off")
    await gm.run("confront", skill="Physical", attribute="none", character="Guard 1", against="Ozen")
    assert "Mind · no cards left this round" in attribute_labels((await ana.click("Confront…")).form)


async def test_medical_on_someone_bleeding_out_is_first_aid(gm, ana, ben):
    await start(gm)
    await ben.run("damage", amount=5)
    declared = await other(ana, "Pell", skill="Medical", attribute="Dexterity")
    assert "First Aid for Pell" in declared.public
    assert "Lives through this scene" in (await ana.click("Urban 13")).public
    assert "Confirm" not in (await gm.run("scene next")).buttons


@pytest.mark.parametrize(
    ("command", "options"),
    [("act", {}), ("damage", {"amount": 1, "type": "neural"}), ("damage", {"amount": 1, "internal": True})],
)
async def test_whatever_cancels_first_aid_warns_of_death(gm, ana, command, options):
    await ana.run("damage", amount=5)
    await gm.run("firstaid", character="Ozen")
    assert "they will die" in (await ana.run(command, **options)).public


async def test_a_confrontation_warns_before_and_after_it_cancels_first_aid(gm, ana):
    await ana.run("damage", amount=5)
    await gm.run("firstaid", character="Ozen")
    assert "Acting cancels Ozen’s First Aid" in (await hack(ana)).public
    assert "This cancels their First Aid" in (await gm.click("Let it pass")).public


async def test_the_present_skill_counts(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 7")
    hurt = await gm.run("damage", amount=2, character="Ozen")
    assert "Ozen: 10" in hurt.public
    assert "Ozen: 12" in (await gm.click("Undo", on=hurt)).public


@pytest.mark.parametrize(
    ("command", "options"),
    [("damage", {"amount": 5, "type": "neural"}), ("gm set", {"field": "dead", "value": "yes"})],
)
@pytest.mark.parametrize("name", ["Ozen", "Pell"])
async def test_death_or_trauma_ends_a_confrontation(gm, ana, ben, command, options, name):
    await hack(ana, against="Pell")
    await oppose(ben, "Cunning", "Mind")
    await ana.click("Urban 7")
    assert "Called off" in (await gm.run(command, character=name, **options)).public
    opened = await ana.run("hand")
    assert "Urban 7" not in held(opened)
    assert "1 discarded" in opened.text


async def test_first_aid_ends_when_the_patient_is_healed(ana, ben):
    await ben.run("damage", amount=5)
    await ana.run("confront", skill="Medical", attribute="Link", first_aid="Pell")
    assert "Called off" in (await ben.run("heal", amount=1)).public


@pytest.mark.parametrize("options", [{}, {"damage": 3}])
async def test_a_weapon_that_is_shut_down_is_refused(ana, options):
    await ana.run("damage", amount=2, type="acs")
    assert "Blaster is shut down" in refusal(await hack(ana, weapon="blaster", **options))
    await ana.run("heal", amount=1)
    assert "Ozen: 3 damage" in (await hack(ana, weapon="blaster", **options)).public


async def test_a_robot_shuts_down_at_its_energy(gm, ana):
    await start(gm, f"{DRONE}; {GUARDS}")
    assert "field:energy" in refusal(await gm.run("damage", amount=1, type="acs", character="Guard 1"))
    assert "37" not in (await gm.run("damage", amount=36, type="acs", character="Drone")).public
    assert rows(ana)["Drone"] == "badly hurt"
    await hack(ana, against="Drone")
    await gm.click("Let it pass")
    await gm.click("Apply damage")
    await gm.fill(amount="1", type="acs")
    assert rows(ana)["Drone"] == "shut down"
    assert "shut down" in refusal(await gm.run("act", character="Drone"))
    assert "unconfronted" in (await hack(ana, against="Drone")).public
    await gm.run("heal", amount=99, character="Drone")
    assert rows(ana)["Drone"] == "unhurt"


async def end_round(gm):
    for _ in range(4):
        await gm.run("fight next")


async def test_a_new_scene_in_the_round_of_a_neural_hit_brings_no_recovery(gm, ana):
    await start(gm)
    await ana.run("damage", amount=2, type="neural")
    await gm.run("scene next")
    await end_round(gm)
    assert await counters(ana) == (0, 2)
    await tool(gm, "Start the round")
    await end_round(gm)
    assert await counters(ana) == (0, 1)


async def test_a_neural_hit_before_the_fight_wears_off_in_its_first_round(gm, ana):
    await ana.run("damage", amount=2, type="neural")
    await start(gm)
    await end_round(gm)
    assert await counters(ana) == (0, 1)


async def test_many_rounds_of_maintenance_all_pass(gm, ana):
    await ana.run("damage", amount=3, type="neural")
    assert "Round 1 → 101" in (await gm.run("maintenance", rounds=100)).public
    assert await counters(ana) == (0, 0)


async def test_damage_that_was_not_declared_needs_a_gm(gm, ana):
    await start(gm)
    await hack(ana, against="Guard 1")
    await gm.click("Let it pass")
    assert "Only a GM" in refusal(await ana.click("Apply damage"))
    await hack(ana, against="Guard 2", damage=1)
    await gm.click("Let it pass")
    assert "Only a GM" in refusal(await ana.click("Other damage"))
    await gm.click("Other damage")
    await gm.fill(amount="50", type="physical")
    assert (rows(ana)["Guard 1"], rows(ana)["Guard 2"]) == ("unhurt", "bleeding out")


async def test_damage_owed_outlasts_the_round_the_scene_and_the_fight(gm, ana):
    await start(gm)
    await gm.run("confront", skill="Physical", attribute="none", character="Guard 1", against="Ozen")
    await ana.click("Let it pass")
    await end_round(gm)
    await gm.run("scene next")
    await gm.run("fight end")
    assert "Damage applied to Ozen" in (await ana.click("Take ")).public
    assert await counters(ana) == (3, 0)


async def test_damage_to_someone_who_has_gone_is_no_longer_offered(gm, ana):
    await start(gm)
    await hack(ana, against="Guard 1", damage=2)
    won = public(await gm.click("Let it pass"))[-1]
    assert "Apply 2 damage" in won.buttons
    await gm.click("Confirm", await gm.run("fight end"))
    assert not next(each for each in ana.seen if each.id == won.id).buttons


async def test_the_winner_or_a_gm_waives_damage_and_can_undo_that(gm, ana, ben):
    await hack(ana, against="Pell", damage=2)
    (won,) = public(await ben.click("Let it pass"))
    assert refused(await ben.click("Waive"))
    waived = await ana.click("Waive")
    assert "The damage to Pell was waived" in waived.public
    for member, label in ((ben, "Apply 2"), (gm, "Waive")):
        late = await member.click_late(label, won)
        assert refused(late)
        assert "That damage has been waived" in late.text
    await ana.click("Undo", on=waived)
    await ben.click("Apply 2")
    assert await counters(ben) == (2, 0)


async def test_damage_that_was_taken_back_is_not_called_waived(ana, ben):
    await hack(ana, against="Pell", damage=2)
    (won,) = public(await ben.click("Let it pass"))
    await ben.click("Apply 2")
    await ben.run("undo")
    card = next(each for each in ben.seen if each.id == won.id)
    assert "waived" not in card.text
    assert "Not applied, but it still can be" in card.text
    await ben.click("Apply 2", card)
    assert await counters(ben) == (2, 0)


async def test_healing_with_no_type_heals_the_only_kind_or_names_the_option(ana):
    await ana.run("damage", amount=3, type="neural")
    await ana.run("heal", amount=2)
    assert await counters(ana) == (0, 1)
    assert "type:neural" in (await ana.run("heal", amount=1, type="physical")).public
    await ana.run("damage", amount=1, type="acs")
    assert "type:neural or type:acs" in refusal(await ana.run("heal", amount=1))
    await ana.run("damage", amount=1)
    await ana.run("heal", amount=1)
    assert await counters(ana) == (0, 1)


async def test_a_hit_on_an_npc_says_what_came_of_it(gm):
    await start(gm, "mech, physical 1, mental 1, 90 health, 73 armour")
    stopped = (await gm.run("damage", amount=5, character="Mech")).public
    assert "Mech: Armour stops it all" in stopped
    assert "73" not in stopped
    await gm.run("damage", amount=74, character="Mech")
    assert (
        "Mech: Takes the hit, and is still hurt"
        in (await gm.run("damage", amount=74, character="Mech")).public
    )


async def test_a_hit_in_rbf_says_what_came_of_it(gm, cy):
    await seat(gm, cy, "kade")
    await gm.run("fight start", game="rbf", enemies="ogre, TN 12, 9 HP, 4 armour")
    assert "Ogre: Armour stops it all" in (await gm.run("damage", amount=4, character="Ogre")).public
    for name in ("Ogre", "Kade"):
        await gm.run("damage", amount=99, character=name)
        assert "Is down already" in (await gm.run("damage", amount=3, character=name)).public


@pytest.mark.parametrize(("typed", "skill"), [("Athletics", "Athletic"), ("close quarters combat", "CQC")])
async def test_a_skill_is_known_by_its_other_names(ana, typed, skill):
    assert skill in (await ana.run("confront", skill=typed, attribute="Agility")).public


async def test_an_upgrades_effects_reach_the_confrontation_and_damage(gm, ana):
    effects = {"skill": "hacking", "bonus": 1, "advantage": 1, "armour": 2, "physical": 1}
    await gm.run("homebrew upgrade", name="Eye", kind="tech", **effects)
    await gm.run("gm set", character="Ozen", field="upgrade", value="Eye")
    assert "Hacking 6 · Link · 0 of 3 cards · 1 advantage" in (await hack(ana)).public
    assert "Ozen: 8" in (await gm.run("homebrew upgrade", name="Eye", bonus=3)).public
    assert "Physical health 5 → 4" in (await ana.run("damage", amount=3)).public


async def test_a_kit_heals_only_its_own_type_and_is_not_wasted_on_another(gm, ana):
    await gm.run("award item", name="Trauma kit", heal="2", single_use=True, character="Ozen")
    await ana.run("damage", amount=1, type="acs")
    await ana.run("damage", amount=1, type="neural")
    assert "no damage that this heals" in refusal(await ana.run("use", action="Trauma kit", target="Ozen"))
    await ana.run("damage", amount=3)
    await ana.run("use", action="Trauma kit", target="Ozen")
    assert await counters(ana) == (1, 1)
