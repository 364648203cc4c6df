"""Queries about what has happened since a log entry."""

from sqlalchemy import and_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import ChangeRow, EntryRow

_SAME_ENTRY = and_(EntryRow.campaign_id == ChangeRow.campaign_id, EntryRow.number == ChangeRow.entry)


async def changes_since(
    session: AsyncSession, campaign: int, entry: int, most: int, subject: int | None = None
) -> list[tuple[ChangeRow, EntryRow]]:
    """List the latest changes after an entry, to one subject or to any, less those that an undo cancels."""
    query = select(ChangeRow, EntryRow).join(EntryRow, _SAME_ENTRY)
    query = query.where(ChangeRow.campaign_id == campaign, ChangeRow.entry > entry)
    query = query.where(EntryRow.undone_by.is_(None), EntryRow.reverses.is_(None))
    if subject is not None:
        query = query.where(ChangeRow.subject == subject)
    rows = await session.execute(query.order_by(ChangeRow.entry.desc()).limit(most))
    return [(change, by) for change, by in rows]
