"""The one way out: every command, click and form is answered through here."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import discord

from bot.services.core.game_table import Caller, GameTable, Stale
from bot.services.core.large import crowds
from bot.services.core.last_action import LastAction
from bot.services.core.posted import unseen
from bot.services.core.unit_of_work import AlreadyHandled, OldButton, StorageError
from cogs.ui import access, context, failures, live, memory, views
from cogs.ui.message import (
    Block,
    Button,
    Dialog,
    Message,
    Reply,
    Tone,
    closing,
    private,
)
from cogs.ui.outbox import LAST_CHANCE, UNSENT, Outbox, came_second
from cogs.ui.replies import Replies
from cogs.ui.routes import Click, Interaction
from cogs.ui.translator import language_of
from rules import language, limits
from rules.errors import RuleError, Unconfirmed, Undecided
from rules.language import _

T = TypeVar("T")
Work = Callable[[GameTable], Awaitable[T]]
log = logging.getLogger(__name__)

# Seconds of work after which Discord is told to wait.
PATIENCE = 1.5
# With more than this under way, the waits are spread out: deferring all at once starves autocomplete.
_CROWD, _SPREAD = 50, (0.3, 1.9)


class _AtRisk(Exception):
    """Rolls back an action whose reply might come too late to be shown."""


class _Repeat(Exception):
    """Rolls back an action that the member sent again because they saw no answer to the first."""

    def __init__(self, first: LastAction) -> None:
        self.first = first


class Responder:
    """Runs an interaction's one transaction, and only then talks to Discord."""

    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.out = Outbox(interaction, private=private)
        self.replies = Replies(self.out)
        # The answer to a question that this action has asked before.
        self.choice = ""
        self.saved = self._is_gm = False
        self._unseen: LastAction | None = None
        self._attempts = memory.of(interaction).attempts
        self.attempt = self._attempts.begin(interaction)
        # Until the campaign is read, write in the language that this channel last played in.
        self._languages = memory.of(interaction).languages
        usual = language.ENGLISH if interaction.guild_id else language_of(interaction.locale)
        language.use(self._languages.get(interaction.channel_id or 0, usual))

    @cached_property
    def _caller(self) -> Caller:
        return replace(context.caller(self.interaction), choice=self.choice)

    async def _arrive(self, table: GameTable) -> None:
        self.out.campaign, self._is_gm = table.id, table.is_gm
        self._languages.pop(channel := self.interaction.channel_id or 0, None)
        if language.current() != language.ENGLISH:
            self._languages[channel] = language.current()
        if table.last_action and table.last_action.unseen:
            self._unseen = table.last_action
        await self.replies.note_opened(table)

    async def read(self, work: Work[T]) -> T:
        """Look something up."""
        async with self.interaction.client.tables.read(self._caller) as table:
            await self._arrive(table)
            return await work(table)

    async def write(self, work: Work[T]) -> T:
        """Change something, and commit it only if Discord will still show the reply."""
        repeats = await self._attempts.repeated(self.attempt)
        while True:
            if self.out.at_risk:
                await self.out.acknowledge()
            with suppress(_AtRisk):
                return await self._write(work, repeats)

    async def _write(self, work: Work[T], repeats: LastAction | None) -> T:
        async def in_time(table: GameTable) -> T:
            await self._arrive(table)
            result = await work(table)
            if repeats and unseen.would_act(table):
                raise _Repeat(repeats)
            await self.replies.note_worked(table)
            if self.out.at_risk:
                raise _AtRisk
            return result

        table, result = await crowds.write(
            self.interaction.client.tables, self._caller, in_time, self._in_turn
        )
        self.saved = self.out.answers = True
        self.attempt.saved = unseen.just_done(table)
        self.replies.note_saved(table)
        return result

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        await self.out.acknowledge()
        async with memory.of(self.interaction).crowds.turn(self._caller.guild_id, self._tell_of_wait):
            yield

    async def _tell_of_wait(self) -> None:
        words = _("Other large actions are ahead of yours. I will answer here when it is done.")
        await self.out.send(private(words, tone=Tone.WAITING))

    async def download(self, file: discord.Attachment, limit: int) -> bytes:
        """Fetch an uploaded file, unless it is too large."""
        limits.file_size(file.size, limit)
        try:
            return await file.read()
        except UNSENT:
            raise RuleError(_("I could not download that file from Discord. Upload it again.")) from None

    async def send(self, reply: Reply) -> None:
        """Send a reply, and then anything else that the member has still to be told."""
        if await self.replies.send(reply, self._note_answered):
            if self._unseen:
                words = _("An earlier action of yours was saved, but Discord did not show it.")
                await self._show_saved(self._unseen, words)
            await self._tell_what_to_allow()

    def _note_answered(self) -> None:
        if self.saved and not self.attempt.over.is_set():
            self.attempt.shown = True
            self.attempt.over.set()

    async def _tell_what_to_allow(self) -> None:
        """Tell a GM, once, that the channel is closed to the bot."""
        told, channel = memory.of(self.interaction).closed_channels, self.interaction.channel_id or 0
        if access.can_edit(self.interaction):
            told.pop(channel, None)
        elif self._is_gm and told.get(channel) is False:
            told[channel] = True
            await self.out.send(private(access.advice(self.interaction), tone=Tone.WAITING))

    async def _mark(self, *, is_unseen: bool) -> None:
        caller = replace(self._caller, campaign_id=self.out.campaign, fingerprint=None)
        async with self.interaction.client.tables.write(caller) as table:
            await unseen.mark(table, unseen=is_unseen)

    async def _show_saved(self, action: LastAction, words: str, *then: Block) -> None:
        state = await self.read(lambda table: unseen.result(table, action))
        is_marked, self._unseen = self._unseen is not None, None
        shown = views.in_full(state)
        await self.out.send(private(words, *(shown.blocks if shown else ()), *then, tone=Tone.WAITING))
        self._attempts.note_shown(self.interaction.user.id, action)
        if is_marked:
            await self._mark(is_unseen=False)

    async def run(self, work: Callable[["Responder"], Awaitable[Reply]]) -> None:
        """Answer with what `work` gives or, for a repeat of something that is saved, show that and ask."""
        try:
            reply = await work(self)
        except _Repeat as repeat:
            self.attempt.again = work
            await self._show_saved(
                repeat.first,
                _("You sent this a moment ago. It was saved, but Discord was slow to show it."),
                _("Do you want to do it a second time?"),
                [
                    Button(_("Do it again"), DoAgain(self.attempt.id), "danger"),
                    Button(_("Once is enough"), DoOnce(self.attempt.id)),
                ],
            )
        except Undecided as question:
            self.attempt.again = work
            buttons = [
                Button(label, DoAgain(self.attempt.id, key), "secondary" if place else "primary")
                for place, (key, label) in enumerate(question.choices.items())
            ]
            await self.send(
                private(str(question), [*buttons, Button(_("Cancel"), Cancel())], tone=Tone.WAITING)
            )
        else:
            await self.send(reply)

    async def fail(self, error: Exception) -> None:
        """Tell the member of an error. If an action was saved and not shown, they get it with their next."""
        if isinstance(error, Stale):
            self.replies.stale = set(error.stale)
        unshown = self.attempt.saved and not self.attempt.shown
        self.attempt.over.set()
        try:
            if unshown:
                await self._mark(is_unseen=True)
        except (StorageError, RuleError) as second:
            log.warning("An unseen action could not be noted: %s", second)
        try:
            if isinstance(error, OldButton):
                with suppress(RuleError):
                    self.replies.stale = await live.clicked_subjects(self.out, self._caller)
            partly_shown = bool(self.replies.sent)
            await self.send(
                failures.explain(self.interaction, error, saved=self.saved, partly_shown=partly_shown)
            )
        except (*UNSENT, StorageError, RuleError) as second:
            log.warning("A member could not be told of an error: %r", second)


async def _wait(out: Outbox) -> None:
    crowded = len(out.interaction.client.actions) > _CROWD
    patience = random.uniform(*_SPREAD) if crowded else PATIENCE
    await asyncio.sleep(min(patience, max(_SPREAD[0], LAST_CHANCE - out.age)))
    with suppress(*UNSENT):
        await asyncio.shield(out.acknowledge())


async def respond(
    interaction: Interaction, work: Callable[[Responder], Awaitable[Reply]], *, private: bool = False
) -> None:
    """Answer with what `work` gives, or with why it failed. `private` is how the answer is likely to go."""
    responder, task = Responder(interaction, private=private), asyncio.current_task()
    assert task is not None
    interaction.client.actions.add(task)
    timer = asyncio.create_task(_wait(responder.out))
    try:
        context.pace(interaction)
        await responder.run(work)
    except Exception as error:
        if isinstance(error, AlreadyHandled) or came_second(error):
            log.info("Interaction %d came twice; the first delivery answers it", interaction.id)
        else:
            await responder.fail(error)
    finally:
        timer.cancel()
        memory.of(interaction).attempts.end(responder.attempt)
        interaction.client.actions.discard(task)


class DoAgain(Click, name="do_again"):
    """Do what was held back, as a repeat or for a choice."""

    attempt: int
    choice: str = ""

    async def run(self, interaction: Interaction) -> None:
        work = memory.of(interaction).attempts.take_held(interaction.user.id, self.attempt)

        async def held(responder: Responder) -> Reply:
            if work is None:
                await responder.read(_nothing)
                raise RuleError(_("That button has expired."))
            responder.choice = self.choice
            reply = await work(responder)
            parts = reply if isinstance(reply, Sequence) else [reply]
            first = parts[0] if parts else None
            answers = isinstance(first, Dialog) or (
                isinstance(first, Message) and first.private and first.replaces
            )
            return parts if answers else [closing(_("Done.")), *parts]

        await respond(interaction, held)


class DoOnce(Click, name="do_once"):
    """Drop what was held back as a repeat."""

    attempt: int

    async def run(self, interaction: Interaction) -> None:
        memory.of(interaction).attempts.take_held(interaction.user.id, self.attempt)
        await say(interaction, lambda: closing(_("I did it only once.")))


async def is_second_tap(interaction: Interaction) -> bool:
    """Answer the second tap of a double one, on a button that may otherwise be used again and again."""
    if second := memory.of(interaction).is_double_tap(interaction):
        words = _("You tapped twice, so I did it once. To do it again, tap again in a moment.")
        await say(interaction, lambda: private(words, tone=Tone.WAITING))
    return second


async def act(
    interaction: Interaction,
    work: Work[T],
    show: Callable[[T], Reply],
    *,
    private: bool = False,
    yes: Callable[[GameTable], Click] | None = None,
) -> None:
    """Change the game, and show the result. If the work asks first, `yes` gives what Confirm does."""
    agreed: Click | None = None

    async def noting(table: GameTable) -> T:
        nonlocal agreed
        try:
            return await work(table)
        except Unconfirmed:
            agreed = yes(table) if yes else None
            raise

    async def both(responder: Responder) -> Reply:
        try:
            return show(await responder.write(noting))
        except Unconfirmed as question:
            if agreed is None:
                raise
            return confirm(str(question), agreed)

    await respond(interaction, both, private=private)


async def look(
    interaction: Interaction, work: Work[T], show: Callable[[T], Reply], *, private: bool = True
) -> None:
    """Look something up, and show it."""

    async def both(responder: Responder) -> Reply:
        return show(await responder.read(work))

    await respond(interaction, both, private=private)


async def _nothing(_table: GameTable) -> None:
    return None


async def say(interaction: Interaction, make: Callable[[], Reply], *, private: bool = True) -> None:
    """Answer with nothing from the database but the campaign's language, and even without that."""

    async def made(responder: Responder) -> Reply:
        with suppress(RuleError, StorageError):
            await responder.read(_nothing)
        return make()

    await respond(interaction, made, private=private)


class Cancel(Click, name="cancel"):
    """Close a question."""

    async def run(self, interaction: Interaction) -> None:
        await say(interaction, lambda: closing(_("Cancelled. Nothing was changed.")))


def confirm(question: str, action: Click, campaign: int | None = None) -> Message:
    """Ask before something that is hard to take back."""
    buttons = [Button(_("Confirm"), action, "danger", campaign), Button(_("Cancel"), Cancel())]
    return private(question, buttons, tone=Tone.WAITING, replaces=True)


async def refuse_as_expired(interaction: Interaction) -> None:
    """Answer a click that this release cannot read, in the campaign's language."""

    def refuse() -> Reply:
        raise OldButton

    await say(interaction, refuse)
