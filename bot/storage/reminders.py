"""Finding the campaigns that have reminders to send."""

from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.bulk import NOWHERE
from bot.storage.models import CampaignRow, ReminderRow


async def due(session: AsyncSession, now: int, most: int) -> list[tuple[int, int]]:
    """List the server and id of the campaigns whose time has come, the longest waiting first."""
    c = CampaignRow
    query = select(c.guild_id, c.id).where(c.remind_at <= now, c.guild_id != NOWHERE)
    return [(row.guild_id, row.id) for row in await session.execute(query.order_by(c.remind_at).limit(most))]


async def keep_only(session: AsyncSession, campaign: int, records: Collection[int]) -> None:
    """Forget what was sent about any other records of a campaign."""
    others = ReminderRow.campaign_id == campaign, ReminderRow.number.not_in(records)
    await session.execute(delete(ReminderRow).where(*others))
