"""A member's own data."""

import json

import pytest

from tests.play.core.test_rights import holder
from tests.play.table import every_page, exported, refusal, seat

ANAS_WORDS = ("Kade", "Ozen", "dear diary", "lucky throw", "hush money", "landed blind", "my clue", "Cleave")


@pytest.fixture
async def played(server, gm, ana, ben):
    side = server.guild.create_text_channel("side")
    await gm.run("campaign create", name="Side", channel=side)
    await seat(gm.at(side), ana, "ozen")
    await seat(gm, ana, "kade")
    await ben.run("character pregen", template="medic")
    await ana.run("character edit", notes="dear diary")
    await ana.run("money", change=-5, reason="hush money")
    await ana.run("note add", text="my clue")
    await ana.run("macro save", name="Cleave", skill="Melee")
    await gm.run("character import", file=("new.txt", b"Name: Bram\nGame: RBF\nMelee: 1"), owner=ana)
    await gm.run("award xp", amount=2)
    await gm.run("award milestone")
    await ana.click("Nominate Ilune")
    await ana.fill(moment="landed blind", skill="EVA")
    await ana.run("roll", skill="Melee", note="lucky throw")
    await ben.run("roll", skill="d6", note="my own business")
    return side


async def only_file(member, command):
    reply = await member.run(command)
    assert reply.private
    (data,) = reply.files.values()
    return json.dumps(json.loads(data))


@pytest.mark.usefixtures("played")
async def test_an_export_has_all_of_ones_own_and_nothing_of_anothers(ana):
    mine = await only_file(ana, "privacy export")
    assert [word for word in ANAS_WORDS if word not in mine] == []
    assert "my own business" not in mine
    assert "Ilune" not in mine


async def test_erasing_leaves_no_trace_and_a_sound_campaign(gm, ana, ben, played):
    await ana.run("privacy erase")
    assert "Kade" in (await ben.run("party")).text
    erased = await ana.click("Confirm")
    assert [message.private for message in erased.messages if "2 characters" in message.text] == [True]
    assert "Ilune" in erased.public
    assert "landed blind" not in erased.public
    kept = "".join([await only_file(there, "campaign export") for there in (gm, gm.at(played))])
    assert [word for word in (*ANAS_WORDS, str(ana.id)) if word in kept] == []
    assert "my own business" in kept
    entries = json.loads(await only_file(gm, "campaign export"))["entries"]
    (award,) = [each for each in entries if each["headline"] == "Award of 2 XP"]
    assert "erased" in refusal(await ana.click("+1"))
    assert "Award of 2 XP" in (await ben.run("log")).text
    await gm.run("undo", entry=award["number"])
    assert (await exported(ben))["xp"] == 0


async def test_a_newcomer_can_read_the_policy_export_and_erase(ana):
    assert "30 days" in (await ana.run("privacy policy")).text
    assert json.loads(await only_file(ana, "privacy export"))["campaigns"] == []
    await ana.run("privacy erase")
    assert "0 characters" in (await ana.click("Confirm")).text


async def test_a_removed_note_is_exported_while_it_is_kept_and_then_erased(gm, ana):
    await ana.run("note add", text="my slip", secret=True)
    await gm.run("note remove", note="my slip")
    assert "my slip" in await only_file(ana, "privacy export")
    assert "my slip" not in await only_file(gm, "privacy export")
    await ana.run("privacy erase")
    await ana.click("Confirm")
    assert "my slip" not in await only_file(gm, "campaign export")


async def test_an_open_offer_and_a_preview_are_exported_and_erased(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await ana.run("condition add", condition="hexed", character="Mira")
    await ana.run("character paste")
    await ana.fill(sheet="Name: Kade\nNotes: half written", name="")
    mine = await only_file(ana, "privacy export")
    await ana.run("privacy erase")
    await ana.click("Confirm")
    kept = await only_file(gm, "campaign export")
    assert [(words in mine, words in kept) for words in ("hexed", "half written")] == [(True, False)] * 2


async def test_an_export_has_no_enemys_numbers(gm, ana):
    await seat(gm, ana, "kade", items=[{"name": "Sabre", "damage": 8, "skill": "Melee"}])
    await gm.run("fight start", enemies="thug, TN 737, 820 HP, 655 damage; boss, TN 941, 899 HP")
    await ana.run("attack", target="Thug, Boss", note="wide swing")
    await ana.run("defend", attacker="Thug", note="my parry")
    rolls = json.dumps(json.loads(await only_file(ana, "privacy export"))["campaigns"][0]["records"])
    assert [word for word in ("wide swing", "my parry", "Sabre", "Boss") if word not in rolls] == []
    assert [number for number in ("737", "820", "655", "941", "899") if number in rolls] == []


async def test_a_former_gm_sees_nothing_of_what_the_next_one_prepares(server, gm):
    side = server.guild.create_text_channel("side")
    await gm.run("campaign create", name="Side", channel=side)
    await gm.at(side).run("npc save", name="Still mine", stats="TN 9, 9 HP")
    await gm.run("npc save", name="Voss", stats="TN 12, 20 HP")
    await gm.run("encounter save", name="Raid", enemies="Voss")
    role = server.guild.create_role("Referee")
    new = holder(server, "Nia", role)
    await gm.click("Confirm", await gm.run("campaign settings", gm_role=role))
    await new.run("npc save", name="Voss", stats="TN 41, 99 HP", note="the traitor")
    await new.run("encounter save", name="Raid", enemies="2 Voss", note="at the traitor's house")
    await gm.run("note add", text="my own secret", secret=True)
    # In the side campaign they are still a GM.
    mine = await only_file(gm.at(side), "privacy export")
    assert [word in mine for word in ("traitor", "Still mine", "my own secret")] == [False, True, True]
    assert "number" not in json.loads(mine)["campaigns"][0]["last_action"]
    changes = await every_page(gm, await gm.run("log"), "Older")
    assert [word in changes for word in ("Voss", "Raid", "Secret note")] == [False, False, True]
    assert "Voss" not in await gm.suggest("sheet", "character")
