"""A character's spell, usual attack or dice, saved under a name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules import limits, text
from rules.fields import Amount, Name, Note, Signed, Whole, Word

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


def named(macros: Mapping[str, Macro], typed: str) -> tuple[str, Macro] | None:
    """Give the macro of exactly this name, with its name as it was saved."""
    name = text.exact(typed, macros)
    return (name, macros[name]) if name else None


def by_checksum(macros: Mapping[str, Macro], checksum: int) -> str | None:
    """Give the name that a button stands for. A button's id has no room for the name itself."""
    return next((name for name in macros if text.checksum(name) == checksum), None)
