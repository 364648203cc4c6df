"""SQLite's one writer. Actions that are queued together share a commit, and so one flush to the disk."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession

from bot.storage.errors import StorageError, cause, is_outage, patience
from bot.storage.watch import Replaced, Watch

# Seconds after which a batch takes no more actions.
OPEN_FOR = 0.05


@dataclass
class _Batch:
    connection: AsyncConnection
    # How many actions have done their work in it.
    kept: int = 0
    # Why none of them is saved.
    failure: BaseException | None = None
    idle: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Batches:
    """Gives each action its turn. None ends, well or badly, until all that it did or saw is on the disk."""

    def __init__(self, engine: AsyncEngine, reader: AsyncEngine, watch: Watch) -> None:
        self._engine, self._reader, self._watch = engine, reader, watch
        self._queue: deque[asyncio.Future[_Batch]] = deque()
        self._serving: asyncio.Task[None] | None = None
        # Why the last batch failed, if it did.
        self._trouble = ""

    def _next(self) -> asyncio.Future[_Batch] | None:
        while self._queue:
            if not (turn := self._queue.popleft()).cancelled():
                return turn
        return None

    async def _reopen(self) -> None:
        """Let go of a file that failed: a connection opened while it was read-only stays so."""
        trouble, self._trouble = self._trouble, ""
        await self._engine.dispose()
        if "readonly database" in trouble:
            # So does the index that all of a process's connections share.
            await self._reader.dispose()

    async def _fill(self, batch: _Batch) -> None:
        """Run actions in one transaction, and commit it."""
        connection = batch.connection
        await connection.begin()
        self._watch.check_log(notes := connection.info)
        driver = (await connection.get_raw_connection()).driver_connection
        closes = time.monotonic() + OPEN_FOR
        while turn := self._next():
            batch.idle.clear()
            turn.set_result(batch)
            await batch.idle.wait()
            if batch.failure:
                raise batch.failure
            if not batch.kept:
                return
            if connection.invalidated or not (driver and driver.in_transaction):
                raise StorageError(
                    "A write was interrupted, and those that were queued with it are not saved."
                )
            if time.monotonic() > closes:
                break
        await connection.commit()
        self._watch.check()
        self._watch.check_log(notes)

    async def _serve(self) -> None:
        while self._queue:
            first, batch = self._queue[0], None
            try:
                self._watch.check()
                if self._trouble:
                    await self._reopen()
                batch = _Batch(await self._engine.connect())
                try:
                    await self._fill(batch)
                finally:
                    await batch.connection.close()
            except Exception as error:
                self._trouble = "" if isinstance(error, Replaced) else cause(error)
                if batch:
                    batch.failure = error
                if self._queue and self._queue[0] is first and not self._queue.popleft().cancelled():
                    # The transaction never began.
                    first.set_exception(error)
            if batch:
                batch.ended.set()

    async def _turn(self, wait: float) -> _Batch:
        turn: asyncio.Future[_Batch] = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        try:
            async with patience(wait):
                return await turn
        except BaseException:
            if turn.done() and not turn.cancelled() and not turn.exception():
                # The turn came just as the action gave up.
                turn.result().idle.set()
            raise

    @asynccontextmanager
    async def write(self, wait: float) -> AsyncIterator[AsyncSession]:
        """Open a session whose work is kept whole, unless an error leaves it."""
        batch = await self._turn(wait)
        try:
            async with AsyncSession(
                batch.connection,
                expire_on_commit=False,
                autoflush=False,
                # The first needs no savepoint: if it fails, the whole transaction is rolled back.
                join_transaction_mode="create_savepoint" if batch.kept else "rollback_only",
            ) as session:
                yield session
                await session.commit()
            batch.kept += 1
        except BaseException as error:
            if is_outage(error):
                batch.failure = error
            raise
        finally:
            batch.idle.set()
            await batch.ended.wait()
            if batch.failure:
                raise batch.failure

    async def finish(self) -> None:
        """Wait for the commit that is under way."""
        if self._serving and not self._serving.done():
            await asyncio.wait([self._serving], timeout=1)
