"""Getting a character, and looking after it."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.campaigns import house_rules
from bot.services.characters import approvals, builder, characters, sheet_files
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.core.ledger import Receipt
from bot.services.suggestions import autocomplete
from cogs import options
from cogs.characters import builder_messages, character_messages, file_messages
from cogs.log import receipts
from cogs.ui import context, long_jobs, routes
from cogs.ui.markup import md
from cogs.ui.message import Message, closing
from cogs.ui.respond import Responder, act, confirm, is_second_tap, look, respond, say
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.errors import RuleError
from rules.language import _
from rules.typed_sheet import reading


def _player(user: discord.Member) -> int:
    if user.bot:
        raise RuleError(_("A bot cannot play a character. Name a person."))
    return user.id


async def _offer(
    responder: Responder, data: bytes, file_name: str, owner: int | None, name: str | None
) -> Message:
    """Read a sheet in its turn, off the event loop, and only then take the lock to preview or import it."""
    house, interaction = await responder.read(house_rules.house), responder.interaction
    async with long_jobs.queue(interaction.client).turn(context.caller(interaction).guild_id):
        upload = await off_loop(reading.read, data, house, file_name)
        known = await responder.read(lambda t: sheet_files.known(t, name or upload.name))
        if known and not upload.is_json:
            upload = await off_loop(reading.read, data, house, file_name, known)
    return file_messages.offered(await responder.write(lambda t: sheet_files.offer(t, upload, owner, name)))


class CharacterCommands(commands.Cog):
    """Creating, editing and deleting characters."""

    group = app_commands.Group(name="character", description="Get a character, or look after one")

    @group.command()
    @app_commands.choices(game=options.GAMES)
    async def create(self, interaction: Interaction, game: str, name: options.Name | None = None) -> None:
        """Build a character step by step, or pick up your draft.

        Args:
            name: Their name, if you have it already
        """
        await act(interaction, lambda t: builder.start(t, game, name), builder_messages.show, private=True)

    @group.command()
    async def pregen(
        self,
        interaction: Interaction,
        template: Annotated[str, options.Suggested(autocomplete.pregens)],
        name: options.Name | None = None,
    ) -> None:
        """Take a ready character.

        Args:
            template: Which one
            name: A name of your own for them
        """
        await act(interaction, lambda t: characters.pregen(t, template, name), character_messages.arrival)

    @group.command(name="import")
    async def import_file(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        owner: discord.Member | None = None,
        name: options.Name | None = None,
    ) -> None:
        """Bring a character in from a file, or update one.

        Args:
            file: The sheet, as text, CSV, TSV, .xlsx or JSON
            owner: Who will play it (GMs only)
            name: A name to use in place of the file's
        """

        async def work(responder: Responder) -> Message:
            data = await responder.download(file, limits.SHEET_FILE)
            return await _offer(responder, data, file.filename, _player(owner) if owner else None, name)

        await respond(interaction, work, private=not file.filename.lower().endswith(".json"))

    @group.command()
    async def paste(self, interaction: Interaction, owner: discord.Member | None = None) -> None:
        """Paste a sheet into a form, to bring a character in or update one.

        Args:
            owner: Who will play it (GMs only)
        """
        await say(interaction, lambda: file_messages.paste_form(_player(owner) if owner else None))

    @group.command()
    @app_commands.rename(file_format="format")
    async def export(
        self,
        interaction: Interaction,
        character: options.Player | None = None,
        file_format: Literal["json", "text", "csv"] = "json",
    ) -> None:
        """Save a character as a sheet file.

        Args:
            file_format: The kind of file; json unless you choose another
        """
        await look(
            interaction,
            lambda t: characters.export(t, character),
            lambda d: character_messages.export(d, file_format),
        )

    @group.command()
    async def use(self, interaction: Interaction, character: options.Mine) -> None:
        """Switch to another of your characters, or bring one out of retirement.

        Args:
            character: Which one
        """
        await act(interaction, lambda t: characters.use(t, character), receipts.show)

    @group.command()
    async def edit(
        self,
        interaction: Interaction,
        character: options.Mine | None = None,
        name: options.Name | None = None,
        species: options.Name | None = None,
        concept: options.Story | None = None,
        goal: options.Story | None = None,
        notes: options.Story | None = None,
        portrait: app_commands.Range[str, 1, limits.URL] | None = None,
        god: Annotated[str, options.Suggested(autocomplete.gods)] | None = None,
        talent: Annotated[str, options.Suggested(autocomplete.talents)] | None = None,
        note: options.Note | None = None,
    ) -> None:
        """Change the words on a sheet. With no option, open a form.

        Args:
            name: A new name
            species: Their species
            concept: Who they are; - clears it
            goal: What they want, or why they joined; - clears it
            notes: Anything else; - clears them
            portrait: A picture's https address; - clears it
            god: The god that they follow (FAITH)
            talent: A talent or upgrade to write a note on
            note: What that talent or upgrade does; - clears it
        """
        values = options.given(
            name=name, species=species, concept=concept, goal=goal, notes=notes, portrait=portrait, god=god
        )

        async def work(table: GameTable) -> Receipt:
            if (talent is None) != (note is None):
                raise RuleError(_("The talent and note options go together. For other notes, use notes."))
            found = await characters.editable(table, character)
            return await characters.edit(table, found, values, (talent, note) if talent and note else None)

        if values or talent or note:
            await act(interaction, work, receipts.show)
        else:
            await look(interaction, lambda t: characters.editable(t, character), character_messages.edit_form)

    @group.command()
    async def retire(self, interaction: Interaction, character: options.Mine | None = None) -> None:
        """Take a character out of the party, and keep the sheet."""

        async def work(responder: Responder) -> Message:
            try:
                return receipts.show(await responder.write(lambda t: characters.retire(t, character)))
            except characters.RetiringAnother as question:
                return confirm(str(question), Retire(question.number))

        await respond(interaction, work)

    @group.command()
    async def delete(self, interaction: Interaction, character: options.Mine | None = None) -> None:
        """Delete a character. It asks first."""
        await look(
            interaction,
            lambda t: characters.editable(t, character),
            lambda c: confirm(
                md(_("Delete **{name}**? To keep the sheet, retire them."), name=c.name), Delete(c.number)
            ),
        )

    @group.command()
    async def restore(
        self,
        interaction: Interaction,
        character: Annotated[str, options.Suggested(characters.restorable)],
        name: options.Name | None = None,
    ) -> None:
        """Bring back a deleted character.

        Args:
            character: Which one
            name: A new name, if theirs has been taken since
        """
        await act(interaction, lambda t: characters.restore(t, character, name), receipts.show)

    @group.command()
    @app_commands.rename(player="member")
    async def transfer(
        self, interaction: Interaction, player: discord.Member, character: options.Mine | None = None
    ) -> None:
        """Hand a character to another member.

        Args:
            player: Their new player
        """
        await act(
            interaction,
            lambda t: characters.transfer(t, character, _player(player)),
            lambda receipt: character_messages.handed_over(receipt, player.id),
        )


class TakePregen(Click, name="pregen"):
    """Take a ready character from a menu."""

    async def run(self, interaction: Interaction) -> None:
        if not await is_second_tap(interaction):
            await act(
                interaction,
                lambda t: characters.pregen(t, routes.picks(interaction)[0], None),
                character_messages.arrival,
            )


class PasteSheet(Click, name="sheet_paste"):
    """Take a sheet that was pasted into the form."""

    owner: int | None

    async def run(self, interaction: Interaction) -> None:
        filled = routes.filled(interaction)
        data, name = filled.get("sheet", "").encode(errors="replace"), filled.get("name", "").strip() or None
        await respond(interaction, lambda r: _offer(r, data, "", self.owner, name), private=True)


class ShowPreview(Click, name="sheet_preview"):
    """Turn a preview's page."""

    number: int
    page: int = 0

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: sheet_files.look(t, self.number),
            lambda shown: file_messages.preview(shown, self.page),
        )


class ConfirmSheet(Click, name="sheet_confirm"):
    """Take in a sheet, as previewed."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: sheet_files.confirm(t, self.number), file_messages.confirmed)


class DiscardSheet(Click, name="sheet_discard"):
    """Drop a preview."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: sheet_files.discard(t, self.number),
            lambda _nothing: closing(_("Nothing was changed.")),
            private=True,
        )


class EditCharacter(Click, name="edit"):
    """Take what was changed in the edit form."""

    number: int
    seen: str

    async def run(self, interaction: Interaction) -> None:
        values = character_messages.edited(routes.filled(interaction), self.seen)

        async def work(table: GameTable) -> Receipt:
            return await characters.edit(table, await table.character(self.number), values)

        await act(interaction, work, receipts.show)


class Retire(Click, name="retire"):
    """Retire a character, as confirmed."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: characters.retire(t, self.number), receipts.confirmed)


class Delete(Click, name="delete"):
    """Delete a character, as confirmed."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: characters.delete(t, self.number), receipts.confirmed)


class Admit(Click, name="admit"):
    """Approve or decline a character."""

    number: int
    approve: bool

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: approvals.decide_application(t, self.number, approve=self.approve),
            file_messages.answered,
        )


class ShowApplicant(Click, name="applicant"):
    """Show a character that waits for approval."""

    number: int
    page: int = 0

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: approvals.applicant(t, self.number),
            lambda a: character_messages.applicant(a, self.number, self.page),
        )
