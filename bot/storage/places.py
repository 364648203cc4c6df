"""Storing where posted messages stand."""

from collections.abc import Mapping
from typing import TypeVar

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import CampaignRow, PostRow

R = TypeVar("R", bound=tuple[str, int])
_ONE = (
    PostRow.campaign_id == bindparam("campaign"),
    PostRow.kind == bindparam("of"),
    PostRow.number == bindparam("which"),
)
_FIND, _FORGET = select(PostRow.channel_id, PostRow.message_id).where(*_ONE), delete(PostRow).where(*_ONE)


async def find(session: AsyncSession, campaign: int, kind: str, number: int) -> tuple[int, int] | None:
    """Give the channel and message of a reference."""
    connection = await session.connection()
    row = (await connection.execute(_FIND, {"campaign": campaign, "of": kind, "which": number})).first()
    return (row.channel_id, row.message_id) if row else None


async def store(session: AsyncSession, places: Mapping[tuple[int, R], tuple[int, int] | None]) -> None:
    """Set the channel and message of each campaign and reference. A deleted campaign's are left out."""
    connection = await session.connection()
    wanted = CampaignRow.id.in_({campaign for campaign, _ in places})
    existing = set(await connection.scalars(select(CampaignRow.id).where(wanted)))
    await connection.execute(
        _FORGET, [{"campaign": campaign, "of": kind, "which": number} for campaign, (kind, number) in places]
    )
    rows = [
        {
            "campaign_id": campaign,
            "kind": kind,
            "number": number,
            "channel_id": place[0],
            "message_id": place[1],
        }
        for (campaign, (kind, number)), place in places.items()
        if place and campaign in existing
    ]
    if rows:
        await connection.execute(insert(PostRow), rows)


async def shown_by(session: AsyncSession, campaign: int, message_id: int) -> list[tuple[str, int]]:
    """List the references that a message stands for."""
    wanted = PostRow.campaign_id == campaign, PostRow.message_id == message_id
    rows = await session.execute(select(PostRow.kind, PostRow.number).where(*wanted))
    return [(kind, number) for kind, number in rows]
