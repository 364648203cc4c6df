"""The part of a campaign's house rules that FAITH reads."""

from collections.abc import Mapping
from typing import Protocol

from rules.faith.catalogue import Upgrade


class FaithOptions(Protocol):
    """The campaign's settings that matter to FAITH."""

    @property
    def approval(self) -> bool:
        """Whether a GM must approve what the rules cannot check."""

    @property
    def decisive_margin(self) -> int:
        """The lead that makes a success decisive."""

    @property
    def critical_margin(self) -> int:
        """The lead that makes a success critical."""


class FaithRules(Protocol):
    """The campaign's settings, and its list of upgrades."""

    @property
    def options(self) -> FaithOptions:
        """The settings."""

    @property
    def upgrades(self) -> Mapping[str, Upgrade]:
        """The upgrades that a GM has listed."""
