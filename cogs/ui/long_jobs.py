"""Answering a command whose work grows with the campaign, and so waits for its turn."""

from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord

from bot.services.core.long_jobs import Queue
from cogs.ui import context
from cogs.ui.message import Reply, Tone, private
from cogs.ui.respond import Responder, Work, respond
from cogs.ui.routes import Interaction
from rules.language import _

T = TypeVar("T")
_QUEUES: WeakKeyDictionary[discord.Client, Queue] = WeakKeyDictionary()


def queue(bot: discord.Client) -> Queue:
    """Give a bot's one queue."""
    return _QUEUES.setdefault(bot, Queue())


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
