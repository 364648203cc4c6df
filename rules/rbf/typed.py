"""RBF's labels on a typed sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from rules import text
from rules.fields import Document
from rules.language import N_, T_, _, other_names, term
from rules.rbf.catalogue import (
    CATEGORIES,
    CORE,
    MASTER,
    PATHS,
    SPECIES,
    TALENT_CATEGORIES,
    TIERS,
    Book,
    Path,
    Talent,
    path_name,
)
from rules.rbf.file import DERIVED
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import FEATURES
from rules.sheets.sheet_reader import brief
from rules.typed_fields import words
from rules.typed_fields.entries import Entries
from rules.typed_fields.shapes import Derived, Gauge, Levels, Number, Shape, Tagged, Text, Words
from rules.typed_fields.words import Names, NotRead

# Each language has its other forms of these, such as a verb for the skill.
_WITH_OTHER_FORMS = (T_("Shoot"), T_("Dodge"), T_("Piloting"), T_("paths"), T_("path"))


@lru_cache(maxsize=1_024)
def _bare(typed: str) -> str:
    return " ".join(re.sub(r"[():=.-]", " ", words.key(typed)).split())


def _spellings(path: Path, tier: int) -> list[str]:
    """List the ways to write one step of a path, in every language."""
    name, tiers = path_name(path, tier), (TIERS[tier], str(tier), *other_names(TIERS[tier]))
    in_parts = [f"{word} {step}" for word in (path, term(path), *other_names(path)) for step in tiers]
    return [name, term(name), *other_names(name), *in_parts]


class Paths(Shape):
    """Paths, as `Advanced Fighter`, `Fighter (Advanced)` or `Fighter 2`. A name alone is its Core path."""

    is_list = True

    @cached_property
    def _steps(self) -> dict[str, tuple[str, int]]:
        return {
            _bare(spelling): (path, tier)
            for path in PATHS
            for tier in range(CORE, MASTER + 1)
            for spelling in _spellings(path, tier)
        }

    def parts(self, typed: str, *, single: bool) -> list[str]:
        """Split at `+`, `/` and `and` too."""
        return super().parts(
            ", ".join(words.split(typed, rf"[+/&]|\b{text.pattern(text.AND)}\b")), single=single
        )

    def claims(self, typed: str) -> bool:
        """Say whether it is a path with its tier."""
        return _bare(typed) in self._steps

    def claimed_names(self) -> Iterable[str]:
        """List every way to write a path."""
        return self._steps

    def read(self, typed: str, document: Document) -> None:
        """Add a path. Of `Core Mage, Advanced Mage` or `Mage (core and advanced)` the higher counts."""
        name, said = (typed, []) if self.claims(typed) else words.apart(typed)
        said = [each for part in said for each in words.split(part, f" {text.pattern(text.AND)} ")]
        tiers = [each for each in said if self.claims(f"{name} {each}")]
        spellings = (name, *(f"{name} {tier}" for tier in (CORE, *tiers)))
        if not (steps := [self._steps[_bare(each)] for each in spellings if self.claims(each)]):
            raise NotRead(self.names.suggest(typed) or _("Write a path as in “Core Fighter”."))
        paths, (path, tier) = document.setdefault(self.key, {}), max(steps)
        paths[path] = max(tier, paths.get(path, 0))
        if remarks := [each for each in said if each not in tiers]:
            raise NotRead("", f"{name}: {', '.join(remarks)}")

    def write(self, value: Mapping[str, int]) -> Iterator[str]:
        """Write each path by its name."""
        return (path_name(path, value[path]) for path in PATHS if value.get(path))


def shapes(house: RbfRules, known: Document) -> list[Shape]:
    """List RBF's keys. The campaign's homebrew, and what is written in on `known`, count as names."""
    book = Book.default().amended(house.skills, house.talents)
    written = known.get("categories", {})
    book = book.amended({text.spelt(name, book.skills) or name: c for name, c in written.items()}, {})
    skills = Names(book.spellings)
    talents = {name: brief(talent) for name, talent in book.talents.items()}
    talents |= {each["name"]: each for each in known.get("talents", ()) if isinstance(each, dict)}
    features = {name: key for key, feature in FEATURES.items() for name in (key, feature.name)}
    numbers = {name: key for key in DERIVED for name in (key, key.replace("_", " "))}
    paths = Names([path_name(path, tier) for path in PATHS for tier in range(CORE, MASTER + 1)])
    return [
        Text("species", (N_("Species"), N_("Race")), names=Names(SPECIES)),
        Paths("paths", (N_("Paths"),), singular=(N_("Path"), N_("Class")), names=paths, stands_alone=True),
        Tagged(
            "path_skills",
            (N_("Path skills"),),
            singular=(N_("Path skill"),),
            names=skills,
            groups=Names(list(PATHS)),
            by_group=True,
        ),
        Levels("skills", (N_("Skills"),), singular=(N_("Skill"),), names=skills),
        Tagged("categories", (N_("Categories"),), singular=(N_("Category"),), groups=Names(CATEGORIES)),
        Entries(
            "talents",
            (N_("Talents"),),
            singular=(N_("Talent"),),
            kind=Talent,
            choices={"category": Names(TALENT_CATEGORIES), "skill": skills},
            needs="category",
            default="General",
            listed=talents,
            by_name=True,
            stands_alone=True,
        ),
        Number("free_talents", (N_("Free talents"),)),
        Gauge("hp", (N_("HP"),)),
        Gauge("energy", (N_("Energy"),)),
        Words("used", (N_("Used"),), names=Names(features)),
        Levels(
            "adjustments",
            (N_("Adjustments"),),
            singular=(N_("Adjustment"),),
            names=Names(numbers),
            stands_alone=False,
        ),
        Derived("derived", (N_("Max HP"), N_("Max energy"), N_("Movement"), N_("Inventory slots"))),
    ]
