"""The one way out: every command, click and form is answered through here."""

import asyncio
import logging
import random
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.services import fights
from bot.services.builder import Behind
from bot.services.roster import NoCharacter
from bot.services.tables import AlreadyHandled, InDoubt, Stale, StorageError, Table
from cogs.ui import builder, callers, characters, live, routes
from cogs.ui.markup import labelled, lines
from cogs.ui.message import Action, Dialog, Dismiss, Message, Part, Post, Reply, Tone, confirm, private
from cogs.ui.outbox import Outbox, came_second
from cogs.ui.routes import Interaction
from rules import limits
from rules.errors import RuleError, Unconfirmed

T = TypeVar("T")
Work = Callable[[Table], Awaitable[T]]
log = logging.getLogger(__name__)
# Seconds of work after which Discord is told to wait.
PATIENCE = 1.5
# With more than this under way, the waits are spread out: deferring all at once starves autocomplete.
_CROWD, _SPREAD = 50, (0.3, 1.9)
_UNDER_WAY: set[asyncio.Task[None]] = set()
_UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError)


class Responder:
    """Runs an interaction's one transaction, and only then talks to Discord."""

    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.out = Outbox(interaction, private=private)
        self.saved = False
        self.stale: set[int] = set()
        self._new_turn = False

    async def read(self, work: Work[T]) -> T:
        """Look something up."""
        async with self.interaction.client.tables.read(callers.caller(self.interaction)) as table:
            self.out.campaign = table.id
            return await work(table)

    async def write(self, work: Work[T]) -> T:
        """Change something, and commit it."""
        async with self.interaction.client.tables.write(callers.caller(self.interaction)) as table:
            self.out.campaign, turn = table.id, fights.turn_token(table)
            result = await work(table)
        self.saved, self.stale, self._new_turn = True, table.stale, turn != fights.turn_token(table)
        return result

    async def download(self, file: discord.Attachment, limit: int) -> bytes:
        """Fetch an uploaded file, unless it is too large."""
        limits.file_size(file.size, limit)
        try:
            return await file.read()
        except _UNSENT:
            raise RuleError("Discord would not hand over that file. Upload it again.") from None

    async def _refresh(self, subject: int, *, repost: bool = False) -> None:
        self.stale.discard(subject)
        caller = callers.caller(self.interaction)
        await live.refresh(self.out, caller, subject, repost=repost, new_turn=self._new_turn)

    async def send(self, reply: Reply) -> None:
        """Send a reply, then bring up to date the live messages that the action left behind."""
        parts: Sequence[Part] = reply if isinstance(reply, Sequence) else [reply]
        first = parts[0] if parts else None
        in_place = isinstance(first, Message) and first.replaces and self.out.can_replace(first)
        if self.out.clicked and not in_place and (self.stale or not parts or isinstance(first, Post)):
            # This keeps the clicked message within the interaction's reach.
            await self.out.acknowledge()
        for part in parts:
            match part:
                case Message():
                    await self.out.send(part)
                case Dialog():
                    await self.out.ask(part)
                case Post():
                    await self._refresh(part.subject, repost=True)
                case Dismiss():
                    await self.out.dismiss()
        for subject in sorted(self.stale, reverse=True):
            await self._refresh(subject)

    def explain(self, error: Exception) -> Message:
        """Word an error for the member, with anything that they typed into a form."""
        if isinstance(error, Behind):
            return builder.show(error.screen)
        if isinstance(error, NoCharacter):
            return characters.welcome(str(error))
        fate = "What you did was saved" if self.saved else "Nothing was changed"
        if isinstance(error, RuleError):
            said = str(error)
        elif isinstance(error, InDoubt) and not self.saved:
            log.warning("%s", error)
            said = "The database went away, and that may or may not have been saved. /log will show."
        elif isinstance(error, StorageError):
            log.warning("%s", error)
            advice = "" if self.saved else " Try again in a moment, or tell the bot's host."
            said = f"The database is not available just now. {fate}.{advice}"
        elif isinstance(error, _UNSENT):
            log.warning("Discord did not take a reply: %s", error)
            said = f"Discord did not take my reply. {fate}."
        else:
            reference = secrets.token_hex(4)
            log.error("Unexpected error, reference %s", reference, exc_info=error)
            said = f"Sorry, something went wrong on my side. {fate}. The host's log has it as {reference}."
        typed = (labelled(key, value) for key, value in routes.filled(self.interaction).items())
        return private(said, lines(*typed), tone=Tone.BAD)


async def _wait(out: Outbox) -> None:
    await asyncio.sleep(random.uniform(*_SPREAD) if len(_UNDER_WAY) > _CROWD else PATIENCE)
    with suppress(*_UNSENT):
        await asyncio.shield(out.acknowledge())


async def respond(
    interaction: Interaction, work: Callable[[Responder], Awaitable[Reply]], *, private: bool = False
) -> None:
    """Answer with what `work` gives, or with why it failed. `private` is how the answer is likely to go."""
    responder = Responder(interaction, private=private)
    _UNDER_WAY.add(timer := asyncio.create_task(_wait(responder.out)))
    try:
        callers.pace(interaction)
        await responder.send(await work(responder))
    except Exception as error:
        if isinstance(error, AlreadyHandled) or came_second(error):
            log.info("Interaction %d came twice; the first delivery answers it", interaction.id)
            return
        if isinstance(error, Stale):
            responder.stale = {error.subject}
        try:
            await responder.send(responder.explain(error))
        except (*_UNSENT, StorageError, RuleError) as second:
            log.warning("A member could not be told of an error: %s", second)
    finally:
        timer.cancel()
        _UNDER_WAY.discard(timer)


async def act(
    interaction: Interaction,
    work: Work[T],
    show: Callable[[T], Reply],
    *,
    private: bool = False,
    yes: Action | None = None,
) -> None:
    """Change the game, and show the result. If the work asks for a yes first, `yes` is what Confirm does."""

    async def both(responder: Responder) -> Reply:
        try:
            return show(await responder.write(work))
        except Unconfirmed as question:
            if yes is None:
                raise
            return confirm(str(question), yes)

    await respond(interaction, both, private=private)


async def look(
    interaction: Interaction, work: Work[T], show: Callable[[T], Reply], *, private: bool = True
) -> None:
    """Look something up, and show it."""

    async def both(responder: Responder) -> Reply:
        return show(await responder.read(work))

    await respond(interaction, both, private=private)


async def say(interaction: Interaction, make: Callable[[], Reply], *, private: bool = True) -> None:
    """Answer without the database."""

    async def made(_: Responder) -> Reply:
        return make()

    await respond(interaction, made, private=private)
