"""Each release also left a hundred short scenes, each in a server of its own and stopped in mid-action."""

import re

import pytest

from tests.play.cards import card_names, held
from tests.play.fight import enemy_hp, turn
from tests.play.table import exported, refusal
from tests.release import posted
from tests.release.old_tables import answer, assert_log_is_kept, old_log, reopen, stored, undo, upgraded
from tests.release.releases import BEFORE_2, each_release, read, these
from tests.release.stored import outdated, skip_postgres_if_current

HAND = card_names("OS 13, Urban 7, Space 2, Urban 8, Wilderness 3, Wilderness 4, Wilderness 5")
GOES_ON = {}


def goes_on(scene):
    """Say how play goes on from a scene, without its old buttons."""
    return lambda play: GOES_ON.setdefault(scene, play)


@goes_on("admit with an upgrade")
async def a_built_character_is_approved(gm, ana, ben):
    await answer(gm, "Ozen", "Approve")
    assert [each["name"] for each in (await exported(ana))["upgrades"]] == ["Optics"]


@goes_on("draft_finish")
async def a_draft_is_finished(gm, ana, ben):
    await ana.click("Finish", await ana.run("character create", game="faith"))
    assert (await exported(ana))["skills"]["Hacking"] == 5


@goes_on("choose")
async def a_choice_that_a_purchase_opened_is_made(gm, ana, ben):
    await ana.pick("Pyromancy", on=await ana.run("sheet"))
    assert "Pyromancy" in (await exported(ana))["skills"]


@goes_on("burn")
async def xp_is_burnt_on_the_last_roll(gm, ana, ben):
    await ana.run("xp burn", use="plus_one")
    assert (await exported(ana))["xp"] == 4


@goes_on("call")
async def a_call_is_answered(gm, ana, ben):
    assert "TN 12" in (await answer(ana, "Dodge", "Roll")).public


@goes_on("call_peek")
async def a_secret_call_stays_secret(gm, ana, ben):
    for command in ("waiting", "log", "stats"):
        assert not re.search(r"TN 12|d4", (await ben.run(command)).text)


@goes_on("defend")
async def an_enemy_ends_its_turn(gm, ana, ben):
    await gm.run("fight show")
    assert turn(gm) == (1, "Thug 1")
    assert "Thug 1" in (await ana.click("Defend")).public
    await gm.run("fight next")
    assert turn(gm) == (1, "Thug 2")


@goes_on("roll_damage")
async def a_hit_is_applied(gm, ana, ben):
    await answer(ana, "Kade hit Thug 1", "Apply 8")
    await gm.run("fight show")
    assert await enemy_hp(gm, "Thug 1") == 12


@goes_on("offer_accept")
async def an_offer_is_accepted_by_its_player_only(gm, ana, ben):
    refusal(await answer(ben, "3 healing", "Accept"))
    await answer(ana, "3 healing", "Accept")
    assert "HP 16/18" in (await ana.run("sheet")).text


@goes_on("npc_afresh")
async def an_npc_comes_back_with_its_wounds(gm, ana, ben):
    assert "Voss" not in (await ana.run("party")).text
    await gm.run("fight start", enemies="Voss")
    assert await enemy_hp(gm, "Voss") == 53


@goes_on("session_leave")
async def who_signed_up_is_playing(gm, ana, ben):
    assert "Kade: XP 5 → 6" in (await gm.run("award xp", amount=1)).public


@goes_on("session_join")
async def who_did_not_sign_up_can(gm, ana, ben):
    refusal(await gm.run("award xp", amount=1))
    await ana.run("session join")
    assert "Kade: XP 5 → 6" in (await gm.run("award xp", amount=1)).public


@goes_on("undo_edit")
async def the_last_action_is_undone(gm, ana, ben):
    assert (await gm.run("undo")).private
    assert "Voss" not in (await gm.run("npc list")).text


@goes_on("answer_now")
async def a_declared_action_is_confronted(gm, ana, ben):
    await answer(gm, "Ozen is in a confrontation", "Confront")
    hand = await ana.run("hand")
    assert held(hand) == HAND
    assert "Ozen: 18" in (await ana.click("OS 13", hand)).public


@goes_on("keep")
async def one_of_two_drawn_cards_is_kept(gm, ana, ben):
    kept = await ana.click("Keep", await ana.run("hand"))
    assert len(held(kept) - HAND) == 1


@goes_on("card for initiative")
async def initiative_is_laid(gm, ana, ben):
    await ana.click("OS 13", await answer(ana, "Initiative", "My hand"))
    assert "OS 13" not in (await ben.run("fight show")).text
    await gm.click("Lay top card")
    assert turn(gm)[1]


@goes_on("action_form")
async def a_round_keeps_its_order(gm, ana, ben):
    await gm.run("fight show")
    assert turn(gm) == (1, "Ozen")
    await ana.click("End turn")
    assert turn(gm) == (1, "Guard 1")


@goes_on("top_card")
async def an_npc_plays_from_the_top(gm, ana, ben):
    assert card_names((await answer(gm, "with Guard 1", "Top card")).public)


@goes_on("card_damage")
async def a_lost_confrontation_hurts(gm, ana, ben):
    await answer(ana, "Guard 1 beat Ozen", "Take ")
    assert "Physical 1/4" in (await ana.run("sheet")).text


@pytest.fixture
async def scene(release, database_url, tmp_path):
    """Seat the members of a scene again. Its GM was the fifth thing made after its server."""
    skip_postgres_if_current(release, database_url)
    async with upgraded(release / "posted.sqlite3", database_url, tmp_path) as server:
        yield lambda left: reopen(server, left["server"], left["channel"], left["server"] + 5)


@each_release
async def test_play_goes_on(release, scene):
    left = read(release / "posted.json")
    assert len(left.keys() & GOES_ON.keys()) > 10
    for name in filter(left.get, GOES_ON):
        await GOES_ON[name](*await scene(left[name]))


def distinct(release):
    """One scene for each sort of log and records that there is, with its entries."""
    file, found = release / "posted.sqlite3", {}
    for left in read(release / "posted.json").values():
        query = "SELECT kind FROM records JOIN campaigns ON id = campaign_id WHERE guild_id = ?"
        if stored(file, "SELECT 1 FROM campaigns WHERE guild_id = ? AND name = 'Main'", left["server"]):
            entries = old_log(file, left["server"])
            sort = {each["headline"] for each in entries} | {
                kind for (kind,) in stored(file, query, left["server"])
            }
            found.setdefault(frozenset(sort), (left, entries))
    return found.values()


@these(outdated())
async def test_every_sort_of_entry_is_kept_and_undoes_and_every_scene_can_be_moved(release, scene):
    for left, entries in distinct(release):
        table = await scene(left)
        await assert_log_is_kept(table, entries)
        (file,) = (await table.gm.run("campaign export")).files.items()
        assert (await table.gm.run("campaign import", file=file, name="Again")).public
        # The longest logs only repeat themselves.
        for entry in entries[:6]:
            reply = await undo(table.gm, entry["number"])
            if entry["final"]:
                assert entry["final"] in refusal(reply)
                break
            assert f"Undo of entry {entry['number']} " in reply.public, reply.text
            for label, before, after in re.findall(r"(.+) (-?\d+) → (-?\d+)", "\n".join(entry["shown"])):
                assert f"{label} {after} → {before}" in reply.public


@these(BEFORE_2)
async def test_an_old_button_has_expired_and_its_message_gets_new_ones(release, database_url, tmp_path):
    move = read(release / "posted.json")["turn"]
    async with upgraded(release / "posted.sqlite3", database_url, tmp_path) as server:
        member = await posted.put_back(server, move)
        before = (await posted.make(member, move)).messages
        assert any(each.private and "expired" in each.text for each in before)
        was = turn(member)
        await member.click("End turn")
        assert turn(member) != was
