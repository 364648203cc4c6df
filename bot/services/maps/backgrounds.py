"""The pictures beneath maps. Each is a record of its own, which is read only to be drawn or exported."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from pydantic import AfterValidator, Field
from sqlalchemy import delete, select

from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.records import RecordValue
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.npcs.record_types import Encounter
from bot.storage import queries
from bot.storage.models import RecordRow
from rules import limits
from rules.errors import RuleError
from rules.fields import Word
from rules.language import N_, _
from rules.maps.backgrounds import is_stored_form

_FULL = N_("A campaign can keep {limit} backgrounds. Take one off an encounter's map first, with /map.")


def _small_jpeg(encoded: str) -> str:
    if not is_stored_form(b64decode(encoded, validate=True)):
        raise ValueError("not a background")
    return encoded


@dataclass(frozen=True)
class StoredBackground(RecordValue, kind="background"):
    """A JPEG, in base 64. Maps refer to it by number, so the log never holds it."""

    digest: Word
    jpeg: Annotated[str, Field(max_length=2 * limits.BACKGROUND_FILE), AfterValidator(_small_jpeg)]

    is_shared = gms_only = True
    is_history = False
    own_fields = ("jpeg",)
    limit = limits.BACKGROUNDS, _FULL

    @property
    def has_message(self) -> bool:
        """No message is its own."""
        return False

    @property
    def key(self) -> str:
        """Its digest, so that a picture that is sent twice is stored once."""
        return self.digest


async def keep(table: GameTable, jpeg: bytes, replaced: int) -> int:
    """Store a background, and give its number. One that no map uses stays, for undo, until room is needed."""
    digest, here = sha256(jpeg).hexdigest()[:32], RecordRow.campaign_id == table.id
    query = select(RecordRow.number, RecordRow.key).where(here, RecordRow.kind == StoredBackground.kind)
    stored = {row.key: row.number for row in await table.session.execute(query.order_by(RecordRow.number))}
    if digest in stored:
        return int(stored[digest])
    if len(stored) >= limits.BACKGROUNDS:
        holders = [*table.fights, *await library.newest(table, Encounter)]
        used = [each.value.map.background for each in holders if each.value.map]
        spare = [number for number in stored.values() if number not in used]
        if not (spare := spare or ([replaced] if replaced and used.count(replaced) == 1 else [])):
            raise RuleError(_(_FULL).format(limit=limits.BACKGROUNDS))
        await table.session.execute(delete(RecordRow).where(here, RecordRow.number == spare[0]))
    return table.add_record(StoredBackground(digest, b64encode(jpeg).decode())).number


async def load(number: int, tables: UnitOfWork, campaign: int) -> bytes | None:
    """Read a background, unless there is none or it has made way for another."""
    if not number:
        return None
    async with tables.database.read() as session:
        row = await queries.record(session, campaign, number)
    return b64decode(row.data["jpeg"]) if row and row.kind == StoredBackground.kind else None
