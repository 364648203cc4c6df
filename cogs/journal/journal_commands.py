"""Notes, and the recap of a session."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.journal import notes, recap
from cogs import options
from cogs.journal import note_messages, recap_messages
from cogs.ui.long_jobs import look_in_turn
from cogs.ui.markup import md
from cogs.ui.message import Download, Reply, private
from cogs.ui.respond import Responder, act, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.errors import RuleError
from rules.language import _


class JournalCommands(commands.Cog):
    """Notes, and the recap of a session."""

    note = app_commands.Group(name="note", description="The campaign's journal")

    @note.command()
    async def add(self, interaction: Interaction, text: options.Story, secret: bool = False) -> None:
        """Write a note in the journal. It goes in this session's recap, unless it is secret.

        Args:
            text: What you want to remember
            secret: Keep it to yourself and the GMs
        """
        await act(
            interaction, lambda t: notes.add(t, text, secret=secret), note_messages.changed, private=secret
        )

    @note.command(name="list")
    async def list_notes(self, interaction: Interaction, search: options.Note | None = None) -> None:
        """Read the journal's notes, the newest first.

        Args:
            search: Show only the notes with these words in them
        """
        await look(interaction, lambda t: notes.search(t, search), note_messages.listing)

    @note.command()
    async def remove(
        self, interaction: Interaction, note: Annotated[str, options.Suggested(notes.suggest)]
    ) -> None:
        """Remove a note of yours or, as a GM, anyone's.

        Args:
            note: A few words of the note
        """
        await act(interaction, lambda t: notes.remove_by_words(t, note), note_messages.removal, private=True)

    @app_commands.command(name="recap")
    async def show_recap(
        self, interaction: Interaction, session: app_commands.Range[int, 0, limits.TOTAL] | None = None
    ) -> None:
        """Read what happened in a session.

        Args:
            session: Its number; the latest that has anything in it if left out
        """
        await look(interaction, lambda t: recap.asked_for(t, session), recap_messages.own)


class ListNotes(Click, name="notes"):
    """Turn a page of the notes."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: notes.page(t, self.page), note_messages.listing)


class RemoveNote(Click, name="note_remove"):
    """Remove the note that was picked from several."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: notes.remove(t, self.number), note_messages.changed, private=True)


class PostRecap(Click, name="recap_post"):
    """Show a recap to the channel."""

    session: int

    async def run(self, interaction: Interaction) -> None:
        message = interaction.message.id if interaction.message else interaction.id

        async def work(responder: Responder) -> Reply:
            story = await responder.read(lambda t: recap.of_session(t, self.session))
            await responder.write(lambda t: recap.claim_post(t, self.session, message))
            return recap_messages.posted(story)

        await respond(interaction, work, private=True)


async def _journal_file(table: GameTable) -> Download:
    data = bytearray(md("# {}\n", table.campaign.title).encode())
    async for each in recap.journal(table):
        data += f"\n{await off_loop(recap_messages.chapter, each)}\n".encode()
        if len(data) > limits.CAMPAIGN_FILE:
            raise RuleError(_("The journal is too large for one file. /recap shows one session at a time."))
    return Download("journal.md", bytes(data))


class DownloadJournal(Click, name="recap_download"):
    """Give the whole journal as a Markdown file."""

    async def run(self, interaction: Interaction) -> None:
        await look_in_turn(
            interaction,
            _journal_file,
            lambda file: private(_("Here is the journal, without secret notes."), file),
        )
