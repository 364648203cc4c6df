"""What a condition does to rolls and confrontations, and how long it lasts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.fields import Signed, Whole
from rules.macros import Edge


@dataclass(frozen=True)
class Effect:
    """With no `rounds`, the condition lasts until it is removed."""

    rounds: Annotated[int, Field(ge=0, le=limits.ROUNDS), Whole] = 0
    bonus: Signed = 0
    advantage: Edge = 0
    disadvantage: Edge = 0
