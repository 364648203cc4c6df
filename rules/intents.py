"""What an action meant to do to someone's health, so that it can be played again after an undo."""

from dataclasses import dataclass, field

from rules.fields import Document, Word

# Amounts that are no part of health, but whose `set` is noted: an undo must not move a number set since.
SET_OUTRIGHT = ("xp", "money")


@dataclass(frozen=True)
class Intent:
    """The name of a rule that `Kind.play` knows, and the values to play it with: 9 damage, not 6 HP to 0."""

    rule: Word
    values: Document = field(default_factory=dict)
