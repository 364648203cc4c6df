"""The log, and taking things back."""

from discord import app_commands
from discord.ext import commands

from bot.services.core import history, shelves, undo
from bot.services.core.game_table import GameTable
from cogs.ui import options
from cogs.ui.message import Message
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route
from cogs.views import edits, receipts
from rules import limits


class History(commands.Cog):
    """What has happened."""

    @app_commands.command()
    async def log(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
        """See who changed what, and why.

        Args:
            character: Whose history and XP account; the campaign's history if left out
        """
        await look(interaction, lambda t: history.log(t, character), receipts.log)

    @app_commands.command()
    async def undo(
        self, interaction: Interaction, entry: app_commands.Range[int, 1, limits.TOTAL] | None = None
    ) -> None:
        """Take back your last action, or a chosen entry of the log.

        Args:
            entry: Its number, from its message or /log
        """

        async def work(table: GameTable) -> Message:
            if entry is None and (last := table.last_action) and last.kind == "edit":
                return edits.show(await shelves.undo_edit(table, last.number))
            return receipts.show(await undo.undo(table, entry))

        await act(interaction, work, lambda message: message)


@route("log")
async def turn_page(interaction: Interaction, character: int, page: int) -> None:
    """Turn a page of the log."""
    await look(interaction, lambda t: history.log_page(t, character, page), receipts.log)


@route("undo")
async def take_back(interaction: Interaction, entry: int, confirmed: int = 0) -> None:
    """Undo the entry that a message announced, or that a private one offered or asked about."""
    in_private = bool(interaction.message and interaction.message.flags.ephemeral)
    await act(
        interaction,
        lambda t: undo.take_back(t, entry, confirmed=bool(confirmed)),
        receipts.confirmed if in_private else receipts.show,
    )


@route("undo_edit")
async def take_back_edit(interaction: Interaction, number: int) -> None:
    """Undo a change to a note, a saved NPC or an encounter."""
    await act(interaction, lambda t: shelves.undo_edit(t, number), edits.show)
