"""Help."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.campaigns import house_rules
from bot.services.core.game_table import GameTable
from bot.services.core.unit_of_work import StorageError
from cogs import options
from cogs.help import help_messages
from cogs.log import receipts
from cogs.ui import routes
from cogs.ui.message import Message
from cogs.ui.respond import Responder, act, respond
from cogs.ui.routes import Click, Interaction
from cogs.ui.translator import language_of
from rules import language
from rules.errors import RuleError
from rules.language import _


async def _topics(_table: GameTable, _name: str | None) -> dict[str, str]:
    return {topic: _(about) for topic, about in help_messages.TOPICS.items()}


# The two modules import each other, so the name is looked up only when it is called.
Topic = Annotated[str, options.Suggested(_topics, lambda typed: help_messages.is_search(typed))]


async def _is_gm(table: GameTable) -> bool:
    return table.is_gm


class HelpCommands(commands.Cog):
    """How to play."""

    @app_commands.command(name="help")
    async def show(self, interaction: Interaction, topic: Topic = "start") -> None:
        """Learn how to start, and how everything works.

        Args:
            topic: A topic, or a word to look for
        """
        await ShowHelp(topic, 0).run(interaction)


class ShowHelp(Click, name="help"):
    """Open a page of a topic."""

    topic: str
    page: int

    async def run(self, interaction: Interaction) -> None:
        async def work(responder: Responder) -> Message:
            is_gm = False
            # Help is there even when the database is not.
            with suppress(RuleError, StorageError):
                is_gm = await responder.read(_is_gm)
            campaigns, members = language.current(), language_of(interaction.locale)
            language.use(campaigns if members == language.ENGLISH else members)
            offer = is_gm and language.current() != campaigns
            shown = help_messages.show(self.topic, self.page, interaction.client.tree, offer_language=offer)
            return replace(shown, roaming=True)

        await respond(interaction, work, private=True)


class SwitchLanguage(Click, name="language"):
    """Play the campaign in the language that help was read in."""

    code: str

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: house_rules.configure(t, {"language": self.code}), receipts.show)


class PickTopic(Click, name="help_topic"):
    """Open a topic from the menu."""

    async def run(self, interaction: Interaction) -> None:
        await ShowHelp(routes.picks(interaction)[0], 0).run(interaction)
