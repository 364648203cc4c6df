"""Characters and dice that many tests start from."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

from rules import games, homebrew
from rules.errors import RuleError
from rules.house_rules import House

SHEETS = Path(__file__).parents[1] / "sheets"
HOUSE = House()
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.sampled_from([10**6, 10**9, 2**70, 1.5, "", "Melee", "mage", "Space", "active", "\x00", "\ud800"])
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


class Loaded(Random):
    """Gives the queued faces first, and seeded ones after them."""

    def __init__(self, *faces):
        super().__init__(1)
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else super().randint(low, high)


def document(file, /, **changes):
    return json.loads((SHEETS / f"{file}.json").read_bytes()) | changes


def sheet(file, /, **changes):
    return games.read(document(file, **changes), HOUSE)[1]


def ranger(skills=None, talents=(), **paths):
    """Make an RBF character, whether or not XP could have bought it."""
    given = {"game": "rbf", "name": "Vex", "skills": skills or {}, "talents": list(talents), "paths": paths}
    return games.read(given | {"overruled": True}, HOUSE)[1]


def house(**options):
    return House(replace(HOUSE.options, **options))


def refused(words):
    return pytest.raises(RuleError, match=words)


def exported_and_imported(game, character, into=HOUSE):
    return games.read_file(json.dumps(games.write(game, character)).encode(), into)[1]


def places(value):
    """List each container of a JSON value with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutate(value, data):
    """Drop or replace one part of a JSON value, in place."""
    found = list(places(value))
    container, key = found[data.draw(st.integers(0, len(found) - 1))]
    how = data.draw(st.sampled_from(["nudge", "replace", "drop"]))
    if how == "drop":
        del container[key]
    elif how == "nudge" and isinstance(container[key], int):
        container[key] = not container[key] if isinstance(container[key], bool) else container[key] + 1
    else:
        container[key] = data.draw(JSON)


def brew(house, rule, name, given):
    entry = rule(house, name, given)
    return homebrew.put(house, [entry]), entry.name
