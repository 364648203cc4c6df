from dataclasses import replace

import pytest

from rules import games
from rules.faith import advancement, health
from rules.faith.catalogue import SKILLS
from rules.faith.game import FAITH
from rules.sheets.purchase import Wish
from rules.sheets.sheet import Hit
from tests.rules.samples import HOUSE, refused, sheet

OZEN = sheet("ozen")
ARMOURED = sheet("ozen", items=[{"name": "Suit", "armour": 2, "energy": 1}, {"name": "Vest", "armour": 1}])


def aid(who):
    health.require_patient(who)
    return health.first_aid(who)


EVENTS = {
    "maintenance": health.maintain,
    "act": health.act,
    "aid": aid,
    "scene": lambda who: health.refresh(who, ["scene", "fight"]),
    "physical": lambda who, n: health.damage(who, Hit(n)),
    "neural": lambda who, n: health.damage(who, Hit(n, "neural")),
    "internal": lambda who, n: health.damage(who, Hit(n, internal=True)),
    "pierced": lambda who, n: health.damage(who, Hit(n, pierce=1)),
    "acs": lambda who, n: health.damage(who, Hit(n, "acs")),
    "heal": lambda who, n: health.heal(who, Hit(n)),
    "calm": lambda who, n: health.heal(who, Hit(n, "neural")),
    "rest": lambda who, n: health.rest(who, n, False),
    "poor": lambda who, n: health.rest(who, n, True),
}


def after(events, who=OZEN):
    for event, *amount in map(str.split, events.split(",")):
        who, _ = EVENTS[event](who, *map(int, amount))
    return who


def buy(who, name, *write_in):
    return FAITH.quote(who, Wish(name, *write_in), HOUSE).take()


def test_ozen_is_a_legal_start():
    assert (OZEN.maximums, OZEN.xp, OZEN.money, OZEN.hand_size) == ((4, 4), 0, 10_000, 7)
    assert games.objections(FAITH, OZEN, HOUSE) == []


def test_each_counter_takes_1_off_every_skill_down_to_0():
    hurt = after("neural 2")
    assert (hurt.neural_health, hurt.skill("Hacking"), hurt.skill("Ballistic")) == (2, 3, 0)
    assert [after("neural 2, physical 1").skill(name) for name in ("Hacking", "Ballistic")] == [2, 0]


@pytest.mark.parametrize(
    ("events", "state", "physical", "neural"),
    [
        ("neural 2, maintenance", "normal", 0, 2),
        ("neural 2, maintenance, maintenance", "normal", 0, 1),
        ("neural 2, maintenance, physical 1, maintenance", "normal", 1, 1),
        ("neural 2, scene, maintenance", "normal", 0, 1),
        ("neural 4", "normal", 0, 4),
        ("physical 4, act, scene", "normal", 4, 0),
        ("neural 5, maintenance, maintenance, maintenance", "traumatised", 0, 5),
        ("neural 99, neural 1, physical 4, scene, rest 999", "traumatised", 4, 100),
        ("neural 5, calm 1", "normal", 0, 4),
        ("physical 99", "bleeding_out", 99, 0),
        ("physical 5, act", "bleeding_out", 6, 0),
        ("physical 5, internal 3, neural 1, maintenance, maintenance, rest 999", "bleeding_out", 8, 1),
        ("physical 5, physical 1", "dead", 6, 0),
        ("physical 5, neural 5", "dead", 5, 5),
        ("neural 5, physical 5", "dead", 5, 5),
        ("physical 5, scene", "dead", 5, 0),
        ("physical 5, aid, scene", "bleeding_out", 5, 0),
        ("physical 5, aid, scene, scene", "dead", 5, 0),
        ("physical 5, aid, act, scene", "dead", 6, 0),
        ("physical 5, aid, physical 1", "dead", 6, 0),
        ("physical 5, aid, scene, heal 1, scene", "normal", 4, 0),
        ("physical 5, aid, scene, heal 1, physical 1, aid, scene", "bleeding_out", 5, 0),
        ("physical 2, rest 100", "normal", 2, 0),
        ("physical 2, rest 100, rest 100", "normal", 1, 0),
        ("physical 2, neural 4, poor 168", "normal", 1, 0),
        ("rest 100, physical 2, rest 100", "normal", 2, 0),
    ],
)
def test_health(events, state, physical, neural):
    who = after(events)
    assert (who.state, who.physical, who.neural) == (state, physical, neural)


@pytest.mark.parametrize(
    ("events", "state", "physical", "neural"),
    [
        ("physical 3, neural 3", "normal", 1, 1),
        ("pierced 3", "normal", 2, 0),
        ("internal 3", "normal", 3, 0),
        ("acs 1, physical 3", "normal", 2, 0),
        ("neural 3, maintenance, neural 2, maintenance", "normal", 0, 0),
        ("physical 7, aid, physical 2, scene, act", "bleeding_out", 6, 0),
    ],
)
def test_armour(events, state, physical, neural):
    who = after(events, ARMOURED)
    assert (who.state, who.physical, who.neural) == (state, physical, neural)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ("physical 4, aid", "not bleeding out"),
        ("physical 5, aid, scene, aid", "cannot help"),
        ("physical 5, scene, heal 5", "is dead"),
        ("physical 5, scene, aid", "is dead"),
    ],
)
def test_help_that_cannot_help_is_refused(events, words):
    with refused(words):
        after(events)


@pytest.mark.parametrize("events", ["physical 4", "physical 5, aid, scene", "physical 5, scene"])
def test_first_aid_that_is_played_again_where_it_cannot_help_does_nothing(events):
    assert health.first_aid(who := after(events))[0] == who


@pytest.mark.parametrize(
    ("events", "remark"),
    [
        ("neural 1", "this round"),
        ("neural 5", "traumatised"),
        ("physical 1", "a week"),
        ("neural 1, scene", "Recovers 1"),
    ],
)
def test_maintenance_says_why(events, remark):
    assert remark in health.maintain(after(events))[1]


def test_a_gm_can_bring_back_the_dead():
    assert FAITH.setters(after("physical 5, neural 5"), HOUSE)["dead"]("No").state == "bleeding_out"


def test_acs_shuts_a_device_down_and_spreads_along_the_cortex_link():
    linked = [{"name": name, "energy": energy, "cortex": True} for name, energy in (("Eye", 2), ("Deck", 3))]
    who = sheet("ozen", items=[*linked, {"name": "Torch", "energy": 1}])
    who, _ = health.damage(who, Hit(2, "acs", device="deck"))
    assert [(item.acs, item.shut_down) for item in who.items] == [(2, True), (2, False), (0, False)]
    assert after("rest 999, maintenance, scene", who) == who
    assert [item.acs for item in health.heal(who, Hit(5, "acs", device="EYE"))[0].items] == [0, 2, 0]
    with refused("Say which device"):
        after("acs 1", who)


def test_credits_by_profession():
    credits_ = [sheet("ozen", skills={"Profession": level}).money for level in range(8)]
    assert credits_ == [500, 2_000, 5_000, 10_000, 20_000, 35_000, 35_000, 35_000]


def test_a_human_holds_8_cards():
    assert sheet("ozen", species=" HUMAN ").hand_size == 8


@pytest.mark.parametrize(
    ("array", "xp"), [((5, 4, 3, 3, 2, 2, 1, 1, 1), 10), ((7, 6, 5, 5, 3, 3, 1, 1, 1), 24)]
)
def test_a_start_keeps_the_xp_that_it_did_not_spend(array, xp):
    new = sheet("ozen", skills=dict(zip(SKILLS, array, strict=False)), attributes={"Mind": 2})
    assert (new.xp, games.objections(FAITH, new, HOUSE)) == (xp - 2, [])
    assert f"has {xp} XP to spend" in FAITH.past_start(replace(new, xp=xp - 1), HOUSE)[0]


def test_an_attribute_costs_twice_its_level_up_to_3():
    once = buy(replace(OZEN, xp=20), "agility")
    twice = buy(once, "Agility 3")
    assert (once.xp, twice.xp, twice.attribute("Agility")) == (18, 14, 3)
    with refused("stops at 3"):
        buy(twice, "Agility")


@pytest.mark.parametrize(("kind", "most"), [("Bio", 2), ("Tech", 3), ("Divine", 1)])
def test_upgrades_are_limited_by_an_attribute(kind, most):
    who = replace(OZEN, xp=20)
    for number in range(most):
        who = buy(who, f"Gift {number}", f"{kind} upgrade", 2)
    assert who.xp == 20 - 2 * most
    with refused(f"allows {most}"):
        buy(who, "Another", f"{kind} upgrade", 2)


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        (("Hacking",), "not bought"),
        (("Gills", "Bio upgrade"), "XP cost from the book"),
        (("Halo", "Divine upgrade", 1), "costs 2 XP"),
        (("Halo", "Divine upgrade"), "needs a god"),
        (("Whips", "Combat skill"), "belong to RBF"),
    ],
)
def test_what_cannot_be_bought_says_why(wish, words):
    with refused(words):
        buy(replace(OZEN, xp=20, god=""), *wish)


def test_a_milestone_raises_a_skill_up_to_9_and_gives_1_or_2_xp():
    grown = advancement.milestone(sheet("ozen", skills={"CQC": 8}), "cqc", 2)
    assert (grown.level("CQC"), grown.xp) == (9, 2)
    for who, skill, xp, words in (
        (grown, "CQC", 1, "at the maximum"),
        (grown, "EVA", 3, "1 to 2"),
        (replace(grown, dead=True), "EVA", 1, "is dead"),
    ):
        with refused(words):
            advancement.milestone(who, skill, xp)
    assert advancement.milestone(sheet("ozen", skills=dict.fromkeys(SKILLS, 9)), "CQC", 1).xp == 1
