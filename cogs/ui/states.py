"""Which view shows each thing that is kept up to date."""

from dataclasses import replace

from bot.services.characters.approvals import Asked
from bot.services.core import live_messages, waiting
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.history import Logged
from bot.services.core.shelves import Edit
from bot.services.core.waiting import Waiting
from bot.services.fights.tracker import Tracker
from bot.services.health.offers import Offered
from bot.services.sessions.sessions import Seating
from cogs import game_views
from cogs.ui.message import Message


def public(state: live_messages.State) -> Message | None:
    """Show a thing to everyone; None if it has no public message."""
    # The features import `respond`, which imports this module.
    from cogs.characters import character_messages, purchase_messages
    from cogs.fights import tracker_messages
    from cogs.health import offer_messages
    from cogs.log import edits, receipts
    from cogs.sessions import session_messages
    from cogs.waiting import waiting_messages

    match state:
        case Tracker():
            return tracker_messages.show(state)
        case Asked():
            return purchase_messages.purchase(state)
        case Offered():
            return offer_messages.show(state)
        case Record():
            return character_messages.arrival(state)
        case Seating():
            return session_messages.show(state)
        case Logged():
            return receipts.as_it_stands(state)
        case Edit():
            return edits.as_it_stands(state)
        case Waiting():
            return waiting_messages.damage_owed(state)
    views = game_views.showing(state)
    return views.public(state) if views else None


def in_full(state: live_messages.State) -> Message | None:
    """Show a thing to a member whom the services allow to see all of it."""
    views = game_views.showing(state)
    return views.private(state) if views else public(state)


def needed_for_play(state: live_messages.State | None) -> bool:
    """Say whether play cannot go on without a thing's message."""
    views = game_views.showing(state)
    return isinstance(state, views.needed_for_play if views else Tracker)


async def private(table: GameTable, shown: Message) -> Message | None:
    """Show again, as it is now, what one of the caller's private messages showed."""
    from cogs.waiting import waiting_messages

    if shown.hand:
        hands = [await views.hand(table, *shown.hand) for views in game_views.every()]
        return next(filter(None, hands), None)
    if shown.waiting_page is not None:
        return waiting_messages.show(await waiting.everything(table, shown.waiting_page))
    state = None if shown.subject is None else await live_messages.state_for_caller(table, shown.subject)
    message = in_full(state) if state else None
    return replace(message, private=True) if message else None
