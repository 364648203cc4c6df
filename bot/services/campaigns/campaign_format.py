"""What a campaign file holds."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import ConfigDict, FailFast, Field, with_config

from bot.services.campaigns.shelf_rows import EditedRow, ShelvedRow
from bot.services.core.entities import Status
from bot.services.core.last_action import LastAction
from bot.services.core.ledger import Account, EntryKind
from bot.services.core.shelves import SHELVES
from rules import limits
from rules.faith.cards import Deck
from rules.fields import Document, Name, Note, Snowflake, Total
from rules.house_rules import Clock, House
from rules.intents import Intent
from rules.turns import Fight

FORMAT = 2
Text = Annotated[str, Field(max_length=10_000)]


@dataclass
class FileCharacter:
    """A character, an NPC or a part of the stash."""

    number: Annotated[Total, Field(ge=1)]
    kind: Text
    status: Status
    owner_id: Snowflake | None
    chosen: Total
    name: Name
    sheet: Document
    deck: Deck | None


@dataclass
class FileRecord:
    """Something that buttons come back to."""

    number: Annotated[Total, Field(ge=1)]
    kind: Text
    member_id: Snowflake | None
    character: Total | None
    scene: Text
    revision: Total
    data: Document
    open: bool = False


@dataclass
class FileEntry:
    """One action in the log."""

    number: Total
    at: Snowflake
    member_id: Snowflake | None
    by_gm: bool
    headline: Text
    reason: Note
    account: Account
    final: Text
    reverses: Total | None
    undone_by: Total | None
    kind: EntryKind = ""
    session: Total = 0


@dataclass
class FileChange:
    """What an entry did to one subject."""

    entry: Total
    subject: Total
    kind: Literal["campaign", "character", "record"]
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
ROWS |= dict.fromkeys(SHELVES, ShelvedRow) | {"edits": EditedRow}
_Member = Annotated[str, Field(pattern=r"^[0-9]{1,19}$")]


@with_config(ConfigDict(extra="forbid"))
@dataclass
class CampaignFile:
    """A campaign's rows, less what belongs to one server: its id, links and posted messages."""

    format: int
    campaign: Name
    house: House
    clock: Clock
    fight: Fight | None
    deck: Deck | None
    serial: Total
    last_entry: Total
    characters: Annotated[list[FileCharacter], FailFast()]
    records: Annotated[list[FileRecord], FailFast()]
    entries: Annotated[list[FileEntry], FailFast()]
    changes: Annotated[list[FileChange], FailFast()]
    last_actions: Annotated[dict[_Member, LastAction], Field(max_length=limits.REMEMBERED_MEMBERS)] = field(
        default_factory=dict
    )
    saved_npcs: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    encounters: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    notes: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    sessions: Annotated[list[ShelvedRow], FailFast()] = field(default_factory=list)
    edits: Annotated[list[EditedRow], FailFast()] = field(default_factory=list)
