"""The unit of work: one member, at one campaign's table, for one transaction."""

import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from random import Random
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.core import timeline
from bot.services.core.game_table import Caller, GameTable
from bot.storage import queries
from bot.storage.database import Database
from bot.storage.database import InDoubt as InDoubt
from bot.storage.database import StorageError as StorageError
from bot.storage.models import CampaignRow
from rules import language, text
from rules.errors import RuleError
from rules.fields import dump
from rules.house_rules import Clock, Options
from rules.language import _

_PLACES_REMEMBERED = 10_000


class AlreadyHandled(Exception):
    """Discord delivered an interaction a second time."""


class OldButton(RuleError):
    """A button is from an earlier release, or from play that a restored backup does not have."""

    def __init__(self) -> None:
        super().__init__(_("That button has expired. Nothing was changed."))


def new_campaign(guild_id: int, name: str) -> dict[str, Any]:
    """Give the columns of an empty campaign."""
    blank = {"clock": dump(Clock()), "serial": 0, "entries": 0, "last_actions": {}, "deck": None}
    blank |= {"public_entries": 0, "house": {"options": dump(Options())}, "homebrew": ""}
    blank |= {"changed_at": (now := timeline.now()), "idle_spans": [[0, now]]}
    return {"guild_id": guild_id, "name": name, "key": text.fold(name), **blank}


class UnitOfWork:
    """Opens a table for each action."""

    def __init__(self, database: Database, rng: Random) -> None:
        self.database, self.rng = database, rng
        # The campaign that each place last played. It only picks a queue, so it does no harm when behind.
        self._played: dict[tuple[int, tuple[int, ...]], int] = {}
        # When this process last changed each campaign.
        self._written: dict[int, int] = {}

    async def _open(self, session: AsyncSession, caller: Caller, row: CampaignRow) -> GameTable:
        """Open the table, and write in its campaign's language from here on."""
        table = await GameTable.open(session, caller, row, self.rng)
        language.use(table.house.options.language)
        timeline.note(row)
        if caller.campaign_id and caller.drawn is not None and not timeline.has(row, caller.drawn):
            raise OldButton
        return table

    async def _campaign(self, session: AsyncSession, caller: Caller, *, lock: bool) -> CampaignRow | None:
        if not caller.campaign_id:
            return await queries.campaign_here(session, caller.guild_id, caller.places, lock=lock)
        if not (
            rows := await queries.campaigns(session, caller.guild_id, only=caller.campaign_id, lock=lock)
        ):
            raise RuleError(_("That button has expired, because its campaign was deleted."))
        return rows[0]

    async def _lane(self, caller: Caller) -> Hashable:
        """Name the caller's campaign, so that all its channels wait in one queue."""
        if self.database.file or caller.campaign_id:
            return caller.campaign_id
        if known := self._played.get((caller.guild_id, caller.places)):
            return known
        async with self.database.read() as session:
            row = await self._campaign(session, caller, lock=False)
        return row.id if row else ("first", caller.guild_id)

    def _note_place(self, caller: Caller, campaign: int) -> None:
        if not self.database.file and not caller.campaign_id:
            if len(self._played) >= _PLACES_REMEMBERED:
                self._played.clear()
            self._played[caller.guild_id, caller.places] = campaign

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[GameTable]:
        """Look without changing. A server that has stored nothing sees an empty default campaign."""
        async with self.database.read() as session:
            row = await self._campaign(session, caller, lock=False)
            row = row or CampaignRow(id=0, **new_campaign(caller.guild_id, queries.DEFAULT_NAME))
            yield await self._open(session, caller, row)

    @asynccontextmanager
    async def write(self, caller: Caller) -> AsyncIterator[GameTable]:
        """Hold the campaign's lock for one transaction, which commits unless an error leaves it."""
        async with self.database.write(lane=await self._lane(caller)) as session:
            while (row := await self._campaign(session, caller, lock=True)) is None:
                await queries.insert_new(
                    session, CampaignRow, **new_campaign(caller.guild_id, queries.DEFAULT_NAME)
                )
            self._note_place(caller, row.id)
            if caller.fingerprint and not await queries.first_delivery(
                session, caller.fingerprint, int(time.time())
            ):
                raise AlreadyHandled
            table = await self._open(session, caller, row)
            yield table
            table.finish()
            row = await session.get(CampaignRow, row.id) or row
            timeline.advance(row, self._written.get(row.id))
        self._written[row.id] = row.changed_at
        timeline.note(row)
