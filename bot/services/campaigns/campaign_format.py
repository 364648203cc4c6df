"""What a campaign file holds."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, FailFast, Field, with_config

from bot.services.core.entities import Side, Status
from bot.services.core.last_action import LastAction
from bot.services.core.ledger import Account, EntryKind
from rules import limits
from rules.faith.cards import Deck
from rules.fields import Document, Name, Note, Snowflake, Total, Word
from rules.house_rules import Clock, House
from rules.intents import Intent

FORMAT = 3
Text = Annotated[str, Field(max_length=10_000)]


EntryId = Annotated[int, Field(ge=-limits.TOTAL, le=limits.TOTAL)]


@dataclass
class FileCharacter:
    """A character or an NPC."""

    number: Annotated[Total, Field(ge=1)]
    kind: Text
    status: Status
    owner_id: Snowflake | None
    chosen: Total
    name: Name
    sheet: Document
    deck: Deck | None
    side: Side
    group: Word
    template: Total | None
    edition: Total


@dataclass
class FileRecord:
    """Anything else that a feature stores."""

    number: Annotated[Total, Field(ge=1)]
    kind: Text
    member_id: Snowflake | None
    character: Total | None
    scene: Text
    revision: Total
    data: Document
    open: bool
    since: Snowflake
    removed: bool
    # These two follow from the data, and are worked out again.
    key: str
    secret: bool


@dataclass
class FileEntry:
    """One action in the log."""

    id: EntryId
    number: Total | None
    secret: bool
    reader_id: Snowflake | None
    at: Snowflake
    member_id: Snowflake | None
    by_gm: bool
    headline: Text
    reason: Note
    account: Account
    final: Text
    reverses: EntryId | None
    undone_by: EntryId | None
    kind: EntryKind = ""
    session: Total = 0


@dataclass
class FileChange:
    """What an entry did to one subject."""

    entry: EntryId
    subject: Total
    kind: Text
    before: Document | None
    after: Document
    shown: list[Text]
    secret: list[Text]
    remark: Text
    # A change that stands for old history holds the sum of many.
    xp: Annotated[int, Field(ge=-1_000 * limits.TOTAL, le=1_000 * limits.TOTAL)]
    meant: list[Intent] | None = None
    silent: bool = False


ROWS: dict[str, type] = {
    "characters": FileCharacter,
    "records": FileRecord,
    "entries": FileEntry,
    "changes": FileChange,
}
_Member = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]


@with_config(ConfigDict(extra="forbid"))
@dataclass
class CampaignFile:
    """A campaign's rows, less what belongs to one server: its id, links and posted messages."""

    format: int
    campaign: Name
    house: House
    clock: Clock
    deck: Deck | None
    serial: Total
    last_entry: Total
    public_entries: Total
    characters: Annotated[list[FileCharacter], FailFast()]
    records: Annotated[list[FileRecord], FailFast()]
    entries: Annotated[list[FileEntry], FailFast()]
    changes: Annotated[list[FileChange], FailFast()]
    last_actions: Annotated[dict[_Member, LastAction], Field(max_length=limits.REMEMBERED_MEMBERS)] = field(
        default_factory=dict
    )
