"""A campaign's own rules: its settings, its homebrew and its clock."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.faith.catalogue import Suit, Upgrade
from rules.fields import Name, Positive, Snowflake, TalentName, Total
from rules.rbf.catalogue import Book, Category, Pool, Talent
from rules.turns import Moment

_Few = Field(max_length=limits.ENTRIES)


@dataclass(frozen=True)
class Options:
    """What `/campaign settings` sets."""

    gm_role: Snowflake | None = None
    approval: bool = True
    base_dice: Pool = "2d8"
    starting_paths: Annotated[int, Field(ge=0, le=3)] = 2
    decisive_margin: Positive = 5
    critical_margin: Positive = 10


@dataclass(frozen=True)
class House:
    """The settings, and what a GM has added to the default lists or hidden from them."""

    options: Options = field(default_factory=Options)
    skills: Annotated[dict[Name, Category], _Few] = field(default_factory=dict)
    talents: Annotated[dict[TalentName, Talent], _Few] = field(default_factory=dict)
    upgrades: Annotated[dict[Name, Upgrade], _Few] = field(default_factory=dict)
    hidden: Annotated[tuple[TalentName, ...], _Few] = ()

    @property
    def book(self) -> Book:
        """RBF's lists as this campaign has them."""
        return Book.default().amended(self.skills, self.talents, self.hidden)


@dataclass(frozen=True)
class Clock:
    """Where play stands."""

    # Session 0 is for making characters, so that the first /session start begins session 1.
    session: Total = 0
    scene: Total = 1
    round: Total = 1
    ambience: Suit | None = None

    @property
    def stamp(self) -> str:
        """Names the current scene, among all of the campaign's."""
        return f"{self.session}.{self.scene}"

    def next_scene(self, *, session: bool, fighting: bool) -> tuple["Clock", list[Moment]]:
        """Give the next scene's clock, and what begins with it. A fight that is on carries over."""
        begins: dict[Moment, bool] = {"scene": True, "session": session, "fight": not fighting}
        scene, round_ = 1 if session else self.scene + 1, self.round if fighting else 1
        return Clock(self.session + session, scene, round_, self.ambience), [m for m in begins if begins[m]]
