"""An RBF character: the choices that are stored, and the numbers derived from them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.changes import ShownFact
from rules.fields import Level, Name, Signed, Total, Whole, Word
from rules.fights.turns import Moment
from rules.language import _, kept_on_value, ngettext, term
from rules.rbf.catalogue import ADVANCED, CORE, MASTER, Book, Category, Path, Talent, path_name
from rules.rbf.house_rules import RbfRules
from rules.sheets import gear, sheet

FeatureKey = Literal["focus", "resolute_technique", "nine_lives"]
Derived = Literal["max_hp", "max_energy", "movement", "inventory_slots"]
Tier = Annotated[int, Field(ge=0, le=MASTER), Whole]
STARTING_MONEY = 300
_Few = Field(max_length=limits.ENTRIES)


@dataclass(frozen=True)
class Feature:
    """A path feature that is used up, and what brings it back."""

    name: str
    path: Path
    tier: int
    per: Moment


FEATURES: dict[FeatureKey, Feature] = {
    "focus": Feature("Focus", "professional", ADVANCED, "scene"),
    "resolute_technique": Feature("Resolute Technique", "fighter", ADVANCED, "fight"),
    "nine_lives": Feature("Nine Lives", "fighter", MASTER, "session"),
}


@dataclass(frozen=True, kw_only=True)
class Sheet(sheet.Sheet):
    """A Ranger. The sheet holds a copy of any homebrew it uses, so it works in any campaign."""

    species: Word = "Human"
    money: Total = STARTING_MONEY
    paths: dict[Path, Tier] = field(default_factory=dict)
    # The skills that the Professional and Fighter paths roll with 3d6.
    path_skills: dict[Path, tuple[Name, ...]] = field(default_factory=dict)
    skills: Annotated[dict[Name, Level], _Few] = field(default_factory=dict)
    # Only where a skill is not in the default list, or is listed under another category.
    categories: Annotated[dict[Name, Category], _Few] = field(default_factory=dict)
    talents: Annotated[tuple[Talent, ...], _Few] = ()
    # Stored as what is missing, so that a higher maximum raises the current value too.
    hp_lost: Total = 0
    energy_spent: Total = 0
    used: tuple[FeatureKey, ...] = ()
    # Expertise's talent, where Core Professional was bought with XP and it is still to be chosen.
    free_talents: Level = 0
    adjustments: dict[Derived, Signed] = field(default_factory=dict)

    def tier(self, path: Path) -> int:
        """Say how far along a path the character is; 0 for not at all."""
        return self.paths.get(path, 0)

    def level(self, skill: str) -> int:
        """Give a skill's level; 0 for untrained."""
        return self.skills.get(skill, 0)

    def category(self, skill: str) -> Category:
        """Give the category of a skill that is on the sheet."""
        return self.categories.get(skill) or Book.default().skills.get(skill, "Professional")

    def trained(self, *categories: Category) -> dict[str, int]:
        """Give the trained skills of these categories."""
        return {name: level for name, level in self.skills.items() if self.category(name) in categories}

    def has(self, talent: str) -> bool:
        """Say whether a talent is on the sheet."""
        return any(each.name.casefold() == talent.casefold() for each in self.talents)

    def book(self, house: RbfRules) -> Book:
        """Give the campaign's lists, with all that this character already has."""
        return self.with_own_skills(house.book)

    def with_own_skills(self, lists: Book) -> Book:
        """Give these lists with the character's skills in them, as the sheet spells and groups them."""
        own = ((name, self.category(name)) for name in self.skills | self.categories)
        differing = tuple((name, each) for name, each in own if lists.skills.get(name) != each)
        return lists.with_skills(differing) if differing else lists

    def _adjusted(self, what: Derived, value: int, least: int = 0) -> int:
        return max(least, value + self.adjustments.get(what, 0))

    @property
    def max_hp(self) -> int:
        """10, Resilience, Athletics, the Combat skills, and what paths and talents add."""
        skills = self.level("Resilience") + self.level("Athletics") + sum(self.trained("Combat").values())
        hardened = 5 * max(0, self.tier("fighter") - CORE)
        talents = sum(t.health for t in self.talents) + self.has("Melee Elite") * self.level("Melee")
        return self._adjusted("max_hp", 10 + skills + hardened + talents, 1)

    @property
    def max_energy(self) -> int:
        """5 and Meditation for those who have energy; an Advanced Mage adds the arcane skills."""
        base = 5 + self.level("Meditation") if self.tier("mage") or self.has("Meditation Expert") else 0
        arcane = sum(self.trained("Arcane").values()) if self.tier("mage") >= ADVANCED else 0
        return self._adjusted("max_energy", base + arcane + sum(t.energy for t in self.talents))

    @property
    def hp(self) -> int:
        """Current health."""
        return max(0, self.max_hp - self.hp_lost)

    @property
    def energy(self) -> int:
        """Current energy."""
        return max(0, self.max_energy - self.energy_spent)

    @property
    def movement(self) -> int:
        """3 and the best of Melee, Brawl and Athletics."""
        return self._adjusted("movement", 3 + max(map(self.level, ("Melee", "Brawl", "Athletics"))))

    @property
    def inventory_slots(self) -> int:
        """6 and twice Athletics."""
        return self._adjusted("inventory_slots", 6 + 2 * self.level("Athletics"))

    @property
    def arcane_limit(self) -> int:
        """How many arcane skills the Mage path allows."""
        return (0, 1, 3, 5)[self.tier("mage")]

    @property
    def features(self) -> dict[FeatureKey, bool]:
        """The limited features that the paths grant, and whether each is ready."""
        return {key: key not in self.used for key, f in FEATURES.items() if self.tier(f.path) >= f.tier}

    @property
    def path_names(self) -> list[str]:
        """The furthest step on each path."""
        return [path_name(path, tier) for path, tier in self.paths.items() if tier]


def status(ranger: Sheet) -> str:
    """Give health and energy in a line."""
    said = _("HP {hp}/{max_hp}, energy {energy}/{max_energy}") if ranger.max_energy else _("HP {hp}/{max_hp}")
    return said.format(hp=ranger.hp, max_hp=ranger.max_hp, energy=ranger.energy, max_energy=ranger.max_energy)


def warning(ranger: Sheet) -> str:
    """Point out an inventory over its limit, which we allow."""
    held, slots = gear.carried(ranger.items), ranger.inventory_slots
    items = ngettext("{number} item", "{number} items", held).format(number=held)
    said = ngettext(
        "Over the inventory limit: {items} in {slots} slot.",
        "Over the inventory limit: {items} in {slots} slots.",
        slots,
    )
    return said.format(items=items, slots=slots) if held > slots else ""


@kept_on_value
def _untrained(book: Book) -> dict[str, str]:
    return dict.fromkeys(book.skills, term("untrained"))


def skill_list(ranger: Sheet, house: RbfRules) -> dict[str, str]:
    """Give every skill that can be rolled and its level, the character's own first."""
    book = ranger.book(house)
    ranked = sorted(filter(ranger.skills.get, book.skills), key=lambda name: -ranger.level(name))
    trained = {name: _("level {level}").format(level=ranger.level(name)) for name in ranked}
    return trained | _untrained(book) | trained


def readings(ranger: Sheet) -> list[ShownFact]:
    """List the facts that are compared to report a change to this sheet."""
    return [
        *(ShownFact(term(name), level, "level", key=name) for name, level in ranger.skills.items()),
        *(ShownFact(term(t.name), t.details, "talent", key=t.name, facts=t.facts) for t in ranger.talents),
        *(
            ShownFact(term(path_name(p, t + 1)), "", "talent")
            for p, tier in ranger.paths.items()
            for t in range(tier)
        ),
        *(
            ShownFact(_("3d6 on {skill}").format(skill=term(name)), "", "talent")
            for names in ranger.path_skills.values()
            for name in names
        ),
        *(
            ShownFact(
                _("{skill} in the {category} category").format(skill=term(name), category=term(kind)),
                "",
                "talent",
            )
            for name, kind in ranger.categories.items()
        ),
        ShownFact(_("Free talents to choose"), ranger.free_talents),
        ShownFact(_("HP"), ranger.hp),
        ShownFact(_("Max HP"), ranger.max_hp),
        ShownFact(_("Energy"), ranger.energy),
        ShownFact(_("Max energy"), ranger.max_energy),
        ShownFact(_("Movement"), ranger.movement),
        ShownFact(_("Item slots"), ranger.inventory_slots),
        *(
            ShownFact(term(FEATURES[key].name), term("ready" if ready else "used"))
            for key, ready in ranger.features.items()
        ),
        *sheet.sheet_readings(ranger, _("Money")),
    ]
