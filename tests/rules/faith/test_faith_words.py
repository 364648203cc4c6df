from dataclasses import replace
from typing import get_args

import pytest

from rules import games
from rules.errors import RuleError
from rules.faith import advancement, cards, health, npc
from rules.faith.catalogue import TERMS
from rules.faith.game import FAITH
from rules.faith.sheet import FirstAid, State
from rules.sheets.purchase import Wish
from rules.sheets.sheet import DamageType, Hit
from tests.rules.marking import builder_texts, english, marking
from tests.rules.samples import HOUSE

READY = {
    key: replace(who, name="VEX", items=()) for key, (game, who) in games.pregens().items() if game is FAITH
}


def test_every_stored_name_is_listed_for_translators():
    names = {*npc.SKILLS, *get_args(FirstAid), *get_args(DamageType), *advancement.WRITE_INS}
    assert names | {state.words for state in State} <= set(TERMS)


@pytest.mark.parametrize("last_pick", [False, True])
def test_the_builder_shows_no_english(last_pick):
    with marking(TERMS):
        assert english(builder_texts(FAITH, HOUSE, last_pick)) == []


def test_cards_are_named_in_the_campaigns_language():
    with marking(TERMS):
        assert english(map(cards.name, range(cards.PACK + 1))) == []


@pytest.mark.parametrize("template", READY)
@pytest.mark.parametrize("hit", [Hit(1), Hit(1, "neural"), Hit(7), Hit(7, "neural")])
def test_a_hurt_character_is_described_with_no_english(template, hit):
    with marking(TERMS):
        who, warning = health.damage(READY[template], hit)
        texts = [
            warning,
            FAITH.status(who),
            health.maintain(who)[1],
            health.rest(who, 8, False)[1],
            health.refresh(who, ["scene"])[1],
            *(each.label for each in FAITH.readings(who)),
            *FAITH.skills(who, HOUSE).values(),
            *(each.blocked for each in FAITH.offers(who, HOUSE)),
            *games.objections(FAITH, replace(who, xp=1, money=99_999, attributes={"Link": 4}), HOUSE),
        ]
    assert english(texts) == []


@pytest.mark.parametrize(
    ("wish", "label"), [(Wish("Faith"), "Faith 2"), (Wish("GILLS", "Bio upgrade", 2), "GILLS (bio)")]
)
def test_an_offers_label_stays_english_and_is_shown_translated(wish, label):
    assert advancement.show_label(label) == label
    with marking(TERMS):
        assert FAITH.quote(READY["hacker"], wish, HOUSE).label == label
        assert advancement.show_label(label) == label.upper()


def test_the_advice_for_the_dead_names_the_undo_of_their_death():
    with pytest.raises(RuleError, match=r"Undo on the message of their death.*/log.*/gm set") as refusal:
        health.require_living(replace(READY["hacker"], dead=True))
    assert "/undo" not in str(refusal.value)
