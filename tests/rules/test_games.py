"""A third game writes only what it has."""

import json
from dataclasses import dataclass, replace

import pytest

from rules import games
from rules.changes import compare
from rules.fields import Amount
from rules.game import Game, Kind, Npcs
from rules.rbf.game import RBF
from rules.sheets.purchase import Wish
from rules.sheets.sheet import Body, Hit, Sheet
from tests.rules.samples import HOUSE, refused


@dataclass(frozen=True, kw_only=True)
class Mouse(Sheet):
    bruises: Amount = 0


class Cats(Kind):
    key, title, type = "mice-npc", "Cat", Body


CATS = Npcs(
    kind=Cats(),
    words={"claws": "claws"},
    example="2 cats, 3 claws",
    make=lambda name, group: Body(name=name),
)


class Mice(Game):
    key, title, type, npcs = "mice", "Mice", Mouse, CATS
    amounts = (*Game.amounts, "bruises")

    def damage(self, mouse, hit):
        return replace(mouse, bruises=mouse.bruises + hit.amount), ""


@pytest.fixture
def mice():
    games.register(game := Mice())
    yield game
    games.unregister(game)


def test_its_sheet_is_read_hurt_and_written(mice):
    game, pip = games.read_file(b'{"game": "mice", "name": "Pip", "bruises": 1}', HOUSE)
    hurt, remark = game.damage(pip, Hit(2))
    assert (game, hurt, remark) == (mice, Mouse(name="Pip", bruises=3), "")
    assert games.read_file(json.dumps(games.write(game, hurt)).encode(), HOUSE) == (mice, hurt)
    assert games.objections(game, hurt, HOUSE) == []
    with refused("“bruises” must be at least 0"):
        games.read({"game": "mice", "name": "Pip", "bruises": -1}, HOUSE)


def test_it_has_what_every_game_has(mice):
    pip = mice.builder.start("New character")
    step = mice.builder.step(pip, (), HOUSE)
    values = {blank.key: "Pip" if blank.required else "" for blank in step.forms[0].blanks}
    pip = mice.builder.write(pip, step.forms[0].key, values, HOUSE)
    assert (step.last, pip) == (True, Mouse(name="Pip"))
    assert mice.setters(pip, HOUSE)["bruises"]("+2").bruises == 2
    assert compare(mice.readings(pip), mice.readings(replace(pip, xp=3))) == ["XP 0 → 3"]
    assert mice.rest(pip, 8, False) == mice.end_round(pip) == (pip, "")


def test_it_refuses_what_it_has_no_rule_for(mice):
    with refused("Pip cannot be healed"):
        mice.heal(Mouse(name="Pip"), Hit(1))
    with refused("There is no purchase"):
        mice.quote(Mouse(name="Pip"), Wish("Whiskers"), HOUSE)


def test_it_needs_no_ready_characters_and_can_be_taken_out():
    ready = games.pregens()
    games.register(game := Mice())
    try:
        assert (games.pregens(), games.of_fight([], "cat, 3 claws")) == (ready, game)
    finally:
        games.unregister(game)
    assert not {"mice", "mice-npc"} & {*games.GAMES, *games.KINDS}


def test_a_key_is_used_once():
    class Impostor(Mice):
        key = "rbf"

    with pytest.raises(ValueError, match="not in use"):
        games.register(Impostor())
    assert games.GAMES["rbf"] is RBF


def test_only_faith_has_maintenance():
    assert {key for key, kind in games.KINDS.items() if kind.has_maintenance} == {"faith", "faith-npc"}


@pytest.mark.parametrize("kind", games.KINDS.values(), ids=games.KINDS)
def test_each_amount_is_a_field(kind):
    assert set(kind.amounts) <= kind.type.__dataclass_fields__.keys()
