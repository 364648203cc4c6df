"""The commands under Apps, in the menu of a message or a member."""

import discord
from discord import app_commands

from bot.services.characters import characters
from bot.services.core.game_table import GameTable
from bot.services.journal import notes
from cogs.characters import character_messages
from cogs.journal import note_messages
from cogs.ui import routes
from cogs.ui.markup import plain
from cogs.ui.message import Dialog
from cogs.ui.respond import act, look, say
from cogs.ui.routes import Click, Interaction
from rules import limits, text
from rules.errors import RuleError
from rules.language import _
from rules.sheets.builder_steps import Blank, Form


def _words(message: discord.Message) -> str:
    """Give a message's text as it reads. The bot's own is in components, with its markup."""
    parts = discord.ui.LayoutView.from_message(message, timeout=None).walk_children()
    own = [plain(each.content) for each in parts if isinstance(each, discord.ui.TextDisplay)]
    return text.one_line(" ".join([message.clean_content, *own]))


async def _save(interaction: Interaction, words: str, *, secret: bool) -> None:
    async def work(table: GameTable) -> notes.Changed:
        if not text.fold(words):
            raise RuleError(_("That message has no text to save. /note add writes a note of your own."))
        return await notes.add(table, words, secret=secret)

    await act(interaction, work, note_messages.changed, private=secret)


async def save_as_note(interaction: Interaction, message: discord.Message) -> None:
    """Copy a message's text into the journal. One that only you can see becomes a secret note."""
    words, secret = _words(message), message.flags.ephemeral
    if len(words) <= limits.STORY:
        await _save(interaction, words, secret=secret)
        return

    def shorten() -> Dialog:
        blank = Blank("text", _("What to keep"), limits.STORY, default=text.clip(words, limits.STORY))
        return Dialog(Form("note", _("That message is too long for a note"), [blank]), SaveNote(secret))

    await say(interaction, shorten)


class SaveNote(Click, name="note_save"):
    """Save what a member has kept of a long message."""

    secret: bool

    async def run(self, interaction: Interaction) -> None:
        """Save it."""
        await _save(interaction, routes.filled(interaction)["text"], secret=self.secret)


async def sheet(interaction: Interaction, member: discord.User) -> None:
    """See the sheet of a member's active character."""
    await look(interaction, lambda t: characters.sheet_of_member(t, member.id), character_messages.sheet)


def menus() -> list[app_commands.ContextMenu]:
    """Make them, for one bot's tree."""
    return [
        app_commands.ContextMenu(name="Save as note", callback=save_as_note),
        app_commands.ContextMenu(name="Sheet", callback=sheet),
    ]
