"""What stands in the way of an undo, and what an undo must leave alone."""

import pytest

from tests.play.fight import THUGS, enemy_hp
from tests.play.gm import overrule
from tests.play.table import entry, exported, refusal, total

pytestmark = pytest.mark.usefixtures("mixed_party")


async def test_open_minds_extra_point_goes_back_with_the_partys_award(gm, ana):
    await overrule(gm, "Kade", "professional path", "master")
    assert "Kade: XP 0 → 4" in (await gm.run("award xp", amount=3)).public
    await gm.run("undo")
    assert (await exported(ana))["xp"] == 0


async def test_a_second_neural_hit_still_delays_recovery_once_the_first_is_undone(gm, ben):
    first, _ = [await ben.run("damage", amount=1, type="neural") for _ in range(2)]
    await ben.run("undo", entry=entry(first))
    await gm.run("maintenance")
    assert "Neural 3/4" in (await ben.run("sheet")).text


async def test_a_later_change_of_the_same_thing_is_named(gm):
    first, second = [entry(await overrule(gm, "Kade", "Melee", level)) for level in (4, 5)]
    said = refusal(await gm.run("undo", entry=first))
    assert "Melee 4 → 5" in said
    assert f"/undo entry:{second}" in said


async def test_without_the_wound_behind_it_a_later_hit_does_not_kill(gm):
    wound = await gm.run("damage", amount=5, character="Ozen")
    await gm.run("damage", amount=5, type="neural", character="Ozen")
    assert "State dead → traumatised" in (await gm.run("undo", entry=entry(wound))).public


async def test_a_former_player_cannot_undo_their_way_back_into_a_character(gm, ana, cy):
    paid = await ana.run("money", change=-100)
    handed = await ana.run("character transfer", member=cy)
    await cy.run("damage", amount=1, character="Kade")
    for reply in (paid, handed):
        assert "cannot be undone" in refusal(await ana.run("undo", entry=entry(reply)))
    await gm.run("undo", entry=entry(handed))
    assert (await exported(ana))["name"] == "Kade"


async def test_the_undo_of_a_plus_one_can_be_undone(gm, cy):
    rolled = await cy.run("roll", skill="Science")
    await cy.click("+1", rolled)
    undone = await cy.run("undo")
    assert (total(undone), (await exported(cy))["xp"]) == (total(rolled), 2)
    redone = await gm.run("undo", entry=entry(undone))
    assert (total(redone), (await exported(cy))["xp"]) == (total(rolled) + 1, 1)


async def test_undo_gives_no_new_dice_for_focus(gm, cy):
    last = entry(await overrule(gm, "Mira", "professional path", 2))
    await cy.run("roll", skill="Science", feature="focus")
    assert "dice have been seen" in refusal(await gm.run("undo", entry=last + 1))


async def test_a_deletion_is_undone_unless_the_name_has_been_taken(ana):
    kade = await exported(ana)
    gone = entry(await ana.click("Confirm", await ana.run("character delete", character="Kade")))
    await ana.run("character pregen", template="guard", name="KADE")
    assert "already a character called Kade" in refusal(await ana.run("undo", entry=gone))
    await ana.click("Confirm", await ana.run("undo"))
    await ana.run("undo", entry=gone)
    assert await exported(ana, "Kade") == kade


async def test_the_end_of_a_fight_is_undone_with_its_enemies_wounds(gm):
    await gm.run("fight start", game="rbf", enemies=THUGS)
    await gm.run("damage", amount=5, character="Thug 1")
    await gm.run("fight end")
    await gm.run("undo")
    assert await enemy_hp(gm, "Thug 1") == 15


async def test_a_bare_undo_never_reaches_past_an_action_that_changed_nothing(ben):
    await ben.run("damage", amount=2)
    await ben.run("act", note="Opens the door")
    assert "changed nothing" in (await ben.run("undo")).text
    assert "Physical 2/4" in (await ben.run("sheet")).text
