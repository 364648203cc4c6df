"""Queries on the tables of saved NPCs, encounters, notes and sessions, and on their log of edits."""

from typing import TypeVar

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import EditRow, ShelfRow

R = TypeVar("R", ShelfRow, EditRow)


async def newest(
    session: AsyncSession,
    model: type[R],
    campaign: int,
    *where: ColumnElement[bool],
    most: int | None = None,
    skip: int = 0,
) -> list[R]:
    """List a campaign's rows, the newest first."""
    query = select(model).where(model.campaign_id == campaign, *where).order_by(model.number.desc())
    return list(await session.scalars(query.limit(most).offset(skip)))


async def count(session: AsyncSession, model: type[R], campaign: int) -> int:
    """Count a campaign's rows."""
    return await session.scalar(select(func.count()).where(model.campaign_id == campaign)) or 0


async def unused_number(session: AsyncSession, model: type[ShelfRow], campaign: int) -> int:
    """Give a number that no thing on a shelf has, nor any that an undo could bring back."""
    kept = select(func.max(model.number)).where(model.campaign_id == campaign)
    edited = select(func.max(EditRow.thing)).where(
        EditRow.campaign_id == campaign, EditRow.shelf == model.__tablename__
    )
    return max(await session.scalar(kept) or 0, await session.scalar(edited) or 0) + 1
