"""The log, and taking things back."""

from discord import app_commands
from discord.ext import commands

from bot.services.core import history, roster
from bot.services.core.game_table import GameTable
from bot.services.core.history import LogPage
from bot.services.inventory import stash
from bot.services.undo import undo
from bot.services.undo.last import NothingUndone
from cogs import options
from cogs.log import receipts
from cogs.ui import clicks, failures
from cogs.ui.message import Message, Tone, private
from cogs.ui.respond import act, confirm, look
from cogs.ui.routes import Click, Interaction
from rules import limits


async def _first_page(table: GameTable, name: str | None) -> LogPage:
    if not name:
        return await history.log_page(table, 0, 0)
    found = await (stash.record(table) if await stash.is_named(table, name) else roster.find(table, name))
    return await history.log_page(table, found.number, 0)


class LogCommands(commands.Cog):
    """What has happened."""

    @app_commands.command()
    async def log(self, interaction: Interaction, character: options.Anyone | None = None) -> None:
        """See who changed what, and why.

        Args:
            character: Whose history and XP account; the campaign's history if left out
        """
        await look(interaction, lambda t: _first_page(t, character), receipts.log)

    @app_commands.command()
    async def undo(
        self, interaction: Interaction, entry: app_commands.Range[int, 1, limits.TOTAL] | None = None
    ) -> None:
        """Take back your last action, or a chosen entry of the log.

        Args:
            entry: Its number, from its message or /log
        """
        await act(interaction, lambda t: undo.undo(t, entry), receipts.show)


class ShowLog(Click, name="log"):
    """Turn a page of the log."""

    character: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: history.log_page(t, self.character, self.page), receipts.log)


class Undo(Click, name="undo"):
    """Undo the entry that a message announced, or that a private one offered or asked about."""

    entry: int
    confirmed: bool = False

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: undo.take_back(t, self.entry, confirmed=self.confirmed),
            receipts.confirmed if clicks.in_private(interaction) else receipts.show,
        )


@failures.way_out.register
def _ask_first(error: undo.UndoQuestion, _refusal: Message) -> Message:
    return confirm(str(error), Undo(error.entry, confirmed=True))


@failures.way_out.register
def _offer_entries(error: NothingUndone, _refusal: Message) -> Message:
    return private(str(error), *receipts.offered(error.entries), tone=Tone.BAD)
