"""Earning XP and spending it."""

import json

from tests.play.table import exported, offered, refusal, seat, sheet_file, total


async def ask(member, wish, **options):
    return await member.run("xp spend", buy=wish, reason="Practice", **options)


async def buy(gm, player, wish, cost, **options):
    """Ask, have it approved, check the price, and give the sheet."""
    before = (await exported(player))["xp"]
    await gm.click("Approve", await ask(player, wish, **options))
    sheet = await exported(player)
    assert before - sheet["xp"] == cost, wish
    return sheet


async def test_kade_grows_by_40_xp(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("award xp", amount=40)
    await ana.run("damage", amount=4)
    for wish, cost, health, movement, slots in [
        ("Melee Elite", 5, 21, 6, 10),
        ("Melee", 4, 23, 7, 10),
        ("Athletics", 3, 24, 7, 12),
        ("Advanced Fighter", 20, 29, 7, 12),
        ("Melee 5", 5, 31, 8, 12),
        ("Resilience", 2, 32, 8, 12),
        ("Brawl", 1, 33, 8, 12),
    ]:
        sheet = await buy(gm, ana, wish, cost)
        assert sheet["derived"] == {
            "max_hp": health,
            "max_energy": 0,
            "movement": movement,
            "inventory_slots": slots,
        }
        assert sheet["hp"] == health - 4
    await ana.pick("Melee")
    assert "3d6" in (await ana.run("roll", skill="Melee")).public
    assert "has 0 XP: 40 earned, 0 burnt, 40 spent" in (await ana.run("log", character="Kade")).text


async def test_ozen_grows_by_40_xp(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("award xp", amount=40)
    for attribute, cost in [("Constitution", 4), ("Mind", 4)]:
        await buy(gm, ana, attribute, cost)
    for attribute in ("Agility", "Dexterity", "Faith"):
        await buy(gm, ana, attribute, 2)
        await buy(gm, ana, attribute, 4)
    assert "3" in refusal(await ask(ana, "Link"))
    for name in ("Foresight", "Ward", "Smite"):
        await buy(gm, ana, name, 2, write_in="Divine upgrade")
    assert "Faith 3" in refusal(await ask(ana, "Halo", write_in="Divine upgrade"))
    assert "cost" in refusal(await ask(ana, "Gills", write_in="Bio upgrade"))
    await gm.click("Approve", await ask(ana, "Gills", write_in="Bio upgrade", cost=3))
    await gm.run("homebrew upgrade", name="Cortex connector", kind="tech", cost=5)
    sheet = await buy(gm, ana, "cortex", 5)
    assert (sheet["xp"], {*sheet["attributes"].values()}, len(sheet["upgrades"])) == (0, {3}, 5)
    assert (sheet["derived"]["physical_health"], sheet["derived"]["neural_health"]) == (6, 6)


async def test_a_skill_costs_21_xp_from_untrained_to_its_cap(gm, ana):
    await seat(gm, ana, "kade", xp=30)
    assert "Art 1" in refusal(await ask(ana, "Art 3"))
    for level in range(1, 7):
        sheet = await buy(gm, ana, "Art", level)
    assert (sheet["skills"]["Art"], sheet["xp"]) == (6, 30 - 21)
    assert "6" in refusal(await ask(ana, "Art"))


async def test_requirements_are_named(gm, ana):
    await seat(gm, ana, "kade", xp=50)
    for wish, needed in [
        ("Cryomancy", "Core Mage"),
        ("Shoot Expert", "Shoot 3"),
        ("Stealth Elite", "Stealth Expert"),
        ("Master Fighter", "Advanced Fighter"),
        ("New Path", "Core Mage"),
        ("Juggling", "write_in"),
    ]:
        assert needed in refusal(await ask(ana, wish))
    await buy(gm, ana, "Stealth Expert", 5)


async def test_a_mage_grows_to_five_arcane_skills_and_level_7(gm, ben):
    await seat(gm, ben, "mira", xp=50)
    assert (await buy(gm, ben, "Telepathy", 1))["energy"] == 13
    assert "Master Mage" in refusal(await ask(ben, "Pyromancy"))
    await buy(gm, ben, "Master Mage", 20)
    await ben.pick("Pyromancy", "Necromancy")
    assert "five" in refusal(await ask(ben, "Chronomancy"))
    for level in (5, 6, 7):
        sheet = await buy(gm, ben, "Metaphysics", level)
    assert sheet["energy"] == 5 + 7 + 3 + 1 + 1 + 1


async def test_meditation_expert_gives_energy_without_a_mage_path(gm, ana):
    await seat(gm, ana, "kade", xp=5)
    await gm.run("gm set", character="Kade", field="Meditation", value="3")
    assert (await buy(gm, ana, "Meditation Expert", 5))["energy"] == 5 + 3


async def test_a_master_professional_is_talented_and_open_minded(gm, ana, ben):
    await seat(gm, ana, "kade", paths={"professional": 3})
    await seat(gm, ben, "mira", xp=0)
    assert "Open Mind" in (await gm.run("award xp", amount=20, reason="Hostages")).public
    await gm.run("award xp", amount=2, character="Kade")
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [23, 20]
    await buy(gm, ana, "Sword Elite", 4)
    assert (await buy(gm, ana, "Core Mage", 19))["energy"] == 5


async def test_a_request_is_public_and_charged_once_on_approval(server, gm, ana):
    await seat(gm, ana, "kade", xp=9)
    asked = await ask(ana, "Melee")
    assert all(fact in asked.public for fact in ("Melee 4", "4 XP", "Practice"))
    assert "GM" in refusal(await ana.click("Approve"))
    assert (await exported(ana))["xp"] == 9
    await server.restart()
    assert "XP 9 → 5" in (await gm.click("Approve")).public
    assert (await gm.click_late("Approve", asked.messages[0])).private
    assert (await exported(ana))["xp"] == 5


async def test_xp_and_the_level_are_checked_again_on_approval(gm, ana):
    await seat(gm, ana, "kade", xp=4)
    first, twin, other = [await ask(ana, wish) for wish in ("Melee", "Melee", "Computers")]
    await gm.click("Approve", first)
    assert "Melee 5" in refusal(await gm.click_late("Approve", twin.messages[0]))
    assert "has 0" in refusal(await gm.click_late("Approve", other.messages[0]))
    assert "Declined" in (await gm.click("Decline", twin)).public
    assert "Withdrawn" in (await ana.click("Decline", other)).public


async def test_no_approval_is_needed_by_a_gm_or_with_the_setting_off(gm, ana):
    await seat(gm, ana, "kade", xp=6)
    assert "XP 6 → 5" in (await ask(gm, "Art", character="Kade")).public
    await gm.run("campaign settings", approval=False)
    assert "XP 5 → 3" in (await ask(ana, "Art")).public
    assert "XP 3 → 5" in (await ana.click("Undo")).public


async def test_a_written_in_skill_and_talent_reach_the_sheet(gm, ana, dice):
    await seat(gm, ana, "kade", xp=6)
    await buy(gm, ana, "Grenades", 1, write_in="Combat skill")
    assert (await buy(gm, ana, "Lucky", 5, write_in="General talent"))["hp"] == 19
    assert "Lucky" in (await ana.run("sheet")).text
    dice.next(1, 2, 3, 4)
    assert total(await ana.run("roll", skill="grenades")) == 11


async def test_an_awarded_faith_skill_stops_at_9(gm, ana, ben):
    await seat(gm, ana, "ozen")
    await seat(gm, ben, "kade")
    for level in range(5, 9):
        assert (
            f"{level} → {level + 1}" in (await gm.run("award skill", skill="hack", character="Ozen")).public
        )
    assert "9" in refusal(await gm.run("award skill", skill="Hacking", character="Ozen"))
    assert "/xp spend" in refusal(await gm.run("award skill", skill="Melee", character="Kade"))
    assert "milestone" in refusal(await ask(ana, "Technical"))


async def test_a_milestone_from_nominations_to_the_gms_pick(server, gm, ana, ben):
    assert "/award xp" in refusal(await gm.run("award milestone"))
    await seat(gm, ana, "ozen")
    await ben.run("character pregen", template="medic")
    (board,) = (await gm.run("award milestone")).messages
    await ben.click("Nominate Ozen")
    assert "Landed blind" in (await ben.fill(moment="Landed blind", skill="Piloting")).public
    assert "GM" in refusal(await ana.click("Award Ozen"))
    await server.restart()
    await gm.click("Award Ozen")
    awarded = await gm.fill(skill="Piloting", xp="2")
    assert "Award Ozen (GM)" not in awarded.buttons
    assert "has had" in refusal(await gm.click_late("Award Ozen", board))
    await gm.click("Award Ilune")
    await gm.fill(skill="CQC", xp="1")
    ozen, ilune = await exported(ana), await exported(ben)
    assert (ozen["skills"]["Piloting"], ozen["xp"], ilune["skills"]["CQC"], ilune["xp"]) == (4, 2, 1, 1)


async def test_an_undone_milestone_award_can_be_given_again(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("award milestone")
    await gm.click("Award Ozen")
    await gm.fill(skill="CQC", xp="1")
    assert "Ozen" in (await gm.click("Refresh")).public
    await gm.click("Undo")
    await gm.click("Award Ozen")
    await gm.fill(skill="EVA", xp="1")
    sheet = await exported(ana)
    assert (sheet["skills"]["CQC"], sheet["skills"]["EVA"], sheet["xp"]) == (0, 2, 1)


async def test_core_professional_bought_with_xp_offers_its_talent_free(server, gm, ana):
    await seat(gm, ana, "kade", paths={"fighter": 1}, talents=[], xp=25)
    bought = await gm.click("Approve", await ask(ana, "Core Professional"))
    assert {"Computers Expert", "Stealth Expert"} <= set(offered(bought))
    assert "Melee Expert" not in offered(bought)
    owed = await exported(ana)
    await ana.pick("Stealth Expert")
    sheet = await exported(ana)
    assert (sheet["talents"], sheet["xp"]) == (["Stealth Expert"], 5)
    assert not offered(await ana.run("sheet"))
    await buy(gm, ana, "Computers Expert", 5)

    there = server.neighbour().join("Zed", gm=True)
    await there.run("character import", file=("kade.json", json.dumps(owed).encode()))
    assert "for 0 XP" in (await ask(there, "Haggling Expert", write_in="Social talent")).public
    assert not offered(await there.run("sheet"))


async def test_a_faith_skill_is_awarded_by_its_name_in_the_book(gm, ana):
    await seat(gm, ana, "ozen")
    awarded = await gm.run("award skill", skill="Extravehicular Activity", character="Ozen")
    assert "EVA 1 → 2" in awarded.public


def showing(member, words):
    return [each.text for each in member.seen if words in each.text]


async def test_a_request_keeps_one_true_message_wherever_it_is_answered(gm, ana, ben):
    await seat(gm, ana, "kade", xp=9)
    await ask(ana, "Art")
    await gm.click("Decline", await gm.run("waiting"))
    (declined,) = showing(ben, "Art 1")
    assert "Declined" in declined
    await ask(ana, "Melee")
    await gm.click("Approve", await gm.run("waiting"))
    (bought,) = showing(ben, "Melee 4")
    assert "XP 9 → 5" in bought
    await ask(ana, "Shoot")
    await ana.run("undo")
    assert not any(each.button("Approve") for each in ben.seen)


async def test_an_application_is_approved_from_the_waiting_list(gm, ana, ben):
    await ana.run("character import", file=sheet_file("mira"))
    await gm.click("Approve", await gm.run("waiting"))
    (joined,) = showing(ben, "Mira")
    assert "joins the party" in joined
    await gm.click("Undo")
    await gm.click("Confirm")
    assert not showing(ben, "joins the party")
