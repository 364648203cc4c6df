"""Work that grows with a campaign. It takes turns, and keeps off the event loop."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import TypeVar

from rules import limits
from rules.errors import RuleError
from rules.language import _

T = TypeVar("T")
# Seconds before a member is told that they wait, and before they give up. Discord allows 15 minutes in all.
QUIET_WAIT, LONGEST_WAIT = 1.0, 8 * 60.0
_THREAD = ThreadPoolExecutor(1, "long-job")


async def off_loop(work: Callable[..., T], *arguments: object) -> T:
    """Compute in the one thread for long jobs."""
    context = copy_context()
    return await asyncio.wrap_future(_THREAD.submit(lambda: context.run(work, *arguments)))


class Queue:
    """Lets one long job run at a time. Servers take turns, however many jobs each has waiting."""

    def __init__(self) -> None:
        # The first job of the first server is the one that runs.
        self._servers: dict[int, deque[asyncio.Event]] = {}

    def _start_next(self) -> None:
        if self._servers:
            next(iter(self._servers.values()))[0].set()

    @staticmethod
    async def _comes(turn: asyncio.Event, seconds: float) -> bool:
        try:
            async with asyncio.timeout(seconds):
                return await turn.wait()
        except TimeoutError:
            return False

    @asynccontextmanager
    async def turn(
        self, server: int, tell: Callable[[], Awaitable[None]] | None = None
    ) -> AsyncIterator[None]:
        """Wait for a turn, and hold it. `tell` is called if the wait is long enough to notice."""
        jobs = self._servers.setdefault(server, deque())
        if len(jobs) >= limits.LONG_JOBS:
            full = _("This server already has {limit} long jobs waiting. Try again when they are done.")
            raise RuleError(full.format(limit=limits.LONG_JOBS))
        jobs.append(mine := asyncio.Event())
        try:
            self._start_next()
            if not await self._comes(mine, QUIET_WAIT):
                if tell:
                    await tell()
                if not await self._comes(mine, LONGEST_WAIT):
                    raise RuleError(
                        _("I am too busy for that just now. Nothing was changed. Try again later.")
                    )
            yield
        finally:
            jobs.remove(mine)
            if mine.is_set() or not jobs:
                del self._servers[server]
            if jobs:
                self._servers[server] = jobs
            self._start_next()
