"""The log, and undo."""

import re

from tests.play.table import entry, every_page, exported, refusal, seat


async def test_the_log_is_paged_and_says_who_and_why(gm, ana, ben):
    assert "Nothing" in (await ana.run("log")).text
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    for objective in range(12):
        await gm.run("award xp", amount=1, character="Kade", reason=f"Objective {objective}")
    first = await ben.run("log")
    assert first.private
    assert f"<@{gm.id}>" in first.text
    whole = await every_page(ben, first, "Older")
    assert re.findall(r"^Entry (\d+)", whole, re.MULTILINE) == [str(n) for n in range(14, 0, -1)]
    assert "Objective 0" in whole
    assert "Objective" not in (await ben.run("log", character="Mira")).text


async def test_the_xp_account_adds_up(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("award xp", amount=9)
    await gm.click("Undo", await gm.run("award xp", amount=50))
    await ana.run("roll", skill="Melee")
    await ana.click("+1")
    await gm.run("xp spend", buy="Shoot", reason="Range", character="Kade")
    await gm.run("gm set", character="Kade", field="xp", value="7")
    assert "7 XP: 9 earned, 1 burnt, 3 spent, +2" in (await ana.run("log", character="Kade")).text


async def test_a_slip_is_taken_back_once_with_the_death_that_it_caused(gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=5, type="neural")
    before = await exported(ana)
    slip = await gm.run("damage", amount=50, character="Ozen")
    assert "dead" in slip.public
    await gm.run("award xp", amount=3, character="Ozen")
    await gm.run("undo", entry=entry(slip))
    assert "already" in refusal(await gm.click_late("Undo", slip.messages[0]))
    assert await exported(ana) == before | {"xp": 3}


async def test_a_party_award_is_undone_for_everyone(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("award xp", amount=5)
    await gm.run("undo")
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [0, 2]
    assert "undone" in (await ana.run("log")).text


async def test_undo_goes_back_through_ones_own_changes_by_their_buttons(gm, ana):
    assert "nothing" in refusal(await ana.run("undo"))
    await seat(gm, ana, "kade")
    before = await exported(ana)
    changes = [
        await ana.run("damage", amount=3),
        await ana.run("item add", name="Rope", price=10),
        await ana.run("character edit", name="Kay"),
    ]
    for change in changes:
        await ana.click("Undo", change)
    assert await exported(ana) == before
    assert "99" in refusal(await ana.run("undo", entry=99))


async def test_a_purchase_is_undone_first_so_that_the_award_goes_back_whole(gm, ana):
    await seat(gm, ana, "kade")
    award = await gm.run("award xp", amount=4)
    spent = await gm.run("xp spend", buy="Melee", reason="Drill", character="Kade")
    assert "only 0 of the 4 XP" in (await gm.click("Undo", award)).text
    await gm.click("Undo", spent)
    assert "XP 4 → 0" in (await gm.click("Undo", award)).public


async def test_players_undo_only_their_own_bookkeeping(gm, ana, ben):
    await seat(gm, ana, "kade")
    own = await ana.run("money", change=-10)
    dealt = await gm.run("damage", amount=5, character="Kade")
    assert "GM" in refusal(await ana.click("Undo", dealt))
    assert "GM" in refusal(await ben.click("Undo", own))
    assert "290 → 300" in (await gm.click("Undo", own)).public


async def test_only_a_gm_undoes_a_death(gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=5)
    await ana.run("damage", amount=1)
    assert "GM" in refusal(await ana.run("undo"))
    assert "dead → bleeding out" in (await gm.click("Undo")).public


async def test_undoing_a_scene_brings_back_those_who_bled_out(gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=5)
    before = await exported(ana)
    await gm.run("scene next")
    await gm.click("Confirm")
    await gm.click("Undo")
    assert await exported(ana) == before
    assert "scene 1" in (await ana.run("party")).text
