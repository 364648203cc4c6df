"""aiosqlite, with at most one trip to its thread for each statement where its own cursor takes four.

Without this a roll takes about a fifth longer, and a burst of them two thirds longer.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

# A result of fewer rows comes back whole with its statement. The rest of a longer one is fetched on demand.
_FIRST_ROWS = 256


class _Cursor:
    """As much of aiosqlite's cursor as SQLAlchemy uses."""

    arraysize = 1

    def __init__(self, connection: "_Connection") -> None:
        self._connection = connection
        self._unfinished: sqlite3.Cursor | None = None
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    def _fetch(self, cursor: sqlite3.Cursor, most: int | None) -> None:
        rows = cursor.fetchall() if most is None else cursor.fetchmany(most)
        self._rows += rows
        self.description, self.rowcount, self.lastrowid = (
            cursor.description,
            cursor.rowcount,
            cursor.lastrowid,
        )
        self._unfinished = cursor if len(rows) == most else None
        if not self._unfinished:
            cursor.close()

    async def execute(self, sql: str, values: Any = ()) -> None:
        self._rows = []
        await self._connection.call_briefly(lambda raw: self._fetch(raw.execute(sql, values), _FIRST_ROWS))

    async def executemany(self, sql: str, values: Any) -> None:
        self._rows = []
        await self._connection.call(lambda raw: self._fetch(raw.executemany(sql, values), None))

    async def _take(self, most: int | None) -> list[Any]:
        if (cursor := self._unfinished) and (most is None or most > len(self._rows)):
            await self._connection.call(lambda _: self._fetch(cursor, most))
        taken = self._rows[:most]
        del self._rows[:most]
        return taken

    async def fetchall(self) -> list[Any]:
        return await self._take(None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        return await self._take(size or self.arraysize)

    async def fetchone(self) -> Any:
        return next(iter(await self._take(1)), None)

    async def close(self) -> None:
        if cursor := self._unfinished:
            self._unfinished = None
            await self._connection.call(lambda _: cursor.close())


class _Connection(aiosqlite.Connection):
    def __init__(self, connector: Callable[[], sqlite3.Connection], *, writes: bool) -> None:
        super().__init__(connector, iter_chunk_size=_FIRST_ROWS)
        self._writes = writes
        # As SQLAlchemy has it: a connection that was left open must not keep the process alive.
        self._thread.daemon = True

    async def call(self, work: Callable[[sqlite3.Connection], None]) -> None:
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]

    async def call_briefly(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Make no trip while holding the write lock, since each would wait behind all else on the event loop.

        Such a statement waits for no lock and no flush, and is short, or it would hold up every writer.
        """
        if self._writes and self.in_transaction:
            work(self._conn)
        else:
            await self.call(work)

    def cursor(self) -> _Cursor:  # type: ignore[override]
        return _Cursor(self)

    async def rollback(self) -> None:
        # The pool asks for one after every commit.
        if self.in_transaction:
            await super().rollback()


async def connect(file: Path, timeout: float, *, writes: bool) -> aiosqlite.Connection:  # noqa: ASYNC109
    """Open a file, with no transaction begun. One that `writes` must take the lock as it begins each."""
    connector = partial(sqlite3.connect, file, timeout=timeout, isolation_level=None, check_same_thread=False)
    return await _Connection(connector, writes=writes)
