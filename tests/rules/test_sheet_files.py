import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import games, homebrew
from rules.errors import RuleError
from rules.rbf.game import RBF
from rules.sheets import gear
from rules.sheets.gear import Item
from tests.rules.samples import HOUSE, SHEETS, brew, document, exported_and_imported, mutate, refused, sheet

SAMPLES = ("kade", "mira", "ozen")
SAVED_AS = {
    "plain": str.encode,
    "BOM and CRLF": lambda typed: typed.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda typed: typed.encode("utf-16"),
    "padded names": lambda typed: typed.replace(' "', ' " ').encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("saved", SAVED_AS)
def test_the_sample_sheets_import_however_they_were_saved(name, saved):
    game, found = games.read_file(SAVED_AS[saved]((SHEETS / f"{name}.json").read_text()), HOUSE)
    assert (game.key, found.name) == (document(name)["game"], name.title())
    assert found == sheet(name) == exported_and_imported(game, found)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_keys_and_names_match_in_any_letter_case(name, case):
    _, found = games.read_file(case(json.dumps(document(name))).encode(), HOUSE)
    proper = sheet(name)
    assert replace(found, name=proper.name, species=proper.species, items=proper.items) == proper


def test_an_export_has_state_and_derived_numbers_which_import_ignores():
    kade = games.write(RBF, sheet("kade", hp=5, derived={"max_hp": 99}))
    assert [kade[key] for key in ("xp", "money", "hp", "energy", "conditions")] == [0, 300, 5, 0, []]
    assert kade["derived"] == {"max_hp": 18, "max_energy": 0, "movement": 6, "inventory_slots": 10}
    ozen = games.write(games.GAMES["faith"], sheet("ozen", damage={"physical": 5}, affinity="nature"))
    assert (ozen["damage"], ozen["affinity"]) == ({"physical": 5, "neural": 0}, "Wilderness")
    assert [ozen["derived"][key] for key in ("physical_health", "neural_health", "state")] == [
        -1,
        4,
        "bleeding_out",
    ]
    assert ozen["derived"]["skills"]["Hacking"] == 0


def test_every_problem_is_listed_at_once():
    skills = {"Melee": 7, "Dodeg": 1, "Cryomancy": 1, "Art": True}
    with refused("cannot be imported") as refusal:
        sheet("kade", skills=skills, speceis="Grai", xp=-1, items=[{"name": "Vest", "armuor": 1}])
    for words in (
        "the most is 6",
        "mean Dodge?",
        "Core Mage",
        "whole number",
        "mean species?",
        "at least 0",
        "mean armour?",
    ):
        assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not JSON"),
        ("{“game”: “rbf”}".encode(), "curly quotes"),
        (b'{"game": "rbf",\n}', "Line [12]"),
        ('{"name": "Zoë"}'.encode("cp1252"), "UTF-8"),
        (b"[]", "one JSON object"),
        (b'{"xp": 1, "xp": 2}', "given twice"),
        (b'{"name": "Vex"}', "“game” is missing"),
        (b'{"game": "rbf"}', "“skills” is missing"),
        (b'{"format": 3}', "newer Starhand"),
        pytest.param(b"[" * 200_000, "too deep", id="deep"),
        pytest.param(b"9" * 5000, "too long", id="long"),
        pytest.param(b" " * (256 * 1024 + 1), "256 KiB", id="large"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(data, words):
    with refused(words):
        games.read_file(data, HOUSE)


@pytest.mark.parametrize(("name", "field", "value"), [("kade", "Melee", "9"), ("ozen", "Mind", "5")])
def test_a_sheet_that_a_gm_overruled_says_so_and_comes_back(name, field, value):
    game, legal = games.read(document(name), HOUSE)
    ruled = game.setters(legal, HOUSE)[field](value)
    assert "overruled" not in games.write(game, legal)
    assert exported_and_imported(game, ruled) == ruled
    assert games.objections(game, ruled, HOUSE)
    with refused(field):
        games.read(games.write(game, ruled) | {"overruled": False}, HOUSE)


def test_an_export_is_equal_in_any_campaign_while_a_written_file_follows_the_homebrew():
    elsewhere, _ = brew(HOUSE, homebrew.talent, "melee expert", {"health": 5})
    elsewhere, _ = brew(elsewhere, homebrew.skill, "dodge", {"category": "Combat"})
    assert exported_and_imported(RBF, sheet("kade"), elsewhere) == sheet("kade")
    assert games.read(document("kade"), elsewhere)[1].max_hp == 24


def test_a_full_sheet_fits_in_a_file():
    names = [f"{n:x>64}" for n in range(100)]
    full = sheet(
        "kade",
        **dict.fromkeys(("concept", "goal", "notes"), "x" * 1000),
        skills=dict.fromkeys(names, 6),
        categories=dict.fromkeys(names, "social"),
        talents=[{"name": name, "note": "x" * 200} for name in names],
        items=[{"name": name, "note": "x" * 200} for name in names],
        conditions=names[:20],
    )
    assert exported_and_imported(RBF, full) == full


def test_items_stack_but_devices_never_do():
    assert gear.add((Item("Flare", 2, price=5),), Item("FLARE")) == (Item("Flare", 3, price=5),)
    assert gear.add((Item("Flare"),), Item("flare", damage=1)) == (Item("Flare"), Item("Flare (2)", damage=1))
    rig = Item("Hacking rig", energy=3)
    assert gear.add((rig,), rig) == (rig, Item("Hacking rig (2)", energy=3))


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.booleans(), st.data())
def test_a_damaged_file_is_refused_or_gives_a_sound_character(name, exported, data):
    file = document(name)
    file = json.loads(json.dumps(games.write(*games.read(file, HOUSE)))) if exported else file
    for _ in range(data.draw(st.integers(1, 2))):
        mutate(file, data)
    try:
        game, found = games.read_file(json.dumps(file).encode(), HOUSE)
    except RuleError:
        return
    assert game.illegal(found) == []
    assert exported_and_imported(game, found) == found
    assert all(isinstance(each, str) for each in [*games.objections(game, found, HOUSE), game.status(found)])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('{\n"game": "rbf",\n\n}', "Line 2 has a comma after the last entry"),
        ('{\n"items": [\n"Rope",\n]}', "Line 3 has a comma after the last entry"),
        ('{\n// mine\n"game": "rbf"}', "Line 2 has a comment"),
        ('{\n"xp": 1 # spent\n}', "Line 2 has a comment"),
        ('/* Kade */\n{"game": "rbf"}', "Line 1 has a comment"),
        ('```json\n{"game": "rbf"}\n```', "Line 1 has the ``` of a Markdown code block"),
        ('{"game": "rbf"}\n```', "Line 2 has the ``` of a Markdown code block"),
        ("{\n'game': 'rbf'}", "Line 2 has single quotes"),
        ('{\ngame: "rbf"}', "Line 2 needs a key in double quotes"),
        ('{\n"game": rbf}', "Line 2 needs a value"),
        ('{\n"game" "rbf"}', "Line 2 needs a colon"),
        ('{"game": "rbf"\n"xp": 1}', "Line 2 needs a comma"),
        ('{\n"game": "rbf,\n"xp": 1}', "Line 2 has text with no closing quote"),
        ('{\n"notes": "C:\\maps"}', "Line 2 has a backslash"),
        ('{\n\u00a0"game": "rbf"}', "Line 2 has a special space"),
        ('{\n"game": "rbf"', "stops at line 2"),
        ('{"game": "rbf"}\n{"game": "rbf"}', "Line 2 has more text after"),
        ('My sheet:\n{"game": "rbf"}', "Line 1 must start with"),
        ("{\\rtf1\\ansi", "rich text"),
        (" \n", "It is empty"),
    ],
)
def test_a_syntax_fault_is_named_in_plain_words_with_its_line(typed, words):
    with refused(words):
        games.read_file(typed.encode(), HOUSE)


def test_faiths_other_names_for_skills_and_suits_are_read():
    skills = {"Athletics": 1, "close quarters combat": 2, "Extravehicular Activity": 3}
    assert sheet("ozen", skills=skills).skills == {"Athletic": 1, "CQC": 2, "EVA": 3}
    assert [sheet("ozen", affinity=typed).affinity for typed in ("Operating System", "o/s")] == ["OS", "OS"]
    with refused("“skills, Athletic” is given twice"):
        sheet("ozen", skills={"Athletic": 1, "Athletics": 2})


def test_the_keys_armor_and_race_are_read():
    file = document("ozen") | {"Race": "Raag", "items": [{"name": "Vest", "armor": 2}]}
    with refused("“species” is given twice"):
        games.read(file, HOUSE)
    del file["species"]
    _, found = games.read(file, HOUSE)
    assert (found.species, found.items) == ("Raag", (Item("Vest", armour=2),))


@pytest.mark.parametrize(
    ("typed", "species", "cards"),
    [
        ("Humans", "Human", 8),
        (" human", "Human", 8),
        ("Human (Mars)", "Human (Mars)", 8),
        ("Izkal", "Iz'kal", 7),
        ("Humanoids", "Humanoids", 7),
    ],
)
def test_a_faith_species_as_people_write_it(typed, species, cards):
    found = sheet("ozen", species=typed)
    assert (found.species, found.hand_size) == (species, cards)
    assert replace(found, species=typed).hand_size == cards


def test_terminal_colours_are_no_part_of_a_name():
    assert sheet("kade", name="\x1b[1;32mKade\x1b[0m").name == "Kade"


@pytest.mark.parametrize("changes", [{"name": "\u2800"}, {"items": ["\u3164"]}, {"conditions": ["\u2060"]}])
def test_a_name_that_shows_as_nothing_is_blank(changes):
    with refused("cannot be blank"):
        sheet("kade", **changes)


@pytest.mark.parametrize(
    ("template", "more"),
    [
        ("guard", {}),
        ("guard", {"conditions": ["stunned"], "effects": {"stunned": {"rounds": 2}}}),
        ("guard", {"macros": {"Luck": {"skill": "d20", "bonus": 1}}}),
        ("medic", {"upgrades": [{"name": "Hide", "kind": "bio", "cost": 2, "note": "", "armour": 1}]}),
    ],
)
def test_a_file_of_either_format_is_written_again_as_format_2(template, more):
    plain = games.write(*games.pregens()[template]) | more
    for number in (1, 2):
        assert games.write(*games.read(plain | {"format": number}, HOUSE)) == plain | {"format": 2}


def test_an_effect_needs_its_condition():
    with refused('under "conditions"'):
        games.read(games.write(*games.pregens()["guard"]) | {"effects": {"stunned": {"rounds": 2}}}, HOUSE)
