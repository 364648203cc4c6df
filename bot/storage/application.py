"""Which Discord application a database belongs to."""

from sqlalchemy import Integer, delete
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage import queries
from bot.storage.models import Base, DepartureRow

_ONLY_ROW = 1


class ApplicationRow(Base):
    """The application whose bot plays these campaigns. There is one row at most."""

    __tablename__ = "application"
    id: Mapped[int] = mapped_column(Integer, primary_key=True, autoincrement=False)
    application_id: Mapped[int]


async def owner(session: AsyncSession) -> int | None:
    """Give the application's id, if the database knows it."""
    row = await session.get(ApplicationRow, _ONLY_ROW)
    return row.application_id if row else None


async def claim(session: AsyncSession, application_id: int) -> None:
    """Give the database to an application, unless it has one."""
    await queries.insert_new(session, ApplicationRow, id=_ONLY_ROW, application_id=application_id)


async def hand_over(session: AsyncSession, application_id: int) -> None:
    """Give the database to an application, and every server 30 new days in which to invite its bot."""
    await session.execute(delete(ApplicationRow))
    await session.execute(delete(DepartureRow))
    await claim(session, application_id)
