"""Sending to Discord on behalf of one interaction, which must be acknowledged within 3 seconds."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import aiohttp
import discord

from cogs.ui import layout, memory
from cogs.ui.markup import lines, member, small
from cogs.ui.message import Aside, Dialog, Message
from cogs.ui.routes import Interaction
from rules.errors import RuleError
from rules.language import _

_ACKNOWLEDGED_ALREADY, _UNKNOWN_INTERACTION, _INVALID_BODY = 40060, 10062, 50035
# Seconds that Discord waits for a first response, and the age past which one may not arrive in time.
_LIMIT, LAST_CHANCE = 3, 2.5
_MOST_PINGS = 100


class Expired(Exception):
    """Discord has given up on the interaction, so no reply can reach the member."""


def came_second(error: Exception) -> bool:
    """Say whether Discord refused an answer because it has one for this interaction."""
    return isinstance(error, discord.HTTPException) and error.code == _ACKNOWLEDGED_ALREADY


def _without_portrait(message: Message) -> Message:
    blocks = [b.text if isinstance(b, Aside) and isinstance(b.beside, str) else b for b in message.blocks]
    return message if blocks == list(message.blocks) else replace(message, blocks=blocks)


def _naming_the_pinged(message: Message) -> Message:
    """Discord notifies only those whom a message mentions."""
    texts = (b.text if isinstance(b, Aside) else b for b in message.blocks)
    said = lines(*(each for each in texts if isinstance(each, str)))
    unnamed = [member(each) for each in message.pinged if member(each) not in said]
    return replace(message, blocks=[*message.blocks, small(*unnamed)]) if unnamed else message


class Outbox:
    """Knows what has been sent so far, and so how the next thing must be."""

    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.clicked = interaction.message
        # The campaign that buttons are posted for.
        self.campaign = 0
        # Whether "thinking…" would be private. Discord cannot change that afterwards.
        self._private = private
        # What the interaction's original response is: "thinking…", the clicked message, or a reply.
        self._original: Literal["thinking", "clicked", "reply"] | None = None
        self._original_id: int | None = None
        self._lock = asyncio.Lock()
        self._expired = False
        self._memory = memory.of(interaction)
        self._received = time.monotonic()
        self._delay = max(0.0, (discord.utils.utcnow() - interaction.created_at).total_seconds())
        self._memory.clock_error = min(self._memory.clock_error, self._delay)

    @property
    def age(self) -> float:
        """Seconds since the member acted."""
        return self._delay - self._memory.clock_error + time.monotonic() - self._received

    @property
    def at_risk(self) -> bool:
        """Whether a reply that was sent now might be refused."""
        late = self._original is None and self.age > LAST_CHANCE
        return late or self._expired or self.interaction.is_expired()

    async def acknowledge(self) -> None:
        """Tell Discord that an answer is coming, unless it knows."""
        async with self._lock:
            if self._expired or self.interaction.is_expired():
                raise Expired
            if self._original:
                return
            try:
                await self.interaction.response.defer(ephemeral=self._private, thinking=not self.clicked)
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_INTERACTION:
                    self._expired = True
                    raise Expired from error
                if not came_second(error):
                    raise
            if self._delay > _LIMIT:
                # Discord took it, so it cannot have been that late: our clock is ahead.
                self._memory.clock_error = self._delay
            self._original = "clicked" if self.clicked else "thinking"

    def can_replace(self, message: Message) -> bool:
        """Say whether the clicked message can become this one. Nothing private ever lands in a public one."""
        same = self.clicked is not None and self.clicked.flags.ephemeral == message.private
        return same and self._original != "reply"

    async def send(self, message: Message) -> int | None:
        """Send a message, and give its id. A broken connection or a refused portrait gets one more try."""
        try:
            return await self._send(message)
        except (aiohttp.ClientConnectionError, ConnectionError):
            return await self._send(message)
        except discord.HTTPException as error:
            if error.code != _INVALID_BODY or (plain := _without_portrait(message)) is message:
                raise
            return await self._send(plain)

    async def _send(self, message: Message) -> int | None:
        if message.replaces and self.can_replace(message):
            message = replace(message, ping=None, pings=())
        view, files = await layout.view(_naming_the_pinged(message), self.campaign)
        if files and self._original is None:
            # An upload can take longer than Discord waits.
            self._private = self._private if self._lock.locked() else message.private
            await self.acknowledge()
        users = [discord.Object(each) for each in message.pinged[:_MOST_PINGS]] or False
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        edit: dict[str, Any] = {"view": view, "attachments": files, "allowed_mentions": mentions}
        new: dict[str, Any] = {"view": view, "files": files, "allowed_mentions": mentions}
        async with self._lock:
            interaction = self.interaction
            if message.replaces and self.clicked and self.can_replace(message):
                if self._original:
                    await interaction.edit_original_response(**edit)
                else:
                    await interaction.response.edit_message(**edit)
                self._original, self._original_id = "clicked", self.clicked.id
                return self._original_id
            if self._original is None:
                sent = await interaction.response.send_message(**new, ephemeral=message.private)
                self._original, self._original_id = "reply", sent.message_id
                return self._original_id
            thinking = self._original == "thinking"
            # Filling in "thinking…" is an edit, and an edit pings nobody.
            if thinking and self._private == message.private and not message.pinged:
                filled = await interaction.edit_original_response(**edit)
                self._original, self._original_id = "reply", filled.id
                return self._original_id
            if thinking:
                # The first follow-up would take the place, and the privacy, of "thinking…".
                await interaction.edit_original_response(content="…")
            followup = await interaction.followup.send(**new, ephemeral=message.private, wait=True)
            if thinking:
                self._original = "reply"
                with suppress(discord.HTTPException):
                    await interaction.delete_original_response()
            return followup.id

    async def edit(self, message_id: int, message: Message) -> None:
        """Change a message that this interaction sent. It is the only way to a private one."""
        view, files = await layout.view(message, self.campaign)
        nobody = discord.AllowedMentions.none()
        edit: dict[str, Any] = {"view": view, "attachments": files, "allowed_mentions": nobody}
        if message_id == self._original_id:
            await self.interaction.edit_original_response(**edit)
        else:
            await self.interaction.followup.edit_message(message_id, **edit)

    async def ask(self, dialog: Dialog) -> None:
        """Open a form, which only a first response can do."""
        async with self._lock:
            if self._original:
                raise RuleError(_("That took too long for Discord to open the form. Try again."))
            await self.interaction.response.send_modal(layout.modal(dialog, self.campaign))
            self._original = "reply"

    async def dismiss(self) -> None:
        """Delete the clicked message."""
        await self.acknowledge()
        if self._original == "clicked":
            with suppress(discord.HTTPException):
                await self.interaction.delete_original_response()
