from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from rules.actions import roll_line
from rules.actions.action import Action
from rules.actions.roll_line import Names, ParsedRoll
from rules.errors import RuleError
from rules.rolls import dice
from tests.rules.samples import Loaded, refused

SKILLS = ["Melee", "Medicine", "Charm", "Animal Handling", "3D Printing", "Zero-G", "Area 51", "Pokémon"]
NAMES = Names(
    {each: each for each in SKILLS},
    {
        "Ice Bolt": Action("Charm", energy=3, advantage=1, bonus=1, note="cold"),
        "Blast": Action("2d6", bonus=1),
        "Melee+2": Action("Medicine"),
    },
    ["Focus"],
    ["4d4"],
)
PLAIN = replace(NAMES, macros={})


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("melee+2", ParsedRoll("Melee", bonus=2)),
        ("roll melee", ParsedRoll("Melee")),
        ("melee -1", ParsedRoll("Melee", bonus=-1)),
        ("MEL − 1", ParsedRoll("Melee", bonus=-1)),
        ("2d8+melee", ParsedRoll("Melee", "2d8")),
        ("2d8 + animal han + 1", ParsedRoll("Animal Handling", "2d8", 1)),
        ("melee 4d4", ParsedRoll("Melee", "4d4")),
        *(
            (f"melee{tn}", ParsedRoll("Melee", tn=14))
            for tn in (" 14", " vs 14", " TN 14", " tn14", ">=14", " vs. 14", " vs tn 14", " 14 vs 14")
        ),
        ("2d8+3>=12", ParsedRoll(dice="2d8+3", tn=12)),
        ("melee adv", ParsedRoll("Melee", advantage=1)),
        ("melee 2 adv", ParsedRoll("Melee", advantage=2)),
        ("melee +2 adv", ParsedRoll("Melee", bonus=2, advantage=1)),
        *(
            (f"mel {words}", ParsedRoll("Melee", disadvantage=1))
            for words in ("dis", "disad", "at a disadvantage")
        ),
        ("melee check with advantage against TN 9", ParsedRoll("Melee", tn=9, advantage=1)),
        ("melee against 14, bonus 2 and minus 1", ParsedRoll("Melee", bonus=1, tn=14)),
        ("melee 14 bonus 2", ParsedRoll("Melee", bonus=2, tn=14)),
        ("melee +2 bonus for cover", ParsedRoll("Melee", bonus=2, note="bonus for cover")),
        ("Charm +1, TN 12, 1 advantage, 3 energy", ParsedRoll("Charm", "", 1, 12, 1, energy=3)),
        ("charm vs 12 energy blast", ParsedRoll("Charm", tn=12, note="energy blast")),
        ("melee against the guard", ParsedRoll("Melee", note="against the guard")),
        ("melee # secret door", ParsedRoll("Melee", note="secret door")),
        ("melee 14 adv", ParsedRoll("Melee", tn=14, advantage=1)),
        ("melee adv 14", ParsedRoll("Melee", tn=14, advantage=1)),
        ("melee vs 12 2 dis +1", ParsedRoll("Melee", bonus=1, tn=12, disadvantage=2)),
        ("melee +1 vs 12 Over the rail!", ParsedRoll("Melee", bonus=1, tn=12, note="Over the rail!")),
        ("melee disarm thug 2", ParsedRoll("Melee", note="disarm thug 2")),
        ("melee, a feint", ParsedRoll("Melee", note="a feint")),
        ("1d20+6 dex save", ParsedRoll(dice="1d20+6", note="dex save")),
        ("1d20 kill shot", ParsedRoll(dice="1d20", note="kill shot")),
        ("3d6 # fire", ParsedRoll(dice="3d6", note="fire")),
        ("3d6#+1 vs 12", ParsedRoll(dice="3d6", note="+1 vs 12")),
        ("3d6 [fire] + 1d4 [a; b]", ParsedRoll(dice="3d6+1d4", note="fire, a; b")),
        ("1d6 + -1", ParsedRoll(dice="1d6-1")),
        ("1d20--6", ParsedRoll(dice="1d20+6")),
        ("3d printing+1", ParsedRoll("3D Printing", bonus=1)),
        ("zero-g-1", ParsedRoll("Zero-G", bonus=-1)),
        ("area 51", ParsedRoll("Area 51")),
        ("area 51 12", ParsedRoll("Area 51", tn=12)),
        ("pokemon Straße", ParsedRoll("Pokémon", note="Straße")),
        ("\uff2d\uff45lee \uff0b\uff12", ParsedRoll("Melee", bonus=2)),
    ],
)
def test_a_line_as_people_type_it(typed, line):
    assert roll_line.read(typed, PLAIN) == [line]


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("3d8dl1", (2, 7, 5), 12),
        ("4d6d1", (1, 5, 3, 6), 14),
        ("4d6dh2", (1, 5, 3, 6), 4),
        *((f"2d6{times}2", (3, 4), 14) for times in ("*", "x", " x ", "×")),
        ("(2d6+3)/2", (3, 3), 4),
        ("1+2d6*2", (3, 4), 15),
        ("(1d6-4)/2", (1,), -2),
        ("10-(1d6+1)", (4,), 5),
        ("1d6*-2", (4,), -8),
    ],
)
def test_dropped_dice_and_arithmetic(typed, faces, total):
    (line,) = roll_line.read(typed, NAMES)
    assert dice.roll_plain(line.dice, Loaded(*faces)).total == total


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "1d6!",
            "4d6r1",
            "4dF",
            "6 4d6",
            "1d6 !",
            "4d6 r1",
            "4d6 r 1",
            "4d6kh3x6",
            "2d6 x2",
            "3x2d6",
            "2d6 d4",
            "2d6 3",
        ),
        *("2d6\u28003", "1d6>3", "1d6.5", "2d6, 3d8", "4d6 drop lowest", "3d6 fire + 1d4", "(2d6", "2d6)"),
        *(
            "melee!",
            "melee+",
            "melee vs",
            "melee 1.5",
            "melee adv2",
            "melee vs 12+2",
            "melee+charm",
            "2d6 [fire",
        ),
        *(
            "melee over the rail vs 12",
            "melee a feint with advantage",
            "1d20 dex save +6",
            "2d6; 1d6!",
            "7",
            ";",
            "",
        ),
    ],
)
def test_notation_that_we_lack_is_neither_a_note_nor_a_skill(typed):
    with refused("cannot read"):
        roll_line.read(typed, NAMES)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("melee 8 adv", "a TN or a count"),
        ("melee adv 2", "a TN or a count"),
        ("melee 12 vs 14", "given twice"),
        *((f"melee {words}", "secret option") for words in ("secret", "[hidden]", "vs 9 en secreto")),
        *((f"melee {words}", "secret option") for words in ("(gm only)", "hidden from the others")),
        ("melee using focus", "feature option"),
        ("4d4 melee", "add the skill"),
        *(
            (f"melee {words}", "as a note")
            for words in (
                "advantge",
                "[adv]",
                "against 3 guards",
                "14 bonus action",
                "to beat 14",
                "vs twelve",
                "twice",
                "with a penalty",
                "or charm",
                "then burn xp",
            )
        ),
        ("melee vs 0", "TN must be from 1"),
        ("melee*2", "only have numbers added"),
        ("2d8-melee", "only have numbers added"),
        ("me+2", "could be Melee or Medicine"),
        ("meele+2", "Did you mean Melee"),
        ("4d6d4", "leave at least one"),
        ("1d6/0", "Divide only"),
        ("1d6/(1d2-1)", "Divide only"),
        ("1d6*1000000*1000000", "smaller numbers"),
        ("d6;" * 11, "from 1 to 10"),
    ],
)
def test_a_refusal_names_its_cause(typed, words):
    with refused(words):
        roll_line.read(typed, PLAIN)


def test_a_macro_wins_by_its_name_and_takes_what_is_typed_with_it():
    assert roll_line.read("melee+2", NAMES) == [ParsedRoll("Medicine", macro="Melee+2")]
    (line,) = roll_line.read("ice bolt+2 adv vs 9 left", NAMES, ParsedRoll(bonus=4, energy=1))
    assert line == ParsedRoll("Charm", "", 7, 9, 2, 0, 4, "cold, left", "Ice Bolt")
    assert [each.dice for each in roll_line.read("blast+1d4; blast*2", NAMES)] == ["2d6+1+1d4", "(2d6+1)*2"]


def test_an_option_may_repeat_the_line_but_not_contradict_it():
    assert roll_line.read("melee 14 adv", NAMES, ParsedRoll(tn=14, advantage=1)) == [
        ParsedRoll("Melee", tn=14, advantage=1)
    ]
    for options in (ParsedRoll(tn=12), ParsedRoll(advantage=2)):
        with refused("given twice"):
            roll_line.read("melee 14 adv", NAMES, options)


@seed(1)
@given(
    st.sampled_from(SKILLS),
    st.integers(-99, 99),
    st.integers(1, 99),
    st.integers(0, 5),
    st.sampled_from(["", "Over the rail", "dex save", "for thug 2"]),
    st.randoms(),
)
def test_the_parts_of_a_check_are_read_in_any_order(skill, bonus, tn, edge, note, rng):
    parts = [f"{bonus:+}", f"{rng.choice(['vs', 'TN', '>='])} {tn}", f"{edge} adv" if edge else ""]
    rng.shuffle(parts)
    typed = " ".join([skill.upper(), *parts, note])
    assert roll_line.read(typed, PLAIN) == [ParsedRoll(skill, "", bonus, tn, edge, note=note)]


ARITHMETIC = st.recursive(
    st.integers(1, 9).flatmap(lambda n: st.sampled_from([(f"{n}d1", n), (str(n), n)])),
    lambda inner: st.builds(
        lambda a, b, by, pick: [
            (f"({a[0]} + {b[0]})", a[1] + b[1]),
            (f"({a[0]}-{b[0]})", a[1] - b[1]),
            (f"({a[0]}*{b[0]})", a[1] * b[1]),
            (f"({a[0]}/{by})", a[1] // by),
        ][pick],
        inner,
        inner,
        st.integers(1, 4),
        st.integers(0, 3),
    ),
    max_leaves=6,
)


@seed(2)
@given(ARITHMETIC)
def test_arithmetic_comes_out_as_it_does_on_paper(case):
    (line,) = roll_line.read(f"d1+{case[0]}", NAMES)
    assert dice.roll_plain(line.dice, Random(1)).total == 1 + case[1]


@seed(3)
@given(
    st.sampled_from(["2d6", "melee", "1d20+3", "melee vs 12"]),
    st.sampled_from(["", " "]),
    st.from_regex(r"!!?|(r|ro|x>|e|mi|cs)[<>]?[1-6]|[<^=][1-6]", fullmatch=True),
    st.sampled_from(["", " fire"]),
)
def test_another_rollers_notation_is_always_refused(roll, gap, notation, note):
    with pytest.raises(RuleError):
        roll_line.read(roll + gap + notation + note, PLAIN)


PIECES = [*"d 12690+-*/()[]#;k!%", " ", "kh", "dl", "2d6", "melee", "blast", " vs ", " adv", ">=", " fire"]


@seed(4)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_is_refused_or_read_as_rolls_that_can_be_made(typed):
    try:
        lines = roll_line.read(typed, NAMES)
    except RuleError:
        return
    assert 1 <= len(lines) <= 10
    for line in lines:
        assert line.skill in SKILLS or dice.roll_plain(line.dice, Random(1)).expression == line.dice
