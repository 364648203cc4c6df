"""What a condition does to rolls and confrontations, and how long it lasts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.fields import Signed, Whole
from rules.language import _, ngettext
from rules.macros import Edge


@dataclass(frozen=True)
class Effect:
    """With no `rounds`, the condition lasts until it is removed."""

    rounds: Annotated[int, Field(ge=0, le=limits.ROUNDS), Whole] = 0
    bonus: Signed = 0
    advantage: Edge = 0
    disadvantage: Edge = 0

    @property
    def facts(self) -> tuple[str, ...]:
        """The rounds that are left, and then what it does, in short labels."""
        more, fewer = self.advantage, self.disadvantage
        facts = [
            (self.rounds, str(self.rounds)),
            (self.bonus, _("{bonus:+,} to rolls").format(bonus=self.bonus)),
            (more, ngettext("{count} advantage", "{count} advantages", more).format(count=more)),
            (fewer, ngettext("{count} disadvantage", "{count} disadvantages", fewer).format(count=fewer)),
        ]
        return tuple(fact for known, fact in facts if known)
