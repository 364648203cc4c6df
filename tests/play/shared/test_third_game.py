"""A game that the source has never heard of works through the shared commands."""

import json

import pytest

from rules import games
from tests.play.table import entry, exported, refusal
from tests.play.tiny_game import TINY


@pytest.fixture(autouse=True)
async def _pip(ana):
    games.register(TINY)
    try:
        file = "pip.json", json.dumps({"game": "tiny", "name": "Pip"}).encode()
        assert "Pip" in (await ana.run("character import", file=file)).public
        yield
    finally:
        games.unregister(TINY)


async def test_it_is_hurt_and_awarded_and_both_are_undone_late(gm, ana):
    hurt = await ana.run("damage", amount=1)
    assert "Hearts 3 → 2" in hurt.public
    await ana.run("damage", amount=1)
    award = await gm.run("award xp", amount=4)
    assert "XP 0 → 4" in award.public
    await gm.run("award xp", amount=1)
    await ana.run("undo", entry=entry(hurt))
    await gm.run("undo", entry=entry(award))
    after = await exported(ana)
    assert (after["game"], after["hearts"], after["xp"]) == ("tiny", 2, 1)


async def test_it_fights_with_no_other_games_buttons(gm, ana):
    started = await gm.run("fight start", enemies="2 rats, hearts 2")
    assert "Pip" in started.public
    assert "Rat 2" in started.public.title()
    tracker = await gm.run("fight show")
    assert "End turn" in tracker.buttons
    assert not {"Attack", "Defend", "My hand"} & tracker.buttons.keys()
    assert "still" not in (await gm.run("damage", amount=2, character="rat 1")).text
    assert "Hearts 2 → 0" in (await gm.click("GM: numbers")).text
    assert len(await gm.suggest("attack", "target")) == 1
    await gm.run("undo")
    assert len(await gm.suggest("attack", "target")) == 2
    await ana.run("fight next")
    assert "not yours" in refusal(await ana.run("fight next"))
    await gm.run("fight end")
    await gm.run("undo")
    assert "Rat 2" in (await gm.run("fight show")).public.title()


async def test_it_is_shown_rested_and_refused_another_games_command(gm, ana):
    await ana.run("damage", amount=3)
    assert "down" in (await ana.run("party")).text
    assert "Pip" in (await ana.run("sheet")).text
    assert "Scene 2" in (await gm.run("scene next")).public
    assert "Hearts 0 → 3" in (await gm.run("rest", hours=1)).public
    assert "plays Tiny" in refusal(await ana.run("energy", change=1))
