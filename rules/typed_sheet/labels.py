"""The labels of a typed sheet. Each game adds its own in a module called `typed`, beside its sheet."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rules import games, gear
from rules.effects import Effect
from rules.fields import Document
from rules.game import Game
from rules.house_rules import House
from rules.language import N_
from rules.macros import Macro
from rules.typed_sheet.entries import Entries
from rules.typed_sheet.shapes import Flag, Levels, Number, Shape, Story, Text, Words
from rules.typed_sheet.words import Labels, Names

# The heads of columns that say nothing of their own, as in `Skill, Level`.
COLUMN_HEADS = (N_("Name"), N_("Level"), N_("Rank"), N_("Value"), N_("Score"))


def _common(skills: Names) -> list[Shape]:
    known = games.GAMES.items()
    titles = Names({name: key for key, game in known for name in (key, game.title)})
    uses = {"skill": skills, "type": Names(("physical", "neural", "acs"))}
    return [
        Text("game", (N_("Game"), N_("System")), names=titles),
        Text("name", (N_("Name"), N_("Character"), N_("Character name"))),
        Text("species", (N_("Species"), N_("Race"))),
        Story("concept", (N_("Concept"), N_("Description"))),
        Story("goal", (N_("Goal"), N_("Motivation"))),
        Number("xp", (N_("XP"), N_("Experience"), N_("Experience points"), "Exp")),
        Number("money", (N_("Money"), N_("Credits"), N_("Cash"))),
        Entries(
            "items",
            (N_("Items"), N_("Gear"), N_("Equipment"), N_("Inventory"), N_("Weapons")),
            singular=(N_("Item"), N_("Weapon")),
            kind=gear.Item,
            choices=uses,
        ),
        Entries(
            "macros",
            (N_("Macros"),),
            singular=(N_("Macro"),),
            kind=Macro,
            choices=uses,
            needs="skill",
            keyed=True,
        ),
        Words("conditions", (N_("Conditions"),), singular=(N_("Condition"),)),
        Entries("effects", (N_("Effects"),), singular=(N_("Effect"),), kind=Effect, keyed=True),
        Story("notes", (N_("Notes"), N_("Note"), N_("Background"), N_("Backstory"))),
        Text("portrait", (N_("Portrait"), N_("Picture"))),
        Number("format", (N_("Format"),)),
        Flag("self_contained", (N_("Self contained"), "Self-contained")),
        Flag("overruled", (N_("Overruled"),)),
    ]


def _own(game: Game[Any], house: House, known: Document) -> Sequence[Shape]:
    package = game.type.__module__.rpartition(".")[0]
    if not (package and find_spec(f"{package}.typed")):
        return []
    own: Sequence[Shape] = import_module(f"{package}.typed").shapes(house, known)
    return own


def plain(key: str) -> Shape:
    """Give a key that has no labels its own name as one."""
    return Shape(key, (key.replace("_", " ").capitalize(),))


class Vocabulary:
    """All that a typed sheet of one game can say. `known` is a sheet whose write-ins count as names too."""

    def __init__(self, game: Game[Any], house: House, known: Document) -> None:
        own = _own(game, house, known)
        skills = next((each.names for each in own if each.key == "skills"), Names())
        self.shapes = {each.key: each for each in (*_common(skills), *own)}
        self.shapes |= {key: plain(key) for key in game.write(game.type(name="-")) if key not in self.shapes}
        every = self.shapes.values()
        self.labels = Labels(
            [
                *((label, (each, False)) for each in every for label in each.labels),
                *((label, (each, True)) for each in every for label in each.singular),
            ]
        )
        self._levels = [each for each in every if isinstance(each, Levels) and each.stands_alone]

    def level(self, typed: str) -> Levels | None:
        """Find the list that has this name, such as the skills for `Melee`."""
        return next((each for each in self._levels if each.names.exact(typed.strip(" *:="))), None)

    def is_label(self, typed: str) -> bool:
        """Say whether it is a label, or a name that serves as one."""
        return bool(self.labels.get(typed) or self.level(typed))

    def claimant(self, entries: Iterable[str]) -> Shape | None:
        """Find the list that the first of these entries belongs to."""
        first = next(iter(entries), "")
        return next((each for each in self.shapes.values() if each.claims(first)), None)
