"""Messages say what happened, and nothing that did not."""

from tests.play.fight import THUGS, seat_kades
from tests.play.table import exported, refusal, seat


async def test_no_line_is_only_a_name(gm, ana, ben):
    await seat(gm, ben, "ozen")
    await gm.run("damage", amount=1, type="neural", character="Ozen")
    assert "Ozen" not in (await gm.run("scene next")).text
    await gm.run("character transfer", character="Ozen", member=ana)
    assert (await gm.run("undo")).messages[-1].text.startswith("Ozen: changes player")
    await gm.run("fight start", game="rbf", enemies=THUGS)
    for _ in range(2):
        await gm.run("damage", amount=1, character="Thug 1")
    said = [*(await gm.run("undo")).text.splitlines(), *(await ana.run("log")).text.splitlines()]
    assert not {"Thug 1", "Ozen"} & {*said}
    assert "Thug 1, Thug 2 and Thug 3" in said


async def test_a_dangerous_miss_waits_as_half_damage(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    dice.next(2, 2, 2, 2)
    await ana.run("attack", target="Thug 1")
    assert "Kade missed Thug 1, and the half damage" in (await ana.run("waiting")).text


async def test_a_request_that_its_maker_declines_is_withdrawn(gm, ana):
    await seat(gm, ana, "kade", xp=50)
    asked = await ana.run("xp spend", buy="Melee 4", reason="Drill")
    assert (await ana.click("Decline", asked)).text.startswith("Withdrawn")


async def test_the_stash_has_its_own_log(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("award item", name="Rope", character="Stash")
    await gm.run("award item", name="Lamp", character="Kade")
    said = (await ana.run("log", character="Stash")).text
    assert ("Stash: gains Rope" in said, "Lamp" in said) == (True, False)


async def test_what_was_not_read_is_shown_with_its_label(gm):
    sheet = b"Name: Zed\nSpecies: Human\nSkills: Melee 2\nMax HP: 18"
    assert "under Max HP: “18”" in (await gm.run("character import", file=("zed.txt", sheet))).text


async def test_a_list_of_conditions_is_several_conditions(gm, ana):
    await seat(gm, ana, "kade")
    assert "one at a time" in refusal(await ana.run("condition add", condition="prone, dazed", bonus=-2))
    await ana.run("condition add", condition="prone, poisoned, cut (arm, deep), dazed")
    await ana.run("condition remove", condition="prone, dazed")
    assert (await exported(ana))["conditions"] == ["poisoned", "cut (arm, deep)"]
