"""The party, the awards and the journal once a session has ended, or its start has been undone."""

from tests.play.table import entry, exported, seat


async def money(*members):
    return [(await exported(each))["money"] for each in members]


async def journal(member):
    (data,) = (await member.click("Download", await member.run("recap"))).files.values()
    return data.decode()


async def test_until_the_next_session_the_party_is_those_who_played(gm, ana, ben, cy):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("session start")
    await ben.run("session leave")
    await gm.run("session end")
    await seat(gm, cy, "kade", name="Rook")
    assert "not playing: Mira and Rook" in (await gm.run("award money", amount=50)).public
    mistake = await gm.run("session start")
    await gm.run("award money", amount=1)
    await gm.run("undo", entry=entry(mistake))
    await gm.run("award money", amount=100)
    assert await money(ana, ben, cy) == [451, 301, 301]


async def test_undoing_the_end_puts_everyone_back_as_they_were(gm, ana, ben, cy):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("session start")
    await ben.run("session leave")
    ended = await gm.run("session end")
    await seat(gm, cy, "kade", name="Rook")
    await gm.run("undo", entry=entry(ended))
    await gm.run("award money", amount=1)
    assert await money(ana, ben, cy) == [301, 300, 301]


async def test_a_sessions_xp_is_given_a_second_time_only_after_a_question(gm, ana):
    await seat(gm, ana, "kade", xp=0)
    await gm.run("session start")
    await gm.run("award xp", amount=100)
    await gm.run("session end")
    phone = gm.at(gm.channel)
    for device in (gm, phone):
        await device.click("Award XP")
    first = await gm.fill(xp="3", reason="")
    assert f"You gave the XP for session 1 in entry {entry(first)}" in first.text
    assert not any("Award XP" in each.buttons for each in gm.seen)
    again = await phone.fill(xp="3", reason="the heist")
    assert again.private
    assert [words in again.text for words in ("Award of 3 XP", "the heist")] == [True, True]
    assert (await exported(ana))["xp"] == 103
    await gm.click("Confirm", again)
    second = await gm.fill(xp="2", reason="")
    assert "Award of 2 XP" in (await gm.click("Award more XP")).text
    assert (await exported(ana))["xp"] == 105
    for each in (second, first):
        await gm.run("undo", entry=entry(each))
    await gm.click_late("Award more XP", second.messages[0])
    await gm.fill(xp="1", reason="")
    assert (await exported(ana))["xp"] == 101


async def test_deleting_a_sheet_leaves_its_story_unless_it_was_never_played(gm, ana, ben):
    await gm.run("session start")
    await seat(gm, ana, "ozen")
    await seat(gm, ben, "mira")
    await ben.click("Confirm", await ben.run("character delete"))
    await gm.run("award money", amount=7)
    for amount in (5, 1):
        await gm.run("damage", amount=amount, character="Ozen")
    await gm.run("session end")
    before = await journal(ben)
    await ana.click("Confirm", await ana.run("character delete", character="Ozen"))
    assert await journal(ben) == before
    assert [words in before for words in ("joined the party", "Ozen died", "Mira")] == [True, True, False]


async def test_what_followed_a_start_that_was_undone_stays_in_the_journal_once(gm, ana):
    await seat(gm, ana, "kade")
    start = await gm.run("session start")
    await ana.run("note add", text="The mayor lied")
    await gm.run("award item", name="Lantern")
    await gm.run("undo", entry=entry(start))
    undone = await journal(ana)
    await gm.run("session start")
    for told in (undone, await journal(ana)):
        assert (told.count("The mayor lied"), told.count("Lantern")) == (1, 1)
