from dataclasses import replace

import pytest

from rules import games
from rules.rbf import growth, health
from rules.rbf.game import RBF
from rules.sheets import gear
from rules.sheets.gear import Item
from rules.sheets.purchase import Wish
from rules.sheets.sheet import Hit, with_condition
from tests.rules.samples import HOUSE, house, ranger, refused, sheet

KADE, MIRA = sheet("kade"), sheet("mira")


def numbers(who):
    return who.max_hp, who.max_energy, who.movement, who.inventory_slots


def price(who, name, write_in=None):
    return RBF.quote(who, Wish(name, write_in), HOUSE).cost


def buy(who, *names):
    for name in names:
        who = RBF.quote(replace(who, xp=who.xp or 99), Wish(name), HOUSE).take()
    return who


def test_kade_is_a_legal_start():
    assert (numbers(KADE), KADE.money, games.objections(RBF, KADE, HOUSE)) == ((18, 0, 6, 10), 300, [])


def test_mira_is_the_chapters_mage_and_past_the_start():
    assert numbers(MIRA) == (10, 12, 3, 6)
    assert RBF.illegal(MIRA) == []
    assert "these are at 4, 3" in RBF.past_start(MIRA, HOUSE)[0]


def test_kades_growth_raises_current_health_with_the_maximum():
    elite = buy(replace(health.with_hp(KADE, 10), xp=9), "melee elite")
    assert (elite.xp, elite.hp, elite.max_hp) == (4, 13, 21)
    grown = buy(elite, "Melee 4")
    assert (grown.xp, grown.hp, grown.max_hp, grown.movement) == (0, 15, 23, 7)


def test_fighters_gain_5_hp_at_advanced_and_at_master():
    assert [ranger(fighter=tier).max_hp for tier in range(4)] == [10, 10, 15, 20]


def test_energy_by_path_and_talent():
    skills = {"Meditation": 3, "Cryomancy": 2}
    assert [ranger(skills, mage=tier).max_energy for tier in range(4)] == [0, 8, 10, 10]
    assert [ranger(skills, ["Meditation Expert"], mage=tier).max_energy for tier in (0, 1)] == [8, 8]


def test_a_skill_costs_its_new_level_up_to_6():
    who, costs = KADE, []
    for _ in range(6):
        costs.append(price(who, "Art"))
        who = buy(who, "Art")
    assert (costs, who.xp) == ([1, 2, 3, 4, 5, 6], 99 - 21)
    with refused("past level 6"):
        buy(who, "Art")


def test_only_a_master_mages_arcane_skill_reaches_7():
    master = ranger({"Cryomancy": 6, "Art": 6}, mage=3)
    assert (price(master, "Cryomancy"), buy(master, "Cryomancy").level("Cryomancy")) == (7, 7)
    for who, skills in (
        (master, ["Art"]),
        (master, ["Cryomancy"] * 2),
        (replace(master, paths={"mage": 2}), ["Cryomancy"]),
    ):
        with refused("cannot go past"):
            buy(who, *skills)


@pytest.mark.parametrize(("tier", "most"), [(0, 0), (1, 1), (2, 3), (3, 5)])
def test_arcane_skills_by_path(tier, most):
    arcane = [name for name, category in HOUSE.book.skills.items() if category == "Arcane"]
    full = buy(ranger(mage=tier), *arcane[:most])
    with refused("Mage"):
        buy(full, arcane[most])


def test_a_master_mage_has_five_arcane_skills_at_level_1_for_nothing():
    master = buy(replace(MIRA, xp=20), "Master Mage")
    menu = RBF.open_choice(master, HOUSE)
    assert (master.xp, menu.most, price(master, "Geomancy", "Arcane skill")) == (0, 3, 0)
    chosen = growth.choose(master, "mage", list(menu.options)[:3], HOUSE)
    assert sorted(chosen.trained("Arcane").values()) == [1, 1, 1, 3, 4]
    assert (chosen.energy, RBF.open_choice(chosen, HOUSE)) == (15, None)


def test_talents_cost_5_and_paths_20_or_one_less_when_talented():
    for tier, costs in ((2, [5, 20]), (3, [4, 19])):
        assert [price(ranger(professional=tier), n) for n in ("Avian Origin", "Core Mage")] == costs


def test_expertise_lowers_only_professional_expert_talents():
    assert buy(KADE, "Stealth Expert").has("Stealth Expert")
    with refused("needs Stealth 3"):
        buy(KADE, "Stealth Expert", "Stealth Elite")
    with refused("needs Stealth 3"):
        buy(ranger({"Stealth": 2}), "Stealth Expert")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Shoot Expert", "needs Shoot 3"),
        ("Sword Expert", "already has"),
        ("Master Fighter", "needs Advanced Fighter first"),
        ("Core Fighter", "already has"),
        ("New Path", "Advanced Professional, Advanced Fighter or Core Mage"),
        ("Melee 6", "the next is Melee 4"),
        ("Cooking", "write_in"),
    ],
)
def test_what_cannot_be_bought_says_why(name, words):
    with refused(words):
        buy(KADE, name)


def test_elite_needs_expert():
    with refused("needs Sword Expert"):
        buy(ranger({"Melee": 3}), "Sword Elite")


def test_xp_never_goes_below_0():
    with refused("costs 5 XP and Kade has 4"):
        buy(replace(KADE, xp=4), "Sword Elite")


def test_a_written_in_combat_skill_counts_for_health_and_has_its_talents():
    who = RBF.quote(replace(KADE, xp=99), Wish(" Whips ", "Combat skill"), HOUSE).take()
    assert buy(who, "whips", "whips", "Whips Expert").max_hp == 21


def test_open_mind_is_the_master_professionals():
    assert [RBF.party_bonus(ranger(professional=tier))[0].xp for tier in (2, 3)] == [0, 1]


def swapped(old, new):
    return {
        "skills": {new if name == old else old if name == new else name: v for name, v in KADE.skills.items()}
    }


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (swapped("Computers", "Shoot"), "one in each"),
        ({"skills": {**KADE.skills, "Art": 1}}, "Starting skills"),
        (
            {"talents": ["Melee Expert", "Computers Expert"]},
            "has 2 talents. A new character with these paths must have 3",
        ),
        ({"talents": ["Melee Expert", "Sword Expert", "Sword Elite"]}, "extra talent"),
        ({"talents": ["Avian Origin", "Robotic Origin", "Computers Expert"]}, "One of the two"),
        ({"talents": ["Melee Expert", "New Path", "Computers Expert"]}, "never a starting talent"),
        ({"talents": ["Melee Expert", "Avian Origin", "Computers Expert"]}, "GM's approval"),
        ({"paths": {"fighter": 2, "professional": 1}}, "2 paths, not 3"),
        ({"money": 301}, "$300"),
        ({"xp": 1}, "no XP"),
    ],
)
def test_what_is_past_the_start(changes, words):
    assert words in " ".join(games.objections(RBF, sheet("kade", **changes), HOUSE))


@pytest.mark.parametrize(
    ("paths", "best", "legal"),
    [
        ({}, ("Art", "Melee"), True),
        ({"fighter": 2}, ("Melee", "Dodge"), True),
        ({"fighter": 2}, ("Melee", "Art"), False),
        ({"mage": 1}, ("Cryomancy", "Art"), True),
        ({"mage": 1}, ("Melee", "Art"), False),
        ({"mage": 2}, ("Cryomancy", "Art"), False),
        ({"mage": 1, "professional": 1}, ("Cryomancy", "Charm"), True),
        ({"mage": 1, "professional": 1, "fighter": 1}, ("Melee", "Cryomancy"), True),
        ({"mage": 1, "professional": 1, "fighter": 1}, ("Melee", "Dodge"), False),
    ],
)
def test_where_the_level_3_skills_may_lie(paths, best, legal):
    rest = dict(
        zip(
            ("Animals", "Crafting", "Literacy", "Medicine", "Science", "Stealth"),
            (2, 2, 1, 1, 1, 1),
            strict=True,
        )
    )
    problems = RBF.past_start(
        ranger(dict.fromkeys(best, 3) | rest, **paths), house(starting_paths=sum(paths.values()))
    )
    assert any("level-3" in problem for problem in problems) is not legal


def test_health_stops_at_0_with_a_wound_and_healing_at_the_maximum():
    down, _ = RBF.damage(KADE, Hit(500))
    assert (down.hp, down.conditions, RBF.alive(down)) == (0, ("wounded",), True)
    assert [RBF.heal(down, Hit(amount))[0].hp for amount in (5, 500)] == [5, 18]
    with refused("only HP"):
        RBF.damage(KADE, Hit(1, "neural"))


def test_the_best_worn_armour_comes_off_each_hit():
    items = (Item("Vest", armour=2), Item("Helm", armour=1), Item("Plate", armour=9, worn=False))
    hits = (Hit(5), Hit(2), Hit(5, pierce=1), Hit(5, internal=True))
    assert [RBF.damage(replace(KADE, items=items), hit)[0].hp for hit in hits] == [15, 18, 14, 13]


TIRED = health.with_energy(health.with_hp(ranger({"Resilience": 2, "Meditation": 1}, mage=1), 1), 0)


@pytest.mark.parametrize(("hours", "hp", "energy"), [(3, 1, 0), (4, 4, 2), (11, 7, 4), (99, 12, 6)])
def test_rest_counts_whole_blocks_of_4_hours(hours, hp, energy):
    rested, _ = RBF.rest(TIRED, hours, False)
    assert (rested.hp, rested.energy) == (hp, energy)


@pytest.mark.parametrize("cause", ["Exhausted", "diseased", "POISONED", "wounded", "poor"])
def test_what_stops_health_does_not_stop_energy(cause):
    rested, remark = RBF.rest(with_condition(TIRED, cause), 4, cause == "poor")
    assert (rested.hp, rested.energy) == (1, 2)
    assert cause.lower() in remark


def test_energy_stays_between_0_and_its_maximum():
    assert [health.change_energy(MIRA, change).energy for change in (-12, 5)] == [0, 12]
    with refused("cannot spend 13"):
        health.change_energy(MIRA, -13)
    with refused("has no energy"):
        health.change_energy(KADE, -1)


def test_a_full_inventory_only_warns():
    carrying = [replace(KADE, items=gear.add(KADE.items, Item("Flare", n))) for n in (9, 10)]
    assert list(map(RBF.warning, carrying)) == ["", "Over the inventory limit: 11 items in 10 slots."]


def test_a_number_that_a_gm_set_still_follows_growth():
    assert buy(RBF.setters(KADE, HOUSE)["max_hp"]("30"), "Melee").max_hp == 31
