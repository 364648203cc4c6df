"""Keeping posted messages true: each thing has one public message, and any private copies."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.services.core import references
from bot.services.core.entities import Reference
from bot.services.core.game_table import Caller, GameTable
from bot.services.core.posted.bookmarks import Place
from bot.services.core.references import OWED
from bot.services.core.side_effects import SideEffects
from cogs.ui import access, memory, views
from cogs.ui.digest import digest, wording
from cogs.ui.memory import PrivateCopy
from cogs.ui.message import Message, in_place
from cogs.ui.outbox import UNSENT, Outbox
from rules.errors import RuleError
from rules.language import _

# One message's edits go out in turn, each from a fresh read, so the last to arrive is the newest.
_LOCKS: WeakValueDictionary[tuple[int, Reference | int], asyncio.Lock] = WeakValueDictionary()
# Discord allows only a few edits of messages older than an hour (error 30046).
_TOO_OLD_TO_EDIT = timedelta(minutes=55)
# Seconds that a message with a picture waits for a pause in other members' actions.
_GIVES_WAY = 1.0


def _lock(campaign: int, key: Reference | int) -> asyncio.Lock:
    return _LOCKS.setdefault((campaign, key), asyncio.Lock())


def _reader(out: Outbox, caller: Caller) -> Caller:
    return replace(caller, campaign_id=out.campaign, fingerprint=None, drawn=None)


def _note_if_closed(out: Outbox) -> None:
    """Have a GM told what to allow, now that it matters."""
    if not access.can_edit(out.interaction):
        memory.of(out.interaction).closed_channels.setdefault(out.interaction.channel_id or 0, False)


def _note_shown(out: Outbox, message_id: int, message: Message) -> None:
    memory.of(out.interaction).posted(message_id).digest = digest(message)


async def _edit(out: Outbox, place: Place, message: Message, *, or_repost: bool = False) -> bool:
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


async def _remove(out: Outbox, place: Place) -> None:
    _note_if_closed(out)
    await out.remove_public(*place)


async def clicked_mover(out: Outbox, table: GameTable) -> Reference | None:
    """Give the clicked message's subject, if it is one that moves down the channel as play goes on."""
    if out.clicked and not out.clicked.flags.ephemeral:
        for subject in references.always_shown(table) | {OWED}:
            place = await memory.of(out.interaction).bookmarks.find(table, subject)
            if place and place[1] == out.clicked.id:
                return subject
    return None


async def clicked_subjects(out: Outbox, caller: Caller) -> set[Reference]:
    """List what the clicked message shows, when its button cannot say."""
    async with out.interaction.client.tables.read(replace(caller, drawn=None)) as table:
        out.campaign, bookmarks = table.id, memory.of(out.interaction).bookmarks
        return await bookmarks.shown_by(table, out.clicked.id) if out.clicked else set()


async def _post(
    out: Outbox, caller: Caller, subject: Reference, message: Message | None, old: Place | None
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


async def _post_at_home(out: Outbox, subject: Reference, message: Message, old: Place) -> bool:
    """Move a message down its own channel, which is not the interaction's. Say whether that could be done."""
    if sent := await out.post_in(old[0], message):
        _note_shown(out, sent, message)
        bookmarks = memory.of(out.interaction).bookmarks
        bookmarks.note(out.campaign, subject, (old[0], sent))
        await bookmarks.save(out.campaign)
        await _remove(out, old)
    return bool(sent)


async def send(out: Outbox, caller: Caller, message: Message, *, new: Collection[Reference]) -> int | None:
    """Send part of a reply, note where it stands, and give its id. `new` subjects have no message yet."""
    kept, sent = memory.of(out.interaction), await out.send(message)
    if sent is None:
        return None
    if message.private:
        copy = PrivateCopy(out.expires_at, _reader(out, caller), message, partial(out.edit, sent))
        kept.keep(out.campaign, sent, copy if message.subject else None)
        return sent
    old, place = None, (caller.places[0], sent)
    if message.entry:
        kept.bookmarks.note(out.campaign, Reference("entry", message.entry), place)
    if message.subject is not None:
        _note_shown(out, sent, message)
        if message.subject not in new:
            async with out.interaction.client.tables.read(_reader(out, caller)) as table:
                old = await kept.bookmarks.find(table, message.subject)
        kept.bookmarks.note(out.campaign, message.subject, place)
    if old and old != place:
        await _remove(out, old)
    return sent


@asynccontextmanager
async def _in_turn(out: Outbox, subject: Reference) -> AsyncIterator[None]:
    """Have messages with a picture, which cost the most, wait for members' actions and for each other."""
    kept, latest = memory.of(out.interaction), asyncio.get_running_loop().time() + _GIVES_WAY
    if (out.campaign, subject) not in kept.pictured:
        yield
        return
    async with kept.redrawing:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(latest):
                await out.interaction.client.tables.database.no_writes.wait()
        yield


async def refresh(out: Outbox, caller: Caller, subject: Reference, *, repost: bool, new_turn: bool) -> None:
    """Bring a subject's public message up to date, or post it again. A new turn moves it down the channel.

    A fight's stays in its own channel, unless `repost` asks for it here.
    """
    caller, kept = _reader(out, caller), memory.of(out.interaction)
    async with _lock(out.campaign, subject):
        async with _in_turn(out, subject), out.interaction.client.tables.read(caller) as table:
            place = await kept.bookmarks.find(table, subject)
            wanted = place or repost or subject.kind == "record"
            state = await references.state(table, subject) if wanted else None
            # The channel of each fight, if this is one's message and was not asked for.
            stays = not repost and any(each.reference == subject for each in table.fights)
            channels = await table.fight_channels() if stays else {}
        view = views.of(state)
        message = view.public(state) if state or subject == OWED else Message([_("This has been erased.")])
        if message is None:
            await _post(out, caller, subject, None, place)
            return
        (kept.pictured.add if message.picture else kept.pictured.discard)((out.campaign, subject))
        pings = view.to_ping(state, out, new_turn) if view.to_ping else ()
        repost = repost or (view.needed_for_play and bool(new_turn or pings))
        here = caller.places[0]
        elsewhere = stays and place is not None and place[0] != here
        pinging = replace(message, pings=(*message.pings, *pings))
        if place and elsewhere and repost and await _post_at_home(out, subject, pinging, place):
            return
        if place and (elsewhere or not repost):
            is_clicked = out.clicked is not None and out.clicked.id == place[1]
            if not is_clicked and kept.recall(place[1]).digest == digest(message):
                return
            # It goes on naming those whom it called on.
            naming = replace(message, pings=tuple(out.pinged_by(place[1]))) if view.to_ping else message
            if await _edit(out, place, naming, or_repost=view.needed_for_play):
                _note_shown(out, place[1], message)
                return
            if elsewhere and await _post_at_home(out, subject, pinging, place):
                return
        taken = any(channel == here for fight, channel in channels.items() if fight != subject.number)
        if state and (view.needed_for_play or repost) and not taken:
            await _post(out, caller, subject, pinging, place)


async def recheck(
    out: Outbox, caller: Caller, effects: SideEffects, also: set[Reference], *, done: Collection[Reference]
) -> tuple[set[Reference], set[Reference]]:
    """List the subjects that an action may have made untrue, and those whose public message it has."""
    kept, behind = memory.of(out.interaction), set()
    async with out.interaction.client.tables.read(_reader(out, caller)) as table:
        subjects = await references.maybe_behind(table, effects) if effects.logged else set()
        for subject in (subjects | also).difference(done):
            place = await kept.bookmarks.find(table, subject)
            message = views.public(await references.state(table, subject)) if place else None
            if place and (kept.recall(place[1]).digest != digest(message) if message else subject == OWED):
                behind.add(subject)
    return subjects, behind


async def drawn_again(table: GameTable, shown: Message) -> Message | None:
    """Show, as it is now, what one of the caller's private messages showed."""
    if shown.redraw:
        return await shown.redraw(table)
    message = (
        views.in_full(await references.state_for_caller(table, shown.subject)) if shown.subject else None
    )
    return replace(message, private=True) if message else None


async def _refresh_copy(out: Outbox, message_id: int, copy: PrivateCopy) -> None:
    kept = memory.of(out.interaction)
    async with _lock(out.campaign, message_id):
        try:
            async with out.interaction.client.tables.read(copy.viewer) as table:
                message = await drawn_again(table, copy.message)
            # The member may have put something else in its place meanwhile.
            current = kept.copies.get(out.campaign, {}).get(message_id) is copy
            if message and current and wording(message) != wording(copy.message):
                copy.message = message
                await copy.edit(message)
        except (RuleError, *UNSENT):
            kept.keep(out.campaign, message_id, None)


async def refresh_private(
    out: Outbox, subjects: Collection[Reference], effects: SideEffects, *, skip: Collection[int | None]
) -> None:
    """Bring up to date every private message that shows one of these subjects, or what else has changed."""
    for message_id, copy in list(memory.of(out.interaction).copies.get(out.campaign, {}).items()):
        subject = copy.message.subject
        reached = effects.everything or (subject and subject.number in effects.characters)
        if (subject in subjects or (copy.message.redraw and reached)) and message_id not in skip:
            await _refresh_copy(out, message_id, copy)
