"""Nothing waits unseen, for ever, or for someone who cannot answer."""

from tests.play.fight import GUARDS, SABRE, THUGS, enemy_hp, seat_kades, tool, tracker, turn
from tests.play.table import exported, offered, seat

NOTHING = "Nothing is waiting"


async def test_a_dodge_ends_the_enemys_turn_and_each_turn_is_listed(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies="ogre, TN 12, 60 HP, 5 damage")
    listed = await ana.run("waiting")
    assert f"It is Kade’s turn.\nWaiting for <@{ana.id}>" in listed.text
    moved = await ana.click("End turn", listed)
    assert "It is Ogre’s turn.\nWaiting for a GM" in moved.text
    await gm.pick(offered(await gm.run("fight show"))[0])
    dice.next(4, 4, 4, 3)
    await ana.click("Defend Kade", tracker(ana))
    assert turn(ana) == (2, "Kade")


async def test_damage_that_is_undone_is_waived_and_can_be_applied_again(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    dice.next(4, 4, 4, 3)
    card = await ana.run("attack", target="Thug 1")
    await ana.click("Apply 8", card)
    assert "waived" in (await ana.click("Undo", card)).public
    assert "still to apply" not in (await gm.run("fight next")).text
    assert "not applied" not in (await gm.run("waiting")).text
    await ana.click("Apply 8", card)
    assert await enemy_hp(gm, "Thug 1") == 12


async def test_a_blast_still_waits_when_one_of_its_targets_has_gone_down(gm, ana, dice):
    await seat(gm, ana, "kade", items=[SABRE])
    await gm.run("fight start", enemies=THUGS)
    dice.next(4, 4, 4, 3)
    await ana.run("attack", target="Thug 1, Thug 2")
    await gm.run("damage", amount=20, character="Thug 1")
    await ana.click("Apply 8", await ana.run("waiting"))
    assert await enemy_hp(gm, "Thug 2") == 12


async def test_ending_a_fight_asks_before_it_drops_damage(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    dice.next(4, 4, 4, 3)
    await ana.run("attack", target="Thug 2")
    asked = await gm.run("fight end")
    assert asked.private
    assert "The damage to Thug 2 is not applied" in asked.text
    assert turn(gm) == (1, "Kade")
    assert "Fight ends" in (await gm.click("Confirm", asked)).public


async def test_a_neural_hit_that_is_applied_late_counts_in_its_own_round(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("damage", amount=1, type="neural", character="Ozen")
    await gm.run("fight start", enemies=GUARDS.replace("2 guards", "guard"))
    await tool(gm, "Start the round")
    await gm.run("fight next")
    await gm.run("confront", skill="Mental", against="Ozen", character="Guard", damage=2, type="neural")
    await ana.click("Let it pass")
    asked = await gm.run("fight next")
    assert "neural damage to Ozen is not applied" in asked.text
    assert "took neural damage this round" in (await gm.click("Confirm", asked)).public
    await ana.click("Take 2")
    assert (await exported(ana))["damage"]["neural"] == 3
    for _step in range(3):
        await gm.run("fight next")
    assert (await exported(ana))["damage"]["neural"] == 2


async def test_a_milestone_drops_the_dead_and_a_gm_skips_anyone(gm, ana, ben):
    await seat(gm, ana, "ozen")
    await seat(gm, ben, "ozen", name="Pell")
    await gm.run("award milestone")
    await gm.run("damage", amount=5, character="Pell")
    death = await gm.run("damage", amount=1, character="Pell")
    assert "Nominate Ozen" in death.buttons
    assert "Nominate Pell" not in death.buttons
    await gm.click("Award Ozen")
    assert "Ozen: no award" in (await gm.fill(skill="-", xp="1")).public
    assert NOTHING in (await gm.run("waiting")).text
    assert (await exported(ana))["xp"] == 0


async def test_a_call_closes_with_its_scene_and_opens_again_if_that_is_undone(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("call", skill="Stealth")
    scene = await gm.run("scene next")
    assert "Kade: did not roll" in scene.public
    assert "Roll" not in scene.buttons
    assert NOTHING in (await gm.run("waiting")).text
    assert "Roll" in (await gm.run("undo")).buttons
    assert "Stealth" in (await gm.run("waiting")).text


async def test_damage_stops_waiting_with_its_session(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    dice.next(1, 1, 1, 2)
    await ana.run("defend", attacker="Thug 1")
    await gm.run("fight end")
    assert "not yet taken the hit" in (await gm.run("waiting")).text
    await gm.click("Confirm", await gm.run("session start"))
    assert NOTHING in (await gm.run("waiting")).text


async def test_a_confrontations_damage_that_is_undone_is_waived_too(gm, ana, ben):
    await seat(gm, ana, "ozen")
    await seat(gm, ben, "ozen", name="Pell")
    await ana.run("confront", skill="Hacking", attribute="Link", against="Pell", damage=2)
    await ben.click("Let it pass")
    await gm.click("Apply 2")
    await gm.run("undo")
    assert (await exported(ben))["damage"]["physical"] == 0
    assert NOTHING in (await gm.run("waiting")).text
    assert "still to apply" not in (await gm.run("scene next")).text
    await gm.click("Apply 2")
    assert (await exported(ben))["damage"]["physical"] == 2
