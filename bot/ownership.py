"""Whose database it is. Another application's bot must not count its servers as gone."""

from collections.abc import Awaitable, Callable

from bot.storage import application, bulk
from bot.storage.database import Database


async def owner(database: Database) -> int | None:
    """Give the id of the application that the database belongs to, if it knows."""
    async with database.read() as session:
        return await application.owner(session)


async def claim(database: Database, application_id: int) -> None:
    """Note the database's application, unless it has one."""
    async with database.write() as session:
        await application.claim(session, application_id)


async def hand_over(database: Database, application_id: int) -> None:
    """Give the database to an application, because the host says so."""
    async with database.write() as session:
        if await application.owner(session) != application_id:
            await application.hand_over(session, application_id)


async def seems_ours(database: Database, is_installed: Callable[[int], Awaitable[bool | None]]) -> bool:
    """Judge a database that names no application: it is empty, or most of its servers have this one.

    `is_installed` gives None for a server that it cannot speak for. One that had left already does not count.
    """
    async with database.read() as session:
        stored, left = await bulk.guilds(session), await bulk.departures(session)
    found = {guild: await is_installed(guild) for guild in sorted(stored)}
    present = sum(each is True for each in found.values())
    absent = sum(each is False and guild not in left for guild, each in found.items())
    return not stored or present > absent
