"""A character's spell, usual attack or dice, saved under a name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules import limits, text
from rules.changes import Reading
from rules.fields import Amount, Name, Note, Signed, Whole, Word
from rules.language import _, figure, ngettext, term

Edge = Annotated[int, Field(ge=0, le=limits.EDGE), Whole]


@dataclass(frozen=True)
class Macro:
    """What a roll or a confrontation is made with. `skill` may also be plain dice."""

    skill: Name
    attribute: Word = ""
    weapon: Word = ""
    damage: Amount = 0
    type: Literal["physical", "neural", "acs"] = "physical"
    energy: Amount = 0
    advantage: Edge = 0
    disadvantage: Edge = 0
    bonus: Signed = 0
    note: Note = ""

    @property
    def facts(self) -> tuple[str, ...]:
        """Each thing that it sets, in a few words."""
        damage = _("{amount:,} damage") if self.type == "physical" else _("{amount:,} {type} damage")
        more = ngettext("{number} advantage", "{number} advantages", self.advantage)
        fewer = ngettext("{number} disadvantage", "{number} disadvantages", self.disadvantage)
        facts = [
            *((name, term(name)) for name in (self.skill, self.attribute, self.weapon) if name),
            (self.bonus, figure(self.bonus, "+,")),
            (self.damage, damage.format(amount=self.damage, type=term(self.type))),
            (not self.damage and self.type != "physical", _("{type} damage").format(type=term(self.type))),
            (self.energy, _("{amount:,} energy").format(amount=self.energy)),
            (self.advantage, more.format(number=self.advantage)),
            (self.disadvantage, fewer.format(number=self.disadvantage)),
            (self.note, _("“{words}”").format(words=self.note)),
        ]
        return tuple(fact for applies, fact in facts if applies)

    @property
    def details(self) -> str:
        """Its facts, in a line."""
        return ", ".join(self.facts)


def named(macros: Mapping[str, Macro], typed: str) -> tuple[str, Macro] | None:
    """Give the macro of exactly this name, with its name as it was saved."""
    name = text.exact(typed, macros)
    return (name, macros[name]) if name else None


def following(macros: Mapping[str, Macro], old: str, new: str) -> dict[str, Macro]:
    """Give macros in which a weapon has its new name."""
    return {key: replace(m, weapon=new) if text.exact(m.weapon, [old]) else m for key, m in macros.items()}


def by_checksum(macros: Mapping[str, Macro], checksum: int) -> str | None:
    """Give the name that a button stands for. A button's id has no room for the name itself."""
    return next((name for name in macros if text.checksum(name) == checksum), None)


def readings(macros: Mapping[str, Macro]) -> list[Reading]:
    """List macros as the facts that are compared to report a change."""
    label = _("the macro {name}")
    return [
        Reading(label.format(name=term(name)), each.details, "entry", key=name, facts=each.facts)
        for name, each in macros.items()
    ]
