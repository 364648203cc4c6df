"""Plain dice, and an action that waits for an answer, as they are stored."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.services.core.records import RecordValue
from rules import limits
from rules.actions.action import Action
from rules.actions.amounts import Formula
from rules.fields import Document, Note, Word
from rules.language import _
from rules.rolls.dice import PlainRoll


class Roll(RecordValue):
    """Anything for which dice were thrown."""

    def why_no_undo(self) -> str:
        """Say that a roll cannot be taken back."""
        return _("Your last action was a roll, and a roll stands. Nothing was changed.")


@dataclass(frozen=True)
class DiceRoll(Roll, kind="dice"):
    """Plain dice."""

    plain: PlainRoll
    note: Note = ""
    secret: bool = False

    own_fields = ("plain", "note", "secret")

    @property
    def is_secret(self) -> bool:
        """Whether it was rolled in secret."""
        return self.secret


@dataclass(frozen=True)
class RollSet(Roll, kind="roll_set"):
    """Rolls that were typed in one line and share a message. Each is a record of its own."""

    rolls: Annotated[tuple[int, ...], Field(max_length=limits.ROLLS_AT_ONCE)] = ()


@dataclass(frozen=True)
class Use(RecordValue, kind="use"):
    """An action as a member asks for it, with all that they have answered about it so far."""

    own_fields = ("name",)

    action: Action
    # That of the macro or the item. One that was put together for this use has none.
    name: Word = ""
    # None until they are chosen. With none at all, a roll is only shown, or is against the GM.
    targets: Annotated[tuple[int, ...], Field(max_length=limits.CHARACTERS)] | None = None
    # Damage that was typed, to add to the action's.
    more_damage: Formula = 0
    # The turn whose button it came from.
    turn: str = ""
    # It was put together in a form, and so is worth offering to save.
    from_form: bool = False
    # What only its game reads, such as the dice to roll with.
    options: Document = field(default_factory=dict)
    # The answer to each question, by the question's key.
    answers: dict[str, str] = field(default_factory=dict)
    answered: bool = False

    @property
    def has_message(self) -> bool:
        """Its question is private, and changes only when it is answered."""
        return False

    @property
    def is_secret(self) -> bool:
        """Nobody else learns of an action until it is used."""
        return True

    def why_no_undo(self) -> str:
        """Say that a question changes nothing."""
        return _("Your last action still waits for your answer, so there is nothing to undo.")
