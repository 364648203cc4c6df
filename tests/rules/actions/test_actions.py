"""Amounts, uses and conditions, apart from any table."""

from dataclasses import replace
from random import Random

import pytest

from rules import games
from rules.actions import amounts
from rules.actions.action import Action
from rules.actions.effects import Condition, Effect
from rules.errors import RuleError
from rules.house_rules import House
from rules.intents import Intent
from rules.rbf import checks, influences, macro, weapons
from rules.rbf.checks import Ask
from rules.rbf.enemy import Enemy
from rules.rbf.game import RBF
from rules.rbf.sheet import Sheet
from rules.sheets import conditions, repertoire
from rules.sheets.conditions import Influence
from rules.sheets.gear import Item

HOUSE = House()
KNOWN = RBF.defined_conditions(HOUSE)
KADE = Sheet(name="Kade", skills={"Melee": 3, "Medicine": 2})
OGRE = Enemy(name="Ogre", tn=12, hp=20, max_hp=20)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("8", 8),
        (" 1,000 ", 1000),
        ("2 + 3", 5),
        ("2D6 + 2", "2d6+2"),
        ("d6", "d6"),
        ("d6 + dodge", "d6+dodge"),
    ],
)
def test_an_amount_is_stored_as_a_number_or_a_formula(typed, stored):
    assert amounts.read(typed) == stored


@pytest.mark.parametrize("typed", ["", "-3", "2d", "1d6 medicine", "1.5", "100d1000*1000", "2d6;1d4"])
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(RuleError):
        amounts.read(typed)


def test_dice_add_a_skill_and_never_come_to_less_than_nothing():
    levels = RBF.levels(KADE, HOUSE)
    for seed in range(50):
        thrown = amounts.throw("2d6+medicine", levels, Random(seed))
        assert (thrown.total, thrown.formula) == (sum(thrown.faces) + 2, "2d6+Medicine")
        assert amounts.throw("1d4-9", levels, Random(seed)).total == 0


@pytest.mark.parametrize(
    ("action", "aim"),
    [
        (Action(damage=1), "enemies"),
        (Action(weapon="Axe"), "enemies"),
        (Action(heal=1), "allies"),
        (Action(), "none"),
    ],
)
def test_the_usual_target_follows_from_the_results(action, aim):
    assert action.aim == aim


@pytest.mark.parametrize(
    "action",
    [
        Action(condition="prone"),
        Action(rounds=1),
        Action(uses=1),
        Action(per="rest"),
        Action(heal=1, damage=1),
        Action(heal=1, bonus=1),
        Action("Melee", defense="Dodge"),
        Action("2d6", uses=1, per="rest"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(action):
    with pytest.raises(RuleError):
        macro.check(KADE, action, HOUSE)


def test_uses_come_back_only_with_their_own_period():
    periods = ("scene", "fight", "session", "rest", "reload")
    sheet = replace(KADE, macros={per: Action(uses=2, per=per) for per in periods})
    for per in periods:
        sheet = repertoire.spend(sheet, per)
    assert repertoire.label(sheet, "rest") == "rest 1/2"
    for intent, back in [
        (Intent("refresh", {"moments": ["scene", "fight"]}), {"scene", "fight"}),
        (Intent("refresh", {"moments": ["session"]}), {"session"}),
        (Intent("rest", {"hours": 1, "poor": False}), {"rest"}),
        (Intent("reload"), {"reload"}),
    ]:
        after = RBF.play(sheet, intent, HOUSE)[0]
        assert {per for per in periods if repertoire.left(after, per) == 2} == back


def test_an_attack_takes_the_last_weapon_or_the_first_and_never_a_grenade():
    items = (
        Item("Grenade", damage=20, skill="Melee", single_use=True),
        Item("Knife", damage=2, skill="Melee"),
        Item("Rifle", damage=9, skill="Shoot"),
    )
    sheet = replace(KADE, items=items)
    assert weapons.arm(sheet, Action(), HOUSE).weapon == "Knife"
    assert weapons.arm(sheet, Action(), HOUSE, "Grenade").weapon == "Knife"
    assert weapons.arm(sheet, Action(), HOUSE, "Rifle").damage == 9


@pytest.mark.parametrize(
    ("on", "role", "foe", "expected"),
    [
        ("rolls", None, False, -5),
        ("rolls", "attack", True, 5),
        ("rolls", "defense", True, 5),
        ("attacks", "attack", True, 0),
        ("attacks", "defense", True, 5),
        ("attacks", "defense", False, 0),
        ("defenses", "attack", True, 5),
        ("attackers", "attack", True, -5),
        ("attackers", "attack", False, 0),
        ("attackers", "defense", False, 5),
    ],
)
def test_what_an_enemy_would_roll_is_mirrored(on, role, foe, expected):
    body = conditions.add(OGRE if foe else KADE, "hexed", Effect(bonus=-5, on=on), KNOWN)
    assert sum(each.bonus for each in influences.on_roll(body, role, HOUSE, foe=foe)) == expected


@pytest.mark.parametrize("effect", [Effect(), Effect(advantage=1), Effect(disadvantage=1)])
def test_cover_helps_only_a_defense_and_only_in_its_fight(effect):
    covered = conditions.add(KADE, "Cover", effect, KNOWN)
    edges = [checks.options(covered, Ask(skill), HOUSE)[0].edge for skill in ("Dodge", "Shoot", "Charm")]
    assert edges == [1, 0, 0]
    assert conditions.end(covered, KNOWN, "fight") == KADE


def test_aiming_stacks_and_goes_with_the_next_attack():
    aiming = conditions.add(conditions.add(KADE, "aiming", Effect(), KNOWN), "aiming", Effect(), KNOWN)
    assert influences.on_roll(aiming, "attack", HOUSE) == [Influence("aiming", 2)]
    assert influences.use_up(aiming, "defense", HOUSE) == aiming
    assert influences.use_up(aiming, "attack", HOUSE) == KADE


def test_a_campaign_redefines_a_built_in_condition():
    house = House(conditions={"cover": Condition("cover", bonus=2, on="defenses")})
    covered = replace(KADE, conditions=("cover",))
    assert influences.on_roll(covered, "defense", house) == [Influence("cover", 2)]


def test_the_turn_in_which_a_condition_came_does_not_count():
    guarding = conditions.count_down(conditions.add(KADE, "guarding", Effect(1, fresh=True), KNOWN))
    assert conditions.labels(guarding) == ["guarding (1)"]
    assert conditions.count_down(guarding) == KADE


def test_every_ready_character_has_an_action_of_ours_that_can_be_saved():
    for game, sheet in games.pregens().values():
        assert sheet.macros
        for action in sheet.macros.values():
            assert game.check_macro(sheet, action, HOUSE) == action
