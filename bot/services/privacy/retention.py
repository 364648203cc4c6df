"""Deleting a server's data 30 days after it removes the bot."""

from collections.abc import Awaitable, Callable

from bot.services.campaigns import campaigns
from bot.storage import bulk, queries
from bot.storage.database import Database

HOUR = 60 * 60
KEPT_FOR = 30 * 24 * HOUR


async def departed(database: Database, guild: int, now: int) -> None:
    """Start a server's countdown."""
    async with database.write() as session:
        await bulk.note_departure(session, guild, now)


async def returned(database: Database, guild: int) -> None:
    """Stop a server's countdown."""
    async with database.write() as session:
        await bulk.forget_departure(session, guild)


async def sweep(
    database: Database,
    is_member: Callable[[int], bool | None],
    now: int,
    has_commands: Callable[[int], Awaitable[bool | None]] | None = None,
) -> list[int]:
    """Catch up on servers that came or went while the bot was off, and delete those whose time is up.

    `is_member` gives None for a server that this process cannot speak for. A server can have the commands
    without the bot, so `has_commands` is asked before a countdown starts or ends.
    """
    async with database.read() as session:
        stored, left = await bulk.guilds(session), await bulk.departures(session)
    deleted = []
    for guild in sorted(stored | left.keys()):
        member = is_member(guild)
        if member is False and has_commands and (guild not in left or now - left[guild] >= KEPT_FOR):
            member = await has_commands(guild)
        if member and guild in left:
            await returned(database, guild)
        elif member is False and guild not in left:
            await departed(database, guild, now)
        elif member is False and now - left[guild] >= KEPT_FOR:
            async with database.write() as session:
                # It may have come back while this waited for its turn.
                if is_member(guild) is False:
                    for row in await queries.campaigns(session, guild, lock=True):
                        await bulk.hide(session, row)
                    await bulk.forget_departure(session, guild)
                    deleted.append(guild)
    async with database.write() as session:
        # An interaction expires after 15 minutes.
        await bulk.forget_handled(session, now - HOUR)
    await campaigns.clear_away(database, now)
    return deleted
