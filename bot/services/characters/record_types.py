"""What is stored while a character is made, brought in or advanced."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.services.core.records import Prompt, RecordValue
from rules.fields import Document, Note, Snowflake, load
from rules.games import GAMES
from rules.language import _
from rules.sheets.purchase import Wish

Verdict = Literal["waiting", "approved", "declined", "withdrawn"]


def _are_sheets(game: str, sheets: Iterable[Document]) -> bool:
    return game in GAMES and all(load(GAMES[game].type, each) for each in sheets)


class _Private(RecordValue):
    """Its message is private, and changes only when it is clicked."""

    is_history = False

    @property
    def has_message(self) -> bool:
        return False


@dataclass(frozen=True)
class Draft(_Private, kind="draft"):
    """A character in the builder: the sheet after each answer, so that Back drops the last."""

    game: str
    sheets: Annotated[tuple[Document, ...], Field(min_length=1)]
    answered: tuple[str, ...] = ()
    # Set aside while a GM decides, so that a declined character need not be built again.
    submitted: bool = False

    own_fields = ("game", "sheets")

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether it holds sheets of its game."""
        return _are_sheets(self.game, self.sheets)

    def why_no_undo(self) -> str:
        """Point to the Back button."""
        return _("Your last action was in the builder. Use its Back button. Nothing was changed.")


@dataclass(frozen=True)
class Preview(_Private, kind="preview"):
    """A sheet that has been read, and waits for Confirm. For an update, `before` is the sheet as it was."""

    game: str
    sheet: Document
    before: Document | None = None
    # Who will play a new character, if not the member who sent it.
    owner: Snowflake | None = None
    unread: tuple[str, ...] = ()
    # An update is set aside while a GM decides.
    submitted: bool = False

    own_fields = ("game", "sheet", "unread")

    def why_no_undo(self) -> str:
        """Say that a preview is no change."""
        return _("Your last action was a preview of a sheet, so there is nothing to undo.")


@dataclass(frozen=True, kw_only=True)
class Request(RecordValue):
    """Something that a GM is asked to approve."""

    verdict: Verdict = "waiting"

    def prompt(self, character: int | None) -> Prompt | None:
        """Wait for a GM."""
        return Prompt(about="request") if self.verdict == "waiting" else None


@dataclass(frozen=True)
class Application(Request, kind="application"):
    """A new character, or an update to one."""

    game: str
    sheet: Document
    objections: tuple[str, ...]
    draft: int | None = None

    own_fields = ("game", "sheet", "objections", "verdict")

    @property
    def joining(self) -> str:
        """The character's name."""
        return str(self.sheet["name"])

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether it holds a sheet of its game."""
        return _are_sheets(self.game, [self.sheet])


@dataclass(frozen=True)
class Purchase(Request, kind="purchase"):
    """A wish to spend XP."""

    wish: Wish
    label: str
    cost: int
    reason: Note

    own_fields = ("wish", "label", "cost", "reason", "verdict")

    def fits(self, character: int | None, kinds: Mapping[int, str]) -> bool:
        """Say whether it is for a player character."""
        return kinds.get(character or 0) in GAMES
