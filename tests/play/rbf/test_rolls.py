"""Checks, plain dice, odds and statistics."""

import re

import pytest

from tests.play.table import exported, refusal, seat, total


@pytest.fixture
async def kade(gm, ana):
    await seat(gm, ana, "kade")
    return ana


async def test_kades_worked_rolls(kade, dice):
    for skill, pool, faces, expected, named in [
        ("Melee", "4d4", (1, 2, 3, 4), 13, "+ 3 Melee"),
        ("Science", "4d4", (1, 2, 3, 4), 10, "Jack of all Trades"),
        ("Cryomancy", "2d8", (3, 7), 8, "2 untrained"),
        ("hacking", "4d4", (2, 2, 2, 2), 11, "+ 3 Computers"),
    ]:
        dice.next(*faces)
        reply = await kade.run("roll", skill=skill)
        assert total(reply) == expected
        assert f"{pool} {faces}" in reply.public
        assert named in reply.public


async def test_the_pool_with_the_best_chance_is_rolled(kade):
    assert "4d4" in (await kade.run("roll", skill="Melee", tn=3 + 9)).public
    assert "2d8" in (await kade.run("roll", skill="Melee", tn=3 + 13)).public


async def test_a_pool_that_no_path_grants_is_for_the_gm_alone(gm, kade):
    assert "Combat Focus" in refusal(await kade.run("roll", skill="Melee", dice="3d6"))
    assert "3d6" in (await gm.run("roll", skill="Melee", dice="3d6", character="Kade")).public
    await gm.run("campaign settings", base_dice="3d6")
    assert "3d6" in (await kade.run("roll", skill="Cryomancy")).public


async def test_outcomes(kade, dice):
    for faces, tn, outcome in [
        ((4, 5), 12, "12 · Success"),
        ((4, 4), 12, "11 · Failure"),
        ((8, 8), 12, "19 · Critical success"),
        ((1, 1), 12, "5 · Critical failure"),
        ((8, 8), 20, "19 · Failure"),
        ((1, 1), 5, "5 · Success"),
    ]:
        dice.next(*faces)
        assert (await kade.run("roll", skill="Computers", tn=tn, dice="2d8")).public.startswith(outcome)


async def test_advantages_cancel_and_dropped_dice_are_marked(kade, dice):
    dice.next(2, 7, 5)
    better = await kade.run("roll", skill="Melee", dice="2d8", advantage=2, disadvantage=1, bonus=-1)
    assert (total(better), "(~~2~~, 7, 5)" in better.text) == (7 + 5 + 3 - 1, True)
    dice.next(2, 7, 5)
    worse = await kade.run("roll", skill="Melee", dice="2d8", disadvantage=1)
    assert (total(worse), "(2, ~~7~~, 5)" in worse.text) == (2 + 5 + 3, True)


async def test_plain_dice_need_no_character(ana, dice):
    for typed, faces, expected in [("2d6+1", (3, 4), 8), ("4d6kh3", (1, 4, 5, 6), 15), ("D20", (17,), 17)]:
        dice.next(*faces)
        reply = await ana.run("roll", skill=typed)
        assert (total(reply), reply.private) == (expected, False)


async def test_a_huge_or_senseless_roll_is_refused_in_few_words(ana):
    for typed in ("9999999d999999999", "1d0", "0d6", "1d1!", "9" * 5_000, "1d" + "9" * 5_000, "101d6"):
        assert len(refusal(await ana.run("roll", skill=typed))) < 300


async def test_a_mistyped_skill_is_not_guessed(kade):
    assert "Melee" in refusal(await kade.run("roll", skill="Meele"))


async def test_a_spell_is_paid_for_with_its_roll(gm, ben):
    await seat(gm, ben, "mira")
    assert "12 → 7" in (await ben.run("roll", skill="Cryomancy", energy=5)).public
    assert "7 energy" in refusal(await ben.run("roll", skill="Cryomancy", energy=8))
    assert (await exported(ben))["energy"] == 7


async def test_a_faith_skill_shows_its_value_after_damage(gm, ben):
    await seat(gm, ben, "ozen")
    await ben.run("damage", amount=2, type="neural")
    reply = await ben.run("roll", skill="hacking")
    assert reply.text.startswith("Hacking 3")
    assert "Link 3" in reply.buttons
    assert "/confront" in refusal(await ben.run("odds", skill="hacking"))


async def test_the_table_of_exact_chances(gm, ana):
    await seat(gm, ana, "kade", paths={"fighter": 2, "professional": 1}, path_skills={"fighter": ["Melee"]})
    for need, edge, chances in [
        (8, {}, {"2d8": "43/64", "3d6": "181/216", "4d4": "221/256"}),
        (9, {}, {"2d8": "9/16", "3d6": "20/27", "4d4": "95/128"}),
        (11, {}, {"2d8": "21/64", "3d6": "1/2", "4d4": "53/128"}),
        (13, {}, {"2d8": "5/32", "3d6": "7/27", "4d4": "35/256"}),
        (9, {"advantage": 1}, {"2d8": "203/256", "3d6": "145/162", "4d4": "451/512"}),
        (11, {"advantage": 1}, {"2d8": "75/128", "3d6": "947/1296", "4d4": "163/256"}),
        (9, {"disadvantage": 1}, {"2d8": "77/256"}),
        (11, {"disadvantage": 1}, {"2d8": "69/512"}),
    ]:
        reply = await ana.run("odds", skill="Melee", tn=need + 3, **edge)
        assert chances.items() <= dict(re.findall(r"^(\dd\d) .*\((\S+)\)", reply.text, re.MULTILINE)).items()
    assert reply.private
    assert [data[:4] for data in reply.files.values()] == [b"\x89PNG"]


async def test_level_6_meets_tn_14_two_times_in_three(gm, ben):
    await seat(gm, ben, "mira", skills={"Metaphysics": 6}, talents=[])
    assert (await ben.run("odds", skill="Metaphysics", tn=14)).text.startswith("67%")
    assert "TN 14: 67%" in (await ben.run("odds", skill="Metaphysics")).text


async def test_stats_count_every_open_die_against_what_is_expected(kade, dice):
    assert "/roll" in refusal(await kade.run("stats"))
    dice.next(*[1, 2, 3, 4, 5, 6, 7, 8] * 75)
    for _ in range(10):
        await kade.run("roll", skill="Cryomancy", advantage=1)
    for _ in range(19):
        await kade.run("roll", skill="; ".join(["Cryomancy"] * 10), advantage=1)
    await kade.run("roll", skill="Cryomancy", secret=True)
    reply = await kade.run("stats", character="Kade")
    assert "Faces 1 to 8 came up 75, 75, 75, 75, 75, 75, 75 and 75 times" in reply.text
    assert "Nothing unusual" in reply.text
    assert reply.files


async def test_stats_tell_loaded_dice(ana, dice):
    dice.next(*[6] * 60)
    await ana.run("roll", skill="60d6")
    assert "Very uneven" in (await ana.run("stats")).text


async def test_a_faith_skill_goes_by_its_other_names(gm, ben):
    await seat(gm, ben, "ozen")
    for typed, skill in [("Athletics", "Athletic"), ("close quarters combat", "CQC")]:
        assert (await ben.run("roll", skill=typed)).text.startswith(f"{skill} ")
