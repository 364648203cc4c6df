"""A campaign's own rules: its settings, its homebrew and its clock."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules import limits, text
from rules.actions.action import Action
from rules.actions.effects import Condition
from rules.errors import RuleError
from rules.faith.catalogue import Suit, Upgrade
from rules.fields import Name, Positive, Snowflake, TalentName, Total
from rules.fights.turns import Moment
from rules.language import ENGLISH, LANGUAGES, _
from rules.rbf.catalogue import Book, Category, Pool, Talent
from rules.sheets.gear import Item

_Few, _Indexed = Field(max_length=limits.HOMEBREW), AfterValidator(text.Index)
# The fields of `House` that hold entries by name.
LISTS = (
    "skills",
    "talents",
    "actions",
    "conditions",
    "upgrades",
    "secret_upgrades",
    "prices",
    "secret_prices",
)
# A secret entry is in a list of its own, so that nothing shows it to a player by oversight.
SECRET_LISTS = {"upgrades": "secret_upgrades", "prices": "secret_prices"}


def _spoken(code: str) -> str:
    """Fall back to English for a campaign from a host that had one more language."""
    return code if code in LANGUAGES else ENGLISH


@dataclass(frozen=True)
class Options:
    """What `/campaign settings` sets."""

    gm_role: Snowflake | None = None
    approval: bool = True
    base_dice: Pool = "2d8"
    starting_paths: Annotated[int, Field(ge=0, le=3)] = 2
    decisive_margin: Positive = 5
    critical_margin: Positive = 10
    # `post` is for groups who play over days, and pings at every hand-off.
    pace: Literal["live", "post"] = "live"
    language: Annotated[str, AfterValidator(_spoken)] = ENGLISH
    # Hours until a reminder, with 0 for never. Until it is set, it follows the pace.
    remind: Annotated[int, Field(ge=0, le=limits.REMINDER_HOURS)] | None = None

    @property
    def reminder_hours(self) -> int:
        """How long the table waits for someone before they are reminded; 0 if they never are."""
        by_pace = 24 if self.pace == "post" else 0
        return by_pace if self.remind is None else self.remind


@dataclass(frozen=True)
class House:
    """The settings, and what a GM has added to the default lists or hidden from them."""

    options: Options = field(default_factory=Options)
    skills: Annotated[dict[Name, Category], _Few, _Indexed] = field(default_factory=dict)
    talents: Annotated[dict[TalentName, Talent], _Few, _Indexed] = field(default_factory=dict)
    upgrades: Annotated[dict[Name, Upgrade], _Few, _Indexed] = field(default_factory=dict)
    hidden: Annotated[tuple[TalentName, ...], _Few] = ()
    prices: Annotated[dict[Name, Item], _Few, _Indexed] = field(default_factory=dict)
    secret_upgrades: Annotated[dict[Name, Upgrade], _Few, _Indexed] = field(default_factory=dict)
    secret_prices: Annotated[dict[Name, Item], _Few, _Indexed] = field(default_factory=dict)
    conditions: Annotated[dict[Name, Condition], _Few, _Indexed] = field(default_factory=dict)
    # What `/macro save` can fill in, such as a spell list.
    actions: Annotated[dict[Name, Action], _Few, _Indexed] = field(default_factory=dict)

    @cached_property
    def book(self) -> Book:
        """RBF's lists as this campaign has them."""
        return Book.default().amended(self.skills, self.talents, self.hidden)

    @cached_property
    def whole_book(self) -> Book:
        """RBF's lists, with what is hidden too."""
        return Book.default().amended(self.skills, self.talents) if self.hidden else self.book

    def within_limits(self) -> "House":
        """Refuse lists that are too long. Secret entries count with the others of their kind."""
        for key in (*LISTS, "hidden"):
            if len(getattr(self, key)) + len(getattr(self, SECRET_LISTS.get(key, ""), ())) > limits.HOMEBREW:
                said = _("The homebrew can have {most:,} entries of a kind. Make room with /homebrew remove.")
                raise RuleError(said.format(most=limits.HOMEBREW))
        return self


@dataclass(frozen=True)
class Clock:
    """Where play stands."""

    # Session 0 is for making characters, so that the first /session start begins session 1.
    session: Total = 0
    scene: Total = 1
    # Outside a fight. Each fight counts its own rounds.
    round: Total = 1
    ambience: Suit | None = None
    # With `signup`, only those who have `joined` play in this session. Otherwise all do but the `absent`.
    signup: bool = False
    joined: Annotated[tuple[Total, ...], Field(max_length=limits.CHARACTERS)] = ()
    absent: Annotated[tuple[Total, ...], Field(max_length=limits.CHARACTERS)] = ()
    # A GM has ended this session, and the next has not begun. `joined` then lists those who played.
    ended: bool = False

    def seated(self, coming: Collection[int], going: Collection[int]) -> "Clock":
        """Give the clock with some characters now playing, and others sitting out."""
        listed = self.joined if self.signup else self.absent
        added, dropped = (coming, going) if self.signup else (going, coming)
        numbers = tuple(each for each in dict.fromkeys([*listed, *added]) if each not in dropped)
        return replace(self, joined=numbers) if self.signup else replace(self, absent=numbers)

    def closed(self, everyone: Collection[int]) -> "Clock":
        """Give the clock after the session's end: the party is those who played."""
        return replace(self, joined=tuple(filter(self.is_playing, everyone)), ended=True)

    def is_playing(self, character: int) -> bool:
        """Say whether a character is present in this session."""
        by_list = self.signup or (self.ended and self.joined)
        return character in self.joined if by_list else character not in self.absent

    @property
    def stamp(self) -> str:
        """Names the current scene, among all of the campaign's."""
        return f"{self.session}.{self.scene}"

    def next_scene(self, *, session: bool, fighting: bool) -> tuple["Clock", list[Moment]]:
        """Give the next scene's clock, and what begins with it. A fight that is on carries over."""
        begins: dict[Moment, bool] = {"scene": True, "session": session, "fight": not fighting}
        scene = 1 if session else self.scene + 1
        new = Clock(self.session + 1, ambience=self.ambience) if session else self
        return replace(new, scene=scene, round=1), [m for m in begins if begins[m]]
