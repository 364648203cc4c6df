"""Help."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from cogs.ui import options, routes
from cogs.ui.respond import say
from cogs.ui.routes import Interaction, route
from cogs.views import guide
from rules.language import _


async def _topics(_table: GameTable, _name: str | None) -> dict[str, str]:
    return {topic: _(about) for topic, about in guide.TOPICS.items()}


class Guide(commands.Cog):
    """How to play."""

    @app_commands.command(name="help")
    async def show(
        self, interaction: Interaction, topic: Annotated[str, options.Suggested(_topics)] = "start"
    ) -> None:
        """Learn how to start, and how everything works.

        Args:
            topic: What to read about
        """
        await turn_page(interaction, topic, 0)


@route("help")
async def turn_page(interaction: Interaction, topic: str, page: int) -> None:
    """Open a page of a topic."""
    await say(interaction, lambda: guide.show(topic, page, interaction.client.tree))


@route("help_topic")
async def pick_topic(interaction: Interaction) -> None:
    """Open a topic from the menu."""
    await turn_page(interaction, routes.picks(interaction)[0], 0)
