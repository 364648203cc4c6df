from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import RuleError
from rules.rolls import dice, odds
from tests.rules.samples import Loaded, refused


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        ("d20", (17,), 17),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("2d20kl1", (19, 4), 4),
        ("2d20kh", (19, 4), 19),
        (" 2D6 + 1 ", (3, 4), 8),
        ("2d6 − 1", (3, 4), 6),
        ("1d8-1d4+2", (7, 3), 6),
        ("d%", (100,), 100),
        ("\uff12d\uff16", (3, 4), 7),
    ],
)
def test_plain_dice_as_people_type_them(typed, faces, total):
    rng = Loaded(*faces)
    assert dice.looks_like_dice(typed)
    assert dice.roll_plain(typed, rng).total == total
    assert not rng.faces


def test_one_of_two_equal_dice_is_dropped():
    assert dice.roll_plain("3d6kh2", Loaded(2, 6, 2)).throws[0].kept == (True, True, False)


@pytest.mark.parametrize(("tn", "success"), [(9, True), (10, False), (None, None)])
def test_a_bonus_counts_towards_the_tn(tn, success):
    assert dice.roll_plain("2d6", Loaded(3, 4), 2, tn).success is success


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("9999999d999999999", "dice must be from 1 to 100"),
        ("101d6", "dice must be from 1 to 100"),
        ("60d6+41d6", "dice must be from 1 to 100"),
        ("0d6", "dice must be from 1 to 100"),
        ("1d0", "sides must be from 1 to 1,000"),
        ("1d1001", "sides must be from 1 to 1,000"),
        ("2d6kh3", "kept must be from 1 to 2"),
        ("1d6+1000001", "1,000,000"),
        ("1d1!", "cannot read"),
        ("2d6 3", "cannot read"),
        ("2d6+", "cannot read"),
        ("7", "cannot read"),
        pytest.param("9" * 5000, "at most 100 characters", id="5,000 digits"),
    ],
)
def test_bad_dice_are_refused_before_any_is_thrown(typed, words):
    rng = Loaded(1)
    with refused(words) as refusal:
        dice.roll_plain(typed, rng)
    assert rng.faces == [1]
    assert len(str(refusal.value)) < 250


def test_the_largest_roll_is_allowed():
    assert len(dice.roll_plain("100d1000", Random(1)).throws[0].faces) == 100


@pytest.mark.parametrize("skill", ["Dodge", "melee", "D"])
def test_a_skill_is_not_dice(skill):
    assert not dice.looks_like_dice(skill)


@given(st.lists(st.sampled_from([*"d dd12690+-k!%", "kh", "kl", "2d6", "d20"])).map("".join) | st.text())
def test_any_text_is_refused_or_rolls_as_its_tidy_form_does(typed):
    try:
        roll = dice.roll_plain(typed, Random(1))
    except RuleError:
        return
    assert 0 < sum(len(throw.faces) for throw in roll.throws) <= 100
    assert all(1 <= face <= throw.sides <= 1000 for throw in roll.throws for face in throw.faces)
    assert dice.roll_plain(roll.expression, Random(1)) == roll


@given(st.lists(st.integers(1, 20), min_size=1, max_size=12), st.integers(0, 11), st.integers(-99, 99))
def test_keeping_adds_the_highest_or_the_lowest(faces, dropped, constant):
    keep = max(1, len(faces) - dropped)
    for mode, kept in (("kh", sorted(faces)[-keep:]), ("kl", sorted(faces)[:keep])):
        roll = dice.roll_plain(f"{len(faces)}d20{mode}{keep}{constant:+}", Loaded(*faces))
        assert roll.total == sum(kept) + constant


@pytest.mark.parametrize(
    ("keep", "sides", "edge", "chances"),
    [
        (2, 8, 0, {8: "43/64", 9: "9/16", 11: "21/64", 13: "5/32", -5: "1", 17: "0"}),
        (3, 6, 0, {8: "181/216", 9: "20/27", 11: "1/2", 13: "7/27"}),
        (4, 4, 0, {8: "221/256", 9: "95/128", 11: "53/128", 13: "35/256"}),
        (2, 8, 1, {9: "203/256", 11: "75/128"}),
        (2, 8, -1, {9: "77/256", 11: "69/512"}),
        (3, 6, 1, {9: "145/162", 11: "947/1296"}),
        (4, 4, 1, {9: "451/512", 11: "163/256"}),
    ],
)
def test_exact_chances(keep, sides, edge, chances):
    assert {need: str(odds.chance(keep, sides, edge, need)) for need in chances} == chances


def test_only_the_certain_is_rounded_to_certain():
    chances = [0, Fraction(1, 999), Fraction(1, 8), Fraction(998, 999), 1]
    assert list(map(odds.percent, chances)) == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_fairness_test_matches_the_chi_squared_table():
    # Chi-squared is 4 with 1 degree of freedom, 8 with 2, and 10 with 3.
    assert odds.Tally((60, 40)).p_value == pytest.approx(0.0455, abs=1e-4)
    assert odds.Tally((35, 15, 25)).p_value == pytest.approx(0.0183, abs=1e-4)
    assert odds.Tally((30, 10, 20, 20)).p_value == pytest.approx(0.0186, abs=1e-4)
    assert odds.Tally((5, 5)).p_value == 1
    assert odds.Tally((9, 0)).p_value is None


def test_tallies_put_the_most_thrown_die_first():
    assert [t.seen for t in odds.tallies([(2, 1), (4, 4), (4, 4), (4, 1)])] == [(1, 0, 0, 2), (1, 0)]
