"""RBF's paths, and our default lists of its skills and talents."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules import limits, text
from rules.fields import Level, Note, Signed, TalentName, Whole, Word, load

_AnyCase = BeforeValidator(lambda value: value.strip().capitalize() if isinstance(value, str) else value)
CategoryName = Literal["Professional", "Social", "Combat", "Defense", "Arcane"]
TalentCategoryName = Literal[CategoryName, "General"]
Category = Annotated[CategoryName, _AnyCase]
Pool = Literal["2d8", "3d6", "4d4"]
Path = Literal["professional", "fighter", "mage"]

CATEGORIES: tuple[Category, ...] = get_args(CategoryName)
TALENT_CATEGORIES: tuple[TalentCategoryName, ...] = get_args(TalentCategoryName)
PATHS: dict[Path, tuple[Category, ...]] = {
    "professional": ("Professional", "Social"),
    "fighter": ("Combat", "Defense"),
    "mage": ("Arcane",),
}
CORE, ADVANCED, MASTER = 1, 2, 3
TIERS = ("", "Core", "Advanced", "Master")
SPECIES = ("Human", "Aldar", "Cinterian", "Grai", "Lapin", "Ying")
ALIASES = {"Hacking": "Computers", "Engineering": "Crafting", "Shooting": "Shoot"}
NEW_PATH = "New Path"
STOPS_HEALING = ("exhausted", "diseased", "poisoned", "wounded")
PATH_FEATURES: dict[Path, tuple[str, str, str]] = {
    "professional": (
        "4d4 on professional skills, an extra Expert talent, no untrained penalty outside the arcane",
        "3d6 on one professional skill, Determination, Focus",
        "3d6 on a second one, talents 1 XP cheaper, Open Mind",
    ),
    "fighter": (
        "4d4 on combat and defense, Dangerous, Warrior",
        "3d6 on one combat skill, Resolute Technique, +5 HP",
        "Nine Lives, Reactive (+1 reaction a round), +5 HP more",
    ),
    "mage": (
        "one arcane skill, energy",
        "three arcane skills, their levels added to energy",
        "five arcane skills, up to level 7, easier spell criticals",
    ),
}


def path_name(path: Path, tier: int) -> str:
    """Write `Advanced Fighter`."""
    return f"{TIERS[tier]} {path.title()}"


def path_choices(number: int) -> dict[str, dict[Path, int]]:
    """List each way to take this many paths, under a name such as `Core Fighter + Core Mage`."""
    choices = [dict(Counter(paths)) for paths in combinations_with_replacement(PATHS, number)]
    return {" + ".join(path_name(path, tier) for path, tier in paths.items()): paths for paths in choices}


@dataclass(frozen=True)
class Talent:
    """A talent. It needs `skill` at `level` and the talent `after`; its dice effects are on `skill`."""

    name: TalentName
    category: Annotated[TalentCategoryName, _AnyCase] = "General"
    skill: Word = ""
    level: Level = 0
    after: TalentName | None = None
    approval: bool = False
    health: Signed = 0
    energy: Signed = 0
    bonus: Signed = 0
    advantage: Annotated[int, Field(ge=0, le=limits.EDGE), Whole] = 0
    note: Note = ""

    @property
    def professional_expert(self) -> bool:
        """Whether the Core Professional's Expertise covers it."""
        return self.category in PATHS["professional"] and "expert" in text.fold(self.name).split()

    @property
    def details(self) -> str:
        """Its known effects and its note."""
        effects = [
            (self.name == "Melee Elite", "adds Melee to health"),
            (self.name == "Meditation Expert", "energy without a Mage path"),
            (self.health, f"{self.health:+} HP"),
            (self.energy, f"{self.energy:+} energy"),
            (self.bonus, f"{self.bonus:+} on {self.skill}"),
            (self.advantage, f"{text.count(self.advantage, 'advantage')} on {self.skill}"),
            (self.note, self.note),
        ]
        return ", ".join(effect for applies, effect in effects if applies)

    @property
    def summary(self) -> str:
        """Its category, what it needs and what it does."""
        needs = filter(None, [self.level and f"{self.skill} {self.level}", self.after])
        return ", ".join(
            filter(None, [f"{self.category} talent", *(f"needs {n}" for n in needs), self.details])
        )


@dataclass(frozen=True)
class Book:
    """The skills and talents that can be chosen."""

    skills: Mapping[str, Category]
    listed: Mapping[str, Talent]
    hidden: Collection[str] = field(default=())

    @staticmethod
    @cache
    def default() -> "Book":
        """Give the lists that ship with the bot."""
        data = json.loads(files("rules.rbf").joinpath("catalogue.json").read_bytes())
        skills = {entry["name"]: entry["category"] for entry in data["skills"]}
        return Book(skills, {entry["name"]: load(Talent, entry) for entry in data["talents"]})

    def amended(
        self, skills: Mapping[str, Category], talents: Mapping[str, Talent], hidden: Collection[str] = ()
    ) -> "Book":
        """Give the book with entries added, replaced or hidden."""
        if not (skills or talents or hidden):
            return self
        shown = {name: category for name, category in {**self.skills, **skills}.items() if name not in hidden}
        return Book(shown, {**self.listed, **talents}, {*self.hidden, *hidden})

    def respelt(self, names: Collection[str]) -> "Book":
        """Give the book with any of these skills in the spelling given, where it has another."""
        new = {
            old: name for name in names if name not in self.skills and (old := text.exact(name, self.skills))
        }
        if not new:
            return self
        skills = {new.get(name, name): category for name, category in self.skills.items()}
        listed = {key: replace(t, skill=new.get(t.skill, t.skill)) for key, t in self.listed.items()}
        return Book(skills, listed, self.hidden)

    @cached_property
    def talents(self) -> dict[str, Talent]:
        """The listed talents, and an Expert and an Elite for every skill."""
        talents = {}
        for skill, category in self.skills.items():
            expert = talents[f"{skill} Expert"] = Talent(f"{skill} Expert", category, skill, 3)
            talents[f"{skill} Elite"] = Talent(f"{skill} Elite", category, skill, 3, expert.name)
        return {
            name: talent for name, talent in {**talents, **self.listed}.items() if name not in self.hidden
        }

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each name that a skill goes by."""
        aliases = {a: s for a, s in ALIASES.items() if s in self.skills and not text.exact(a, self.skills)}
        return {name: name for name in self.skills} | aliases

    def spelt(self, typed: str) -> str:
        """Give a written-in name as this book spells it, or else as it was typed."""
        return text.exact(typed, [*self.skills, *self.talents]) or text.name(typed)

    def skill(self, typed: str) -> str:
        """Find a skill by name or alias."""
        return text.find(typed, self.spellings, "skill", "A GM can add one with /homebrew skill.")


def _terms() -> list[str]:
    book = Book.default()
    ready = json.loads(files("rules.rbf").joinpath("pregens.json").read_bytes())
    return [
        *book.spellings,
        *book.talents,
        *TALENT_CATEGORIES,
        *SPECIES,
        *TIERS[CORE:],
        *PATHS,
        *(path.title() for path in PATHS),
        *(name for tier in (CORE, ADVANCED, MASTER) for name in path_choices(tier)),
        *(f"{category} skill" for category in CATEGORIES),
        *(f"{category} talent" for category in TALENT_CATEGORIES),
        *("Focus", "Resolute Technique", "Nine Lives", "Dangerous", "Warrior", "Determination"),
        *("Jack of all Trades", "untrained", "bonus", "attack", "defense", "ready", "used"),
        *("critical success", "success", "failure", "critical failure"),
        *STOPS_HEALING,
        *ready,
        *(sheet[key] for sheet in ready.values() for key in ("concept", "goal")),
        *(i if isinstance(i, str) else i["name"] for sheet in ready.values() for i in sheet["items"]),
    ]


# Every English name that is stored or used as a value, and is shown through `term`.
TERMS = tuple(dict.fromkeys(_terms()))
