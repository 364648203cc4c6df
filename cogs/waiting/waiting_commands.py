"""Reaching whatever is open, even when its message is gone."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.core.posted import reminders
from bot.services.core.posted.reminders import Reminder
from bot.services.core.unit_of_work import OldButton
from cogs.ui import failures
from cogs.ui.markup import md, member
from cogs.ui.message import Button, Message
from cogs.ui.respond import act, look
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


class Nudge(Click, name="nudge"):
    """Ping whoever a record has waited for `since` some time."""

    number: int
    since: int

    async def run(self, interaction: Interaction) -> None:
        def show(due: Reminder) -> Message:
            said = md(_("A nudge from {member}."), member=member(interaction.user.id))
            return waiting_messages.reminder([due], said)

        await act(
            interaction, lambda t: reminders.nudge(t, self.number, self.since, waiting_messages.players), show
        )


@failures.way_out.register
def _offer_what_stands(_error: OldButton, refusal: Message) -> Message:
    button = Button(_("What is waiting"), ShowWaiting(0), "primary")
    return replace(refusal, blocks=[*refusal.blocks, [button]], roaming=True)
