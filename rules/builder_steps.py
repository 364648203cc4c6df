"""What a character builder asks, free of how it is shown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules import limits, text
from rules.errors import RuleError
from rules.sheet import Sheet

UNNAMED = "New character"


@dataclass(frozen=True)
class Menu:
    """Up to `most` picks from options, each with a line of detail."""

    key: str
    title: str
    options: Mapping[str, str]
    most: int = 1

    def check(self, picks: Sequence[str]) -> None:
        """Refuse picks that this menu does not offer."""
        if not 0 < len(set(picks)) == len(picks) <= self.most or not set(picks) <= set(self.options):
            raise RuleError("That choice is no longer open. Pick again.")


@dataclass(frozen=True)
class Blank:
    """One field of a form: text, or a pick if it has options."""

    key: str
    label: str
    limit: int = limits.NAME
    required: bool = True
    default: str = ""
    options: Sequence[str] = ()
    # What to show for each option, where that is not just its name.
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """At most five blanks, filled in together."""

    key: str
    title: str
    blanks: Sequence[Blank]


@dataclass(frozen=True)
class Step:
    """One screen of a builder. Passing it by, where `skip` allows, records `key`."""

    key: str
    prompt: str
    menus: Sequence[Menu] = ()
    forms: Sequence[Form] = ()
    skip: str = ""
    last: bool = False

    def __post_init__(self) -> None:
        # A menu with nothing to offer is never shown.
        object.__setattr__(self, "menus", [menu for menu in self.menus if menu.options])


def plain(names: Iterable[str]) -> dict[str, str]:
    """Make options that need no detail."""
    return dict.fromkeys(names, "")


def species_step(known: Iterable[str], prompt: str) -> Step:
    """Ask for a species, from a list or in the player's own words."""
    other = Form("species", "Another species", [Blank("species", "Species")])
    return Step("species", prompt, [Menu("species", "Species", plain(known))], [other])


def story_form(sheet: Sheet, goal: str, *more: Blank) -> Form:
    """Ask for the name and the words that go with it."""
    blanks = [
        Blank("name", "Name", default="" if sheet.name == UNNAMED else sheet.name),
        *more,
        Blank("concept", "Concept: who are they?", limits.STORY, False, sheet.concept),
        Blank("goal", goal, limits.STORY, False, sheet.goal),
    ]
    return Form("story", "Name and story", blanks)


def last_prompt(sheet: Sheet, words: str) -> str:
    """Ask for the name and some words or, once there is a name, only to finish."""
    return f"Add a name and {words}, then finish." if sheet.name == UNNAMED else "Look it over, then finish."


def levels_left(array: Sequence[int], taken: Iterable[int]) -> list[int]:
    """List the starting skill levels that are still to be placed."""
    left = list(array)
    for level in taken:
        if level in left:
            left.remove(level)
    return left


def skills_prompt(left: Sequence[int]) -> str:
    """Ask for the skills at the highest level left."""
    wanted = text.count(left.count(left[0]), "skill")
    return f"Choose {wanted} at level {left[0]}. Levels left to place: {', '.join(map(str, left))}."
