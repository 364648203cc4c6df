"""What is stored behind buttons. A record names characters by number, so it holds none of their text."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.services.characters.previews import Preview
from bot.services.core import game_packages
from bot.services.core.record_value import RecordValue
from bot.services.health.offer_types import Offer
from rules import limits
from rules.dice import PlainRoll
from rules.fields import Document, Note
from rules.games import GAMES
from rules.language import _
from rules.purchase import Wish

Verdict = Literal["waiting", "approved", "declined"]


@dataclass(frozen=True)
class DiceRoll(RecordValue):
    """Plain dice."""

    plain: PlainRoll
    note: Note = ""
    secret: bool = False

    @property
    def is_secret(self) -> bool:
        """Whether it was rolled in secret."""
        return self.secret

    def why_no_undo(self) -> str:
        """Say that a roll cannot be taken back."""
        return _("Your last action was a roll, and a roll stands. Nothing was changed.")


@dataclass(frozen=True)
class RollSet(RecordValue):
    """Rolls that were typed in one line and share a message. Each is a record of its own."""

    rolls: Annotated[tuple[int, ...], Field(max_length=limits.ROLLS_AT_ONCE)] = ()

    def why_no_undo(self) -> str:
        """Say that a roll cannot be taken back."""
        return _("Your last action was a roll, and a roll stands. Nothing was changed.")


@dataclass(frozen=True)
class Draft(RecordValue):
    """A character in the builder: the sheet after each answer, so that Back drops the last."""

    game: str
    sheets: Annotated[tuple[Document, ...], Field(min_length=1)]
    answered: tuple[str, ...] = ()
    # Set aside while a GM decides, so that a declined character need not be built again.
    submitted: bool = False

    @property
    def has_message(self) -> bool:
        """Its screen is private, and changes only when it is clicked."""
        return False

    def why_no_undo(self) -> str:
        """Point to the Back button."""
        return _("Your last action was in the builder. Use its Back button. Nothing was changed.")


@dataclass(frozen=True)
class Application(RecordValue):
    """A character that waits for a GM."""

    game: str
    sheet: Document
    objections: tuple[str, ...]
    verdict: Verdict = "waiting"
    draft: int | None = None

    @property
    def waits(self) -> bool:
        """Whether a GM has still to answer."""
        return self.verdict == "waiting"


@dataclass(frozen=True)
class Purchase(RecordValue):
    """A wish to spend XP that waits for a GM."""

    wish: Wish
    label: str
    cost: int
    reason: Note
    verdict: Verdict = "waiting"

    @property
    def waits(self) -> bool:
        """Whether a GM has still to answer."""
        return self.verdict == "waiting"


RECORDS: dict[str, type] = {
    "dice": DiceRoll,
    "draft": Draft,
    "preview": Preview,
    "application": Application,
    "purchase": Purchase,
    "offer": Offer,
    "roll_set": RollSet,
}
RECORDS |= {
    key: kind
    for game in GAMES
    if (own := game_packages.module(game, "record_types"))
    for key, kind in own.RECORDS.items()
}
RECORD_KINDS = {kind: key for key, kind in RECORDS.items()}


def waits(value: object) -> bool:
    """Say whether a record waits for someone."""
    return isinstance(value, RecordValue) and value.waits
