"""Queries about what has happened since a log entry, or in a session."""

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import ChangeRow, EntryRow, RecordRow
from bot.storage.queries import SAME_ENTRY


async def changes_since(
    session: AsyncSession, campaign: int, entry: int, most: int, subject: int | None = None
) -> list[tuple[ChangeRow, EntryRow]]:
    """List the latest changes after an entry, to one subject or to any, less those that an undo cancels."""
    query = select(ChangeRow, EntryRow).join(EntryRow, SAME_ENTRY)
    query = query.where(ChangeRow.campaign_id == campaign, ChangeRow.entry > entry)
    query = query.where(EntryRow.undone_by.is_(None), EntryRow.reverses.is_(None), ~ChangeRow.silent)
    if subject is not None:
        query = query.where(ChangeRow.subject == subject)
    rows = await session.execute(query.order_by(ChangeRow.entry.desc()).limit(most))
    return [(change, by) for change, by in rows]


async def story(session: AsyncSession, campaign: int, played: int, most: int, before: int) -> list[EntryRow]:
    """List the latest entries of one session of play that are not bookkeeping, the newest first."""
    query = select(EntryRow).where(EntryRow.campaign_id == campaign, EntryRow.session == played)
    query = query.where(EntryRow.kind != "", EntryRow.id < before)
    return list(await session.scalars(query.order_by(EntryRow.id.desc()).limit(most)))


async def changes_after(session: AsyncSession, campaign: int, subject: int, entry: int) -> list[ChangeRow]:
    """List every change to a subject after an entry, undos too, the newest first."""
    query = select(ChangeRow).where(ChangeRow.campaign_id == campaign, ChangeRow.subject == subject)
    return list(await session.scalars(query.where(ChangeRow.entry > entry).order_by(ChangeRow.entry.desc())))


def in_session(played: int) -> ColumnElement[bool]:
    """Select the records made in one session of play, whose scenes are `3.1`, `3.2` and so on."""
    scene = RecordRow.scene
    # The range is for the index. A collation that skips dots also lets session 31 into it.
    return and_(scene.between(f"{played}.0", f"{played}.9999999999"), scene.startswith(f"{played}."))


async def records_of_session(session: AsyncSession, campaign: int, played: int, most: int) -> list[RecordRow]:
    """List the records made in one session of play, the latest scene first."""
    query = select(RecordRow).where(RecordRow.campaign_id == campaign, in_session(played))
    newest = (RecordRow.scene.desc(), RecordRow.number.desc())
    return list(await session.scalars(query.order_by(*newest).limit(most)))


async def starts(session: AsyncSession, campaign: int, played: int) -> list[EntryRow]:
    """List the entries that began one session of play, undone ones too, the newest first."""
    query = select(EntryRow).filter_by(campaign_id=campaign, session=played, kind="session_start")
    return list(await session.scalars(query.order_by(EntryRow.id.desc())))


async def history_from(
    session: AsyncSession, campaign: int, subject: int, entry: int, most: int
) -> list[tuple[ChangeRow, EntryRow]]:
    """List every change to a subject from an entry on, undos too, the oldest first."""
    query = select(ChangeRow, EntryRow).join(EntryRow, SAME_ENTRY).where(ChangeRow.campaign_id == campaign)
    query = query.where(ChangeRow.subject == subject, ChangeRow.entry >= entry)
    return [(change, by) for change, by in await session.execute(query.order_by(ChangeRow.entry).limit(most))]
