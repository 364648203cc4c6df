"""Actions that were saved although Discord showed nothing. The member is told at their next one."""

from dataclasses import replace

from bot.services import last_action, posts
from bot.services.actions import Table
from bot.services.last_action import LastAction


async def mark(table: Table, *, unseen: bool) -> None:
    """Say whether the caller has still to be told of their last action."""
    if table.last_action:
        last_action.write(
            table.campaign.row, table.caller.member_id, replace(table.last_action, unseen=unseen)
        )


async def result(table: Table, action: LastAction) -> posts.State | None:
    """Give what an action's reply would have shown."""
    if action.kind == "cards":
        return None
    return await posts.state(
        table, posts.of_entry(action.number) if action.kind == "entry" else action.number
    )
