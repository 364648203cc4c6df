"""What a character builder asks, apart from how it is shown."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules import limits
from rules.errors import RuleError
from rules.language import N_, _, ngettext, term
from rules.sheets.sheet import Sheet

# Stored as the name of a draft that has none yet, and translated where it is shown.
UNNAMED = N_("New character")
# The key of the menu of earlier choices. Each of its values is a question, then maybe a colon and a name.
CHANGE = "change"


@dataclass(frozen=True)
class Menu:
    """Up to `most` picks from options, each with a line of detail."""

    key: str
    title: str
    options: Mapping[str, str]
    most: int = 1
    # What to show for each option, where that is not just its name.
    labels: Mapping[str, str] = field(default_factory=dict)

    def check(self, picks: Sequence[str]) -> None:
        """Refuse picks that this menu does not offer."""
        if not 0 < len(set(picks)) == len(picks) <= self.most or not set(picks) <= set(self.options):
            raise RuleError(_("That choice is no longer open. Pick again."))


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
    # How many can be picked. Their values come back with commas between them.
    most: int = 1


@dataclass(frozen=True)
class Form:
    """At most five blanks, filled in together."""

    key: str
    title: str
    blanks: Sequence[Blank]


@dataclass(frozen=True)
class Step:
    """One screen of a builder. If it has a `skip` label it can be skipped, which records `key`."""

    key: str
    prompt: str
    menus: Sequence[Menu] = ()
    forms: Sequence[Form] = ()
    skip: str = ""
    last: bool = False
    # What helps to answer the prompt.
    hint: str = ""
    # The earlier choices that can be made again. The builder's `pick` takes one back.
    changes: Menu | None = None

    def __post_init__(self) -> None:
        # A menu with nothing to offer is never shown.
        object.__setattr__(self, "menus", [menu for menu in self.menus if menu.options])


def plain(names: Iterable[str]) -> dict[str, str]:
    """Make options that need no detail."""
    return dict.fromkeys(names, "")


def change_menu(choices: Mapping[str, tuple[str, str]]) -> Menu | None:
    """Offer earlier choices, each with its label and a line of detail."""
    options = {key: detail for key, (_label, detail) in choices.items()}
    labels = {key: label for key, (label, _detail) in choices.items()}
    return Menu(CHANGE, _("Change…"), options, labels=labels) if choices else None


def reopening(choice: str) -> str:
    """Give what a draft notes among its answers when this earlier choice is taken back."""
    return f"{CHANGE}:{choice.partition(':')[0]}"


def reopened(answered: Iterable[str], question: str, *answers: str) -> bool:
    """Say whether a question was taken back, and has had neither its own answer nor one of these since."""
    keys = (reopening(question), question, *answers)
    return [key for key in answered if key in keys][-1:] == [reopening(question)]


def is_open(answered: Collection[str], question: str) -> bool:
    """Say whether a question has no answer yet, or was taken back."""
    return question not in answered or reopened(answered, question)


def species_step(known: Iterable[str], prompt: str, hint: str = "") -> Step:
    """Ask for a species, from a list or in the player's own words."""
    other = Form("species", _("Another species"), [Blank("species", _("Species"))])
    return Step("species", prompt, [Menu("species", _("Species"), plain(known))], [other], hint=hint)


def story_form(sheet: Sheet, goal: str, *more: Blank) -> Form:
    """Ask for the name, the concept and the goal."""
    blanks = [
        Blank("name", _("Name"), default="" if sheet.name == UNNAMED else sheet.name),
        *more,
        Blank("concept", _("Concept: who are they?"), limits.STORY, False, sheet.concept),
        Blank("goal", goal, limits.STORY, False, sheet.goal),
    ]
    return Form("story", _("Name and story"), blanks)


def levels_left(array: Sequence[int], taken: Iterable[int]) -> list[int]:
    """List the starting skill levels that are still to be placed."""
    left = list(array)
    for level in taken:
        if level in left:
            left.remove(level)
    return left


def skills_question(left: Sequence[int]) -> str:
    """Ask for the skills at the highest level left."""
    number = left.count(left[0])
    said = ngettext(
        "Choose {number} skill at level {level}.", "Choose {number} skills at level {level}.", number
    )
    return said.format(number=number, level=left[0])


def skills_hint(left: Sequence[int]) -> str:
    """List the levels that are still to be placed."""
    return _("Levels left to place: {left}.").format(left=", ".join(map(str, left)))


def skill_choices(skills: Mapping[str, int]) -> dict[str, tuple[str, str]]:
    """List chosen skills for `change_menu`, the best first."""
    return {
        f"skill:{name}": (
            _("Skill: {skill}").format(skill=term(name)),
            _("Level {level}").format(level=level),
        )
        for name, level in sorted(skills.items(), key=lambda each: -each[1])
    }
