"""The workbook's tabs. A column has the name of the option that it stands for, and is checked by its rule."""

from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Any, Literal, get_args

from rules import text
from rules.actions.action import Action, Aim, DamageType, Period
from rules.actions.effects import Condition, Rolls, Until
from rules.faith.catalogue import ATTRIBUTES, Upgrade, UpgradeKind
from rules.fields import Document, field_label
from rules.games import GAMES
from rules.language import N_, T_, in_every_language
from rules.rbf.catalogue import CATEGORIES, TALENT_CATEGORIES, Talent
from rules.sheets.gear import Item
from rules.words import vocabulary


@dataclass(frozen=True)
class Column:
    """An option, with a line on what it takes. `words` are other headings for it."""

    key: str
    hint: str
    takes: Literal["text", "long text", "number", "amount", "yes or no"] | tuple[str, ...] = "text"
    words: str = ""
    # Whether an empty cell leaves it as it is. Any other goes back to its default.
    stays: bool = False

    @cached_property
    def spellings(self) -> set[str]:
        """Every heading that it is known by, without accents."""
        labels = [self.key.replace("_", " "), *in_every_language(field_label, self.key)]
        others = text.spellings(self.words) if self.words else ()
        return {*map(text.unaccented, labels), *vocabulary.spellings(self.key), *others}


@dataclass(frozen=True)
class Kind:
    """A kind of entry. `key` is the campaign's list that it goes in, and `heading` stands over the names."""

    key: str
    title: str
    heading: str
    words: str
    columns: tuple[Column, ...]
    entry: Any = None

    @cached_property
    def by_heading(self) -> dict[str, str]:
        """The key of the column that each heading stands for."""
        return {word: each.key for each in self.columns for word in each.spellings}

    @cached_property
    def defaults(self) -> Document:
        """What each option is when it is left out of a new entry."""
        own = {each.name: each.default for each in fields(self.entry)} if self.entry else {}
        plain = {each.key: False if each.takes == "yes or no" else "" for each in self.columns}
        return plain | {key: each for key, each in own.items() if each is not MISSING}


# What stands over the names where the tab's title says what they are.
NAME = Column("name", N_("# Its name. One row for each; this row is skipped."))
_NOTE = Column("note", N_("Anything else, in words"), "long text", T_("note, notes, description"))
_CATEGORY = T_("category")
_SECRET = Column("secret", N_("yes keeps it from the players"), "yes or no", T_("secret"), stays=True)
_BONUS = Column("bonus", N_("What it adds to that skill"), "number")
_ADVANTAGE = Column("advantage", N_("How many advantages"), "number")
_ARMOUR = Column("armour", N_("The armour that it gives"), "number")
_DISADVANTAGE = Column("disadvantage", N_("How many disadvantages"), "number", T_("disadvantage"))
_ROLL_BONUS = Column("bonus", N_("What it adds to the roll"), "number")
_DAMAGE = Column("damage", N_("A number or dice, such as 2d6+2"), "amount")
_HEAL = Column("heal", N_("A number or dice, such as 1d6+medicine"), "amount", T_("heal, heals, healing"))
_RANGE = Column("range", N_("How many spaces it reaches"), "number", T_("range, reach"))

KINDS = {
    each.key: each
    for each in (
        Kind(
            "skills",
            N_("Skills"),
            "Skill",
            T_("skill, skills"),
            (Column("category", N_("Its category in RBF"), CATEGORIES, _CATEGORY, stays=True),),
        ),
        Kind(
            "talents",
            N_("Talents"),
            "Talent",
            T_("talent, talents"),
            (
                Column("category", N_("Its category in RBF"), TALENT_CATEGORIES, _CATEGORY, stays=True),
                Column("skill", N_("The skill that it needs or helps")),
                Column("level", N_("The level that it needs"), "number"),
                Column("after", N_("A talent that must come first"), words=T_("after, prerequisite")),
                Column("health", N_("What it adds to maximum HP"), "number"),
                Column("energy", N_("What it adds to maximum energy"), "number"),
                _BONUS,
                _ADVANTAGE,
                Column(
                    "approval",
                    N_("yes if a new character needs a GM's approval"),
                    "yes or no",
                    T_("approval"),
                ),
                _NOTE,
            ),
            Talent,
        ),
        Kind(
            "upgrades",
            N_("Upgrades"),
            "Upgrade",
            T_("upgrade, upgrades"),
            (
                Column("kind", N_("Its kind in FAITH"), get_args(UpgradeKind), T_("kind, type"), stays=True),
                Column("cost", N_("Its XP cost; 2 if empty"), "number", T_("xp, xp cost")),
                Column("skill", N_("The skill that it helps")),
                _BONUS,
                _ADVANTAGE,
                _ARMOUR,
                Column("physical", N_("What it adds to physical health"), "number"),
                Column("neural", N_("What it adds to neural health"), "number"),
                _SECRET,
                _NOTE,
            ),
            Upgrade,
        ),
        Kind(
            "prices",
            N_("Items"),
            "Item",
            T_("item, items, gear, price list"),
            (
                Column("price", N_("What one costs"), "number", T_("price, cost")),
                _DAMAGE,
                _HEAL,
                Column("skill", N_("The skill that attacks with it")),
                _ARMOUR,
                Column(
                    "single_use",
                    N_("yes if each use takes one away"),
                    "yes or no",
                    T_("single use, consumable"),
                ),
                _RANGE,
                Column("energy", N_("A device's energy (FAITH)"), "number"),
                Column("cortex", N_("yes if it is linked to the cortex (FAITH)"), "yes or no", T_("cortex")),
                _SECRET,
                _NOTE,
            ),
            Item,
        ),
        Kind(
            "actions",
            N_("Actions"),
            "Action",
            T_("action, actions, spell, spells, macro, macros"),
            (
                Column("skill", N_("A skill or dice; empty for no roll")),
                Column("attribute", N_("The attribute (FAITH)"), ATTRIBUTES, T_("attribute")),
                Column("tn", N_("A fixed TN (RBF)"), "number"),
                Column("target", N_("Whom it is for"), get_args(Aim), T_("target, targets")),
                _DAMAGE,
                _HEAL,
                Column("type", N_("Physical if empty (FAITH)"), get_args(DamageType), T_("kind, type")),
                Column("condition", N_("A condition that it puts on"), words=T_("condition, conditions")),
                Column("rounds", N_("How many rounds that lasts"), "number", T_("rounds")),
                Column("energy", N_("The energy that it costs (RBF)"), "number"),
                Column("uses", N_("How often it can be used"), "number", T_("uses")),
                Column("per", N_("What brings the uses back"), get_args(Period), T_("per")),
                _RANGE,
                _ROLL_BONUS,
                _ADVANTAGE,
                _DISADVANTAGE,
                Column("weapon", N_("The carried item that it is done with"), words=T_("weapon")),
                Column(
                    "defense", N_("The skill that an NPC's targets roll (RBF)"), words=T_("defense, defence")
                ),
                _NOTE,
            ),
            Action,
        ),
        Kind(
            "conditions",
            N_("Conditions"),
            "Condition",
            T_("condition, conditions"),
            (
                _ROLL_BONUS,
                _ADVANTAGE,
                _DISADVANTAGE,
                Column("on", N_("Which rolls it reaches; all if empty"), get_args(Rolls), T_("applies to")),
                Column("until", N_("When it ends; when removed if empty"), get_args(Until), T_("until")),
                _NOTE,
            ),
            Condition,
        ),
        Kind(
            "npcs",
            N_("NPCs"),
            "NPC",
            T_("npc, npcs"),
            (
                Column(
                    "stats",
                    N_("Its numbers, such as TN 12, 20 HP, 8 damage"),
                    "long text",
                    T_("stats"),
                    stays=True,
                ),
                Column("game", N_("Empty if the numbers tell"), tuple(GAMES), T_("game"), stays=True),
                Column("ally", N_("yes if it is on the party's side"), "yes or no", T_("ally")),
                _NOTE,
            ),
        ),
        Kind(
            "encounters",
            N_("Encounters"),
            "Encounter",
            T_("encounter, encounters"),
            (
                Column(
                    "enemies",
                    N_("As for /fight start; saved NPCs go by name"),
                    "long text",
                    T_("enemies"),
                    stays=True,
                ),
                _NOTE,
            ),
        ),
    )
}
