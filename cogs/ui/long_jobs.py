"""Answering a command whose work grows with the campaign, and so waits for its turn."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord

from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import Queue
from cogs.ui import context
from cogs.ui.message import Reply, Tone, private
from cogs.ui.respond import Responder, Work, respond
from cogs.ui.routes import Interaction
from rules.errors import RuleError
from rules.language import _

T = TypeVar("T")
_QUEUES: WeakKeyDictionary[discord.Client, Queue] = WeakKeyDictionary()
# Seconds that a download may keep other long jobs waiting.
_DOWNLOAD_WAIT = 30


def queue(bot: discord.Client) -> Queue:
    """Give a bot's one queue."""
    return _QUEUES.setdefault(bot, Queue())


async def require_gm(table: GameTable) -> None:
    """Refuse anyone but a GM a place in the queue."""
    table.require_gm()


async def download(responder: Responder, file: discord.Attachment, limit: int) -> bytes:
    """Fetch a file while holding the turn."""
    try:
        async with asyncio.timeout(_DOWNLOAD_WAIT):
            return await responder.download(file, limit)
    except TimeoutError:
        raise RuleError(_("Discord would not hand over that file. Upload it again.")) from None


async def respond_in_turn(
    interaction: Interaction,
    work: Callable[[Responder], Awaitable[Reply]],
    check: Work[object] | None = None,
) -> None:
    """Answer in private once the turn has come. What `check` refuses takes no place in the queue."""

    async def queued(responder: Responder) -> Reply:
        async def tell() -> None:
            words = _("Other long jobs are ahead of yours. I will answer here when it is done.")
            await responder.send(private(words, tone=Tone.WAITING, replaces=True))

        if check:
            await responder.read(check)
        async with queue(interaction.client).turn(context.caller(interaction).guild_id, tell):
            return await work(responder)

    await respond(interaction, queued, private=True)


async def look_in_turn(interaction: Interaction, work: Work[T], show: Callable[[T], Reply]) -> None:
    """Look something up once the turn has come, and show it."""

    async def both(responder: Responder) -> Reply:
        return show(await responder.read(work))

    await respond_in_turn(interaction, both)
