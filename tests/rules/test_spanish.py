"""What members type is read alike in English and Spanish, whichever language the campaign is in."""

from contextvars import copy_context

import pytest

from rules import language, text
from rules.actions import roll_line
from rules.errors import RuleError
from rules.fights import npcs
from rules.games import GAMES
from rules.house_rules import House
from rules.rbf import file, health
from rules.rbf.catalogue import Book
from rules.rbf.sheet import Sheet
from rules.sheets.sheet_reader import Reader
from rules.words import plurals


@pytest.fixture(autouse=True, params=language.LANGUAGES)
def campaign_language(request):
    language.use(request.param)
    yield
    language.use(language.ENGLISH)


def made(line, game="rbf"):
    maker = GAMES[game].npcs
    return [
        maker.make(n, group)
        for group in npcs.parse(line, maker.words, maker.example)
        for n in group.names(())
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("2 ladrones, ND 12, 20 PV, 8 de daño", "Ladrón"),
        ("2 ladrones, TN 12, 20 HP, 8 damage", "Ladrón"),
        ("dos matones con nd 12, 20 puntos de vida y dano 8 cada uno", "Matón"),
        ("un par de guardias reales ND 12 PV 20 DAÑO 8", "Guardia real"),
        ("2 ladrones de caballos, ND 12, 20 PV, 8 de daño", "Ladrón de caballos"),
        ("2 drones, ND 12, 20 PV, 8 de daño", "Dron"),
        ("2 drones, TN 12, 20 HP, 8 damage", "Drone"),
        ("2 ex-con TN 12, 20 HP, 8 damage", "Ex-con"),
    ],
)
def test_an_rbf_enemy_line(typed, name):
    assert [(e.name, e.tn, e.hp, e.damage) for e in made(typed)] == [
        (f"{name} {n}", 12, 20, 8) for n in (1, 2)
    ]


def test_a_faith_enemy_line():
    found = made(
        "dos guardias física 4 mental 2 4 salud y un jefe fisica 6 mental 3, 8 de salud, 3 cartas", "faith"
    )
    assert [(e.name, e.physical_skill, e.mental_skill, e.health, e.cards) for e in found] == [
        ("Guardia 1", 4, 2, 4, 2),
        ("Guardia 2", 4, 2, 4, 2),
        ("Jefe", 6, 3, 8, 3),
    ]


@pytest.mark.parametrize("game", ["rbf", "faith"])
def test_the_example_in_a_refusal_can_be_typed(game):
    with pytest.raises(RuleError) as refused:
        made("???", game)
    example = language._(GAMES[game].npcs.example)
    assert example in str(refused.value)
    assert ("daño" in example) == (language.current() == "es")
    assert len(made(example, game)) == int(example[0])


def test_saved_names_are_counted_in_spanish():
    assert npcs.mentions("Voss y tres matones", ["Voss", "Matón"], ["tn"]) == [
        npcs.Mention("Voss"),
        npcs.Mention("Matón", 3),
    ]


def test_a_group_is_offered_by_its_plural():
    context = copy_context()
    context.run(language.use, "es")
    assert [context.run(plurals.plural, each) for each in ("ladrón", "guardia real")] == [
        "ladrones",
        "guardias reales",
    ]


@pytest.mark.parametrize(
    ("spanish", "english"),
    [
        ("cuerpo a cuerpo +1 contra 12 ventaja", "melee +1 vs 12 adv"),
        ("percepcion nd 14 con desventaja", "perception tn 14 dis"),
        ("Percepción+2 2 ventajas contra el muro", "Perception+2 2 adv # contra el muro"),
        ("sigilo+1 más 2", "stealth+3"),
        ("2d6 ND 8", "2d6 vs 8"),
    ],
)
def test_a_roll_line(spanish, english):
    names = roll_line.Names(Book.default().spellings)
    assert roll_line.read(spanish, names) == roll_line.read(english, names)


@pytest.mark.parametrize(
    ("condition", "heals"),
    [
        *((each, False) for each in ("envenenado", "Envenenada", "herida grave", "muy enfermos", "poisoned")),
        *((each, True) for each in ("no envenenado", "ya no está herida", "sin heridas", "aturdido")),
    ],
)
def test_conditions_that_stop_healing(condition, heals):
    rested = health.rest(Sheet(name="Kade", hp_lost=3, conditions=(condition,)), 4, False)[0]
    assert (rested.hp_lost < 3) == heals
    assert health.near_miss(condition) == ""


def test_a_mistyped_condition_is_warned_of():
    assert "envenenado" in health.near_miss("envenendo")


def test_yes_no_and_none():
    assert [text.yes("It", each) for each in ("sí", "SI", "no", "falso")] == [True, True, False, False]
    assert text.parts("ninguna") == []


def test_a_json_sheet_can_have_spanish_values():
    def read(skill, category, condition):
        given = {"skills": {skill: 3, "Juggling": 1}, "categories": {"Juggling": category}}
        source = Reader({"name": "Kade", "conditions": [condition], **given})
        sheet = file.read(source, House())
        assert source.problems == []
        return sheet

    assert read("percepcion", "Combate", "herida") == read("Perception", "Combat", "wounded")


def test_only_a_slip_is_warned_of():
    assert all(map(health.near_miss, ("poisend", "badly wonded", "poison", "exhaustion")))
    assert not any(map(health.near_miss, ("hasted", "grounded", "disarmed", "possessed", "prone")))


@pytest.mark.parametrize(
    "said",
    ["Ana e Ilune", "Ana e Hilda", "Ana e Íñigo", "Ana y Hierro", "Ana y Ozen", "Ana u Ozen", "Ana o Ilune"],
)
def test_a_conjunction_suits_the_name_after_it(said):
    first, word, last = said.split()

    def listed():
        language.use("es")
        return text.listing([first, last], "and" if word in "ye" else "or")

    assert copy_context().run(listed) == said
