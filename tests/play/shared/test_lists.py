"""One command for several characters, and conditions that count down."""

from dataclasses import replace

import pytest

from bot.services.core import ledger, roster
from rules.sheets import conditions
from tests.play.backstage import table_of
from tests.play.fight import THUGS, seat_kades
from tests.play.table import entry, exported, refusal, seat


@pytest.fixture
async def party(gm, ana, ben):
    await seat_kades(gm, ana, ben)


@pytest.fixture
async def fight(gm, party):
    await gm.run("fight start", enemies=THUGS)


@pytest.mark.parametrize("typed", ["thugs", "Enemies", "thug 1, Thug 2, and thug 3,", "Thug 2, the thugs"])
async def test_damage_to_three_enemies_is_one_command_and_one_message(gm, ana, fight, typed):
    before = {each.id for each in gm.seen}
    await gm.run("damage", amount=7, character=typed)
    (message,) = (each for each in gm.seen if each.id not in before)
    assert not message.private
    assert "→ 13" not in message.text
    assert (await gm.click("GM: numbers", message)).text.count("20 → 13") == 3
    assert "Only a GM" in refusal(await ana.click("GM: numbers", message))
    await gm.click("Undo", message)
    await gm.run("damage", amount=1, character=typed)
    assert (await gm.click("GM: numbers")).text.count("20 → 19") == 3


async def test_a_list_with_a_wrong_name_changes_nobody(gm, ana, party):
    assert "Did you mean Lark?" in refusal(await gm.run("damage", amount=3, character="Kade, Lrak"))
    assert "nobody" in refusal(await gm.run("damage", amount=3, character="enemies"))
    assert (await exported(ana))["hp"] == 18


async def test_an_exact_name_wins(gm, ana, ben, cy):
    for player, name in ((ana, "Party"), (ben, "Salt, and Pepper"), (cy, "Salt")):
        await seat(gm, player, "kade", name=name)
    assert (await gm.run("award xp", amount=1, character="party")).public.startswith("Party: XP 0 → 1\n")
    assert (await gm.run("damage", amount=1, character="salt, and pepper")).public.count("→") == 1
    assert list(await gm.suggest("damage", "character", "Salt, a")) == ["Salt, and Pepper"]


async def test_suggestions_build_a_list(gm, fight):
    assert {"Kade", "party", "enemies", "thugs"} <= (await gm.suggest("damage", "character")).keys()
    assert next(iter(await gm.suggest("heal", "character", "Kade,la"))) == "Kade, Lark"
    assert "Kade, Kade" not in await gm.suggest("award xp", "character", "Kade, ")


async def test_a_condition_for_a_list_skips_those_it_does_not_change(gm, ana, ben, party):
    await ana.run("condition add", condition="prone")
    added = (await gm.run("condition add", condition="Prone", character="party")).public
    assert "Kade: Is prone already." in added
    assert "Lark: now Prone" in added
    assert "already" in refusal(await gm.run("condition add", condition="prone", character="party"))
    await ben.run("condition remove", condition="prone")
    assert list(await gm.suggest("condition remove", "condition", character="Lark, Kade")) == ["prone"]
    removed = await gm.run("condition remove", condition="pro", character="Lark, Kade")
    assert removed.public.startswith("Kade: no longer prone")


async def test_a_condition_shows_its_effects_and_can_be_given_new_ones(ana, party):
    added = await ana.run("condition add", condition="stunned", rounds=2, bonus=-2, disadvantage=1)
    assert "now stunned (2, -2 to rolls, 1 disadvantage)" in added.public
    assert "already" in refusal(await ana.run("condition add", condition="stunned"))
    assert "→ (3)" in (await ana.run("condition add", condition="STUNNED", rounds=3)).public
    assert "(3) → (2, -2 to rolls" in (await ana.run("undo")).public


async def test_a_condition_can_be_undone_after_it_has_counted_down(gm, ana, fight):
    added = await ana.run("condition add", condition="stunned", rounds=3, bonus=-2)
    async with table_of(gm) as table:
        kade = await roster.find(table, "Kade")
        # The turn in which it came does not count.
        kade.sheet = conditions.count_down(kade.sheet, 2)
        await ledger.record(table, "Turn ended")
    assert "stunned (2" in (await ana.run("sheet")).text
    assert "no longer stunned" in (await ana.run("undo", entry=entry(added))).public
    assert "Kade: now stunned\n" in (await ana.run("condition add", condition="stunned")).public


async def sit_out(member):
    async with table_of(member) as table:
        clock, character = table.campaign.clock, await roster.active(table)
        table.campaign.clock = replace(clock, absent=(*clock.absent, character.number))
        await ledger.record(table, "Sits out")


async def test_awards_and_rests_go_to_those_present(gm, ana, ben, party):
    await sit_out(ben)
    for command, options in (
        ("award xp", {"amount": 2}),
        ("award money", {"amount": 5}),
        ("rest", {"hours": 4}),
    ):
        said = (await gm.run(command, **options)).public
        assert said.startswith("Kade: ")
        assert "not playing: Lark" in said
    assert "not playing" not in (await gm.run("award xp", amount=1, character="party, Lark")).public
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [3, 1]
    await sit_out(ana)
    assert "Nobody is playing" in refusal(await gm.run("award xp", amount=1))


async def test_healing_a_rest_and_a_split_take_a_list(gm, ana, ben, cy, party):
    await seat(gm, cy, "kade", name="Moss")
    await gm.run("damage", amount=9, character="party")
    await gm.run("heal", amount=1, character="Kade, Lark")
    await gm.run("rest", hours=4, character="Kade, Moss")
    await gm.run("award money", amount=10, character="Lark, Moss", split=True)
    sheets = [await exported(each) for each in (ana, ben, cy)]
    assert [(each["hp"], each["money"]) for each in sheets] == [(12, 300), (10, 305), (11, 305)]


async def test_outside_a_fight_a_timed_condition_ends_with_the_scene(gm, ana, party):
    await ana.run("condition add", condition="dazed", rounds=2)
    await ana.run("condition add", condition="cursed")
    await gm.run("scene next")
    assert (await exported(ana))["conditions"] == ["cursed"]
    assert "now dazed (2)" in (await gm.run("undo")).public
