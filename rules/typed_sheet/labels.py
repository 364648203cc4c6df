"""The labels of a typed sheet. Each game adds its own in a module called `typed`, beside its sheet."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any, NamedTuple, get_args

from rules import games, limits, text
from rules.actions.action import Action, Aim, Period
from rules.actions.effects import Effect, Rolls, Until
from rules.fields import Document
from rules.game import Game
from rules.house_rules import House
from rules.language import N_, T_
from rules.sheets import gear
from rules.typed_fields import words
from rules.typed_fields.entries import Conditions, Entries
from rules.typed_fields.shapes import LEVEL, MONEY, Flag, Levels, Number, Shape, Story, Text
from rules.typed_fields.words import Labels, Names
from rules.words import vocabulary

# What sheets often have and we do not keep. Knowing these tells a label from a value.
_FOREIGN = T_(
    "player, player name, age, height, weight, wt, hair, eyes, pronouns, gender, sex, appearance, "
    "personality, languages, contacts, allies, enemies, relationships, history, homeworld, home, occupation, "
    "alignment, campaign, gm, date, timestamp, email, email address, status, level, total, range, location, "
    "slots, qty, category, #, debts, loans, quirks, flaws, bonds, ideals, traits, friends, rivals, family, "
    "secrets, quests, missions, jobs, session log, session notes, trivia, quotes, ship, vehicles"
)
# Sections and tabs that look like a character's own lines, but are not.
ABOUT_OTHERS = T_(
    "wishlist, wish list, shopping list, to buy, price list, prices, shop, plans, planned, next level, "
    "companion, companions, pet, pets, familiar, mount, sidekick, "
    "example, instructions, read me, readme, lists, lookup, lookups, reference"
)
# The first mark that can end a label, with the stars of a bold one.
_LABEL_END = re.compile(r"[:=](?:\*\*(?=\s|$))?|\s[-–—]\s|(?<=\w)\*\* |[;,|](?=\S)|\. | [•·] | ?[._]{3,}")
_QUALIFIED = re.compile(rf"^{words.QUALIFIER} | {words.QUALIFIER}$", re.IGNORECASE)


class Label(NamedTuple):
    """A label that starts a cell, and the rest of the cell. One with no shape is for nothing that we keep."""

    name: str
    shape: Shape | None = None
    value: str = ""
    # It is for one entry of a list.
    single: bool = False
    # It is one of a list's own names, as `Melee` is.
    is_level: bool = False
    is_about_others: bool = False
    # What it says of every value, as `Level 3 skills` does.
    prefix: str = ""

    @property
    def key(self) -> str:
        """The key of the sheet file that it is for."""
        return self.shape.key if self.shape else ""

    @property
    def is_list(self) -> bool:
        """Whether entries follow it."""
        return bool(self.shape and self.shape.is_list and not self.is_level)

    @property
    def is_open(self) -> bool:
        """Whether any words at all could be an entry under it."""
        return bool(self.shape and self.shape.is_open)

    @property
    def opens(self) -> bool:
        """Whether several lines can belong to it."""
        return self.is_list or isinstance(self.shape, Story) or self.is_about_others

    @property
    def is_section(self) -> bool:
        """Whether it is the heading of one of our lists or texts, and no more."""
        return bool(self.shape) and self.opens and not (self.value or self.single)


def _common(skills: Names) -> list[Shape]:
    known = games.GAMES.items()
    titles = Names({name: key for key, game in known for name in (key, game.title)})
    uses = {"skill": skills, "type": Names(("physical", "neural", "acs"))}
    aims = {"target": Names(get_args(Aim)), "per": Names(get_args(Period))}
    reaches = {"on": Names(get_args(Rolls)), "until": Names(get_args(Until))}
    effects = Entries(
        "effects", (N_("Effects"),), singular=(N_("Effect"),), kind=Effect, choices=reaches, keyed=True
    )
    gear_labels = (N_("Items"), N_("Gear"), N_("Equipment"), N_("Inventory"), N_("Possessions"), N_("Stuff"))
    return [
        Text("game", (N_("Game"), N_("System")), names=titles),
        Text("name", (N_("Name"), N_("Character"), N_("Character name"))),
        Text("species", (N_("Species"), N_("Race"))),
        Story("concept", (N_("Concept"), N_("Description"))),
        Story("goal", (N_("Goal"), N_("Motivation"))),
        Number("xp", (N_("XP"),)),
        MONEY,
        Entries(
            "items", (N_("Weapons"),), singular=(N_("Weapon"), N_("Armour")), kind=gear.Item, choices=uses
        ),
        Entries("items", gear_labels, singular=(N_("Item"),), kind=gear.Item, choices=uses, counts=True),
        Entries(
            "macros",
            (N_("Macros"), N_("Actions")),
            singular=(N_("Macro"), N_("Action")),
            kind=Action,
            choices=uses | aims,
            needs="skill",
            can_do_without=True,
            keyed=True,
        ),
        Levels("spent", (N_("Uses spent"),), stands_alone=False),
        Conditions("conditions", (N_("Conditions"),), singular=(N_("Condition"),), effects=effects),
        effects,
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


def _first_words(*names: Iterable[str]) -> set[str]:
    """Give the words that these names start with, and those that can stand before one."""
    leading = (*map(text.spellings, (words.QUALIFIERS, text.AND)), vocabulary.spellings(LEVEL), ["in"])
    return set(map(words.first_word, chain(*names, *leading)))


class Vocabulary:
    """All that a typed sheet of one game can say. `known` is a sheet whose write-ins count as names too."""

    def __init__(self, game: Game[Any], house: House, known: Document) -> None:
        own = _own(game, house, known)
        skills = next((each.names for each in own if each.key == "skills"), Names())
        every = [*_common(skills), *own]
        # Of several shapes for one key, the last is the one that is written.
        self.shapes = {each.key: each for each in every}
        self.shapes |= {key: plain(key) for key in game.write(game.type(name="-")) if key not in self.shapes}
        every = [*self.shapes.values(), *every]
        self._labels = Labels(
            [
                *((label, (each, False)) for each in every for label in each.labels),
                *((label, (each, True)) for each in every for label in each.singular),
            ]
        )
        self._levels = [
            each for each in self.shapes.values() if isinstance(each, Levels) and each.stands_alone
        ]
        self._claiming = [each for each in self.shapes.values() if each.stands_alone]
        claimed = (name for each in self._claiming for name in each.claimed_names())
        levels = (name for each in self._levels for name in each.names)
        # Text that starts with any other word needs no closer look, which is slow.
        self._claim_starts = _first_words(claimed)
        self._label_starts = _first_words(
            self._labels, levels, *map(text.spellings, (_FOREIGN, ABOUT_OTHERS))
        )
        # Each piece of a sheet is asked about many times.
        self._whole, self.label, self.claimant = (
            cache(self._as_whole),
            cache(self._label),
            cache(self._claimant),
        )

    def _as_whole(self, typed: str) -> Label | None:
        name = words.tidy(typed).strip(" :=[]")
        if found := self._labels.get(name) or self._labels.get(_QUALIFIED.sub("", name)):
            return Label(name, found[0], single=found[1])
        if numbered := re.fullmatch(r"(\D+) #?(\d\d?)(?: (\D+))?", name):
            found, of_level = (
                self._labels.get(numbered[3] or numbered[1]),
                vocabulary.means(numbered[1], LEVEL),
            )
            if found and isinstance(found[0], Levels) and of_level:
                return Label(name, found[0], prefix=f"{numbered[2]}: ")
            if found and found[1] and not numbered[3] and not found[0].describes(name):
                return Label(name, found[0], single=True)
        if levels := next(
            (each for each in self._levels if name[:1] != '"' and each.names.exact(name)), None
        ):
            return Label(name, levels, is_level=True)
        others = text.means(name, ABOUT_OTHERS)
        return Label(name, is_about_others=others) if others or self.is_foreign(name) else None

    def _starting(self, typed: str) -> Label | None:
        start = typed[: words.LONGEST_ENTRY]
        if end := _LABEL_END.search(start, 1):
            name, value = start[: end.start()], typed[end.end() :].strip()
            # A heading may say more, as `Skills (14 points)` and `Weapons & Armour` do.
            label = self._whole(name) or self._heading(name)
            label = label if end[0] != ". " or (label and label.is_list) else None
            if label and re.search(r"[^-_=*#.\s]", value):
                return label._replace(value=value)
        if label := self._whole(start):
            return label
        return self._heading(start) or self._unmarked(typed)

    def _unmarked(self, typed: str) -> Label | None:
        """Find a label with only a space after it, as a PDF has, if what follows is plainly its value."""
        for space in reversed(list(re.finditer(" ", typed[: limits.NAME]))[:3]):
            label, value = self._whole(typed[: space.start()]), typed[space.end() :]
            if label is None or label.is_level or label.is_about_others or not label.name[0].isalpha():
                continue
            shape, first = label.shape, re.split("[ ,]", value)[0]
            fits: object
            if label.is_list:
                fits = shape and shape.claims(words.parts(value[: words.LONGEST_ENTRY] + ",.")[0])
            elif isinstance(shape, Text):
                is_name = (
                    text.means(label.name.split()[-1], T_("name"))
                    and first.istitle()
                    and len(value.split()) < 5
                )
                fits = is_name or shape.names.exact(first) or (label.name.isupper() and not first.isupper())
            else:
                fits = re.match(r"[$+]?\d", value) and not self.claimant(words.tidy(typed))
            if fits:
                return label._replace(value=value)
        return None

    def _heading(self, typed: str) -> Label | None:
        name = words.tidy(typed).rstrip(":")
        first, *others = re.split(rf" ?[&/] ?| {text.pattern(text.AND)} ", name, flags=re.IGNORECASE)
        label = self._whole(first.partition(" (")[0] if first.endswith(")") else first)
        if label is None or label.is_level or label.single or not label.shape:
            return None
        same = all((other := self._whole(each)) and other.key == label.key for each in others)
        # `Money (credits)` is a label, and `Credits (300)` is more than one.
        return label if same and (label.opens or not re.search(r"\d", name)) else None

    def _label(self, typed: str) -> Label | None:
        """Find the label in `Name: Kade`, `XP 5` or `## Talents`."""
        first = words.first_word(words.tidy(typed[: words.LONGEST_ENTRY]))
        return self._starting(typed) if typed and typed[0] != ">" and first in self._label_starts else None

    @staticmethod
    def is_foreign(typed: str) -> bool:
        """Say whether it is a usual label for something that we do not keep."""
        return text.means(words.key(typed) or typed, _FOREIGN)

    def table_of(self, heads: Iterable[str]) -> Label | None:
        """Find the list that a table of names is for, if the next head tells, as in `Name, Damage, Qty`."""
        items, others = self.shapes["items"], [*heads][1:3]
        sure = others and all(map(items.column, others)) and not all(map(self._labels.get, others))
        return Label(items.label, items) if sure else None

    @staticmethod
    def is_title(typed: str) -> bool:
        """Say whether it starts with the name of a game, as `FAITH 2.0` does."""
        return any(re.match(rf"{re.escape(game.title)}\b(?!: ?\d)", typed) for game in games.GAMES.values())

    def _claimant(self, typed: str) -> Shape | None:
        """Find the list that the first entry of some text belongs to."""
        if words.first_word(typed) not in self._claim_starts:
            return None
        typed = next(iter(words.parts(typed[: 2 * limits.NAME])), "")
        firsts = ((each, each.parts(typed, single=False)[:1]) for each in self._claiming)
        return next((each for each, first in firsts if first and each.claims(first[0])), None)

    def signs(self, typed: str) -> set[str]:
        """Give the labels and names in a cell that speak for this game. An item's detail is neither."""
        if (label := self.label(typed)) is None:
            return set(filter(self.claimant, words.parts(words.tidy(typed[: words.LONGEST_ENTRY]))))
        if (shape := label.shape) is None or (shape.needs_value and not label.value):
            return set()
        if label.is_level:
            return {words.key(label.name)}
        entries = words.parts(label.value[: words.LONGEST_ENTRY]) if label.is_list else ()
        names = {each for each in entries if self.claimant(each) or shape.names.exact(each)}
        return names if self.shapes["items"].column(label.name) else names | {label.key}
