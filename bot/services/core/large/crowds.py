"""Actions on very many characters. They are worked out with no lock held, and then stored in one go."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeVar

from sqlalchemy import event

from bot.services.core.game_table import Caller, Crowded, GameTable
from bot.services.core.unit_of_work import UnitOfWork
from bot.storage.models import CampaignRow
from bot.storage.writes import Writes
from rules import limits
from rules.errors import RuleError
from rules.language import _

T = TypeVar("T")
_TRIES = 3


class _NeedsLock(Exception):
    """The action writes as it goes, so it cannot be worked out in advance."""


class _Overtaken(Exception):
    """Someone acted while the action was being worked out."""


def _refuse_flush(*_arguments: object) -> None:
    raise _NeedsLock


def _version(row: CampaignRow) -> tuple[object, ...]:
    """Give what every action changes."""
    return row.id, row.serial, row.entries, row.last_actions


async def write(
    tables: UnitOfWork,
    caller: Caller,
    work: Callable[[GameTable], Awaitable[T]],
    in_turn: Callable[[], AbstractAsyncContextManager[None]],
) -> tuple[GameTable, T]:
    """Commit an action. One that turns out to need a crowd starts again, once it has had its turn."""
    try:
        async with tables.write(caller) as table:
            table.most_characters = limits.CROWD
            return table, await work(table)
    except Crowded:
        async with in_turn():
            return await from_snapshot(tables, caller, work)


async def from_snapshot(
    tables: UnitOfWork, caller: Caller, work: Callable[[GameTable], Awaitable[T]]
) -> tuple[GameTable, T]:
    """Work an action out from one view of the campaign, and store it if nobody has acted there meanwhile."""
    for _attempt in range(_TRIES):
        try:
            async with tables.read(caller) as draft:
                event.listen(draft.session.sync_session, "before_flush", _refuse_flush)
                seen = _version(draft.campaign.row)
                result = await work(draft)
                draft.finish()
                writes, gone = Writes(), list(draft.session.deleted)
                async for row in draft.one_by_one([*draft.session.new, *draft.session.dirty]):
                    if row is not draft.campaign.row:
                        writes.note(row)
        except _NeedsLock:
            async with tables.write(caller) as table:
                return table, await work(table)
        try:
            async with tables.write(caller) as table:
                if _version(table.campaign.row) != seen:
                    raise _Overtaken
                table.session.expunge(table.campaign.row)
                table.session.add(draft.campaign.row)
                await writes.save(table.session)
                for row in gone:
                    await table.session.delete(row)
        except _Overtaken:
            continue
        return draft, result
    raise RuleError(_("Too much is happening here for an action on so many characters. Try again."))
