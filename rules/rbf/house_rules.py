"""The part of a campaign's house rules that RBF reads."""

from collections.abc import Mapping
from typing import Protocol

from rules.actions.effects import Condition
from rules.rbf.catalogue import Book, Category, Pool, Talent


class RbfOptions(Protocol):
    """The campaign's settings that matter to RBF."""

    @property
    def approval(self) -> bool:
        """Whether a GM must approve what the rules cannot check."""

    @property
    def base_dice(self) -> Pool:
        """The dice that anyone may roll."""

    @property
    def starting_paths(self) -> int:
        """How many paths a new character takes."""


class RbfRules(Protocol):
    """The campaign's settings, and its lists of skills and talents."""

    @property
    def options(self) -> RbfOptions:
        """The settings."""

    @property
    def skills(self) -> Mapping[str, Category]:
        """The skills that a GM has added or changed."""

    @property
    def talents(self) -> Mapping[str, Talent]:
        """The talents that a GM has added or changed."""

    @property
    def conditions(self) -> Mapping[str, Condition]:
        """The conditions that a GM has defined."""

    @property
    def book(self) -> Book:
        """The default lists with the GM's changes, and without what the GM has hidden."""
