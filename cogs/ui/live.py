"""Keeping posted messages true: each thing has one public message, and any private copies."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.services.core import live_messages
from bot.services.core.entities import CAMPAIGN
from bot.services.core.game_table import Caller, GameTable
from bot.services.core.side_effects import SideEffects
from bot.services.fights.tracker import Tracker
from cogs.ui import access, memory, states
from cogs.ui.digest import digest, wording
from cogs.ui.memory import PrivateCopy
from cogs.ui.message import Message, in_place
from cogs.ui.outbox import UNSENT, Outbox
from rules.errors import RuleError
from rules.language import _

# One message's edits go out in turn, each from a fresh read, so the last to arrive is the newest.
_LOCKS: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
# Discord allows only a few edits of messages older than an hour (error 30046).
_TOO_OLD_TO_EDIT = timedelta(minutes=55)


def _lock(campaign: int, key: int) -> asyncio.Lock:
    return _LOCKS.setdefault((campaign, key), asyncio.Lock())


def _reader(out: Outbox, caller: Caller) -> Caller:
    return replace(caller, campaign_id=out.campaign, fingerprint=None)


def _note_if_closed(out: Outbox) -> None:
    """Have a GM told what to allow, now that it matters."""
    if not access.can_edit(out.interaction):
        memory.of(out.interaction).closed_channels.setdefault(out.interaction.channel_id or 0, False)


def _note_shown(out: Outbox, message_id: int, message: Message) -> None:
    memory.of(out.interaction).posted(message_id).digest = digest(message)


async def _edit(
    out: Outbox, place: live_messages.Place, message: Message, *, or_repost: bool = False
) -> bool:
    """Edit through the click if there is one, which needs no right in the channel."""
    if out.clicked and out.clicked.id == place[1] and out.can_replace(message):
        await out.send(in_place(message))
        return True
    _note_if_closed(out)
    if or_repost and out.interaction.created_at - discord.utils.snowflake_time(place[1]) > _TOO_OLD_TO_EDIT:
        return False
    try:
        await out.edit_public(*place, message)
    except UNSENT:
        return False
    return True


async def _remove(out: Outbox, place: live_messages.Place) -> None:
    _note_if_closed(out)
    await out.remove_public(*place)


async def clicked_mover(out: Outbox, table: GameTable) -> int | None:
    """Give the clicked message's subject, if it is one that moves down the channel as play goes on."""
    if out.clicked and not out.clicked.flags.ephemeral:
        for subject in (CAMPAIGN, live_messages.OWED):
            place = await memory.of(out.interaction).bookmarks.find(table, subject)
            if place and place[1] == out.clicked.id:
                return subject
    return None


async def _post(
    out: Outbox, caller: Caller, subject: int, message: Message | None, old: live_messages.Place | None
) -> None:
    """Post a subject's message again, or none, and take away the one that it follows."""
    if message or old:
        sent = await out.send(replace(message, replaces=False)) if message else None
        if message and sent:
            _note_shown(out, sent, message)
        bookmarks = memory.of(out.interaction).bookmarks
        bookmarks.note(out.campaign, subject, (caller.places[0], sent) if sent else None)
        await bookmarks.save(out.campaign)
    if old:
        await _remove(out, old)


async def send(out: Outbox, caller: Caller, message: Message, *, new: Collection[int]) -> int | None:
    """Send part of a reply, note where it stands, and give its id. `new` subjects have no message yet."""
    kept, sent = memory.of(out.interaction), await out.send(message)
    if sent is None:
        return None
    if message.private:
        live = message.subject is not None or message.hand or message.waiting_page is not None
        copy = PrivateCopy(out.expires_at, _reader(out, caller), message, partial(out.edit, sent))
        kept.keep(out.campaign, sent, copy if live else None)
        return sent
    old, place = None, (caller.places[0], sent)
    if message.entry:
        kept.bookmarks.note(out.campaign, live_messages.of_entry(message.entry), place)
    if message.subject is not None:
        _note_shown(out, sent, message)
        if message.subject not in new:
            async with out.interaction.client.tables.read(_reader(out, caller)) as table:
                old = await kept.bookmarks.find(table, message.subject)
        kept.bookmarks.note(out.campaign, message.subject, place)
    if old and old != place:
        await _remove(out, old)
    return sent


def _to_ping(out: Outbox, fight: Tracker | None, *, new_turn: bool) -> tuple[int, ...]:
    """List who must hear that the fight now waits for them, or that one side has just gone down."""
    told, decided = memory.of(out.interaction).decided, fight is not None and (fight.won or fight.lost)
    news = decided and out.campaign not in told
    (told.add if decided else told.discard)(out.campaign)
    if fight is None:
        return ()
    gm_is_due = news if decided else new_turn
    gm = (fight.gm,) if gm_is_due and fight.gm and fight.gm != out.interaction.user.id else ()
    return (*fight.players, *gm) if new_turn and not news else gm


def _gone(subject: int) -> Message:
    return Message([_("The fight is over.") if subject == CAMPAIGN else _("This has been erased.")])


async def refresh(out: Outbox, caller: Caller, subject: int, *, repost: bool, new_turn: bool) -> None:
    """Bring a subject's public message up to date, or post it again. A new turn moves the tracker down."""
    caller, bookmarks = _reader(out, caller), memory.of(out.interaction).bookmarks
    async with _lock(out.campaign, subject):
        async with out.interaction.client.tables.read(caller) as table:
            place = await bookmarks.find(table, subject)
            state = (
                await live_messages.state(table, subject) if place or repost or subject >= CAMPAIGN else None
            )
            notice_place = await bookmarks.find(table, live_messages.NOTICE) if subject == CAMPAIGN else None
        message = states.public(state) if state else None if subject == live_messages.OWED else _gone(subject)
        if message is None:
            await _post(out, caller, subject, None, place)
            return
        # Play cannot go on without these, so one that cannot be edited is posted again.
        needed = states.needed_for_play(state)
        if subject == CAMPAIGN:
            pings = _to_ping(out, state if isinstance(state, Tracker) else None, new_turn=new_turn)
            message = replace(message, pings=pings)
            repost = repost or bool(state and (new_turn or pings))
        edited = False
        if place and not repost:
            # The tracker goes on naming those whom it called on.
            kept = (
                replace(message, pings=tuple(out.pinged_by(place[1])))
                if subject == CAMPAIGN and state
                else message
            )
            if edited := await _edit(out, place, kept, or_repost=needed):
                _note_shown(out, place[1], message)
        if state and not edited and (needed or repost):
            await _post(out, caller, subject, message, place)
        if notice_place and (new_turn or not edited):
            await _post(out, caller, live_messages.NOTICE, None, notice_place)


async def recheck(
    out: Outbox, caller: Caller, effects: SideEffects, *, tracker: bool, done: Collection[int]
) -> tuple[set[int], set[int]]:
    """List the subjects that an action may have made untrue, and those whose public message it has."""
    kept, behind = memory.of(out.interaction), set()
    async with out.interaction.client.tables.read(_reader(out, caller)) as table:
        subjects = await live_messages.maybe_behind(table, effects) if effects.logged else set()
        for subject in (subjects | ({CAMPAIGN, live_messages.OWED} if tracker else set())).difference(done):
            place = await kept.bookmarks.find(table, subject)
            state = await live_messages.state(table, subject) if place else None
            message = states.public(state) if state else None
            if place and message and kept.recall(place[1]).digest != digest(message):
                behind.add(subject)
    return subjects, behind


async def _refresh_copy(out: Outbox, message_id: int, copy: PrivateCopy) -> None:
    kept = memory.of(out.interaction)
    async with _lock(out.campaign, message_id):
        try:
            async with out.interaction.client.tables.read(copy.viewer) as table:
                message = await states.private(table, copy.message)
            # The member may have put something else in its place meanwhile.
            current = kept.copies.get(out.campaign, {}).get(message_id) is copy
            if message and current and wording(message) != wording(copy.message):
                copy.message = message
                await copy.edit(message)
        except (RuleError, *UNSENT):
            kept.keep(out.campaign, message_id, None)


async def refresh_private(
    out: Outbox, subjects: Collection[int], hands: Collection[int] | None, *, skip: Collection[int | None]
) -> None:
    """Bring up to date every private message that shows one of these subjects or hands. None is any hand."""
    for message_id, copy in list(memory.of(out.interaction).copies.get(out.campaign, {}).items()):
        shown = copy.message
        behind = shown.subject in subjects or (shown.hand and (hands is None or shown.hand[0] in hands))
        if (behind or (subjects and shown.waiting_page is not None)) and message_id not in skip:
            await _refresh_copy(out, message_id, copy)
