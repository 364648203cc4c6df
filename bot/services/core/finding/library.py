"""Records that members save, look up by name and remove, such as notes and prepared NPCs."""

from typing import TypeVar

from sqlalchemy import ColumnElement

from bot.services.core import ledger, visibility
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.records import RecordValue
from bot.storage import queries
from bot.storage.models import RecordRow
from rules import text
from rules.fields import checked, dump

T = TypeVar("T", bound=RecordValue)


async def newest(
    table: GameTable,
    kind: type[T],
    most: int | None = None,
    skip: int = 0,
    *tests: ColumnElement[bool],
    search: str = "",
    **where: object,
) -> list[Record[T]]:
    """List those of one type that the caller may see, with these column values, the newest first."""
    tests += (RecordRow.key.contains(text.fold(search), autoescape=True),) if search else ()
    where |= {"kind": kind.kind, "removed": False}
    rows = await queries.records(
        table.session, table.id, most, visibility.records(table), *tests, skip=skip, **where
    )
    return [table.track_record(row) async for row in table.one_by_one(rows)]


async def named(table: GameTable, kind: type[T], name: str) -> Record[T] | None:
    """Find the one with exactly this name, in any letter case."""
    return next(iter(await newest(table, kind, 1, key=text.fold(name))), None)


async def save(table: GameTable, value: T, headline: str, old: Record[T] | None = None) -> Receipt:
    """Add one, or put it in the place of an old one, and log that for those who may see it."""
    record = old or table.add_record(checked(type(value), dump(value)))
    record.value = value if old else record.value
    return await ledger.record(table, headline, audience=visibility.of_record(record))


async def remove(table: GameTable, record: Record[T], headline: str) -> Receipt:
    """Take one away. An undo brings it back."""
    record.removed = True
    return await ledger.record(table, headline, audience=visibility.of_record(record))
