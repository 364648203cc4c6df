"""Notes, and the recap of a session."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.core.long_jobs import off_loop
from bot.services.journal import notes, recap
from cogs.journal import note_messages, recap_messages
from cogs.ui import options
from cogs.ui.long_jobs import look_in_turn
from cogs.ui.markup import md
from cogs.ui.message import Download, Reply, private
from cogs.ui.respond import Responder, act, look, respond
from cogs.ui.routes import Interaction, route
from rules import limits
from rules.errors import RuleError
from rules.language import _


class Journal(commands.Cog):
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


@route("notes")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Turn a page of the notes."""
    await look(interaction, lambda t: notes.page(t, page), note_messages.listing)


@route("note_remove")
async def remove_note(interaction: Interaction, number: int) -> None:
    """Remove the note that was picked from several."""
    await act(interaction, lambda t: notes.remove(t, number), note_messages.changed, private=True)


@route("recap_post")
async def post(interaction: Interaction, session: int) -> None:
    """Show a recap to the channel."""
    message = interaction.message.id if interaction.message else interaction.id

    async def work(responder: Responder) -> Reply:
        story = await responder.read(lambda t: recap.of_session(t, session))
        await responder.write(lambda t: recap.claim_post(t, session, message))
        return recap_messages.posted(story)

    await respond(interaction, work, private=True)


async def _journal_file(table: GameTable) -> Download:
    data = bytearray(md("# {}\n", table.campaign.title).encode())
    async for each in recap.journal(table):
        data += f"\n{await off_loop(recap_messages.chapter, each)}\n".encode()
        if len(data) > limits.CAMPAIGN_FILE:
            raise RuleError(_("The journal is too large for one file. /recap shows one session at a time."))
    return Download("journal.md", bytes(data))


@route("recap_download")
async def download(interaction: Interaction) -> None:
    """Give the whole journal as a Markdown file."""
    await look_in_turn(
        interaction,
        _journal_file,
        lambda file: private(_("Here is the journal, without secret notes."), file),
    )
