"""Checks, plain dice, and their odds."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import checks, stats
from bot.services.rbf.checks import Extras
from cogs.ui import clicks, long_jobs, options
from cogs.ui.message import Message
from cogs.ui.respond import act, is_second_tap, look, say
from cogs.ui.routes import Interaction, route
from cogs.views import dice as dice_views
from cogs.views.rbf import odds, rolls
from rules.dice import looks_like_dice
from rules.errors import RuleError
from rules.language import _
from rules.rbf.catalogue import Pool
from rules.rbf.checks import Ask
from rules.rbf.sheet import FeatureKey


def _alone(interaction: Interaction, ask: Ask, extras: Extras) -> Message:
    """Roll in a direct message, where nothing is stored."""
    if not looks_like_dice(ask.skill):
        raise RuleError(_("In a direct message I roll only plain dice, such as 2d6+1. Skills need a server."))
    return dice_views.plain(
        checks.plain_dice(ask, extras, interaction.client.tables.rng), interaction.user.id
    )


class Rolls(commands.Cog):
    """Rolling."""

    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def roll(
        self,
        interaction: Interaction,
        skill: options.SkillOrDice,
        tn: options.Amount | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        bonus: options.Signed = 0,
        dice: Pool | None = None,
        energy: options.Amount | None = None,
        feature: FeatureKey | None = None,
        note: options.Note | None = None,
        secret: bool = False,
        character: options.Mine | None = None,
    ) -> None:
        """Roll a check, or plain dice.

        Args:
            skill: A skill, or dice such as 2d6+1, 4d6kh3 or d20
        """

        def asked() -> tuple[Ask, Extras]:
            return Ask(skill, tn, advantage, disadvantage, bonus, dice, feature), Extras(note, secret, energy)

        if interaction.guild_id is None:
            await say(interaction, lambda: _alone(interaction, *asked()), private=secret)
        else:
            await act(interaction, lambda t: checks.roll(t, character, *asked()), rolls.made, private=secret)

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        skill: options.Skill,
        tn: options.Amount | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        bonus: options.Signed = 0,
        character: options.Player | None = None,
    ) -> None:
        """See the exact chances of an RBF check, for each pool of dice."""
        await look(
            interaction,
            lambda t: checks.odds(t, character, Ask(skill, tn, advantage, disadvantage, bonus)),
            odds.odds,
        )

    @app_commands.command()
    async def stats(self, interaction: Interaction, character: options.Player | None = None) -> None:
        """See whether the dice have been fair.

        Args:
            character: Whose dice; the whole campaign's if left out
        """
        await long_jobs.look_in_turn(interaction, lambda t: stats.stats(t, character), odds.stats)


@route("sheet_roll")
async def sheet_roll(interaction: Interaction, number: int, checksum: int) -> None:
    """Roll a skill from a sheet."""
    if not await is_second_tap(interaction):
        await act(interaction, lambda t: checks.roll_from_sheet(t, number, checksum), rolls.made)


@route("macro_roll")
async def macro_roll(interaction: Interaction, number: int, checksum: int) -> None:
    """Roll a macro from a sheet."""
    if not await is_second_tap(interaction):
        await act(interaction, lambda t: checks.roll_macro(t, number, checksum), rolls.made)


@route("peek")
async def peek(interaction: Interaction, number: int) -> None:
    """Show a secret roll to its roller or a GM."""
    await look(interaction, lambda t: checks.show(t, number), lambda r: replace(rolls.card(r), private=True))


@route("reveal")
async def reveal(interaction: Interaction, number: int) -> None:
    """Show a secret roll to the table."""
    privately = clicks.in_private(interaction)
    await act(
        interaction, lambda t: checks.reveal(t, number), lambda r: rolls.revealed(r, privately=privately)
    )
