"""Reaching whatever is open, even when its message is gone."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.core.unit_of_work import OldButton
from cogs.ui import failures
from cogs.ui.message import Button, Message
from cogs.ui.respond import look
from cogs.ui.routes import Click, Interaction
from cogs.waiting import waiting_messages
from rules.language import _


class WaitingCommands(commands.Cog):
    """What waits for someone."""

    @app_commands.command(name="waiting")
    async def show(self, interaction: Interaction) -> None:
        """See all that is open here, and answer it: requests, calls, confrontations and damage."""
        await ShowWaiting(0).run(interaction)


class ShowWaiting(Click, name="waiting"):
    """Open a page of what is waiting."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: waiting_messages.show(self.page, t), lambda message: message)


@failures.way_out.register
def _offer_what_stands(_error: OldButton, refusal: Message) -> Message:
    button = Button(_("What is waiting"), ShowWaiting(0), "primary")
    return replace(refusal, blocks=[*refusal.blocks, [button]], roaming=True)
