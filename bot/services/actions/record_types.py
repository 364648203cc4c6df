"""Plain dice, as they are stored."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.services.core.records import RecordValue
from rules import limits
from rules.dice import PlainRoll
from rules.fields import Note
from rules.language import _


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
