"""An action keeps its limits and its secrets, whichever command it comes through."""

import pytest

from tests.play.fight import seat_kades, tracker
from tests.play.table import refusal


@pytest.fixture(autouse=True)
async def fight(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies="rat, TN 10, 20 HP")


async def test_a_weapon_chosen_by_its_skill_spends_its_shots(ana):
    await ana.run("item add", name="Pistol", damage="4", skill="Shoot")
    await ana.run("macro save", name="Fire", skill="Shoot", weapon="Pistol", uses=1, per="reload")
    assert "Fire 1/1 → 0/1" in (await ana.run("attack", target="rat", skill="Shoot")).public
    assert "Reload first" in refusal(await ana.run("attack", target="rat", skill="Shoot", weapon="Pistol"))


async def test_a_secret_hit_waits_only_where_its_roller_or_a_gm_looks(gm, ana, ben, dice):
    await ben.run("macro save", name="Smash", skill="Melee", damage="3")
    dice.next(4, 4, 4, 4)
    await ben.run("roll", skill="Smash", secret=True)
    await ana.run("waiting")
    await gm.run("fight next")
    assert not [each for each in ana.seen if "hit" in each.text or "Apply 3 damage" in each.buttons]
    for member in (ben, gm):
        assert "Apply 3 damage" in (await member.run("waiting")).buttons


async def test_an_action_with_no_roll_cannot_be_secret(ana):
    await ana.run("macro save", name="Duck", condition="cover", target="self")
    assert "Leave secret out" in refusal(await ana.run("roll", skill="Duck", secret=True))


async def test_a_macro_called_attack_is_on_the_tracker(ana):
    await ana.run("macro save", name="Attack", skill="Melee", bonus=2, damage="5")
    assert "+ 2 bonus" in (await ana.click("Attack", tracker(ana))).public


async def test_a_note_typed_for_an_enemy_is_shown_and_its_saved_one_is_not(gm):
    await gm.run("macro save", character="Rat", name="Bite", damage="2", note="only if cornered")
    assert "cornered" not in (await gm.run("use", action="Bite", character="Rat", target="Kade")).public
    assert (
        "it leaps"
        in (await gm.run("use", action="Bite", character="Rat", target="Lark", note="it leaps")).public
    )
