"""Importing a sheet as people keep it, updating from one, and exporting one."""

import gettext
import io

import openpyxl
import pytest

from bot.services.characters import characters
from bot.services.characters.sheet_files import MOST_PREVIEWS
from rules import games, language, limits
from tests.play.table import SHEETS, every_page, exported, refusal, seat, sheet_file

KADE = (SHEETS / "kade.txt").read_text()


async def paste(member, sheet, name="", **options):
    await member.run("character paste", **options)
    return await member.fill(sheet=sheet, name=name)


async def test_a_typed_sheet_is_previewed_in_private_and_joins_once(server, ana):
    shown = await ana.run("character import", file=("kade.txt", f"My Ranger\n{KADE}".encode()))
    assert shown.private
    assert "Melee 3" in shown.text
    assert "Line 1: “My Ranger”" in shown.text
    assert "Sabre · damage 8" in shown.text
    assert "Kade" not in (await ana.run("party")).text
    await server.restart()
    assert "Kade joins" in (await ana.click("Confirm", shown)).public
    assert "already" in refusal(await ana.click_late("Confirm", shown.messages[0]))
    assert (await ana.run("party")).text.count("Kade") == 1


async def test_a_pasted_sheet_past_the_start_waits_for_a_gm(gm, ana):
    assert "has to approve" in (await paste(ana, f"{KADE}XP: 9", "Bram")).text
    assert "approval to join" in (await ana.click("Confirm")).public
    assert "Bram joins" in (await gm.click("Approve")).public


async def test_only_a_gm_pastes_for_another_member(gm, ana, ben):
    assert "Only a GM" in refusal(await paste(ben, KADE, owner=ana))
    await gm.click("Confirm", await paste(gm, KADE, owner=ana))
    assert (await exported(ana))["name"] == "Kade"


async def test_reading_a_sheet_needs_a_place_in_the_queue_of_long_jobs(ana, monkeypatch):
    monkeypatch.setattr(limits, "LONG_JOBS", 0)
    assert "long jobs waiting" in refusal(await ana.run("character import", file=("kade.txt", KADE.encode())))


async def test_a_refusal_names_the_lines(ana):
    said = refusal(await paste(ana, f"{KADE}Melee: 2\nAge: 34"))
    assert "Line 17: Melee is given twice" in said
    assert "Line 18, under Age: “34”" in said


async def test_a_long_preview_shows_every_line_that_was_not_read(ana):
    shown = await paste(ana, KADE + "".join(f"Remark number {n}: so it goes\n" for n in range(90)))
    pages = await every_page(ana, shown)
    assert all(f"number {n}:" in pages for n in range(90))


async def test_previews_cannot_pile_up_and_can_be_cancelled(ana):
    first, second, *_rest, last = [await paste(ana, KADE) for _each in range(MOST_PREVIEWS + 1)]
    assert "closed" in refusal(await ana.click("Confirm", first))
    assert "Nothing was changed" in (await ana.click("Cancel", last)).text
    assert "closed" in refusal(await ana.click_late("Confirm", last.messages[0]))
    assert "Kade joins" in (await ana.click("Confirm", second)).public


async def test_an_update_waits_for_a_gm_and_is_logged_and_undoable(server, gm, ana, ben):
    await seat(gm, ana, "kade")
    before, update = await exported(ana), "Name: Kade\nShoot: 3\nXP: 4"
    assert "already a character" in refusal(await paste(ben, update + "\nGame: RBF"))
    assert "Shoot 2 → 3" in (await paste(ana, update)).text
    asked = await ana.click("Update")
    assert "An update to Kade" in asked.public
    assert "An update to Kade" in (await gm.run("waiting")).text
    assert await exported(ana) == before
    await gm.run("award money", amount=50)
    await server.restart()
    assert "XP 0 → 4" in (await gm.click("Approve", asked)).public
    assert (await gm.click_late("Approve", asked.messages[-1])).private
    after = await exported(ana)
    assert (after["skills"]["Shoot"], after["money"], after["items"]) == (3, 350, before["items"])
    assert "Kade has 4 XP" in (await ana.run("log", character="Kade")).text
    await gm.run("undo")
    assert await exported(ana) == before | {"money": 350}


async def test_an_update_does_not_overwrite_what_changed_while_it_waited(gm, ana):
    await seat(gm, ana, "kade")
    await ana.click("Update", await ana.run("character import", file=sheet_file("kade", money=900)))
    request = gm.seen[-1]
    assert "has changed since" in (await gm.run("award money", amount=50)).public
    assert "has changed since" in refusal(await gm.click_late("Approve", request))
    assert "Declined" in (await gm.click("Decline")).public
    assert (await exported(ana))["money"] == 350


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_request_pings_the_running_gm_only_in_play_by_post(gm, ana, ben, pace):
    await seat(gm, ana, "kade", xp=20)
    await gm.run("campaign settings", pace=pace)
    replies = [
        await ben.run("character import", file=sheet_file("mira")),
        await ana.click("Update", await paste(ana, "Name: Kade\nShoot: 3")),
    ]
    for reply in replies:
        pinged = [who for message in reply.messages for who in message.pings]
        assert pinged == ([gm.id] if pace == "post" else [])


async def test_words_need_no_approval_and_cards_stay(gm, ana):
    await seat(gm, ana, "ozen")
    await gm.run("session start")
    hand = (await ana.run("hand")).text
    await paste(ana, "Name: ozen\nNotes: Owes money.")
    assert "Notes changed" in (await ana.click("Update")).public
    assert (await exported(ana))["notes"] == "Owes money."
    assert (await ana.run("hand")).text == hand


@pytest.mark.parametrize(("kind", "ending"), [("json", ".json"), ("text", ".txt"), ("csv", ".csv")])
async def test_an_export_comes_back_equal(gm, ana, kind, ending):
    await seat(gm, ana, "ozen", notes='=1+1; "so",\nit goes')
    (file,) = (await ana.run("character export", format=kind)).files.items()
    assert file[0] == f"ozen{ending}"
    assert "already matches" in refusal(await ana.run("character import", file=file))
    await gm.run("character import", file=file, name="Twin")
    if kind != "json":
        await gm.click("Confirm")
    assert await exported(gm, "Twin") == await exported(ana) | {"name": "Twin"}


def test_a_ready_characters_words_are_translated_when_it_is_taken():
    class Loud(gettext.NullTranslations):
        def pgettext(self, context, message):
            return message.upper()

    token = language.TRANSLATIONS.set(Loud())
    try:
        taken = [(sheet, characters.translated(sheet)) for _game, sheet in games.pregens().values()]
    finally:
        language.TRANSLATIONS.reset(token)
    for ready, mine in taken:
        assert (mine.concept, mine.goal) == (ready.concept.upper(), ready.goal.upper())
        assert getattr(mine, "gender", "") == getattr(ready, "gender", "").upper()
        assert [item.name for item in mine.items] == [item.name.upper() for item in ready.items]
        assert list(mine.macros) == [name.upper() for name in ready.macros]
        assert mine.skills == ready.skills


async def test_a_spreadsheet_and_a_tsv_file_are_previewed(ana):
    table = [["Name", "Bram"], ["Game", "RBF"], ["Melee", 3]]
    book, xlsx = openpyxl.Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.save(xlsx)
    tsv = "\n".join(f"{label}\t{value}" for label, value in table).encode()
    for file in (("bram.xlsx", xlsx.getvalue()), ("bram.tsv", tsv)):
        shown = await ana.run("character import", file=file)
        assert all(words in shown.text for words in ("Bram", "Everything was read", "Melee 3"))
        assert "Confirm" in shown.buttons


@pytest.mark.parametrize("typed", ["Damage: physical 2", "Daño: físico 2", "Damage\nPhysical 2"])
async def test_an_update_can_be_only_the_damage(gm, ana, typed):
    await seat(gm, ana, "ozen")
    await gm.click("Update", await paste(gm, typed, "Ozen"))
    assert (await exported(ana))["damage"]["physical"] == 2
