"""The log, and taking things back."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.core import history, live_messages, shelves
from bot.services.core.game_table import GameTable
from bot.services.core.history import LogPage
from bot.services.undo import undo
from bot.services.undo.last import NothingUndone
from cogs import options
from cogs.log import edits, receipts
from cogs.ui import failures
from cogs.ui.message import Button, Message, Tone, private
from cogs.ui.respond import Work, act, confirm, look
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.language import _


async def _show_log(interaction: Interaction, read: Work[LogPage]) -> None:
    """Show a page of the log. The campaign's leads to the log of edits, if the member may see any."""

    async def work(table: GameTable) -> Message:
        message = receipts.log(page := await read(table))
        if page.character or not await shelves.edits(table, 1):
            return message
        label = _("Changes to notes and NPCs") if table.is_gm else _("Changes to notes")
        return replace(message, blocks=[*message.blocks, [Button(label, ListEdits(0))]])

    await look(interaction, work, lambda message: message)


async def _undo_edit(table: GameTable, number: int) -> Message:
    """Undo an edit, and have its public announcement struck out."""
    if not (undone := await shelves.undo_edit(table, number)).secret:
        table.stale.add(live_messages.of_edit(number))
    return edits.show(undone)


class LogCommands(commands.Cog):
    """What has happened."""

    @app_commands.command()
    async def log(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
        """See who changed what, and why.

        Args:
            character: Whose history and XP account; the campaign's history if left out
        """
        await _show_log(interaction, lambda t: history.log(t, character))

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
                return await _undo_edit(table, last.number)
            return receipts.show(await undo.undo(table, entry))

        await act(interaction, work, lambda message: message)


class ShowLog(Click, name="log"):
    """Turn a page of the log."""

    character: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await _show_log(interaction, lambda t: history.log_page(t, self.character, self.page))


class ListEdits(Click, name="edits"):
    """Show a page of the changes to notes, saved NPCs and encounters."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: shelves.edits(t, edits.PAGE + 1, self.page * edits.PAGE),
            lambda found: edits.log(found, self.page),
        )


class Undo(Click, name="undo"):
    """Undo the entry that a message announced, or that a private one offered or asked about."""

    entry: int
    confirmed: bool = False

    async def run(self, interaction: Interaction) -> None:
        in_private = bool(interaction.message and interaction.message.flags.ephemeral)
        await act(
            interaction,
            lambda t: undo.take_back(t, self.entry, confirmed=self.confirmed),
            receipts.confirmed if in_private else receipts.show,
        )


class UndoEdit(Click, name="undo_edit"):
    """Undo a change to a note, a saved NPC or an encounter."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: _undo_edit(t, self.number), lambda message: message)


@failures.way_out.register
def _ask_first(error: undo.UndoQuestion, _refusal: Message) -> Message:
    return confirm(str(error), Undo(error.entry, confirmed=True))


@failures.way_out.register
def _offer_entries(error: NothingUndone, _refusal: Message) -> Message:
    return private(str(error), *receipts.offered(error.entries), tone=Tone.BAD)
