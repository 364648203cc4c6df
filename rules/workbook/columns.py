"""The workbook's tabs. A column has the name of the option that it stands for, and is checked by its rule."""

from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Any, Literal, get_args

from rules import text, vocabulary
from rules.faith.catalogue import Upgrade, UpgradeKind
from rules.fields import Document, field_label
from rules.games import GAMES
from rules.gear import Item
from rules.language import N_, T_, in_every_language
from rules.rbf.catalogue import CATEGORIES, TALENT_CATEGORIES, Talent


@dataclass(frozen=True)
class Column:
    """An option, with a line on what it takes. `words` are other headings for it."""

    key: str
    hint: str
    takes: Literal["text", "long text", "number", "yes or no"] | tuple[str, ...] = "text"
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
                Column("damage", N_("The damage that it does"), "number"),
                Column("skill", N_("The skill that attacks with it")),
                _ARMOUR,
                Column("energy", N_("A device's energy (FAITH)"), "number"),
                Column("cortex", N_("yes if it is linked to the cortex (FAITH)"), "yes or no", T_("cortex")),
                _SECRET,
                _NOTE,
            ),
            Item,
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
