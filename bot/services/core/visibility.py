"""What a member may see. Messages, suggestions and files all ask here.

Who is a GM is judged now, in the campaign that holds the thing, whoever was one when it was made.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, or_, true

from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.records import RECORDS
from bot.storage.models import EntryRow, RecordRow


@dataclass(frozen=True)
class Audience:
    """Who may see something: everyone or, if it is secret, the GMs and at most one other member."""

    secret: bool = False
    reader: int | None = None


EVERYONE, GMS = Audience(), Audience(secret=True)


def of_record(record: Record[Any]) -> Audience:
    """Give a record's audience. A secret one is also for its maker, unless it is the GMs' alone."""
    if not record.value.is_secret:
        return EVERYONE
    return GMS if record.value.gms_only else Audience(True, record.member_id)


def of_entry(entry: EntryRow) -> Audience:
    """Give an entry's audience."""
    return Audience(entry.secret, entry.reader_id)


def sees_record(table: GameTable, record: Record[Any]) -> bool:
    """Say whether the caller may see a record."""
    audience = of_record(record)
    return not audience.secret or audience.reader == table.caller.member_id or table.is_gm


def records(table: GameTable) -> ColumnElement[bool]:
    """Select the records that the caller may see."""
    gms_only = [kind for kind, each in RECORDS.items() if each.gms_only]
    own = and_(RecordRow.member_id == table.caller.member_id, RecordRow.kind.not_in(gms_only))
    return true() if table.is_gm else or_(~RecordRow.secret, own)


def entries(table: GameTable) -> ColumnElement[bool]:
    """Select the entries that the caller may see."""
    return true() if table.is_gm else or_(~EntryRow.secret, EntryRow.reader_id == table.caller.member_id)
