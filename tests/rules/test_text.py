import gettext
import zlib

import pytest

from rules import text
from rules.changes import ShownFact, compare
from rules.fields import checked
from rules.language import TRANSLATIONS
from rules.sheets.gear import Item
from rules.sheets.sheet import Sheet, sheet_readings
from tests.rules.samples import refused

NAMES = ["O'Neil", "Vex", "Vexa", "Thug 1", "Thug 12", "Old Zoë"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("o’neil", "O'Neil"),
        (" VEX ", "Vex"),
        ("\ufeffvexa\r\n", "Vexa"),
        ("thug\u00a0 1", "Thug 1"),
        ("zoe\u0308", "Old Zoë"),
        ("Vex · RBF", "Vex"),
    ],
)
def test_names_as_people_type_them(typed, found):
    assert text.pick(typed, NAMES, "character") == found


@pytest.mark.parametrize(
    ("typed", "words"),
    [("ve", "could be Vex or Vexa"), ("ONeill", "Did you mean O'Neil"), ("", "There is no character")],
)
def test_a_guess_is_never_acted_on(typed, words):
    with refused(words):
        text.pick(typed, NAMES, "character")


def test_a_checksum_follows_the_name_and_not_its_spelling():
    assert text.checksum("O'Neil") == text.checksum(" o’neil") != text.checksum("O'Neill")


def test_numbers_as_people_type_them():
    assert [text.number("It", typed) for typed in (" 12 ", "+12", "$1,200")] == [12, 12, 1200]
    for typed in ("1,2", "1.5", "twelve", "9" * 5000):
        with refused("whole number"):
            text.number("It", typed)


def test_suggestions_fit_what_is_typed_or_else_come_near_it():
    options = {name: name for name in ("Telepathy", "Melee", "Electromancy")}
    assert list(text.Search(options).fitting("ELE")) == ["Electromancy", "Telepathy", "Melee"]
    assert list(text.Search(options).fitting("mellee")) == ["Melee"]


def test_accents_are_optional_and_an_exact_match_wins():
    assert [text.pick(typed, ["Zoë", "Zoey", "Søren"], "character") for typed in ("zoe", "sor")] == [
        "Zoë",
        "Søren",
    ]
    assert [text.pick(typed, ["Zoë", "Zoe"], "character") for typed in ("zoe", "ZOË")] == ["Zoe", "Zoë"]
    assert list(text.Search({"Zoe": "Zoe", "Zoë": "Zoë", "Vex": "Vex"}).fitting("zoë")) == ["Zoë", "Zoe"]
    with refused("could be Zoë or Zoé"):
        text.pick("zoe", ["Zoë", "Zoé"], "character")


def test_a_label_means_the_longest_whole_name_that_it_starts_with():
    names = ["Vex", "Vex · II", "Thug 12"]
    assert [text.pick(typed, names, "character") for typed in ("Vex · hurt", "Vex · II · hurt")] == names[:2]
    with refused("There is no character"):
        text.pick("Thug 1 · hurt", names, "character")


@pytest.mark.parametrize("unseen", ["\u2800", "\u3164", "\uffa0", "\u2060", "\u200d", "\xad", "\ufe0f"])
def test_what_cannot_be_seen_makes_no_name_and_no_difference(unseen):
    with refused("cannot be blank"):
        text.name(unseen * 2)
    assert text.fold(f"Bram{unseen}") == text.fold("Bram")


def test_emoji_keep_their_joiners():
    assert text.name("👩\u200d🚀 Vex") == "👩\u200d🚀 Vex"


def test_names_stored_before_they_counted_as_blank_or_alike_are_each_found():
    names = ["Bram\u2060", "Bram", "\u2800", "\u3164"]
    assert [text.pick(each, names, "character") for each in names] == names
    assert text.exact("", names) is None


@pytest.mark.parametrize("name", ["zoë", "bram\u2060", "\u2800"])
def test_the_checksums_in_posted_buttons_stay_the_same(name):
    assert text.checksum(name) == zlib.crc32(name.encode())


def test_a_limit_is_named_in_a_plain_sentence():
    with refused(
        r"^Name cannot be blank\. Quantity must be at least 1\. ACS damage must be a whole number\.$"
    ):
        checked(Item, {"name": " ", "quantity": 0, "acs": True})


def test_a_change_is_never_worded_as_from_or_to_none():
    assert compare([ShownFact("Session", 0)], [ShownFact("Session", 1)]) == ["Session 0 → 1"]
    assert compare([], [ShownFact("Session", 1), ShownFact("God", "")]) == ["Session is now 1"]
    assert compare([ShownFact("God", "Hexia")], [ShownFact("God", "")]) == ["God is no longer Hexia"]


class Spanish(gettext.NullTranslations):
    def gettext(self, message):
        return {"{others} or {last}": "{others} o {last}"}.get(message, message)

    def pgettext(self, context, message):
        return {"Melee": "Pelea", "Stealth": "Sigilo", "Down": "Caído", "Prone": "Caído"}.get(
            message, message
        )


@pytest.fixture
def spanish():
    token = TRANSLATIONS.set(Spanish())
    yield
    TRANSLATIONS.reset(token)


def test_names_are_offered_translated_and_found_in_either_language(spanish):
    skills = ["Melee", "Stealth"]
    assert [text.pick(typed, skills, "skill") for typed in ("pel", "melee")] == ["Melee", "Melee"]
    for typed, words in {"x": "Pelea o Sigilo", "mellee": "mean Pelea", "sigillo": "mean Sigilo"}.items():
        with refused(words):
            text.pick(typed, skills, "skill")


def test_two_facts_that_are_translated_alike_stay_apart(spanish):
    before, after = (Sheet(name="Vex", conditions=each) for each in (("Down",), ("Down", "Prone")))
    assert compare(sheet_readings(before, "Money"), sheet_readings(after, "Money")) == ["now Caído"]
