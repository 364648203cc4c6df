import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import games
from rules.errors import RuleError
from rules.faith.game import FAITH
from rules.rbf.game import RBF
from tests.rules.samples import HOUSE, exported_and_imported, house, refused

TYPED = st.sampled_from(
    ["Whips", " whips", "MELEE", "hacking", "Cryomancy", "Gun Expert", "New Path", "Link", "2", ""]
)


def walked(game, *answers):
    who, answered = game.builder.start("Vex"), []
    for key, *picks in answers:
        next(menu for menu in game.builder.step(who, answered, HOUSE).menus if menu.key == key).check(picks)
        who = game.builder.pick(who, key, picks, HOUSE)
        answered.append(key)
    return who, game.builder.step(who, answered, HOUSE)


@pytest.mark.parametrize("template", games.pregens())
def test_every_ready_character_is_a_finished_legal_start(template):
    game, who = games.pregens()[template]
    assert games.objections(game, who, HOUSE) == []
    assert game.builder.step(who, ["species", "god"], HOUSE).last
    assert game.warning(who) == ""


def test_there_are_six_ready_rangers_and_four_for_faith():
    assert [game.key for game, _ in games.pregens().values()] == ["rbf"] * 6 + ["faith"] * 4


def test_a_ranger_takes_nine_answers():
    who, step = walked(
        RBF,
        ("species", "Human"),
        ("paths", "Core Professional + Core Fighter"),
        ("skill", "Melee"),
        ("skill", "Computers"),
        ("skill", "Shoot", "Athletics"),
        ("skill", "Resilience", "Dodge", "Stealth", "Medicine"),
        *(("talent", name) for name in ("Computers Expert", "Melee Expert", "Sword Expert")),
    )
    assert (step.last, who.max_hp, who.money) == (True, 18, 300)


def test_an_advanced_faith_character_has_24_xp_and_buys_gear_with_credits():
    who, step = walked(
        FAITH,
        ("species", "Raag"),
        ("affinity", "OS"),
        ("god", "None"),
        ("advanced", "Profession"),
        ("skill", "CQC"),
        ("skill", "EVA", "Medical"),
        ("skill", "Hacking", "Cunning"),
        ("skill", "Survival", "Piloting", "Athletic"),
        ("buy", "Mind 3"),
    )
    assert (step.key, who.xp, who.money) == ("spending", 18, 35_000)
    rifle = {"name": "Rifle", "price": "30,000", "damage": " 3", "armour": "", "energy": ""}
    who = FAITH.builder.write(who, "item", rifle, HOUSE)
    assert (who.money, who.items[0].damage) == (5_000, 3)
    with refused("cannot pay"):
        FAITH.builder.write(who, "item", rifle, HOUSE)


def test_a_pick_that_was_not_offered_is_refused():
    with refused("no longer open"):
        walked(RBF, ("species", "Human"), ("paths", "Advanced Fighter"), ("skill", "Art"))


@settings(max_examples=150)
@given(st.sampled_from([RBF, RBF, FAITH]), st.integers(0, 3), st.booleans(), st.data())
def test_any_walk_through_a_builder_ends_in_a_legal_start(game, paths, writes_in, data):
    rules, who, answered = house(starting_paths=paths), game.builder.start("Vex"), []
    while not (step := game.builder.step(who, answered, rules)).last:
        assert len(answered) < 30
        assert step.menus or step.skip
        assert all(0 < len(menu.options) <= 25 and menu.most > 0 for menu in step.menus)
        if writes_in and step.forms and data.draw(st.booleans()):
            form = step.forms[0]
            values = {
                b.key: data.draw(st.sampled_from(b.options) if b.options else TYPED) for b in form.blanks
            }
            try:
                who = game.builder.write(who, form.key, values, rules)
            except RuleError:
                continue
            answered.append(form.key)
        elif menu := data.draw(st.sampled_from([*step.menus, *[None] * bool(step.skip)])):
            options = st.sampled_from(list(menu.options))
            picks = data.draw(st.lists(options, min_size=1, max_size=menu.most, unique=True))
            who = game.builder.pick(who, menu.key, picks, rules)
            answered.append(menu.key)
        else:
            answered.append(step.key)
    assert game.illegal(who) + game.past_start(who, rules) == []
    assert game.open_choice(who, rules) is None
    assert exported_and_imported(game, who) == who
