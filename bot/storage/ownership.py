"""Whose database it is. Another application's bot must not count its servers as gone."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Integer, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage import bulk, queries
from bot.storage.database import Database
from bot.storage.models import Base, DepartureRow

_ONLY_ROW = 1


class ApplicationRow(Base):
    """The Discord application whose bot plays these campaigns. There is one row at most."""

    __tablename__ = "application"
    id: Mapped[int] = mapped_column(Integer, primary_key=True, autoincrement=False)
    application_id: Mapped[int]


async def owner(database: Database) -> int | None:
    """Give the id of the application that the database belongs to, if it knows."""
    async with database.read() as session:
        return await session.scalar(select(ApplicationRow.application_id))


async def claim(database: Database, application_id: int) -> None:
    """Note the database's application, unless it has one."""
    async with database.write() as session:
        await queries.insert_new(session, ApplicationRow, id=_ONLY_ROW, application_id=application_id)


async def hand_over(database: Database, application_id: int) -> None:
    """Give the database to an application, and every server 30 new days in which to invite its bot."""
    async with database.write() as session:
        if await session.scalar(select(ApplicationRow.application_id)) != application_id:
            await session.merge(ApplicationRow(id=_ONLY_ROW, application_id=application_id))
            await session.execute(delete(DepartureRow))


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
