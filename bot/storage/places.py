"""Storing where posted messages stand."""

from collections.abc import Mapping

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import CampaignRow, PostRow

_FORGET = delete(PostRow).where(
    PostRow.campaign_id == bindparam("campaign"), PostRow.subject == bindparam("number")
)


async def store(session: AsyncSession, places: Mapping[tuple[int, int], tuple[int, int] | None]) -> None:
    """Set the channel and message of each campaign and subject. A deleted campaign's are left out."""
    connection = await session.connection()
    wanted = CampaignRow.id.in_({campaign for campaign, _ in places})
    existing = set(await connection.scalars(select(CampaignRow.id).where(wanted)))
    await connection.execute(_FORGET, [{"campaign": key[0], "number": key[1]} for key in places])
    rows = [
        {"campaign_id": campaign, "subject": subject, "channel_id": place[0], "message_id": place[1]}
        for (campaign, subject), place in places.items()
        if place and campaign in existing
    ]
    if rows:
        await connection.execute(insert(PostRow), rows)
