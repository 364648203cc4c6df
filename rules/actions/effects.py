"""What a condition does to rolls and confrontations, and how long it lasts."""

from dataclasses import dataclass
from typing import Literal

from rules.actions.action import Edge, Rounds
from rules.fields import Name, Note, Signed
from rules.language import N_, _, ngettext

# `attackers` are the rolls that are made against the bearer.
Rolls = Literal["rolls", "attacks", "defenses", "attackers"]
Until = Literal["removed", "used", "fight", "scene", "rest"]

_BONUSES = {
    "attacks": N_("{amount} on attacks"),
    "defenses": N_("{amount} on defenses"),
    "attackers": N_("{amount} for attackers"),
}
_ENDS = {
    "used": N_("until it is used"),
    "fight": N_("until the fight ends"),
    "scene": N_("until the scene ends"),
    "rest": N_("until a rest"),
}


@dataclass(frozen=True)
class Effect:
    """One bearer's condition. What it leaves unsaid is as the campaign defines a condition of that name."""

    rounds: Rounds = 0
    bonus: Signed = 0
    advantage: Edge = 0
    disadvantage: Edge = 0
    on: Rolls | Literal[""] = ""
    until: Until | Literal[""] = ""
    # It came in its bearer's turn, so the end of that turn takes no round off.
    fresh: bool = False

    @property
    def changes_rolls(self) -> bool:
        """Whether it has any number."""
        return bool(self.bonus or self.advantage or self.disadvantage)

    @property
    def facts(self) -> tuple[str, ...]:
        """The rounds that are left, and then what it does, in short labels."""
        more, fewer, where = self.advantage, self.disadvantage, _BONUSES.get(self.on)
        amounts = [
            (self.bonus, ("{bonus:+,}" if where else _("{bonus:+,} to rolls")).format(bonus=self.bonus)),
            (more, ngettext("{count} advantage", "{count} advantages", more).format(count=more)),
            (fewer, ngettext("{count} disadvantage", "{count} disadvantages", fewer).format(count=fewer)),
        ]
        facts = [
            str(self.rounds) if self.rounds else "",
            *(_(where).format(amount=said) if where else said for known, said in amounts if known),
            _(_ENDS[self.until]) if self.until in _ENDS else "",
        ]
        return tuple(filter(None, facts))


@dataclass(frozen=True)
class Condition:
    """What a condition of this name does in a campaign, whoever puts it on."""

    name: Name
    bonus: Signed = 0
    advantage: Edge = 0
    disadvantage: Edge = 0
    on: Rolls = "rolls"
    until: Until = "removed"
    note: Note = ""

    @property
    def effect(self) -> Effect:
        """What it does to a bearer who has no numbers of their own for it."""
        return Effect(0, self.bonus, self.advantage, self.disadvantage, self.on, self.until)

    @property
    def facts(self) -> tuple[str, ...]:
        """What it does, in short labels."""
        return (*self.effect.facts, *filter(None, [self.note]))

    @property
    def details(self) -> str:
        """Its facts, in a line."""
        return ", ".join(self.facts)


COVER = Condition("cover", disadvantage=1, on="attackers", until="fight")
# Putting this one on again adds to it.
AIMING = Condition("aiming", bonus=1, on="attacks", until="used")
