"""Looking at a sheet, and at the party."""

from discord import app_commands
from discord.ext import commands

from bot.services.characters import approvals, characters
from bot.services.core.roster import NoCharacter
from cogs import options
from cogs.characters import character_messages, purchase_messages
from cogs.ui import failures, routes
from cogs.ui.message import Message
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction


class SheetCommands(commands.Cog):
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


class ShowSheet(Click, name="sheet"):
    """Open a page of a sheet."""

    number: int
    page: int = 0

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: characters.sheet(t, self.number),
            lambda s: character_messages.sheet(s, self.page),
        )


class ShowParty(Click, name="party"):
    """Turn a page of the party."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, characters.party, lambda found: character_messages.party(found, self.page))


class Choose(Click, name="choose"):
    """Make a choice that a sheet has left open."""

    number: int
    key: str

    async def run(self, interaction: Interaction) -> None:
        hidden = bool(interaction.message and interaction.message.flags.ephemeral)
        await act(
            interaction,
            lambda t: characters.choose(t, self.number, self.key, routes.picks(interaction)),
            lambda result: character_messages.chosen(result, on_own_sheet=hidden),
        )


class DecidePurchase(Click, name="purchase"):
    """Approve or decline a purchase."""

    number: int
    approve: bool

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: approvals.decide_purchase(t, self.number, approve=self.approve),
            purchase_messages.purchase,
        )


@failures.way_out.register
def _offer_a_character(error: NoCharacter, _refusal: Message) -> Message:
    return character_messages.welcome(str(error))
