"""What the recap picks from a session. Kade rolls 4d4, and Ozen has Hacking 5."""

from tests.play.cards import deal, seat_ozens, suit
from tests.play.table import entry, seat


async def recap(member):
    return (await member.run("recap")).text


async def test_an_open_critical_is_told_and_a_secret_one_is_not(gm, ana, dice):
    await seat(gm, ana, "kade")
    await gm.run("session start")
    for note, secret in (("the airlock", False), ("the poison", True)):
        dice.next(4, 4, 4, 4)
        await ana.run("roll", skill="Melee", tn=5, note=note, secret=secret)
    dice.next(2, 3, 2, 3)
    await ana.run("roll", skill="Melee", tn=10, note="the door")
    for member in (gm, ana):
        told = await recap(member)
        assert "Kade, Melee: a critical success" in told
        assert "the airlock" in told
        assert "the poison" not in told
        assert "the door" not in told


async def test_a_wide_win_at_cards_is_told(gm, ana, dice):
    await seat_ozens(gm, ana)
    await deal(dice, ana, *suit("Urban", *range(7, 14)))
    await deal(dice, gm, *suit("Wilderness", *range(2, 9)))
    await ana.run("confront", skill="Hacking", attribute="Link")
    await gm.click("Confront")
    await ana.click("Urban 7")
    await gm.click("Wilderness 2")
    await ana.click("Pass", on=await ana.run("hand"))
    await gm.click("Pass (the GM)")
    assert "Ozen, Hacking: a critical success, by 10" in await recap(gm)


async def test_a_death_is_told_until_it_is_undone(gm, ana):
    await seat_ozens(gm, ana)
    await gm.run("damage", amount=5, character="Ozen")
    blow = await gm.run("damage", amount=1, character="Ozen")
    assert "Ozen died" in await recap(gm)
    await gm.run("undo", entry=entry(blow))
    assert "died" not in await recap(gm)


async def test_a_long_session_keeps_its_end_and_the_download_has_all(gm, ana):
    await gm.run("session start")
    for number in range(10):
        await ana.run("note add", text=f"Clue {number}: " + "far away " * 30)
    short = await gm.run("recap")
    assert "Clue 9" in short.text
    assert "Clue 0" not in short.text
    assert "There is more" in short.text
    (file,) = (await gm.click("Download", short)).files.values()
    assert all(f"Clue {number}" in file.decode() for number in range(10))


async def test_the_margin_against_an_npc_is_not_told(gm, ana, dice):
    await seat_ozens(gm, ana)
    await deal(dice, ana, *suit("Urban", *range(7, 14)))
    await gm.run("npc save", name="Guard", stats="physical 1, mental 2, 4 health, 2 cards")
    await gm.run("damage", amount=1, character="Guard")
    await ana.run("confront", skill="Hacking", attribute="Link", against="Guard")
    await gm.click("Mental")
    await ana.click("Urban 13")
    await gm.click("Pass (Guard)")
    await ana.click("Pass (Ozen)")
    assert (await recap(ana)).endswith("Ozen, Hacking: a critical success.")


async def test_the_end_of_a_session_leads_its_receipt(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("session start", signup=True)
    assert "Session 1 ends\nentry" in (await gm.run("session end")).public
