from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from rules.actions.action import Action
from rules.actions.amounts import Thrown
from rules.actions.results import Results
from rules.rbf import checks, features, growth, health, weapons
from rules.rbf.catalogue import Talent
from rules.rbf.checks import Ask
from rules.rolls import odds
from rules.sheets.conditions import Influence
from tests.rules.samples import HOUSE, Loaded, house, ranger, refused, sheet

KADE = sheet("kade")
NOBODY = ranger({"Melee": 3})
VETERAN = ranger({"Melee": 3}, fighter=3)
EXPERT = ranger(professional=2)


def best(who, skill, rules=HOUSE, **asked):
    return checks.options(who, Ask(skill, **asked), rules)[0]


def thrown(who, skill, *faces, **asked):
    return checks.roll(best(who, skill, **asked), Loaded(*faces))


def pools(who, skill, rules=HOUSE):
    return [check.pool for check in checks.options(who, Ask(skill), rules)]


@pytest.mark.parametrize(
    ("skill", "pool", "modifier"),
    [("Melee", "4d4", 3), ("Science", "4d4", 0), ("Cryomancy", "2d8", -2), (" HACKING", "4d4", 3)],
)
def test_kades_checks(skill, pool, modifier):
    check = best(KADE, skill)
    assert (check.pool, check.modifier) == (pool, modifier)


def test_level_6_has_67_percent_against_tn_14():
    assert odds.percent(best(ranger({"Art": 6}), "Art").chance(14)) == "67%"


def test_untrained_is_minus_2_but_for_a_professional():
    assert best(VETERAN, "Art").modifiers == (("untrained", -2),)
    assert best(EXPERT, "Shoot").modifiers == (("Jack of all Trades", 0),)


def test_each_path_opens_its_own_pools():
    assert [pools(VETERAN, s) for s in ("Melee", "Dodge", "Art")] == [["4d4", "2d8"]] * 2 + [["2d8"]]
    assert [pools(EXPERT, s) for s in ("Art", "Charm", "Melee")] == [["4d4", "2d8"]] * 2 + [["2d8"]]
    assert pools(ranger({"Cryomancy": 3}, mage=3), "Cryomancy") == ["2d8"]
    assert pools(growth.choose(VETERAN, "fighter", ["Melee"], HOUSE), "Melee") == ["3d6", "4d4", "2d8"]
    assert pools(NOBODY, "Art", house(base_dice="3d6")) == ["3d6"]


@pytest.mark.parametrize(
    ("need", "core", "advanced"),
    [(8, "4d4", "4d4"), (9, "4d4", "4d4"), (11, "4d4", "3d6"), (13, "2d8", "3d6"), (1, "4d4", "3d6")],
)
def test_the_pool_with_the_best_chance_is_chosen(need, core, advanced):
    focused = growth.choose(VETERAN, "fighter", ["Melee"], HOUSE)
    assert [best(who, "Melee", tn=need + 3).pool for who in (KADE, focused)] == [core, advanced]


def test_a_conditions_disadvantage_counts_when_the_pool_is_chosen():
    assert best(KADE, "Melee", tn=16).pool == "2d8"
    assert best(KADE, "Melee", tn=16, disadvantage=1).pool == "4d4"
    assert best(KADE, "Melee", tn=16, influences=(Influence("cover", 0, -1),)).pool == "4d4"


@pytest.mark.parametrize(
    ("skill", "pool", "grant"),
    [
        ("Melee", "4d4", "Armsmaster"),
        ("Melee", "3d6", "Combat Focus"),
        ("Art", "4d4", "Core Professional"),
        ("Art", "3d6", "Advanced Professional"),
        ("Cryomancy", "4d4", "base_dice"),
    ],
)
def test_a_forbidden_pool_names_what_grants_it_and_a_gm_may_roll_it(skill, pool, grant):
    with refused(grant):
        best(NOBODY, skill, pool=pool)
    assert checks.options(NOBODY, Ask(skill, pool=pool), HOUSE, any_pool=True)[0].pool == pool


@pytest.mark.parametrize(("advantage", "disadvantage", "total"), [(2, 1, 16), (1, 2, 11), (3, 3, 12)])
def test_advantages_and_disadvantages_cancel(advantage, disadvantage, total):
    check = thrown(NOBODY, "Melee", 2, 7, 6, advantage=advantage, disadvantage=disadvantage)
    assert check.total == total


def test_net_advantage_stops_at_10_and_focus_adds_one_more():
    gifted = growth.with_talent(EXPERT, Talent("Eye", skill="Art", advantage=2, bonus=1))
    check = best(gifted, "Art", advantage=10)
    assert (check.edge, check.modifier) == (10, 1)
    assert features.spend(gifted, check, "focus")[1].edge == 11


@pytest.mark.parametrize(
    ("faces", "tn", "outcome"),
    [
        ((4, 5), 12, "success"),
        ((4, 4), 12, "failure"),
        ((8, 8), 12, "critical success"),
        ((8, 7), 12, "success"),
        ((1, 1), 12, "critical failure"),
        ((8, 8), 20, "failure"),
        ((1, 1), 5, "success"),
        ((8, 8), None, None),
    ],
)
def test_outcomes(faces, tn, outcome):
    assert thrown(NOBODY, "Melee", *faces, tn=tn).outcome == outcome


def test_a_master_mages_spell_is_critical_one_point_lower():
    mage = ranger({"Cryomancy": 3}, mage=3)
    rolls = [("Cryomancy", 8, 7), ("Cryomancy", 7, 7), ("Art", 8, 7)]
    assert [thrown(mage, *each, tn=9).outcome for each in rolls] == ["critical success", "success", "success"]


def test_a_reroll_stands_and_keeps_earlier_plus_ones():
    check = checks.plus_one(thrown(NOBODY, "Melee", 4, 4, tn=12))
    assert check.outcome == "success"
    worse = checks.reroll(check, Loaded(1, 2))
    assert (worse.total, worse.outcome) == (7, "failure")


@pytest.mark.parametrize(
    ("who", "skill", "face", "damage", "traits"),
    [
        (KADE, "Melee", 4, 7, ["Warrior"]),
        (KADE, "Melee", 2, 3, ["Dangerous"]),
        (KADE, "Brawl", 2, 3, ["Dangerous"]),
        (KADE, "Melee", 1, 0, []),
        (KADE, "Shoot", 2, 0, []),
        (NOBODY, "Melee", 2, 0, []),
        (EXPERT, "Charm", 2, 0, ["Determination"]),
        (EXPERT, "Charm", 1, 0, []),
    ],
)
def test_path_features_show_on_the_results_they_affect(who, skill, face, damage, traits):
    check = thrown(who, skill, *[face] * 4, tn=12)
    assert (check.results(Results(Thrown(7))).damage, check.triggered) == (damage, traits)


@pytest.mark.parametrize("disadvantage", [0, 1, 2])
def test_focus_after_the_roll_has_the_odds_of_declaring_it_first(disadvantage):
    asked = best(EXPERT, "Art", pool="2d8", disadvantage=disadvantage)
    totals = Counter()
    for faces in product(range(1, 9), repeat=max(3, 2 + disadvantage)):
        rng = Loaded(*faces)
        totals[
            features.mend_dice(features.spend(EXPERT, checks.roll(asked, rng), "focus")[1], rng).total
        ] += 1
    for need in (6, 9, 12):
        reached = sum(times for total, times in totals.items() if total >= need)
        assert reached == odds.chance(2, 8, 1 - disadvantage, need) * totals.total()


def test_a_feature_is_offered_only_where_it_could_help():
    def offered(who, skill, face, **how):
        return features.offered(who, thrown(who, skill, *[face] * 4, tn=12), **how)

    assert offered(VETERAN, "Dodge", 2) == ["resolute_technique", "nine_lives"]
    assert offered(VETERAN, "Dodge", 2, ally=True) == offered(VETERAN, "Melee", 2) == ["resolute_technique"]
    assert offered(VETERAN, "Melee", 2, ally=True) == offered(VETERAN, "Melee", 3) == []
    assert (offered(EXPERT, "Charm", 2), offered(EXPERT, "Melee", 2)) == (["focus"], [])


@pytest.mark.parametrize(
    ("key", "outcome", "moment"),
    [("resolute_technique", "success", "fight"), ("nine_lives", "critical success", "session")],
)
def test_a_fighters_feature_settles_a_roll_once_until_its_clock_turns(key, outcome, moment):
    fumble = thrown(VETERAN, "Dodge", 1, 1, 1, 1, tn=12)
    spent, check = features.spend(VETERAN, fumble, key)
    assert (fumble.succeeded, check.outcome) == (False, outcome)
    with refused(f"next {moment}"):
        features.spend(health.refresh(spent, ["scene"])[0], fumble, key)
    assert health.refresh(spent, [moment])[0] == VETERAN


def test_a_feature_takes_its_path():
    with refused("Advanced Professional"):
        features.spend(KADE, best(KADE, "Art"), "focus")


@pytest.mark.parametrize(
    ("skill", "weapon"), [(None, None), (None, "sabre"), ("melee", None), ("shoot", None)]
)
def test_a_weapons_skill_is_never_guessed(skill, weapon):
    unknown = replace(KADE, items=(replace(KADE.items[0], skill=""),))
    armed = weapons.arm(unknown, Action(skill or "", weapon=weapon or ""), HOUSE)
    assert (armed.skill, armed.weapon) == ("", "Sabre")
    assert weapons.arm(unknown, Action("cryomancy"), HOUSE) == Action("Cryomancy")
    gun = replace(unknown.items[0], name="Gun", damage=5, skill="Shoot")
    assert weapons.arm(replace(KADE, items=(*unknown.items, gun)), Action("shoot"), HOUSE).weapon == "Gun"


@pytest.mark.parametrize(
    ("tn", "xp", "known", "helps"),
    [
        (None, 1, True, ["reroll", "plus_one"]),
        (8, 1, True, []),
        (19, 1, True, ["reroll", "plus_one"]),
        (21, 2, True, ["plus_one"]),
        (21, 1, True, []),
        (500, 1, False, ["reroll", "plus_one"]),
    ],
)
def test_where_burning_xp_can_help(tn, xp, known, helps):
    eight = checks.Check("Melee", "Combat", "2d8", 0, (("Melee", 3),), tn, faces=(2, 3))
    uses = ["reroll", "plus_one"]
    assert [use for use in uses if not checks.futile(eight, use, xp, tn_known=known)] == helps
