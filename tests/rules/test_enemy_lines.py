import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rules import text
from rules.errors import RuleError
from rules.fights import npcs
from rules.games import GAMES, of_fight
from rules.words import name_lists
from tests.rules.samples import refused


def enemies(line, taken=(), game="rbf"):
    maker = GAMES[game].npcs
    groups = npcs.parse(line, maker.words, maker.example)
    return [maker.make(name, group) for group in groups for name in group.names(taken)]


@pytest.mark.parametrize(
    "line",
    [
        "3 thugs, TN 12, 20 HP, 8 damage",
        " 3x Thugs,tn:12 hp=20 DMG 8. ;",
        "3 thugs TN 12 20 HP 8 damage",
        "3  thugs  12 tn  hp 20, dmg 8",
        "thug x3, TN 12, 20 HP, 8 damage",
        "thug ×3 TN 12 20 HP 8 damage",
        "thugs (3), TN 12, 20 HP, 8 damage",
        "three thugs, TN 12, 20 HP, 8 damage",
        "Three Thugs (TN 12, 20 HP each, 8 damage)",
        "3 thugs: TN 12, 20 HP and 8 damage",
        "3 thugs - TN12 / 20HP / 8dmg",
        "3 thugs with 20 HP, TN 12, 8 damage",
        "- 3 thugs; TN 12; Hit Points: 20; damage per hit 8.",
        "(x 3) thug (target number 12, HP 20/20, deals 8 damage)",
        "3: Thugs · HP 20 · Max HP 20 · TN 12 · Damage 8 · Armour 0",
        "1. **Thugs**: 3, DC 12, 20 HP apiece, hits for 8",
        "3 thugs\nTN 12\n20 HP\n8 damage",
    ],
)
def test_a_line_of_enemies(line):
    found = [(each.name, each.tn, each.hp, each.damage) for each in enemies(line)]
    assert found == [(f"Thug {n}", 12, 20, 8) for n in (1, 2, 3)]


def test_a_number_in_a_name_is_not_taken_for_a_stat():
    (found,) = enemies("Unit 7 TN 12 HP 15")
    assert (found.name, found.tn, found.hp) == ("Unit 7", 12, 15)


def test_enemies_are_numbered_past_names_in_use_and_within_the_name_limit():
    found = enemies(f"2 thugs, TN 9, 1 HP; boss, TN 16, 1,000 HP; 10 {'x' * 64}, TN 9, 1 HP", {"thug 1"})
    assert [each.name for each in found[:3]] == ["Thug 2", "Thug 3", "Boss"]
    assert found[2].hp == 1000
    assert {len(each.name) for each in found[3:]} == {64}


def test_a_faith_npc_has_two_cards_and_one_health_for_both_unless_told():
    plain, other = enemies(
        "a, physical 4, mental 2, 5 health; b, physical 4, mental 2, 5 hp, 1 neural, 3 cards", game="faith"
    )
    assert (plain.maximums, plain.cards, other.maximums, other.cards) == ((5, 5), 2, (5, 1), 3)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("thug", "cannot read"),
        ("thug, TN 12", "needs a TN and HP"),
        ("thug, TN 12, TN 13", "twice"),
        ("thug, TN 12, 5 mana", "not a number that these NPCs have"),
        ("thug, TN 12, 0 HP", "^Maximum HP must be at least 1"),
        ("41 thugs, TN 12, 5 HP", "1 to 40"),
        ("1d6 wolves, TN 10, 5 HP", "Roll 1d6 with /roll"),
        ("wolf, TN 10, 2d6 HP", "Roll 2d6 with /roll"),
        ("wolf TN 10 HP 5 damage d8+1", "Roll d8 with /roll"),
        ("2-4 wolves, TN 10, 5 HP", "“2-4” must be one whole number"),
        ("wolf, TN 10, 7.5 HP", "“7.5” must be one whole number"),
        ("wolf, TN 10, -5 HP", "“-5” must be one whole number"),
        ("2 thugs TN 12 20 HP boss TN 16 45 HP", "Separate groups with ;"),
        ("2 thugs and 1 boss, TN 12, 20 HP", "Each group needs its own numbers"),
        ("2 thugs x3, TN 12, 20 HP", "says how many twice"),
        ("Mech X3, TN 12, 20 HP", "“1 Mech X3” or “3 Mech”"),
        ("thug 8 damge TN 12 20 HP", "Did you mean damage"),
        ("thug AC 15 TN 12 20 HP", "“AC” is not a number"),
        ("thug, TN 12, 20 HP, 5 mana, 8 damage", "“mana” is not a number"),
        ("thug 8 damage nasty, TN 12, 20 HP", "cannot read"),
        ("TN 12, 20 HP", "Give each group a name"),
        ("Kip, the Bold, TN 12, 20 HP", "has a comma"),
        ("ogre, TN 12, 8 damage (club), 20 HP", "“club” among the numbers"),
        ("ogre, TN 12, HP 9, max HP 8", "HP must be from 0 to 8"),
    ],
)
def test_a_bad_line_of_enemies_is_refused(line, words):
    with refused(words):
        enemies(line)


def test_a_fights_game_is_the_partys_or_else_the_enemies():
    assert of_fight(["faith", "faith"], "").key == "faith"
    assert of_fight(GAMES, "2 mental patients, TN:12, 5 HP").key == "rbf"
    assert of_fight([], "guard, physical 4, mental 2, 4 health").key == "faith"
    assert of_fight(GAMES, "2 mental patients TN 12 5 HP and nurse TN 9 2d6 HP").key == "rbf"
    assert of_fight([], "three guards: 4 physical 2 mental 4 health").key == "faith"
    with refused("Add the game option"):
        of_fight(GAMES, "guard, 4 health")


@pytest.mark.parametrize("joiner", [" and ", ", ", ", and ", " + ", " & ", ". ", "; ", "\n"])
def test_groups_are_joined_as_people_join_them(joiner):
    found = enemies(f"2 thugs TN 12 20 HP 8 damage{joiner}boss TN 16 45 HP 10 damage")
    assert [(each.name, each.tn, each.hp, each.damage) for each in found] == [
        ("Thug 1", 12, 20, 8),
        ("Thug 2", 12, 20, 8),
        ("Boss", 16, 45, 10),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Two Face",
        "Seven of Nine",
        "R2D2",
        "T-800",
        "Thug (elite)",
        "Mr. T.",
        "Man with gun",
        "Salt and Pepper",
    ],
)
def test_a_name_that_only_looks_like_more_stays_whole(name):
    assert [each.name for each in enemies(f"{name}, TN 12, 20 HP")] == [name]
    assert [each.name for each in enemies(f"1 {name} TN 12 20 HP")] == [name]


@pytest.mark.parametrize("name", ["4: Sailor", "Thugs 3", "Wave of 3 goblins", "Thugs and their boss"])
def test_a_name_that_may_hold_a_count_is_asked_about(name):
    unclear, clear = npcs.parse(f"{name}, TN 9, 5 HP; 1 {name}, TN 9, 5 HP", GAMES["rbf"].npcs.words, "")
    clear.require_clear()
    with refused(f"write “1 {name}”"):
        unclear.require_clear()


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Thug 2, 3", ["Thug 2", "Thug 3"]),
        ("thugs 1 and 2; Kade", ["Thug 1", "Thug 2", "Kade"]),
        ("Thug 1-3, guard #2,4", ["Thug 1", "Thug 2", "Thug 3", "Guard 2", "Guard 4"]),
        ("Thug 1, Kade, 7", ["Thug 1", "Kade", "7"]),
        ("Thug 1, 47, Salt and Pepper", ["Thug 1", "47", "Salt and Pepper"]),
    ],
)
def test_a_bare_number_in_a_list_stays_in_its_group(typed, names):
    assert name_lists.split(typed, {"thug 1", "thug 2", "guard 2", "47", "salt and pepper"}) == names


def test_a_number_is_not_short_for_a_longer_one():
    assert text.match("Thug 1", {"Thug 12": 12}) is None


@st.composite
def typed_group(draw, game):
    """One group as a GM might write it, and what it means."""
    name, size = draw(st.sampled_from(["Thug", "Pit boss", "Zoë", "Armour drone"])), draw(st.integers(1, 3))
    word = ["one", "two", "three"][size - 1]
    head = draw(
        st.sampled_from([f"{size} {name}", f"{size}x {name}", f"{name} x{size}", f"{word} {name.lower()}"])
    )
    words = GAMES[game].npcs.words
    chosen = draw(st.lists(st.sampled_from([each for each in sorted(words) if " " not in each]), max_size=4))
    stats = {words[each]: (each, draw(st.integers(1, 99))) for each in ["hp", *chosen]}
    forms = st.sampled_from(["{0} {1}", "{1} {0}", "{0}: {1}", "{0}={1}", "{1}{0}", "{0}{1}"])
    written = [draw(forms).format(*each) for each in draw(st.permutations(list(stats.values())))]
    line = (
        head
        + draw(st.sampled_from([", ", " ", ": ", " - "]))
        + draw(st.sampled_from([", ", " "])).join(written)
    )
    return line, npcs.Group(name, size, {stat: number for stat, (_, number) in stats.items()})


@seed(1)
@settings(max_examples=200)
@given(st.sampled_from(sorted(GAMES)), st.sampled_from(["; ", " and ", ", "]), st.data())
def test_any_mix_of_these_forms_is_read_as_meant(game, joiner, data):
    lines, meant = zip(*data.draw(st.lists(typed_group(game), min_size=1, max_size=3)), strict=True)
    assert tuple(npcs.parse(joiner.join(lines), GAMES[game].npcs.words, "")) == meant


SCRAPS = [
    "thug",
    "boss",
    "and",
    ",",
    ";",
    ":",
    "(",
    "x3",
    "two",
    "3",
    "12",
    "2d6",
    "TN",
    "HP",
    "TN 12",
    "20 HP",
    "8dmg",
]


@seed(1)
@settings(max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=8), st.sampled_from(["", " TN 9 7 HP", ", armour 1"]))
def test_a_muddled_line_is_refused_or_keeps_its_stats_out_of_the_names(scraps, ending):
    try:
        groups = list(npcs.parse(" ".join(scraps) + ending, GAMES["rbf"].npcs.words, ""))
    except RuleError:
        return
    for group in groups:
        assert not re.search(r"\d ?(tn|hp|dmg)|(tn|hp|dmg)[ :]*\d|\dd\d", group.name, re.IGNORECASE)
