"""Damage that is still to apply is never dropped without a question."""

import pytest

from tests.play.fight import THUGS, rows, seat_kades
from tests.play.table import refusal


@pytest.fixture(autouse=True)
async def hit_on_thug_1(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    dice.next(4, 4, 4, 4)
    await ana.run("attack", target="Thug 1")


async def test_removing_its_victim_asks_first(gm):
    asked = await gm.run("fight remove", character="Thug 1, 3")
    assert asked.private
    assert "The damage to Thug 1 is not applied" in asked.text
    assert list(rows(gm)) == ["Kade", "Thug 1", "Thug 2", "Thug 3"]
    again = await gm.run("fight remove", character="Thug 1")
    assert "is dropped" in (await gm.click("Confirm", asked)).public
    assert "since I asked" in refusal(await gm.click("Confirm", again))
    assert list(rows(gm)) == ["Kade", "Thug 2"]


async def test_removing_another_or_a_new_scene_asks_nothing(gm):
    assert "Thug 2: leaves" in (await gm.run("fight remove", character="Thug 2")).public
    assert "Scene 2" in (await gm.run("scene next")).public
    assert "Thug 1" in (await gm.run("waiting")).text


async def test_a_new_session_asks_first(gm):
    asked = await gm.run("session start")
    assert asked.private
    assert "The damage to Thug 1 is not applied" in asked.text
    assert "Thug 1" in (await gm.run("waiting")).text
    assert "Session 1" in (await gm.click("Confirm", asked)).public
    assert "Thug 1" not in (await gm.run("waiting")).text
