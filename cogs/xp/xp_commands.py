"""Burning XP on a roll, and spending it on a character."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.services.characters import approvals
from bot.services.rbf import xp_burns
from bot.services.suggestions import autocomplete
from cogs import options
from cogs.characters import purchase_messages
from cogs.rbf import roll_messages
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction
from rules.faith.advancement import WRITE_INS
from rules.rbf.advancement import SKILL_WRITE_INS, TALENT_WRITE_INS
from rules.rbf.checks import Burn
from rules.sheets.purchase import Wish

_WRITE_INS = [Choice(name=each, value=each) for each in (*SKILL_WRITE_INS, *TALENT_WRITE_INS, *WRITE_INS)]


class XpCommands(commands.Cog):
    """Burning and spending XP."""

    xp = app_commands.Group(name="xp", description="Burn or spend XP")

    @xp.command()
    async def burn(
        self, interaction: Interaction, use: Burn | None = None, character: options.Mine | None = None
    ) -> None:
        """Burn 1 XP on your latest RBF check.

        Args:
            use: Reroll it, or add 1; both are offered if left out
        """
        if use is None:
            await look(
                interaction,
                lambda t: xp_burns.burn_latest(t, character, None),
                lambda rolled: replace(roll_messages.card(rolled), private=True),
            )
        else:
            await act(interaction, lambda t: xp_burns.burn_latest(t, character, use), roll_messages.burnt)

    @xp.command()
    @app_commands.choices(write_in=_WRITE_INS)
    async def spend(
        self,
        interaction: Interaction,
        buy: Annotated[str, options.Suggested(autocomplete.offers)],
        reason: options.Note,
        character: options.Mine | None = None,
        write_in: str | None = None,
        cost: options.Count | None = None,
    ) -> None:
        """Ask to buy a skill level, talent, path, attribute level or upgrade.

        Args:
            buy: What to buy
            reason: How they got it, in the story
            write_in: What it is, if it is in the book but not in our list
            cost: The book's XP cost of a written-in upgrade
        """
        await act(
            interaction,
            lambda t: approvals.spend(t, character, Wish(buy, write_in, cost), reason),
            purchase_messages.purchase,
        )
