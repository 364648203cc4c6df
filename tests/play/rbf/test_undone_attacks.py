"""The hit of an enemy's attack, when that attack is undone and redone."""

import pytest

from tests.play.fight import THUGS, cards, seat_kades
from tests.play.table import entry, exported, refusal


@pytest.fixture
async def attack(gm, ana, dice):
    """Kade has failed to dodge 5 damage. This is the attack's entry."""
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    before = entry(await gm.run("award xp", amount=1))
    await gm.run("attack", character="Thug 1", target="Kade")
    dice.next(1, 1, 1, 2)
    await ana.click("Defend Kade")
    return before + 1


async def undo(gm, number):
    return entry(await gm.run("undo", entry=number))


async def is_owed(gm):
    return "has not yet taken the hit" in (await gm.run("waiting")).text


async def test_a_hit_goes_and_comes_back_with_its_attack(gm, attack):
    latest = attack
    for owed in (False, True, False, True):
        latest = await undo(gm, latest)
        assert await is_owed(gm) == owed


async def test_a_waived_hit_stays_waived(gm, attack):
    waived = entry(await gm.click("Waive", await gm.run("waiting")))
    undone = await undo(gm, attack)
    assert "Redo the attack first" in refusal(await gm.run("undo", entry=waived))
    await undo(gm, undone)
    assert not await is_owed(gm)
    await undo(gm, waived)
    assert await is_owed(gm)


async def test_a_hit_that_was_waived_after_a_redo_stays_waived(gm, attack):
    redone = await undo(gm, await undo(gm, attack))
    await gm.click("Waive", await gm.run("waiting"))
    await undo(gm, await undo(gm, redone))
    assert not await is_owed(gm)


async def test_a_hit_that_was_taken_after_a_redo_is_not_called_waived(gm, ana, attack):
    redone = await undo(gm, await undo(gm, attack))
    await ana.click("Take ")
    await undo(gm, redone)
    assert "waived" not in cards(ana, "defends")[0].text


@pytest.mark.parametrize("first", ["damage", "attack"])
async def test_damage_is_redone_only_while_its_attack_stands(gm, ana, attack, first):
    await ana.click("Take ")
    entries = {"attack": attack, "damage": attack + 1}
    undone = {each: await undo(gm, entries[each]) for each in dict.fromkeys([first, *entries])}
    assert not cards(ana, "defends")[0].button("Take ")
    refusal(await gm.run("undo", entry=undone["damage"]))
    assert (await exported(ana))["hp"] == 18
    await undo(gm, undone["attack"])
    await undo(gm, undone["damage"])
    assert (await exported(ana))["hp"] == 13
    assert "waived" not in cards(ana, "defends")[0].text
