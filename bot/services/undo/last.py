"""A bare `/undo`. It acts on what the member did last, and never reaches past that."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.services.core import game_hooks, history, ledger
from bot.services.core.entities import Record
from bot.services.core.events import Event
from bot.services.core.game_table import GameTable
from bot.services.core.history import Logged
from bot.services.core.last_action import LastAction
from bot.services.core.ledger import Receipt
from bot.storage import log, queries
from rules.errors import RuleError, Unconfirmed
from rules.language import _

OFFERED = 4
_LOOK_BACK = 200
# A bare undo has met a record of the caller's. The answer is the receipt, if a feature has withdrawn it.
withdrawing: Event[[GameTable, Record[Any]], Receipt | None] = Event()


class NothingUndone(RuleError):
    """The last action stands. `entries` are those that the member may have meant."""

    def __init__(self, message: str, entries: list[Logged]) -> None:
        super().__init__(message)
        self.entries = entries


async def _withdraw(table: GameTable, action: LastAction) -> Receipt:
    """Withdraw a request, an offer or an unanswered declaration, or say why the last action stands."""
    record = await table.any_record(action.number) if action.kind == "record" else None
    if record and record.member_id == table.caller.member_id:
        if receipt := await withdrawing(table, record):
            return receipt
        for hooks in game_hooks.every():
            if receipt := await hooks.withdraw(table, record):
                return receipt
    if record and (why := record.value.why_no_undo()):
        raise RuleError(why)
    if action.kind in ("cards", "pass"):
        raise RuleError(
            _("Your last action was a move with cards, and that stays played. Nothing was changed.")
        )
    raise RuleError(_("Your last action cannot be undone. Nothing was changed."))


async def _require_no_death_since(table: GameTable, action: LastAction) -> None:
    """Stop a GM who probably means to undo a character's death from undoing their own last entry instead."""
    for change, entry in await log.changes_since(table.session, table.id, action.entries, _LOOK_BACK):
        if ledger.is_death(change):
            sentence = _("Someone died in entry {entry}, after your last action. Nothing was changed.")
            raise RuleError(sentence.format(entry=entry.number))


async def _further_back(table: GameTable, number: int) -> int:
    """Give an entry unless it is an undo. Then give the caller's latest entry that still counts."""
    last = await queries.entries(table.session, table.id, 1, id=number)
    if not last or len(await history.undone_chain(table, last[0])) % 2:
        return number
    for entry in await queries.entries(table.session, table.id, _LOOK_BACK, member_id=table.caller.member_id):
        if not entry.reverses and entry.final != ledger.NO_CHANGE and await history.stands(table, entry):
            return entry.id
    raise RuleError(_("You have nothing to undo. Nothing was changed."))


async def undo_last(table: GameTable, take_back: Callable[[GameTable, int], Awaitable[Receipt]]) -> Receipt:
    """Take back the caller's last action or, where that cannot be, offer the entries they may have meant."""
    try:
        if (action := table.last_action) is None:
            raise RuleError(_("You have nothing to undo. Nothing was changed."))
        if table.is_gm:
            await _require_no_death_since(table, action)
        if action.kind != "entry":
            return await _withdraw(table, action)
        return await take_back(table, await _further_back(table, action.number))
    except Unconfirmed:
        raise
    except RuleError as refusal:
        raise NothingUndone(str(refusal), await history.recent(table, OFFERED)) from None
