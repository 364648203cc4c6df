"""Spending and regaining energy."""

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import energy
from cogs import options
from cogs.log import receipts
from cogs.ui.respond import act
from cogs.ui.routes import Interaction


class EnergyCommands(commands.Cog):
    """An RBF character's energy."""

    @app_commands.command()
    async def energy(
        self, interaction: Interaction, change: options.Signed, character: options.Mine | None = None
    ) -> None:
        """Spend or regain energy (RBF).

        Args:
            change: Such as -3 to spend, or 3 to regain
        """
        await act(interaction, lambda t: energy.energy(t, character, change), receipts.show)
