"""Who is playing, notes and the recap."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from migrations import entry_kinds
from tests.play.table import entry, exported, offered, refusal, seat
from tests.release.releases import RELEASES
from tests.storage.game import opened


@pytest.fixture
async def party(gm, ana, ben):
    await gm.run(
        "character import", file=("a.json", (RELEASES[0] / "character.kade.json").read_bytes()), owner=ana
    )
    await gm.run(
        "character import", file=("b.json", (RELEASES[0] / "character.mira.json").read_bytes()), owner=ben
    )


def board(member):
    return [each for each in member.seen if "Playing:" in each.text][-1].text


async def test_signing_up(party, gm, ana, ben):
    start = await gm.run("session start", signup=True)
    first = await ana.click("I'm in", start)
    assert "playing already" in refusal(await ana.click("I'm in", start))
    await ben.run("session join")
    assert "Playing: Kade and Mira" in board(gm)
    await ana.run("undo", entry=entry(first))
    assert "Playing: Mira" in board(gm)
    await gm.pick(next(each for each in offered(start) if each == "1"), on=start)
    await ben.click("Sit out", start)
    assert "Playing: Kade\n" in board(gm)
    await gm.run("undo", entry=entry(start))
    assert "Left out" not in (await gm.run("award xp", amount=1)).text


async def test_the_end_rewards_those_who_played(party, gm, ana, ben):
    await gm.run("session start")
    left, xp = await ben.run("session leave"), (await exported(ben))["xp"]
    ended = await gm.run("session end")
    assert "With Kade" in ended.public
    assert "session is over" in refusal(await ben.run("undo", entry=entry(left)))
    await gm.click("Award XP", ended)
    await gm.fill(xp="3", reason="the heist")
    assert (await exported(ben))["xp"] == xp
    assert "the heist" in (await gm.run("session start")).public


async def test_a_session_that_was_ended_and_then_undone_leaves_no_trace(party, gm, ben):
    await gm.run("session start")
    mistake = await gm.run("session start")
    await gm.run("session end")
    await gm.run("undo", entry=entry(mistake))
    assert "Mira" in (await ben.run("session leave")).public


async def test_a_fight_does_not_miss_the_other_games_absent_players(party, gm, ben, cy):
    await cy.run("character pregen", template="hacker")
    await gm.run("session start")
    for member in (ben, cy):
        await member.run("session leave")
    assert "not playing: Mira." in (await gm.run("fight start", enemies="thug, TN 12, 5 HP")).public


async def test_notes(gm, ana, ben):
    assert (await ana.run("note add", text="I am the spy", secret=True)).private
    for number in range(9):
        await ana.run("note add", text=f"Clue {number}")
    assert "Clue 0" in (await ben.click("Older", await ben.run("note list"))).text
    assert "I am" not in (await ben.run("note list", search="spy")).text
    assert "I am" in (await gm.run("note list", search="SPY")).text
    assert not await ben.suggest("note remove", "note")
    assert "No note" in refusal(await ben.run("note remove", note="spy"))
    assert "author" in refusal(await ben.run("note remove", note="Clue 1"))
    assert (
        "Note removed\nClue" in (await ana.click("Remove", await ana.run("note remove", note="clue"))).public
    )


async def test_the_recap(party, gm, ana, dice):
    await gm.run("session start")
    await ana.run("note add", text="We docked at Vesta")
    await gm.run("note add", text="Voss lies", secret=True)
    await gm.run("fight start", enemies="2 thugs, TN 12, 5 HP, 8 damage")
    for name in ("Thug 1", "Thug 2"):
        await gm.run("damage", amount=50, character=name)
    await gm.run("fight end")
    await gm.run("award money", amount=70, character="Stash")
    await gm.run("award xp", amount=2, reason="a slip")
    await gm.run("undo")
    await gm.run("award xp", amount=4, reason="redone")
    await gm.click("Undo this undo", await gm.run("undo"))
    recap = await gm.run("recap")
    (file,) = (await gm.click("Download", recap)).files.values()
    for told in (recap.text, file.decode().replace("**", "")):
        places = [told.index(each) for each in ("Vesta", "beat 2 × Thug", "stash gained 70", "redone")]
        assert places == sorted(places)
        assert "Voss" not in told
        assert "a slip" not in told
    assert "Vesta" in (await gm.click("Post", recap)).public
    assert "already" in refusal(await gm.click_late("Post", recap.messages[0]))


async def test_the_first_release_s_log_gets_its_kinds(tmp_path):
    file = shutil.copy(RELEASES[0] / "game.sqlite3", tmp_path / "old.db")
    async with opened(f"sqlite:///{file}"):
        pass
    with closing(sqlite3.connect(file)) as old:
        kinds = dict(old.execute("SELECT number, kind FROM entries WHERE campaign_id = 1 AND kind != ''"))
    arrivals = dict.fromkeys((1, 2, 14), "arrival")
    assert kinds == arrivals | {5: "xp", 6: "purchase", 8: "purchase", 16: "fight_start"}


async def test_the_first_release_s_file_has_a_recap(gm):
    campaign = json.loads((RELEASES[0] / "campaign.main.json").read_bytes())
    await gm.run("campaign import", file=("old.json", json.dumps(campaign).encode()))
    told = (await gm.run("recap")).text
    assert "20 XP" in told
    assert "Thick Hide" not in told


def test_old_entries_follow_the_session():
    entries = [{"number": n, "reverses": None, "account": "adjusted", "by_gm": True} for n in (1, 2, 3)]
    begun = {"entry": 2, "kind": "campaign", "before": {"clock.session": 0}, "after": {"clock.session": 1}}
    assert [each["session"] for each in entry_kinds.labelled(entries, [begun])] == [0, 1, 1]


async def test_signing_up_brings_the_active_character_and_open_mind_needs_its_bearer(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "mira")
    master = {"paths": {"professional": 3}, "path_skills": {"professional": ["Computers"]}}
    await seat(gm, ben, "kade", name="Lark", **master)
    await ana.click("I'm in", await gm.run("session start", signup=True))
    assert "Playing: Mira\n" in board(gm)
    called = await gm.run("call", skill="athletics")
    assert (called.public.count("to roll"), "not playing: Kade and Lark" in called.public) == (1, True)
    assert "Open Mind" not in (await gm.run("award xp", amount=2)).public
    await ben.run("session join")
    assert "Lark: XP 0 → 3" in (await gm.run("award xp", amount=2)).public


async def test_the_recap_tells_of_loot_and_purchases_in_the_session_asked_for(gm, ana):
    await seat(gm, ana, "kade", xp=4)
    await gm.run("session start")
    await gm.run("award item", name="Star map")
    await ana.run("item add", name="Rope", price=5)
    await gm.run("xp spend", buy="Melee", reason="Drill", character="Kade")
    await gm.run("session start")
    first = (await ana.run("recap")).text
    assert all(words in first for words in ("Session 1", "got Star map", "bought Rope", "Melee 4"))
    await ana.run("note add", text="We docked")
    assert "We docked" in (await ana.run("recap")).text
    assert (await ana.run("recap", session=1)).text == first
