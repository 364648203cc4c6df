"""Undo acts on what was meant, loses nothing, and takes nothing from another player."""

import pytest

from tests.play.cards import deal, held, suit
from tests.play.fight import THUGS
from tests.play.table import entry, exported, refusal, seat


def now(member, reply):
    """A reply's first message, as it stands now."""
    own = next((each for each in reply.messages if "GM tools" not in each.buttons), reply.messages[0])
    return next(each for each in member.seen if each.id == own.id)


async def items(member, character=None):
    return {each["name"]: each.get("quantity", 1) for each in (await exported(member, character))["items"]}


async def test_undo_after_a_roll_changes_nothing_and_offers_entries(ana):
    await ana.run("character pregen", template="blade")
    hit = await ana.run("damage", amount=3)
    await ana.run("roll", skill="athletics")
    before = await exported(ana)
    assert "a roll stands" in refusal(await ana.run("undo"))
    assert await exported(ana) == before
    await ana.click(f"Undo entry {entry(hit)}")
    assert (await exported(ana))["hp"] == before["hp"] + 3


async def test_undo_calls_off_an_unanswered_declaration_and_keeps_the_character(ana):
    await ana.run("character pregen", template="hacker")
    declared = await ana.run("confront", skill="hacking", attribute="link")
    await ana.run("undo")
    assert "Called off" in now(ana, declared).text
    assert (await ana.run("sheet")).text.startswith("Nyx")


async def test_undo_withdraws_a_request(gm, ana):
    await seat(gm, ana, "kade", xp=9)
    asked = await ana.run("xp spend", buy="Melee", reason="Drill")
    assert "withdrawn" in (await ana.run("undo")).public
    assert "Approve" not in now(gm, asked).buttons
    assert (await exported(ana))["xp"] == 9


@pytest.mark.parametrize("typed", [True, False])
async def test_removing_a_character_asks_first_and_can_be_undone(ana, typed):
    joined = await ana.run("character pregen", template="blade")
    before = await exported(ana)
    question = await (ana.run("undo") if typed else ana.click("Undo", joined))
    assert question.private
    assert await exported(ana) == before
    removed = await ana.click("Confirm")
    assert "no character" in (await ana.run("sheet")).text
    assert "undone" in now(ana, joined).text
    await ana.run("undo", entry=entry(removed))
    assert await exported(ana) == before


async def test_a_gms_undo_after_a_card_leaves_her_older_entry(gm, ana, dice):
    await seat(gm, ana, "ozen")
    award = await gm.run("award xp", amount=2)
    await deal(dice, ana, *suit("Urban", 7, 8, 9, 10, 11, 12, 13))
    await deal(dice, gm, *suit("Space", 7, 8, 9, 10, 11, 12, 13))
    await ana.run("confront", skill="hacking", attribute="link")
    await gm.click("Confront")
    await ana.click("Urban 7", await ana.run("hand"))
    await gm.click("Space 9", await gm.run("hand"))
    reply = await gm.run("undo")
    assert "stays played" in refusal(reply)
    assert f"Undo entry {entry(award)}" in reply.buttons
    assert (await exported(ana))["xp"] == 2


async def test_a_gms_undo_after_a_players_death_offers_that_entry(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("award xp", amount=2)
    await ana.run("damage", amount=5)
    fatal = entry(await ana.run("damage", amount=1))
    assert f"/undo entry:{fatal}" in refusal(await ana.run("undo"))
    assert f"died in entry {fatal}" in refusal(await gm.run("undo"))
    await gm.click(f"Undo entry {fatal}")
    sheet = await exported(ana)
    assert (sheet["dead"], sheet["xp"]) == (False, 2)


async def test_an_award_that_was_partly_spent_gives_back_what_is_left(gm, ana, dice):
    await seat(gm, ana, "kade")
    award = await gm.run("award xp", amount=30)
    dice.next(1, 1, 1, 2)
    await ana.run("roll", skill="melee", tn=14)
    await ana.click("Reroll")
    assert "only 29 of the 30 XP" in (await gm.run("undo")).text
    assert (await exported(ana))["xp"] == 29
    assert "XP 29 → 0" in (await gm.click("Confirm")).public
    assert "has 0 XP" in (await ana.run("log", character="Kade")).text
    assert "Undo" not in now(gm, award).buttons


async def test_an_award_that_is_still_covered_goes_back_by_its_amount(gm, ana):
    await seat(gm, ana, "kade", xp=5)
    award = await gm.run("award xp", amount=30)
    await ana.run("roll", skill="melee")
    await ana.click("+1")
    assert "XP 34 → 4" in (await gm.click("Undo", award)).public


async def test_a_player_is_told_what_is_short(gm, ana):
    await seat(gm, ana, "kade")
    found = await ana.run("money", change=100)
    await ana.run("money", change=-350)
    assert "only 50 of the 100" in refusal(await ana.click("Undo", found))


async def test_the_first_of_two_hits_and_of_two_items_is_undone(gm, ana):
    await seat(gm, ana, "kade")
    before = await items(ana)
    hit, bomb = await gm.run("damage", amount=5, character="Kade"), await gm.run("award item", name="Bomb")
    await gm.run("damage", amount=2, character="Kade")
    await ana.run("item add", name="Rope")
    assert "HP 11 → 16" in (await gm.click("Undo", hit)).public
    await gm.click("Undo", bomb)
    assert await items(ana) == before | {"Rope": 1}


async def test_a_stack_goes_back_by_its_quantity(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("item add", name="Flare", quantity=2)
    more = await ana.run("item add", name="Flare", quantity=3)
    used = await ana.run("item remove", item="Flare")
    await ana.click("Undo", more)
    assert (await items(ana))["Flare"] == 1
    await ana.run("item remove", item="Flare")
    await ana.click("Undo", used)
    assert (await items(ana))["Flare"] == 1


async def test_a_payment_is_the_payers_to_undo_only_until_the_deal_moves_on(gm, ana, ben):
    await seat(gm, ana, "mira")
    await seat(gm, ben, "kade")
    await ana.run("money", change=10, to="Kade")
    assert "310 → 300" in (await ana.run("undo")).public
    paid = await ana.run("money", change=50, to="Kade")
    await ben.run("item give", item="sabre", to="Mira")
    assert "player or a GM" in refusal(await ana.click("Undo", paid))
    assert "350 → 300" in (await ben.click("Undo", paid)).public


async def test_a_roll_by_the_receiver_counts_as_moving_on(gm, ana, ben):
    await seat(gm, ana, "kade")
    handed = await ana.run("character transfer", member=ben)
    await ben.run("roll", skill="melee")
    assert "player or a GM" in refusal(await ana.run("undo"))
    await ben.click("Undo", handed)
    assert (await exported(ana))["name"] == "Kade"


async def test_a_transfer_is_not_undone_after_the_givers_erasure(gm, ana, ben):
    await seat(gm, ana, "kade")
    handed = entry(await ana.run("character transfer", member=ben))
    await ana.run("privacy erase")
    await ana.click("Confirm")
    assert "erased" in refusal(await gm.run("undo", entry=handed))
    assert (await exported(ben))["name"] == "Kade"


async def test_a_plus_one_and_its_success_go_back_together_within_the_scene(gm, ana, dice):
    await seat(gm, ana, "kade", xp=3)
    dice.next(2, 2, 2, 2)
    roll = await ana.run("roll", skill="melee", tn=12, dice="4d4")
    await ana.click("+1")
    assert now(ana, roll).text.startswith("12 · Success")
    await ana.run("undo")
    assert now(ana, roll).text.startswith("11 · Failure")
    assert (await exported(ana))["xp"] == 3
    burnt = entry(await ana.click("+1", roll))
    await gm.run("scene next")
    assert "earlier scene" in refusal(await ana.run("undo", entry=burnt))
    await gm.run("undo", entry=burnt)
    assert now(ana, roll).text.startswith("11 · Failure")


async def test_resolute_technique_goes_back_with_its_hit_unless_that_has_landed(gm, ana, dice):
    await seat(gm, ana, "kade", paths={"fighter": 2})
    await gm.run("fight start", enemies=THUGS)
    dice.next(1, 1, 1, 2)
    roll = await ana.run("attack", target="Thug 1", skill="melee", damage=8, dice="4d4")
    await ana.click("Resolute")
    await ana.run("undo")
    assert "Miss" in now(ana, roll).text
    used = entry(await ana.click("Resolute", roll))
    applied = entry(await ana.click("Apply", roll))
    assert f"/undo entry:{applied}" in refusal(await ana.run("undo", entry=used))
    assert (await exported(ana))["used"] == ["resolute_technique"]


async def test_a_spells_energy_goes_back_with_its_hit(gm, ana):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies=THUGS)
    spell = await ana.run("attack", target="Thug 1", skill="cryomancy", damage=8, energy=3, bonus=20)
    card = now(ana, spell)
    await ana.run("undo")
    assert (await exported(ana))["energy"] == 12
    assert now(ana, spell).buttons == {}
    await ana.click_late("Apply", card)
    assert "Thug 1 HP 20" in (await gm.click("GM tools")).text


async def test_a_hit_is_not_redone_once_its_energy_has_gone_back(gm, ana):
    await seat(gm, ana, "mira")
    await gm.run("fight start", enemies=THUGS)
    spell = await ana.run("attack", target="Thug 1", skill="cryomancy", damage=8, energy=3, bonus=20)
    applied = entry(await ana.click("Apply", spell))
    undone = entry(await gm.run("undo", entry=applied))
    refunded = entry(await gm.run("undo", entry=applied - 1))
    assert f"/undo entry:{refunded}" in refusal(await gm.run("undo", entry=undone))


async def test_sheets_follow_an_undone_homebrew_change(gm, ana):
    await seat(gm, ana, "kade")
    made = await gm.run("homebrew talent", name="Tough", health=5)
    slip = await gm.run("homebrew talent", name="Tough", health=50)
    await gm.run("gm set", character="Kade", field="talent", value="Tough")
    assert "Max HP 68 → 23" in (await gm.click("Undo", slip)).public
    assert "Kade: Keeps Tough" in (await gm.click("Undo", made)).public


async def test_an_undone_milestone_is_off_the_board(gm, ana):
    await seat(gm, ana, "ozen")
    before, board = await exported(ana), await gm.run("award milestone")
    await gm.click("Award Ozen")
    await gm.fill(skill="Piloting", xp="1")
    await gm.run("undo")
    assert "+1 Piloting" not in now(gm, board).text
    assert "Award Ozen (GM)" in now(gm, board).buttons
    assert await exported(ana) == before


async def test_a_death_at_a_scenes_end_is_undone_past_a_healed_bystander(gm, ana, ben, dice):
    await seat(gm, ana, "ozen")
    await seat(gm, ben, "ozen", name="Pell")
    await deal(dice, ana, *suit("Urban", 7, 8, 9, 10, 11, 12, 13))
    await ana.run("confront", skill="hacking", attribute="link")
    await gm.click("Confront")
    await ana.click("Urban 13", await ana.run("hand"))
    await gm.click("Call off")
    for player in (ana, ben):
        await player.run("damage", amount=5)
    await gm.run("firstaid", character="Pell")
    await gm.run("scene next")
    ended = await gm.click("Confirm")
    await gm.run("heal", amount=5, character="Pell")
    undone = await gm.run("undo", entry=entry(ended))
    assert (await exported(ana))["derived"]["state"] == "bleeding_out"
    assert (await exported(ben))["derived"]["state"] == "normal"
    assert len(held(await ana.run("hand"))) == 7
    assert "deals cards" in refusal(await gm.run("undo", entry=entry(undone)))


async def test_a_receipt_is_struck_out_and_comes_back_with_the_redo(gm, ana):
    await seat(gm, ana, "kade")
    hit = await ana.run("damage", amount=5)
    undone = await ana.run("undo")
    assert "~~" in now(ana, hit).text
    assert "already undone" in refusal(await ana.click_late("Undo", hit.messages[0]))
    assert "Redo of entry" in (await ana.click("Undo this undo", undone)).public
    assert now(ana, hit).text == hit.messages[0].text
    await ana.click("Undo", hit)
    assert (await exported(ana))["hp"] == 18


async def test_receipts_are_still_found_after_a_restart(server, gm, ana):
    await seat(gm, ana, "kade")
    hit = await ana.run("damage", amount=5)
    await server.restart()
    await ana.run("undo")
    assert "undone" in now(ana, hit).text


async def test_an_enemys_log_has_no_xp_account(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("fight start", enemies=THUGS)
    assert "XP" not in (await ana.run("log", character="Thug 1")).text


async def test_the_first_session_counts_from_zero(gm):
    assert "none" not in (await gm.run("session start")).public


async def test_undo_offers_nothing_that_a_fight_has_left_behind(gm, ana):
    async def offers():
        await gm.run("roll", skill="2d6")
        return [int(label.split()[-1]) for label in (await gm.run("undo")).buttons]

    joined = entry(await seat(gm, ana, "kade"))
    await gm.run("fight start", enemies=THUGS)
    await gm.run("fight next")
    hit = entry(await gm.run("damage", amount=3, character="Thug 1"))
    turn = hit - 1
    assert await offers() == [hit, turn, joined]
    hurt = entry(await gm.run("damage", amount=3, character="Kade"))
    ended = entry(await gm.run("fight end"))
    assert await offers() == [ended, hurt, joined]


async def test_a_fights_end_leads_its_undo_and_its_redo(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("fight start", enemies="guard, TN 12, 9 HP")
    last = ended = await gm.run("fight end")
    for word in ("Undo", "Redo"):
        last = await gm.run("undo", entry=entry(last))
        assert f"{word} of entry {entry(ended)} (Fight ends)\nGuard: " in last.public
    (receipt,) = (each for each in gm.seen if each.id == ended.messages[-1].id)
    assert receipt.text.startswith("Fight ends")
