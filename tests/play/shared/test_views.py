"""What the shared views do for any game, and in any language."""

from dataclasses import replace

import pytest

from rules import games
from rules.rbf.game import RBF
from tests.play.table import refusal, seat


@pytest.fixture
def game_without_views():
    class PlainEnemy(type(RBF.npcs.kind)):
        key = "plain_npc"

    class Plain(type(RBF)):
        key, title, npcs = "plain", "Plain", replace(RBF.npcs, kind=PlainEnemy())

    games.register(game := Plain())
    yield
    games.unregister(game)


@pytest.mark.usefixtures("game_without_views")
async def test_a_game_without_views_gets_a_plain_sheet_and_only_end_turn(gm, ana):
    await seat(gm, ana, "kade", game="plain")
    sheet = await ana.run("sheet")
    assert "Plain" in sheet.text
    assert "Melee 3" in sheet.text
    assert sheet.text.count("Kade") == 1
    assert not sheet.buttons
    tracker = await gm.run("fight start", enemies="thug, TN 12, 20 HP, 8 damage")
    assert list(tracker.messages[-1].buttons) == ["End turn", "GM tools"]
    enemy_turn = await ana.click("End turn")
    assert "Thug’s turn" in enemy_turn.public
    assert "Defend" not in enemy_turn.buttons


@pytest.mark.parametrize("typed", ["cuerp", "mele"])
async def test_a_suggestion_is_translated_and_found_in_either_wording(gm, ana, typed):
    await seat(gm, ana, "kade")
    await gm.run("campaign settings", language="es")
    found = await ana.suggest("roll", "skill", typed)
    assert list(found) == ["Melee"]
    assert found["Melee"].startswith("Cuerpo a Cuerpo")


async def test_a_refused_form_comes_back_under_labels(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("character edit")
    reply = await ana.fill(name="Kade", goal="Find the wreck", portrait="not a link")
    assert "Goal Find the wreck" in refusal(reply)


async def test_a_sheet_leads_with_bars_and_conditions(gm, ana):
    await seat(gm, ana, "kade", hp=9, conditions=["stunned"], effects={"stunned": {"rounds": 2}})
    shown = (await ana.run("sheet")).text
    assert shown.split("\n")[2:4] == ["▰▰▰▰▱▱▱▱ HP 9/18", "Conditions stunned (2)"]
    assert "change no number:\n• " in shown
    assert "stunned (2)" in (await gm.run("party")).text


async def test_the_party_marks_who_is_not_playing(gm, ana):
    await seat(gm, ana, "kade")
    assert "not playing" not in (await gm.run("party")).text
    await gm.run("session start")
    await ana.run("session leave")
    assert "not playing this session" in (await gm.run("party")).text
