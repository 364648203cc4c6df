"""Refusals that a member can act on."""

from collections.abc import Iterable, Mapping


class RuleError(Exception):
    """Says, in plain text, what was wrong and what to do next."""


def refuse(heading: str, problems: Iterable[str]) -> None:
    """Raise one error that lists every problem, if there is any."""
    if found := list(dict.fromkeys(problems)):
        raise RuleError("\n".join([heading, *(f"• {problem}" for problem in found)]))


class Unconfirmed(RuleError):
    """The member must confirm the action first. The message is the question."""


class Undecided(RuleError):
    """The member must choose how to go on. The action is then run again, with the key of their choice.

    `choices` has each key's label, the likeliest first. The message is the question.
    """

    def __init__(self, question: str, choices: Mapping[str, str]) -> None:
        super().__init__(question)
        self.choices = choices
