"""What waits is shown as it stands, whatever has happened meanwhile."""

from rules import limits
from tests.play.fight import now, seat_kades
from tests.play.gm import overrule
from tests.play.table import entry, refusal, sheet_file


async def test_the_list_of_damage_follows_new_hits_and_their_victim_outside_a_fight(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Ogre", stats="TN 5, 30 HP, 5 damage")
    await gm.run("damage", amount=1, character="Ogre")
    dice.next(4, 4, 4, 4)
    await ana.run("attack", target="Ogre")
    (owed,) = (each for each in (await gm.run("scene next")).messages if "still to apply" in each.text)
    dice.next(4, 4, 4, 4)
    await ana.run("attack", target="Ogre")
    assert now(gm, owed).text.count("Kade hit Ogre") == 2
    await overrule(gm, "Ogre", "name", "Troll")
    assert "Kade hit Troll" in now(gm, owed).text
    await gm.run("damage", amount=99, character="Troll")
    assert not [each for each in gm.seen if "still to apply" in each.text]


async def test_a_call_waits_again_when_its_session_is_undone_and_begun_again(gm, ana):
    await seat_kades(gm, ana)
    start = entry(await gm.run("session start"))
    call = (await gm.run("call", skill="Perception", tn=10)).messages[-1]
    await gm.run("undo", entry=start)
    await gm.run("session start")
    assert "Roll" in now(gm, call).buttons
    assert "Perception" in (await gm.run("waiting")).text
    await gm.run("scene next")
    assert not now(gm, call).buttons


async def test_an_update_that_waits_is_not_taken_for_a_new_character(gm, ana):
    await seat_kades(gm, ana)
    await ana.click("Update", await ana.run("character import", file=("new.txt", b"Name: Kade\nMoney: 500")))
    await ana.run("character retire")
    assert "no character here" in (await ana.run("sheet")).text


async def test_a_request_leaves_the_list_when_a_member_with_no_character_erases_it(gm, ana):
    await ana.run("character import", file=sheet_file("kade", xp=20))
    (listed,) = (await gm.run("waiting")).messages
    await ana.click("Confirm", await ana.run("privacy erase"))
    assert "Nothing is waiting" in now(gm, listed).text


async def test_a_request_can_be_approved_once_an_erasure_frees_its_name(gm, ana, ben):
    await seat_kades(gm, ana)
    (request,) = (await ben.run("character import", file=sheet_file("kade", name="Vex", xp=20))).messages
    await ana.run("character edit", name="Vex")
    assert "Approve" not in now(gm, request).buttons
    await ana.click("Confirm", await ana.run("privacy erase"))
    assert "Approve" in now(gm, request).buttons


async def test_a_call_loses_the_roll_of_a_member_with_no_character_who_erases_it(gm, ana, ben):
    await seat_kades(gm, ana)
    call = (await gm.run("call", skill="Perception", tn=10)).messages[-1]
    await ana.click("Roll", call)
    await ana.run("character transfer", member=ben)
    assert "4d4" in now(gm, call).text
    await ana.click("Confirm", await ana.run("privacy erase"))
    assert "4d4" not in now(gm, call).text


async def test_a_request_to_join_has_no_approve_while_its_player_has_no_room(gm, ana, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 1)
    file = sheet_file("kade", name="Vex", xp=20)
    (request,) = (await ana.run("character import", file=file)).messages
    await seat_kades(gm, ana)
    assert "Approve" not in now(gm, request).buttons
    assert "Delete one first" in refusal(await ana.run("character import", file=file))
    await ana.click("Confirm", await ana.run("character delete"))
    assert "joins the party" in (await gm.click("Approve", now(gm, request))).public
