"""Sending to Discord on behalf of one interaction, which must be acknowledged within 3 seconds."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar

import aiohttp
import discord

from cogs.ui import access, layout, memory
from cogs.ui.markup import lines, member, small
from cogs.ui.message import Aside, Dialog, Message, Picture
from cogs.ui.routes import Interaction
from rules.errors import RuleError
from rules.language import _

T = TypeVar("T")
_ACKNOWLEDGED_ALREADY, _UNKNOWN_INTERACTION, _INVALID_BODY = 40060, 10062, 50035
# Seconds that Discord waits for a first response, and the age past which one may not arrive in time.
_LIMIT, LAST_CHANCE = 3, 2.5
# Seconds that an interaction's token lasts.
_TOKEN_LIFE = 15 * 60
# Seconds that a request to a channel may keep a reply waiting on a rate limit.
_CHANNEL_WAIT = 5
_MOST_PINGS = 100


class Expired(Exception):
    """Discord has given up on the interaction, so no reply can reach the member."""


UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError, Expired)


def came_second(error: Exception) -> bool:
    """Say whether Discord refused an answer because it has one for this interaction."""
    return isinstance(error, discord.HTTPException) and error.code == _ACKNOWLEDGED_ALREADY


async def _twice(request: Callable[[], Awaitable[T]]) -> T:
    """Give a request whose connection breaks one more try."""
    try:
        return await request()
    except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError, ConnectionError):
        return await request()


def _without_portrait(message: Message) -> Message:
    blocks = [b.text if isinstance(b, Aside) and isinstance(b.beside, str) else b for b in message.blocks]
    return message if blocks == list(message.blocks) else replace(message, blocks=blocks)


def _naming_the_pinged(message: Message) -> Message:
    """Discord notifies only those whom a message mentions."""
    texts = (b.text if isinstance(b, Aside) else b for b in message.blocks)
    said = lines(*(each for each in texts if isinstance(each, str)))
    unnamed = [member(each) for each in message.pinged if member(each) not in said]
    return replace(message, blocks=[*message.blocks, small(*unnamed)]) if unnamed else message


def _picture_hash(message: Message) -> int | None:
    return hash(message.picture.key) if message.picture and message.picture.key else None


def _mentions(members: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(each) for each in dict.fromkeys(members)][:_MOST_PINGS] or False
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


async def announce(bot: discord.Client, channel_id: int, campaign: int, message: Message) -> None:
    """Post a message that no interaction asked for."""
    view, _files = await layout.view(_naming_the_pinged(message), campaign)
    # Discord posts one message for each nonce, however often it is sent.
    send = partial(bot.get_partial_messageable(channel_id).send, nonce=secrets.token_hex(8))
    await _twice(lambda: send(view=view, allowed_mentions=_mentions(message.pinged)))


class Outbox:
    """Knows what has been sent so far, and so how the next thing must be."""

    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.clicked = interaction.message
        # The campaign that buttons are posted for.
        self.campaign = 0
        # Discord shows an answer to a click as a reply to the clicked message. If that will be deleted,
        # public messages are posted by themselves where the bot may.
        self.clicked_will_go = False
        self._private = private
        # What the interaction's original response is: "thinking…", the clicked message, or a reply.
        self._original: Literal["thinking", "clicked", "reply"] | None = None
        self._original_id: int | None = None
        self._posted = 0
        self._replied_in_public = self._expired = False
        self._lock = asyncio.Lock()
        self._drawn: tuple[Picture, bytes] | None = None
        self._memory = memory.of(interaction)
        # Discord can deliver an interaction twice, and only one delivery answers it.
        self.answers = self._memory.is_first_delivery(interaction.id)
        self._received = time.monotonic()
        self._delay = max(0.0, (discord.utils.utcnow() - interaction.created_at).total_seconds())
        self._memory.clock_error = min(self._memory.clock_error, self._delay)

    @property
    def age(self) -> float:
        """Seconds since the member acted."""
        return self._delay - self._memory.clock_error + time.monotonic() - self._received

    @property
    def expires_at(self) -> float:
        """When the token runs out, by `time.monotonic`: the host's own clock may be wrong."""
        return self._received + _TOKEN_LIFE

    @property
    def expired(self) -> bool:
        """Whether Discord takes nothing more for this interaction."""
        return self._expired or time.monotonic() > self.expires_at

    @property
    def at_risk(self) -> bool:
        """Whether a reply that was sent now might be refused."""
        return self.expired or (self._original is None and self.age > LAST_CHANCE)

    @property
    def owes_reply(self) -> bool:
        """Whether this is a command that has had no answer yet."""
        return not self.clicked and self._original != "reply"

    async def acknowledge(self) -> None:
        """Tell Discord that an answer is coming, unless it knows."""
        async with self._lock:
            if self.expired:
                raise Expired
            if self._original:
                return
            defer = self.interaction.response.defer
            try:
                await _twice(lambda: defer(ephemeral=self._private, thinking=not self.clicked))
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_INTERACTION:
                    self._expired = True
                    raise Expired from error
                if not came_second(error):
                    raise
            if self._delay > _LIMIT:
                # Discord took it, so it cannot have been that late: our clock is ahead.
                self._memory.clock_error = self._delay
            self._original = "thinking"
            if self.clicked:
                self._hold_clicked(self.clicked)

    def _hold_clicked(self, clicked: discord.Message) -> None:
        self._original, self._original_id = "clicked", clicked.id
        if not clicked.flags.ephemeral:
            self._keep_in_reach(clicked.id)

    def _keep_in_reach(self, message_id: int) -> None:
        if not access.can_edit(self.interaction):
            known = self._memory.posted(message_id)
            known.sender, known.sender_expires_at = self, self.expires_at

    def can_replace(self, message: Message) -> bool:
        """Say whether the clicked message can become this one. Nothing private ever lands in a public one."""
        same = self.clicked is not None and self.clicked.flags.ephemeral == message.private
        return same and self._original != "reply"

    async def send(self, message: Message) -> int | None:
        """Send a message, and give its id. A broken connection or a refused portrait gets one more try."""
        try:
            return await _twice(lambda: self._send(message))
        except discord.HTTPException as error:
            if came_second(error) and self.answers:
                return await self._go_on(message)
            if error.code != _INVALID_BODY or (plain := _without_portrait(message)) is message:
                raise
            return await self._send(plain)

    async def _go_on(self, message: Message) -> int | None:
        """Carry on from a first response that Discord has, although we never heard so."""
        original = await _twice(self.interaction.original_response)
        if self.clicked and original.id == self.clicked.id:
            self._hold_clicked(self.clicked)
        elif original.flags.loading:
            self._original, self._private = "thinking", original.flags.ephemeral
        else:
            self._original, self._original_id = "reply", original.id
            return self._note_new(original.id, message, is_reply=True)
        return await self._send(message)

    async def _draw(self, picture: Picture) -> bytes:
        """Draw a picture once, however many ways its message is tried."""
        if not (self._drawn and self._drawn[0] is picture):
            tables = self.interaction.client.tables
            async with self._memory.painting:
                loaded = [await picture.load(tables, self.campaign)] if picture.load else []
                self._drawn = picture, await layout.draw(picture, *loaded)
        return self._drawn[1]

    def _note_new(self, message_id: int | None, message: Message, *, is_reply: bool) -> int | None:
        if message_id and message.picture:
            self._memory.posted(message_id).picture = _picture_hash(message)
        if message_id and not message.private:
            self._replied_in_public |= is_reply
            if is_reply:
                self._keep_in_reach(message_id)
            if message.pinged:
                self._memory.posted(message_id).pinged = message.pinged
        return message_id

    async def _send(self, message: Message) -> int | None:
        if message.replaces and self.clicked and self.can_replace(message):
            await self._replace(self.clicked, message)
            return self.clicked.id
        view, files = await layout.view(_naming_the_pinged(message), self.campaign, self._draw)
        apart = not message.private and access.can_post(self.interaction, files=bool(files))
        if self._original is None and (files or (apart and self.clicked_will_go)):
            # An upload can take longer than Discord waits.
            self._private = self._private if self._lock.locked() else message.private
            await self.acknowledge()
        new: dict[str, Any] = {"view": view, "files": files, "allowed_mentions": _mentions(message.pinged)}
        async with self._lock:
            interaction, thinking = self.interaction, self._original == "thinking"
            if self._original is None:
                sent = await interaction.response.send_message(**new, ephemeral=message.private)
                self._original, self._original_id = "reply", sent.message_id
                return self._note_new(sent.message_id, message, is_reply=True)
            # Filling in "thinking…" is an edit, and an edit pings nobody.
            if thinking and self._private == message.private and not message.pinged:
                filled = await interaction.edit_original_response(
                    view=view, attachments=files, allowed_mentions=_mentions(())
                )
                self._original, self._original_id = "reply", filled.id
                return self._note_new(filled.id, message, is_reply=True)
            posted = await self._post_apart(message) if apart and (thinking or self.clicked_will_go) else None
            if thinking and not posted:
                # The first follow-up would take the place, and the privacy, of "thinking…".
                await interaction.edit_original_response(content="…")
            made = posted or await interaction.followup.send(**new, ephemeral=message.private, wait=True)
            if thinking:
                self._original = "reply"
                with suppress(*UNSENT):
                    await interaction.delete_original_response()
            return self._note_new(made.id, message, is_reply=not posted)

    async def post_in(self, channel_id: int, message: Message) -> int | None:
        """Post in another channel, and give the message's id. Give None if that cannot be done just now."""
        made = await self._post_apart(message, channel_id) if access.is_member(self.interaction) else None
        return self._note_new(made.id if made else None, message, is_reply=False)

    async def _post_apart(self, message: Message, channel_id: int | None = None) -> discord.Message | None:
        """Post in the channel, as no reply to anything. Give None if that cannot be done just now."""
        client = self.interaction.client
        channel = client.get_partial_messageable(channel_id or self.interaction.channel_id or 0)
        self._posted += 1
        # Discord posts one message for each nonce, however often it is sent.
        nonce, wanted = f"{self.interaction.id}-{self._posted}", True

        async def post() -> discord.Message:
            view, files = await layout.view(_naming_the_pinged(message), self.campaign, self._draw)
            made = await channel.send(
                view=view, files=files, allowed_mentions=_mentions(message.pinged), nonce=nonce
            )
            if not wanted:
                await made.delete()
            return made

        try:
            return await self._in_channel(post)
        except UNSENT:
            wanted = False
            return None

    async def _in_channel(self, request: Callable[[], Awaitable[T]]) -> T:
        """Wait a little for a request, and then leave it to finish by itself.

        One that is cancelled during a global rate limit leaves discord.py refusing all others for good.
        """
        task = self._memory.see_through(_twice(request))
        return await asyncio.wait_for(asyncio.shield(task), _CHANNEL_WAIT)

    def pinged_by(self, message_id: int) -> Sequence[int]:
        """List those whom a message notified when it was posted."""
        if self.clicked and self.clicked.id == message_id and self.clicked.mentions:
            return list(dict.fromkeys(each.id for each in self.clicked.mentions))
        return self._memory.recall(message_id).pinged

    async def _edit_by(
        self, request: Callable[..., Awaitable[object]], message_id: int, message: Message
    ) -> None:
        """Make an edit. It notifies nobody, but Discord forgets each mention that it does not allow."""
        pinged = self.pinged_by(message_id)
        still = replace(message, pings=tuple(each for each in message.pinged if each in pinged))
        known, picture = self._memory.posted(message_id), _picture_hash(message)
        kept, known.picture = picture is not None and picture == known.picture, None
        view, files = await layout.view(
            _naming_the_pinged(still), self.campaign, None if kept else self._draw
        )
        self._memory.note_drawn(message_id)
        uploads = {} if kept else {"attachments": files}
        try:
            await request(view=view, allowed_mentions=_mentions(pinged), **uploads)
        except discord.HTTPException as error:
            if not kept or error.code != _INVALID_BODY:
                raise
            # Discord no longer has the picture.
            await self._edit_by(request, message_id, message)
        known.picture = picture

    async def _replace(self, clicked: discord.Message, message: Message) -> None:
        async def request(**edit: Any) -> None:
            if edit.get("attachments"):
                await self.acknowledge()
            async with self._lock:
                if self._original:
                    await self.interaction.edit_original_response(**edit)
                else:
                    await self.interaction.response.edit_message(**edit)
                self._hold_clicked(clicked)

        await self._edit_by(request, clicked.id, message)

    async def edit(self, message_id: int, message: Message) -> None:
        """Change a message that this interaction sent, or came from. It is the only way to a private one."""
        request: Callable[..., Awaitable[object]] = self.interaction.edit_original_response
        if message_id != self._original_id:
            request = partial(self.interaction.followup.edit_message, message_id)
        await _twice(lambda: self._edit_by(request, message_id, message))

    def _sender(self, message_id: int) -> "Outbox | None":
        """Find the interaction whose token still reaches a message in a channel that is closed to the bot."""
        sender = self._memory.recall(message_id).sender
        return sender if isinstance(sender, Outbox) and not sender.expired else None

    def _partial(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.interaction.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit_public(self, channel_id: int, message_id: int, message: Message) -> None:
        """Change any public message of the bot's."""
        if sender := self._sender(message_id):
            await self._in_channel(lambda: sender.edit(message_id, message))
        else:
            request = self._partial(channel_id, message_id).edit
            await self._in_channel(lambda: self._edit_by(request, message_id, message))

    async def remove_public(self, channel_id: int, message_id: int) -> None:
        """Take away any public message of the bot's, if that can be done."""
        with suppress(*UNSENT):
            if self.clicked and self.clicked.id == message_id and self._original != "reply":
                await self.dismiss()
            elif sender := self._sender(message_id):
                await self._in_channel(lambda: sender._remove(message_id))
            else:
                await self._in_channel(self._partial(channel_id, message_id).delete)

    async def _remove(self, message_id: int) -> None:
        self._memory.note_drawn(message_id)
        if message_id != self._original_id:
            await self.interaction.followup.delete_message(message_id)
        elif self._original == "clicked" and self._replied_in_public and self._must_stay():
            await self.edit(message_id, Message([small(_("Play has moved on. See below."))]))
        else:
            await self.interaction.delete_original_response()

    def _must_stay(self) -> bool:
        """Say whether the clicked message has replies under it that could not be posted by themselves."""
        return bool(
            self.clicked and not self.clicked.flags.ephemeral and not access.can_post(self.interaction)
        )

    async def ask(self, dialog: Dialog) -> None:
        """Open a form, which only a first response can do."""
        async with self._lock:
            if self._original:
                raise RuleError(_("That took too long for Discord to open the form. Try again."))
            await self.interaction.response.send_modal(layout.modal(dialog, self.campaign))
            self._original = "reply"

    async def dismiss(self) -> None:
        """Take away the clicked message."""
        await self.acknowledge()
        if self.clicked and self._original == "clicked":
            with suppress(*UNSENT):
                await self._remove(self.clicked.id)

    async def clear_pick(self) -> None:
        """Draw the clicked message again, unless that has been done since the click.

        Until then its menu shows the pick, and Discord sends nothing if the member picks the same again.
        """
        clicked = self.clicked
        if (
            clicked
            and self._original == "clicked"
            and self._memory.recall(clicked.id).drawn_at < self._received
        ):
            view = discord.ui.LayoutView.from_message(clicked, timeout=None)
            view.stop()
            mentions = _mentions(self.pinged_by(clicked.id))
            with suppress(*UNSENT):
                await self.interaction.edit_original_response(view=view, allowed_mentions=mentions)
