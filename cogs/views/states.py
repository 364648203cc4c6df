"""Which view shows each thing that is kept up to date."""

from dataclasses import replace

from bot.services.core import live_messages
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.history import Logged
from bot.services.faith import hands
from bot.services.faith.confrontations import Standing
from bot.services.faith.milestones import Board
from bot.services.play import waiting
from bot.services.play.approvals import Asked
from bot.services.play.tracker import Tracker
from bot.services.play.waiting import Waiting
from bot.services.rbf.checks import Rolled
from bot.services.rbf.group_checks import Called
from cogs.ui.message import Message
from cogs.views import advancement, characters, receipts, tracker
from cogs.views import waiting as waiting_views
from cogs.views.faith import confrontations
from cogs.views.faith import hands as hand_views
from cogs.views.rbf import group_checks, rolls


def public(state: live_messages.State) -> Message | None:
    """Show a thing to the table; None if it has no public message."""
    match state:
        case Tracker():
            return tracker.show(state)
        case Standing():
            return confrontations.show(state)
        case Called():
            return group_checks.show(state)
        case Rolled():
            return rolls.public(state)
        case Board():
            return advancement.board(state)[0]
        case Asked():
            return advancement.purchase(state)
        case Record():
            return characters.arrival(state)
        case Logged():
            return receipts.as_it_stands(state)
        case Waiting():
            return waiting_views.damage_owed(state)


async def private(table: GameTable, shown: Message) -> Message | None:
    """Show anew, to the table's caller, what one of their private messages showed."""
    if shown.hand:
        return hand_views.show(await hands.for_confrontation(table, *shown.hand))[0]
    if shown.waiting_page is not None:
        return waiting_views.show(await waiting.everything(table, shown.waiting_page))
    state = None if shown.subject is None else await live_messages.state_for_caller(table, shown.subject)
    message = rolls.card(state) if isinstance(state, Rolled) else public(state) if state else None
    return replace(message, private=True) if message else None
