"""Picking saved names out of a line of enemies."""

import pytest

from rules.fights.npcs import Mention, mentions

NAMES = ("Voss", "Thug", "Zoë", "Unit 7", "Salt and Pepper", "Crewman")
VOSS, THUGS = Mention("Voss"), Mention("Thug", 3)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("VOSS.", [VOSS]),
        ("zoe", [Mention("Zoë")]),
        ("Voss, and three thugs", [VOSS, THUGS]),
        ("Voss\nThug x3", [VOSS, THUGS]),
        ("3x Thug + Voss;", [THUGS, VOSS]),
        ("Unit 7; 2 Unit 7", [Mention("Unit 7"), Mention("Unit 7", 2)]),
        ("Salt and Pepper & 2 crewmen", [Mention("Salt and Pepper"), Mention("Crewman", 2)]),
        ("ogre, TN 12, 1,200 HP, Voss, rat, TN 8, 1 HP", ["ogre, TN 12, 1,200 HP", VOSS, "rat, TN 8, 1 HP"]),
        ("3 thugs, TN 12, 20 HP", ["3 thugs, TN 12, 20 HP"]),
        ("Voss, 20 HP, TN 12", ["Voss, 20 HP, TN 12"]),
        ("Vos", ["Vos"]),
    ],
)
def test_saved_names_as_people_write_them(line, meant):
    assert mentions(line, NAMES, ("tn", "hp")) == meant
