"""What conditions do to an RBF roll. Enemies never roll, so theirs count the other way for whoever does."""

from typing import Literal

from rules.actions.effects import AIMING, COVER, Rolls
from rules.rbf.house_rules import RbfRules
from rules.sheets import conditions
from rules.sheets.conditions import Influence
from rules.sheets.sheet import B, Body

Role = Literal["attack", "defense"]
BUILT_IN = (COVER, AIMING)
# For each role of a roll: the conditions that count as they are, and those that are mirrored.
_Reach = dict[Role | None, tuple[tuple[Rolls, ...], tuple[Rolls, ...]]]
_OF_ROLLER: _Reach = {
    None: (("rolls",), ()),
    "attack": (("rolls", "attacks"), ()),
    "defense": (("rolls", "defenses"), ("attackers",)),
}
_OF_FOE: _Reach = {
    None: ((), ("rolls",)),
    "attack": (("attackers",), ("rolls", "defenses")),
    "defense": ((), ("rolls", "attacks")),
}


def _defined(house: RbfRules) -> conditions.Defined:
    return conditions.defined(BUILT_IN, house.conditions.values())


def on_roll(body: Body, role: Role | None, house: RbfRules, *, foe: bool = False) -> list[Influence]:
    """List what the conditions of a roller, or of the `foe` whom they roll against, do to the roll."""
    if not body.conditions:
        return []
    (plain, mirrored), known = (_OF_FOE if foe else _OF_ROLLER)[role], _defined(house)
    return [
        *conditions.influences(body, known, *plain),
        *(each.mirrored for each in conditions.influences(body, known, *mirrored)),
    ]


def use_up(body: B, role: Role | None, house: RbfRules, *, foe: bool = False) -> B:
    """End the conditions that lasted only until this roll."""
    plain, mirrored = (_OF_FOE if foe else _OF_ROLLER)[role]
    return conditions.use_up(body, _defined(house), *plain, *mirrored) if body.conditions else body
