"""Whichever earlier choices are changed, a builder still ends in a legal new character."""

from dataclasses import replace
from random import Random

import pytest

from rules.games import GAMES
from rules.house_rules import House
from rules.sheets.builder_steps import CHANGE, reopening


def finished(game, sheet, answered, house, rng):
    for _step in range(40):
        step = game.builder.step(sheet, answered, house)
        if step.last:
            return sheet
        if step.skip and (not step.menus or rng.random() < 0.2):
            answered.append(step.key)
            continue
        menu = rng.choice(step.menus)
        picks = rng.sample(list(menu.options), rng.randint(1, min(menu.most, len(menu.options))))
        sheet = game.builder.pick(sheet, menu.key, picks, house)
        answered.append(menu.key)
    raise AssertionError("The builder never came to its last step.")


@pytest.mark.parametrize(("key", "paths"), [("rbf", 0), ("rbf", 1), ("rbf", 2), ("rbf", 3), ("faith", 2)])
def test_any_changes_end_in_a_legal_character(key, paths):
    game, house = GAMES[key], House()
    house = replace(house, options=replace(house.options, starting_paths=paths))
    for seed in range(12):
        rng, answered = Random(seed), []
        sheet = finished(game, game.builder.start("Vex"), answered, house, rng)
        for _round in range(8):
            for _change in range(rng.randint(1, 2)):
                choices = list(game.builder.step(sheet, answered, house).changes.options)
                choice = rng.choice(choices[: rng.choice([4, len(choices)])])
                sheet = game.builder.pick(sheet, CHANGE, [choice], house)
                answered.append(reopening(choice))
            sheet = finished(game, sheet, answered, house, rng)
            assert game.illegal(sheet) + game.past_start(sheet, house) == [], (seed, answered, sheet)
