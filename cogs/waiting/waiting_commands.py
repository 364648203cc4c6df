"""Reaching whatever is open, even when its message is gone."""

from discord import app_commands
from discord.ext import commands

from bot.services.core import waiting
from cogs.ui.respond import look
from cogs.ui.routes import Interaction, route
from cogs.waiting import waiting_messages


class Waiting(commands.Cog):
    """What waits for someone."""

    @app_commands.command(name="waiting")
    async def show(self, interaction: Interaction) -> None:
        """See all that is open here, and answer it: requests, calls, confrontations and damage."""
        await turn_page(interaction, 0)


@route("waiting")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Open a page of what is waiting."""
    await look(interaction, lambda t: waiting.everything(t, page), waiting_messages.show)
