"""Which view shows each thing that is kept up to date."""

from dataclasses import replace

from bot.services import hands, posts, waiting
from bot.services.actions import Table
from bot.services.approvals import Asked
from bot.services.calls import Called
from bot.services.confrontations import Standing
from bot.services.history import Logged
from bot.services.milestones import Board
from bot.services.rolls import Rolled
from bot.services.subjects import Record
from bot.services.tracker import Tracker
from bot.services.waiting import Waiting
from cogs.ui import advancement, calls, characters, confrontations, receipts, rolls, tracker
from cogs.ui import hands as hand_views
from cogs.ui import waiting as waiting_views
from cogs.ui.message import Message


def public(state: posts.State) -> Message | None:
    """Show a thing to the table; None if it has no public message."""
    match state:
        case Tracker():
            return tracker.show(state)
        case Standing():
            return confrontations.show(state)
        case Called():
            return calls.show(state)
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


async def private(table: Table, shown: Message) -> Message | None:
    """Show anew, to the table's caller, what one of their private messages showed."""
    if shown.hand:
        return hand_views.show(await hands.for_confrontation(table, *shown.hand))[0]
    if shown.waiting_page is not None:
        return waiting_views.show(await waiting.everything(table, shown.waiting_page))
    state = None if shown.subject is None else await posts.state_for_caller(table, shown.subject)
    message = rolls.card(state) if isinstance(state, Rolled) else public(state) if state else None
    return replace(message, private=True) if message else None
