"""How a database fails, and the words for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import exc


class StorageError(Exception):
    """The database cannot be used just now. The message is one line, for the host."""


class InDoubt(StorageError):
    """A database server went away during a commit, which may have taken effect."""


def is_outage(error: BaseException) -> bool:
    """Tell a database that is locked, full, read-only or away from a fault in our own code."""
    if isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
        return False
    # asyncpg raises its own errors, unwrapped, while it connects.
    driver = type(error).__module__.startswith("asyncpg")
    return driver or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError)


def cause(error: BaseException) -> str:
    """Give a database error's own words, in one line."""
    return (str(getattr(error, "orig", None) or error) or "it did not answer in time").splitlines()[0]


@asynccontextmanager
async def patience(seconds: float) -> AsyncIterator[None]:
    """Give up a place in a queue of writers that does not move."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise StorageError(f"Waited {seconds} s for a turn to write to the database") from None
