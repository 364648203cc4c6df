"""Unconfronted actions, First Aid and the maintenance phase."""

from discord import app_commands
from discord.ext import commands

from bot.services.core.ledger import Receipt
from bot.services.faith import actions, clock
from cogs import options
from cogs.log import receipts
from cogs.ui.message import Button, Message
from cogs.ui.respond import act
from cogs.ui.routes import Click, Interaction
from rules.language import _


def _maintained(result: tuple[Receipt, str]) -> Message:
    return receipts.show(result[0], [Button(_("Next round"), NextRound(result[1]), "primary")])


class FaithActionCommands(commands.Cog):
    """What happens in FAITH without cards."""

    @app_commands.command(name="act")
    async def take_action(
        self,
        interaction: Interaction,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Take a FAITH action that nobody confronts. It costs a counter when bleeding out."""
        await act(interaction, lambda t: actions.act(t, character, note), receipts.show)

    @app_commands.command()
    async def firstaid(self, interaction: Interaction, character: options.Anyone) -> None:
        """GM: record a successful First Aid (FAITH).

        Args:
            character: The patient
        """
        await act(interaction, lambda t: actions.first_aid(t, character), receipts.show)

    @app_commands.command()
    async def maintenance(
        self, interaction: Interaction, rounds: app_commands.Range[int, 1, clock.MOST_ROUNDS] = 1
    ) -> None:
        """GM: run FAITH's maintenance phase, in which neural damage wears off.

        Args:
            rounds: How many rounds pass
        """
        await act(interaction, lambda t: clock.maintenance(t, rounds), _maintained)


class NextRound(Click, name="maintenance"):
    """Run the maintenance phase of the round that the button names."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: clock.maintenance(t, 1, self.token), _maintained)
