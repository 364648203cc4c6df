"""RBF's paths, and our default lists of its skills and talents."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules import limits, text
from rules.fields import Level, Note, Signed, TalentName, Whole, Word, load
from rules.language import N_, _, ngettext, term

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
PATH_FEATURES: dict[Path, tuple[str, str, str]] = {
    "professional": (
        N_("4d4 on professional skills, an extra Expert talent, no untrained penalty outside the arcane"),
        N_("3d6 on one professional skill, Determination, Focus"),
        N_("3d6 on a second one, talents 1 XP cheaper, Open Mind"),
    ),
    "fighter": (
        N_("4d4 on combat and defense, Dangerous, Warrior"),
        N_("3d6 on one combat skill, Resolute Technique, +5 HP"),
        N_("Nine Lives, Reactive (+1 reaction a round), +5 HP more"),
    ),
    "mage": (
        N_("one arcane skill, energy"),
        N_("three arcane skills, their levels added to energy"),
        N_("five arcane skills, up to level 7, easier spell criticals"),
    ),
}
# The main feature of each step, for menus.
PATH_HIGHLIGHTS: dict[Path, tuple[str, str, str]] = {
    "professional": (
        N_("4d4 on professional skills"),
        N_("3d6 on one professional skill"),
        N_("3d6 on two professional skills"),
    ),
    "fighter": (N_("4d4 on combat and defense"), N_("3d6 on one combat skill"), N_("Nine Lives")),
    "mage": (N_("one arcane skill"), N_("three arcane skills"), N_("five arcane skills")),
}


def path_name(path: Path, tier: int) -> str:
    """Give a path's English name, such as `Advanced Fighter`."""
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
    def effects(self) -> tuple[str, ...]:
        """Each number that it is known to change, in words."""
        skill = term(self.skill) if self.skill else ""
        advantages = ngettext(
            "{number} advantage on {skill}", "{number} advantages on {skill}", self.advantage
        )
        effects = [
            (self.name == "Melee Elite", _("adds Melee to health")),
            (self.name == "Meditation Expert", _("energy without a Mage path")),
            (self.health, _("{change:+} HP").format(change=self.health)),
            (self.energy, _("{change:+} energy").format(change=self.energy)),
            (self.bonus, _("{bonus:+} on {skill}").format(bonus=self.bonus, skill=skill)),
            (self.advantage, advantages.format(number=self.advantage, skill=skill)),
        ]
        return tuple(effect for applies, effect in effects if applies)

    @property
    def facts(self) -> tuple[str, ...]:
        """Each of its known effects, and its note."""
        return (*self.effects, self.note) if self.note else self.effects

    @property
    def details(self) -> str:
        """Its known effects and its note, in a line."""
        return ", ".join(self.facts)

    @property
    def summary(self) -> str:
        """Its category, what it needs and what it does."""
        facts = [term(f"{self.category} talent")]
        if self.level:
            facts.append(_("needs {skill} {level}").format(skill=term(self.skill), level=self.level))
        if self.after:
            facts.append(_("needs {talent}").format(talent=term(self.after)))
        return ", ".join(filter(None, [*facts, self.details]))


@dataclass(frozen=True)
class Book:
    """The skills and talents that can be chosen."""

    skills: Mapping[str, Category]
    listed: Mapping[str, Talent]
    hidden: Collection[str] = ()

    @staticmethod
    @cache
    def default() -> "Book":
        """Give the lists that ship with the bot."""
        data = json.loads(files("rules.rbf").joinpath("catalogue.json").read_bytes())
        skills = {entry["name"]: entry["category"] for entry in data["skills"]}
        return Book(text.Index(skills), {entry["name"]: load(Talent, entry) for entry in data["talents"]})

    def amended(
        self, skills: Mapping[str, Category], talents: Mapping[str, Talent], hidden: Collection[str] = ()
    ) -> "Book":
        """Give the book with entries added, replaced or hidden."""
        if not (skills or talents or hidden):
            return self
        shown = {name: category for name, category in {**self.skills, **skills}.items() if name not in hidden}
        return Book(text.Index(shown), {**self.listed, **talents}, {*self.hidden, *hidden})

    def respelt(self, names: Collection[str]) -> "Book":
        """Give the book with these skills spelt as they are given here."""
        new = {
            old: name for name in names if name not in self.skills and (old := text.exact(name, self.skills))
        }
        if not new:
            return self
        skills = {new.get(name, name): category for name, category in self.skills.items()}
        listed = {key: replace(t, skill=new.get(t.skill, t.skill)) for key, t in self.listed.items()}
        return Book(text.Index(skills), listed, self.hidden)

    @cached_property
    def with_skills(self) -> Callable[[tuple[tuple[str, Category], ...]], "Book"]:
        """Gives the book with a character's skills, spelt and grouped as given. The latest are kept."""

        @lru_cache(16)
        def amended(skills: tuple[tuple[str, Category], ...]) -> Book:
            book = self.respelt([name for name, _category in skills])
            return book.amended({name: c for name, c in skills if book.skills.get(name) != c}, {})

        return amended

    @cached_property
    def talents(self) -> dict[str, Talent]:
        """The listed talents, and an Expert and an Elite for every skill."""
        talents = {}
        for skill, category in self.skills.items():
            expert = talents[f"{skill} Expert"] = Talent(f"{skill} Expert", category, skill, 3)
            talents[f"{skill} Elite"] = Talent(f"{skill} Elite", category, skill, 3, expert.name)
        return text.Index(each for each in {**talents, **self.listed}.items() if each[0] not in self.hidden)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each name that a skill goes by."""
        aliases = {a: s for a, s in ALIASES.items() if s in self.skills and not text.exact(a, self.skills)}
        return text.Index({name: name for name in self.skills} | aliases)

    def spelt(self, typed: str) -> str:
        """Give a written-in name as this book spells it, or else as it was typed."""
        return text.spelt(typed, [*self.skills, *self.talents]) or text.name(typed)

    def skill(self, typed: str) -> str:
        """Find a skill by name or alias."""
        return text.find(typed, self.spellings, _("skill"), _("A GM can add one with /homebrew skill."))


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
        *("exhausted", "diseased", "poisoned", "wounded", "cover", "aiming", "ally", "Attack", "Reload"),
        *ready,
        *(sheet[key] for sheet in ready.values() for key in ("concept", "goal")),
        *(name for sheet in ready.values() for name in sheet.get("macros", ())),
        *(i if isinstance(i, str) else i["name"] for sheet in ready.values() for i in sheet["items"]),
    ]


# Every English name that is stored or used as a value, and is shown through `term`.
TERMS = tuple(dict.fromkeys(_terms()))
