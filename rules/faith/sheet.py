"""A FAITH character or NPC: what is stored, and the numbers derived from it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.changes import ShownFact
from rules.faith.catalogue import ATTRIBUTES, CREDITS, SKILLS, Attribute, Suit, Upgrade, species
from rules.fields import Level, Name, Total, Whole, Word
from rules.language import _, term
from rules.sheets import gear, sheet

AttributeLevel = Annotated[int, Field(ge=1, le=limits.LEVEL), Whole]
# `given` saves the patient at the end of this scene; once it has, it is `spent`.
FirstAid = Literal["none", "given", "spent"]


class State(StrEnum):
    """The health states."""

    NORMAL = "normal"
    BLEEDING_OUT = "bleeding_out"
    TRAUMATISED = "traumatised"
    DEAD = "dead"

    @property
    def words(self) -> str:
        """The state, as it is shown to a member."""
        return term("bleeding out" if self is State.BLEEDING_OUT else self.value)


@dataclass(frozen=True, kw_only=True)
class Mortal(sheet.Body):
    """Anyone who takes damage counters."""

    physical: Total = 0
    neural: Total = 0
    neural_hit_this_round: bool = False
    first_aid: FirstAid = "none"
    hours_rested: Total = 0
    dead: bool = False

    @property
    def maximums(self) -> tuple[int, int]:
        """Full physical and neural health."""
        raise NotImplementedError

    @property
    def protection(self) -> int:
        """The armour that comes off each external hit."""
        raise NotImplementedError

    @property
    def physical_health(self) -> int:
        """What is left; below 0 is bleeding out."""
        return self.maximums[0] - self.physical

    @property
    def neural_health(self) -> int:
        """What is left; below 0 is traumatised."""
        return self.maximums[1] - self.neural

    @property
    def state(self) -> State:
        """Bleeding out and traumatised at once is dead."""
        bleeding, traumatised = self.physical_health < 0, self.neural_health < 0
        if self.dead or (bleeding and traumatised):
            return State.DEAD
        return State.BLEEDING_OUT if bleeding else State.TRAUMATISED if traumatised else State.NORMAL

    def after_damage(self, level: int) -> int:
        """Take 1 off a skill for each counter, down to 0."""
        return max(0, level - self.physical - self.neural)


@dataclass(frozen=True, kw_only=True)
class Sheet(Mortal, sheet.Sheet):
    """A player character. A skill left out is at 0, and an attribute at 1."""

    gender: Word = ""
    affinity: Suit | None = None
    god: Word = ""
    attributes: dict[Attribute, AttributeLevel] = field(default_factory=dict)
    skills: Annotated[dict[Name, Level], Field(max_length=len(SKILLS))] = field(default_factory=dict)
    upgrades: Annotated[tuple[Upgrade, ...], Field(max_length=limits.ENTRIES)] = ()

    def attribute(self, name: Attribute) -> int:
        """Give an attribute's level."""
        return self.attributes.get(name, 1)

    def level(self, skill: str) -> int:
        """Give a skill's own level, without upgrades or damage."""
        return self.skills.get(skill, 0)

    def unhurt(self, skill: str) -> int:
        """Give a skill's value with upgrades, before damage."""
        return max(0, self.level(skill) + sum(each.bonus for each in self.upgrades if each.helps(skill)))

    def skill(self, name: str) -> int:
        """Give a skill's value now."""
        return self.after_damage(self.unhurt(name))

    @property
    def maximums(self) -> tuple[int, int]:
        """Twice Constitution, and twice Mind, each with what upgrades add."""
        physical = 2 * self.attribute("Constitution") + sum(each.physical for each in self.upgrades)
        neural = 2 * self.attribute("Mind") + sum(each.neural for each in self.upgrades)
        return max(1, physical), max(1, neural)

    @property
    def protection(self) -> int:
        """The best worn armour, and that of every upgrade."""
        return gear.armour(self.items) + sum(each.armour for each in self.upgrades)

    @property
    def hand_size(self) -> int:
        """Humans hold a card more, with or without a remark such as `Human (Mars)`."""
        return 8 if species(self.species.partition("(")[0]) == "Human" else 7

    @property
    def starting_credits(self) -> int:
        """What Profession grants."""
        return CREDITS[min(self.level("Profession"), len(CREDITS) - 1)]


def alive(body: Mortal) -> bool:
    """Say whether they live."""
    return body.state is not State.DEAD


def conscious(body: Mortal) -> bool:
    """Say whether they can act."""
    return body.state in (State.NORMAL, State.BLEEDING_OUT)


def status(character: Sheet) -> str:
    """Give the state and both healths in a line."""
    physical, neural = character.maximums
    health = _("physical {physical}/{max_physical}, neural {neural}/{max_neural}").format(
        physical=character.physical_health,
        max_physical=physical,
        neural=character.neural_health,
        max_neural=neural,
    )
    return health if character.state is State.NORMAL else f"{character.state.words}, {health}"


def skill_list(character: Sheet, _house: object = None) -> dict[str, str]:
    """Give every skill and its value now, the best first."""
    return {
        name: str(now) if now == level else _("{now} ({level} unhurt)").format(now=now, level=level)
        for name in sorted(SKILLS, key=lambda name: -character.unhurt(name))
        for now, level in [(character.skill(name), character.unhurt(name))]
    }


def readings(character: Sheet) -> list[ShownFact]:
    """List the facts that are compared to report a change to this sheet."""
    return [
        ShownFact(_("State"), character.state.words),
        *(
            ShownFact(term(name), level, "level", key=name)
            for name, level in character.skills.items()
            if level
        ),
        *(ShownFact(term(name), character.attribute(name), key=name) for name in ATTRIBUTES),
        *(ShownFact(each.name, each.details, "talent", facts=each.facts) for each in character.upgrades),
        ShownFact(_("Physical health"), character.physical_health),
        ShownFact(_("Neural health"), character.neural_health),
        ShownFact(_("Skill penalty"), character.physical + character.neural),
        ShownFact(_("First Aid"), term(character.first_aid)),
        ShownFact(_("Gender"), character.gender),
        ShownFact(_("Affinity"), term(character.affinity) if character.affinity else ""),
        ShownFact(_("God"), term(character.god) if character.god else ""),
        *sheet.sheet_readings(character, _("Credits")),
    ]
