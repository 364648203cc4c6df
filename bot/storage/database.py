"""Engines and transactions, for SQLite and PostgreSQL."""

import asyncio
import re
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, event, exc, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from bot.storage import driver, json_text
from bot.storage.batches import Batches
from bot.storage.errors import InDoubt as InDoubt
from bot.storage.errors import StorageError as StorageError
from bot.storage.errors import cause as cause
from bot.storage.errors import is_outage as is_outage
from bot.storage.errors import patience
from bot.storage.watch import Watch

# Seconds that one statement waits for a lock, and that an action waits for its turn to write.
LOCK_WAIT = 10
QUEUE_WAIT = 60
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def parse_url(text: str | URL) -> URL:
    """Read a database URL, with or without its driver."""
    if isinstance(text, str) and re.match(r"postgres[^:]*://[^:/]*:[^@]*@.*@", text):
        # The end of the password would be taken for the host, and printed.
        raise ValueError("has an @ in its password, which must be written as %40")
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise ValueError(
            "must be like sqlite:///starhand.db or postgresql://user:password@host/name"
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise ValueError("must name a file: a database in memory would lose the game")
    if "sslmode" in url.query:
        # Providers hand out libpq's spelling of asyncpg's option.
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": url.query["sslmode"]})
    if url.query.keys() - {"ssl", "host", "port"} or (url.query and url.get_backend_name() == "sqlite"):
        raise ValueError("takes no options after ? but PostgreSQL's sslmode, host and port")
    return url


def _sqlite(url: URL, connections: int, *, writes: bool, migrating: bool) -> AsyncEngine:
    file = Path(url.database or "").absolute()
    # A plain BEGIN loses writers to "database is locked", whatever the timeout.
    begin = "BEGIN IMMEDIATE" if writes else "BEGIN"
    engine = create_async_engine(
        url,
        pool_size=connections,
        # Each connection has a thread and a cache, whose memory grows once it is used.
        pool_use_lifo=True,
        max_overflow=0,
        hide_parameters=True,
        **json_text.ENGINE_OPTIONS,
        async_creator=lambda: driver.connect(file, LOCK_WAIT, writes=writes),
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        # SQLite alters a table by dropping it, which with foreign keys on would cascade.
        for pragma in ("synchronous=FULL", f"foreign_keys={not migrating}", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    def start(dbapi_connection: Any) -> None:
        dbapi_connection.run_async(lambda connection: connection.execute_fetchall(begin))

    # Far cheaper than a statement from a "begin" listener.
    engine.dialect.do_begin = start  # type: ignore[method-assign]
    return engine


def _postgres(url: URL, isolation: str, *, migrating: bool) -> AsyncEngine:
    arguments = {
        "timeout": LOCK_WAIT,
        "command_timeout": None if migrating else QUEUE_WAIT,
        "server_settings": {
            "lock_timeout": "0" if migrating else f"{LOCK_WAIT}s",
            # A process that vanishes with its machine must not keep a campaign locked.
            "idle_in_transaction_session_timeout": f"{QUEUE_WAIT}s",
        },
    }
    try:
        return create_async_engine(
            url,
            pool_size=8,
            # The server may have restarted since a connection was last used.
            pool_pre_ping=True,
            max_overflow=0,
            hide_parameters=True,
            **json_text.ENGINE_OPTIONS,
            isolation_level=isolation,
            connect_args=arguments,
        )
    except ModuleNotFoundError:
        raise StorageError('PostgreSQL needs its driver: pip install ".[postgres]"') from None


def _reconnect_after_outage(context: ExceptionContext) -> None:
    """Drop the connection: after a failover it may lead to a server that only reads."""
    if is_outage(context.sqlalchemy_exception or context.original_exception):
        context.is_disconnect = True


class Database:
    """One engine writes and another reads, so that a look-up never queues behind writers."""

    def __init__(self, text: str | URL, *, migrating: bool = False) -> None:
        self.url = parse_url(text)
        self.file = (
            Path(self.url.database or "").absolute() if self.url.get_backend_name() == "sqlite" else None
        )
        if self.file:
            self.writer = _sqlite(self.url, 1, writes=True, migrating=migrating)
            # Opened only as needed. In a burst each is held for longer, and autocomplete must not queue.
            self.reader = _sqlite(self.url, 12, writes=False, migrating=migrating)
            self._watch = Watch(self.file)
            self._batches = Batches(self.writer, self.reader, self._watch)
        else:
            self.writer = _postgres(self.url, "READ COMMITTED", migrating=migrating)
            self.reader = _postgres(self.url, "REPEATABLE READ", migrating=migrating)
            event.listen(self.writer.sync_engine, "handle_error", _reconnect_after_outage)
        # Set while no write is under way or queued, for work that can wait.
        self._writes, self.no_writes = 0, asyncio.Event()
        self.no_writes.set()
        self._lanes: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @property
    def location(self) -> str:
        """Where the data is, with no password."""
        return str(self.file) if self.file else self.url.set(query={}).render_as_string()

    @contextmanager
    def _outages(self, kind: type[StorageError] = StorageError) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not is_outage(error):
                raise
            raise kind(f"Cannot use the database at {self.location}: {cause(error)}") from error

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        """Open one consistent view. Nothing done in it is kept."""
        with self._outages():
            if self.file:
                self._watch.check()
            async with AsyncSession(self.reader, expire_on_commit=False, autoflush=False) as session:
                yield session

    @asynccontextmanager
    async def _in_lane(self, lane: Hashable) -> AsyncIterator[AsyncSession]:
        lock = self._lanes.setdefault(lane, asyncio.Lock())
        async with patience(QUEUE_WAIT):
            await lock.acquire()
        try:
            async with AsyncSession(self.writer, expire_on_commit=False, autoflush=False) as session:
                yield session
                await session.flush()
                with self._outages(InDoubt):
                    await session.commit()
        finally:
            lock.release()

    @asynccontextmanager
    async def write(self, lane: Hashable = None) -> AsyncIterator[AsyncSession]:
        """Open a transaction that commits unless an error leaves it.

        Writers in one lane queue here, not in the pool, so a locked campaign cannot take every connection.
        SQLite has one writer, and so one lane.
        """
        self._writes += 1
        self.no_writes.clear()
        try:
            with self._outages():
                async with self._batches.write(QUEUE_WAIT) if self.file else self._in_lane(lane) as session:
                    yield session
        finally:
            self._writes -= 1
            if not self._writes:
                self.no_writes.set()

    async def aclose(self) -> None:
        """Release every connection."""
        if self.file:
            await self._batches.finish()
        await self.reader.dispose()
        await self.writer.dispose()
