"""What is stored behind the preview of a sheet file."""

from dataclasses import dataclass

from bot.services.core.record_value import RecordValue
from rules.fields import Document, Snowflake
from rules.language import _


@dataclass(frozen=True)
class Preview(RecordValue):
    """A sheet that has been read, and waits for Confirm. For an update, `before` is the sheet as it was."""

    game: str
    sheet: Document
    before: Document | None = None
    # Who will play a new character, if not the member who sent it.
    owner: Snowflake | None = None
    unread: tuple[str, ...] = ()
    # An update is set aside while a GM decides.
    submitted: bool = False

    @property
    def has_message(self) -> bool:
        """Its message is private, and changes only when it is clicked."""
        return False

    def why_no_undo(self) -> str:
        """Say that a preview is no change."""
        return _("Your last action was a preview of a sheet, so there is nothing to undo.")
