from dataclasses import replace
from typing import get_args

import pytest

from rules import games
from rules.rbf import advancement, checks, features
from rules.rbf.catalogue import TERMS
from rules.rbf.game import RBF
from rules.rbf.health import STOPS_HEALING
from rules.rbf.sheet import FEATURES
from rules.sheets.purchase import Wish
from tests.rules.marking import builder_texts, english, marking
from tests.rules.samples import HOUSE, house, ranger

READY = {
    key: replace(who, name="VEX", items=()) for key, (game, who) in games.pregens().items() if game is RBF
}


def test_every_stored_name_is_listed_for_translators():
    bare, skilled = ranger(), ranger(professional=1)
    labels = [
        label
        for who in (bare, skilled)
        for label, _value in checks.options(who, checks.Ask("Melee", bonus=1), HOUSE)[0].modifiers
    ]
    codes = [code for kind in (checks.Outcome, checks.Trait, checks.Role) for code in get_args(kind)]
    assert {*labels, *codes, *STOPS_HEALING, *(each.name for each in FEATURES.values())} <= set(TERMS)


@pytest.mark.parametrize("last_pick", [False, True])
@pytest.mark.parametrize("paths", range(4))
def test_the_builder_shows_no_english(paths, last_pick):
    with marking(TERMS):
        assert english(builder_texts(RBF, house(starting_paths=paths), last_pick)) == []


@pytest.mark.parametrize("template", READY)
def test_a_sheet_and_its_offers_show_no_english(template):
    who = READY[template]
    with marking(TERMS):
        offers = RBF.offers(who, HOUSE)
        check = checks.options(who, checks.Ask("Melee"), HOUSE)[0]
        texts = [
            RBF.status(who),
            *(each.label for each in RBF.readings(who)),
            *RBF.skills(who, HOUSE).values(),
            *(each.blocked for each in offers),
            *(advancement.show_label(each.label) for each in offers),
            *(each.summary for each in who.book(HOUSE).talents.values()),
            *(features.obstacle(who, check, key) for key in FEATURES),
            *games.objections(RBF, replace(who, paths={}, xp=1, money=999), HOUSE),
        ]
    assert english(texts) == []


@pytest.mark.parametrize(
    ("wish", "label"),
    [
        (Wish("Melee"), "Melee 1"),
        (Wish("Core Mage"), "New Path: Core Mage"),
        (Wish("WHIPS", "Combat skill"), "WHIPS 1 (written in: Combat skill)"),
    ],
)
def test_an_offers_label_stays_english_and_is_shown_translated(wish, label):
    assert advancement.show_label(label) == label
    with marking(TERMS):
        assert RBF.quote(ranger(), wish, HOUSE).label == label
        assert advancement.show_label(label) == label.upper()
