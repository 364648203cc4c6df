"""The tracker's button for initiative."""

from bot.services.faith import initiative
from cogs.log import receipts
from cogs.ui.message import private
from cogs.ui.respond import act, is_second_tap
from cogs.ui.routes import Interaction, route
from rules.language import _


@route("lay_top")
async def lay_top(interaction: Interaction, on_notice: int = 0) -> None:
    """Lay the top card of the deck for initiative. Away from the tracker, nothing else would show that."""
    # A member may have two decks to lay from, and a second tap would lay from the other.
    if await is_second_tap(interaction):
        return
    laid = (
        [private(_("Your top card is down. The cards are turned over once everyone has laid one."))]
        if on_notice
        else []
    )
    await act(interaction, initiative.lay_own, lambda receipt: receipts.if_any(receipt) or laid)
