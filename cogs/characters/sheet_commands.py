"""Looking at a sheet, and at the party."""

from discord import app_commands
from discord.ext import commands

from bot.services.characters import characters
from cogs.characters import character_messages
from cogs.ui import options, routes
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route


class Sheets(commands.Cog):
    """Sheets and the party."""

    @app_commands.command()
    async def sheet(
        self, interaction: Interaction, character: options.Anyone | None = None, public: bool = False
    ) -> None:
        """See a character's sheet.

        Args:
            public: Show it to the whole channel
        """
        await look(
            interaction,
            lambda t: characters.sheet(t, character),
            lambda shown: character_messages.sheet(shown, public=public),
            # The name may be a prepared NPC's, and a public "thinking…" shows what was typed.
            private=not public or character is not None,
        )

    @app_commands.command()
    async def party(self, interaction: Interaction) -> None:
        """See everyone's state at a glance."""
        await look(interaction, characters.party, character_messages.party)


@route("sheet")
async def sheet(interaction: Interaction, number: int, page: int = 0) -> None:
    """Open a page of a sheet."""
    await look(
        interaction, lambda t: characters.sheet(t, number), lambda s: character_messages.sheet(s, page)
    )


@route("party")
async def party(interaction: Interaction, page: int) -> None:
    """Turn a page of the party."""
    await look(interaction, characters.party, lambda found: character_messages.party(found, page))


@route("choose")
async def choose(interaction: Interaction, number: int, key: str) -> None:
    """Make a choice that a sheet has left open."""
    hidden = bool(interaction.message and interaction.message.flags.ephemeral)
    await act(
        interaction,
        lambda t: characters.choose(t, number, key, routes.picks(interaction)),
        lambda result: character_messages.chosen(result, on_own_sheet=hidden),
    )
