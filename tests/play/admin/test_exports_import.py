"""Whatever the bot exports, it imports."""

import json
from dataclasses import dataclass

import pytest

from bot.services.campaigns import old_history
from bot.services.core.records import RECORDS, RecordValue
from rules import limits
from tests.play.backstage import table_of
from tests.play.fight import other, tool
from tests.play.gm import bring_in, campaign, far_gm
from tests.play.table import exported, refusal, seat


async def exported_file(gm, **options):
    (file,) = (await gm.run("campaign export", **options)).files.items()
    return file


async def moved(gm, **options):
    """Move the campaign to another server, and give its GM there."""
    far = gm.server.neighbour().join("Far", gm=True)
    reply = await far.run("campaign import", file=await exported_file(gm, **options))
    assert "is imported" in reply.public, reply.text
    return far


async def test_a_confrontation_from_the_form_moves_open_finished_and_without_its_actor(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("fight start", enemies="guard, physical 4, mental 2, 4 health")
    await tool(gm, "Start the round")
    if "Ozen’s turn" not in gm.seen[-1].text:
        await gm.run("fight next")
    await other(ana, "Guard", skill="Hacking", attribute="Link")
    assert "confrontation with Guard" in (await (await moved(gm)).run("waiting")).text
    await gm.click("Let it pass")
    await moved(gm)
    await ana.run("privacy erase")
    await ana.click("Confirm")
    await moved(gm)


async def test_an_update_of_a_sheet_moves_at_every_step(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("character import", file=("k.txt", b"Name: Kade\nMoney: 310\nwhat\x00ever\n"))
    await moved(gm)
    await ana.click("Update")
    far = await moved(gm)
    await far.click("Approve", await far.run("waiting"))
    assert "310" in (await far.run("sheet", character="Kade")).text
    await gm.click("Approve")
    await moved(gm)


@dataclass(frozen=True)
class Omen(RecordValue):
    words: str


@pytest.fixture
async def omen(gm, ana, monkeypatch):
    """A record of a type that neither import nor privacy has heard of."""
    monkeypatch.setitem(RECORDS, "omen", Omen)
    monkeypatch.setattr(Omen, "kind", "omen", raising=False)
    await seat(gm, ana, "kade")
    async with table_of(ana) as table:
        table.add_record(Omen("doom"), await table.character(1))


@pytest.mark.usefixtures("omen")
async def test_a_new_type_of_record_imports_unless_its_character_is_missing(gm):
    await moved(gm)
    file = json.loads((await exported_file(gm))[1])
    file["records"][0]["character"] = 99
    damaged = ("main.json", json.dumps(file).encode())
    assert "who is missing" in refusal(await gm.run("campaign import", file=damaged, name="Copy"))


@pytest.mark.usefixtures("omen")
async def test_a_new_type_of_record_gives_nothing_away_in_a_members_file(ana):
    (data,) = (await ana.run("privacy export")).files.values()
    assert json.loads(data)["campaigns"][0]["records"] == [{"kind": "omen", "scene": "0.1", "removed": False}]


async def test_slain_enemies_do_not_push_a_deleted_character_out_of_a_short_export(gm, ana, monkeypatch):
    monkeypatch.setattr(old_history, "RECENT", 2)
    await seat(gm, ana, "mira")
    await ana.click("Confirm", await ana.run("character delete"))
    for _ in range(3):
        await gm.run("fight start", enemies="3 thugs, TN 10, 8 HP")
        await gm.run("fight end")
    far = await moved(gm, history=False)
    assert "Mira" in (await far.run("character restore", character="Mira")).public


async def test_the_table_is_told_when_an_export_holds_their_hands(gm, ana):
    await seat(gm, ana, "ozen")
    assert (await gm.run("campaign export")).private
    await ana.run("hand")
    for _ in range(2):
        reply = await gm.run("campaign export")
        assert "can see every hand" in reply.public
        assert [message.private for message in reply.messages if message.files] == [True]
    assert (await ana.run("log")).text.count("can see every hand") == 1


async def test_an_export_that_is_too_large_tells_the_table_nothing(gm, ana, monkeypatch):
    await seat(gm, ana, "ozen")
    await ana.run("hand")
    monkeypatch.setattr(limits, "CAMPAIGN_PAGES", 10)
    assert "too large" in refusal(await gm.run("campaign export"))
    assert "every hand" not in (await ana.run("log")).text


async def test_an_import_asks_before_it_replaces_chosen_settings(server, gm, ana):
    await seat(gm, ana, "kade")
    file, zed = await campaign(gm), far_gm(server)
    await zed.run("campaign settings", pace="post")
    asked, again = [await bring_in(zed, file) for _ in range(2)]
    assert asked.private
    assert "has its own settings" in asked.text
    assert (await campaign(zed))["house"]["options"]["pace"] == "post"
    assert "is imported, with 1 character" in (await zed.click("Confirm", asked)).public
    await zed.run("damage", amount=1, character="Kade")
    assert (await zed.click("Confirm", again)).private
    assert (await exported(zed, "Kade"))["hp"] == 17


async def test_an_import_asks_nothing_if_it_has_the_same_settings(server, gm):
    zed = far_gm(server)
    for each in (gm, zed):
        await each.run("campaign settings", pace="post")
    assert "is imported" in (await bring_in(zed, await campaign(gm))).public


async def test_a_late_confirmation_never_replaces_a_campaign_that_is_now_in_use(server, gm):
    zed = far_gm(server)
    await zed.run("campaign settings", pace="post")
    asked = await bring_in(zed, await campaign(gm))
    await seat(zed, zed, "kade")
    assert "is in use here" in refusal(await zed.click("Confirm", asked))
