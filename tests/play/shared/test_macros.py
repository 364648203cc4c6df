"""Saving, using and removing macros, in both games."""

import pytest

from rules import limits
from tests.play.table import every_page, exported, refusal, seat, sheet_file, total


async def test_a_spell_is_saved_announced_and_cast_with_one_tap(gm, ana, dice):
    await ana.run("character pregen", template="psychic")
    saved = await ana.run("macro save", name="Time slip", skill="chrono", energy=3, bonus=1)
    assert "adds the macro Time slip (Chronomancy, +1, 3 energy)" in saved.public
    assert "Time slip" in (await gm.run("log")).text
    assert list(await ana.suggest("roll", "skill"))[:3] == ["Mind spike", "Borrowed seconds", "Time slip"]
    assert "Time slip" not in await ana.suggest("item add", "skill")
    energy = (await exported(ana))["energy"]
    dice.next(4, 5)
    assert total(await ana.click("Time slip", await ana.run("sheet"))) == 4 + 5 + 3 + 1
    assert (await exported(ana))["energy"] == energy - 3


async def test_a_macro_is_replaced_removed_and_brought_back(gm, ana):
    await seat(gm, ana, "kade")
    assert "has no macros" in (await ana.run("macro list")).text
    await ana.run("macro save", name="Cleave", skill="melee", damage=4)
    assert "already saved" in refusal(await ana.run("macro save", name="Cleave", skill="melee", damage=4))
    replaced = await ana.run("macro save", name="CLEAVE", skill="melee", damage=6)
    assert "Cleave (4 damage) → (6 damage)" in replaced.public
    old_sheet = await ana.run("sheet")
    removed = await ana.run("macro remove", name="cleave")
    assert "drops the macro Cleave" in removed.public
    assert "no longer has that action" in refusal(await ana.click("Cleave", old_sheet))
    assert "/macro list" in refusal(await ana.run("macro remove", name="cleave"))
    await ana.click("Undo", removed)
    await ana.click("Undo", replaced)
    assert (await exported(ana))["macros"] == {"Cleave": {"skill": "Melee", "damage": 4}}


@pytest.mark.parametrize(
    ("template", "refused"),
    [
        (
            "guard",
            [
                ({"skill": "Shot"}, "Did you mean"),
                ({"skill": "2d6+"}, "2d6+"),
                ({"skill": "2d6", "advantage": 1}, "a bonus and a note"),
                ({"skill": "Shoot", "attribute": "Dexterity"}, "FAITH's"),
                ({"skill": "Shoot", "type": "neural"}, "FAITH's"),
                ({"skill": "Shoot", "weapon": "Cannon"}, "Cannon"),
                ({"skill": "Shoot", "name": "shoot"}, "is a skill"),
                ({"skill": "Shoot", "name": "2d6"}, "starts like dice"),
            ],
        ),
        (
            "soldier",
            [
                ({"skill": "CQC"}, "needs an attribute"),
                ({"skill": "CQC", "attribute": "Luck"}, "Luck"),
                ({"skill": "Melee", "attribute": "Agility"}, "Melee"),
                ({"skill": "2d6"}, "no dice"),
                ({"skill": "CQC", "attribute": "Agility", "energy": 1}, "RBF's"),
            ],
        ),
    ],
)
async def test_a_macro_that_could_not_be_used_is_refused(ana, template, refused):
    await ana.run("character pregen", template=template)
    before = await exported(ana)
    for options, words in refused:
        assert words in refusal(await ana.run("macro save", **{"name": "Mine", **options}))
    assert await exported(ana) == before


async def test_a_faith_macro_is_spelt_out_and_declares_from_the_sheet(ana):
    await ana.run("character pregen", template="soldier")
    saved = await ana.run(
        "macro save", name="Stun", skill="ball", attribute="dex", weapon="boarding", type="neural"
    )
    assert "(Ballistic, Dexterity, Boarding rifle, neural damage)" in saved.public
    assert "Ballistic" in (await ana.click("Rifle shot", await ana.run("sheet"))).public


async def test_only_its_player_or_a_gm_changes_a_characters_macros(gm, ana, ben):
    await ana.run("character pregen", template="psychic")
    assert "not yours" in refusal(await ben.run("macro save", name="Luck", skill="d20", character="Tavi"))
    assert "not yours" in refusal(await ben.run("macro remove", name="Mind spike", character="Tavi"))
    await gm.run("macro save", name="Luck", skill="d20", character="Tavi")
    assert "Luck d20" in (await ben.run("macro list", character="Tavi")).text


async def test_the_most_macros_fit_on_the_sheet_and_in_the_list(gm, ana):
    macros = {f"Move {n}": {"skill": "Melee", "note": "x" * limits.NOTE} for n in range(limits.MACROS)}
    await seat(
        gm,
        ana,
        "kade",
        macros=macros,
        portrait="https://example.com/a.png",
        notes="y" * 1000,
        goal="z" * 1000,
    )
    assert {*macros, "Next"} <= set((await ana.run("sheet")).buttons)
    assert "Move 24" in await every_page(ana, await ana.run("macro list"))
    assert "/macro remove" in refusal(await ana.run("macro save", name="Another", skill="melee"))
    assert (await ana.run("macro save", name="Move 3", skill="dodge")).public


async def test_a_file_with_the_other_games_macro_is_refused(ana):
    file = sheet_file("kade", macros={"Shot": {"skill": "Shoot", "attribute": "Dexterity"}})
    assert "“macros, Shot” cannot be added" in refusal(await ana.run("character import", file=file))


async def test_the_party_has_bars_and_no_macros(gm, ana, ben):
    await ana.run("character pregen", template="psychic")
    await ben.run("character pregen", template="soldier")
    await ben.run("damage", amount=4)
    shown = (await gm.run("party")).text
    assert "▰▰▰▰▰▰▰▰ HP 11/11\n▰▰▰▰▰▰▰▰ Energy 13/13" in shown
    assert "▰▰▰▰▱▱▱▱ Physical 3/6" in shown
    assert "Mind spike" not in shown
