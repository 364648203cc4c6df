"""Actions that were saved although Discord showed nothing. The member is told at their next one."""

from dataclasses import replace

from bot.services.core import last_action, references
from bot.services.core.entities import Reference
from bot.services.core.game_table import GameTable
from bot.services.core.last_action import LastAction


def would_act(table: GameTable) -> bool:
    """Say whether work that is done, but not committed, has changed anything."""
    table.finish()
    return table.acted


def just_done(table: GameTable) -> LastAction | None:
    """Give the action that a finished transaction was, if it was one."""
    return last_action.read(table.campaign.row, table.caller.member_id) if table.acted else None


async def mark(table: GameTable, *, unseen: bool) -> None:
    """Say whether the caller has still to be told of their last action."""
    if table.last_action:
        last_action.write(
            table.campaign.row, table.caller.member_id, replace(table.last_action, unseen=unseen)
        )


async def result(table: GameTable, action: LastAction) -> object:
    """Give what an action's reply would have shown."""
    if action.kind == "cards":
        return None
    reference = Reference("entry" if action.kind == "entry" else "record", action.number)
    return await references.state_for_caller(table, reference)
