"""Checks, plain dice, and their odds."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import checks, posted_rolls, roll_sets, stats
from bot.services.rbf.checks import CardSkill, Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.roll_sets import SeveralRolls
from cogs.actions import dice_messages
from cogs.faith import skill_messages
from cogs.rbf import odds_messages, roll_messages, roll_set_messages
from cogs.ui import clicks, long_jobs, options
from cogs.ui.message import Message, Reply
from cogs.ui.respond import act, is_second_tap, look, say
from cogs.ui.routes import Interaction, route
from rules.rbf.catalogue import Pool
from rules.rbf.checks import Ask
from rules.rbf.sheet import FeatureKey


def _alone(interaction: Interaction, ask: Ask, extras: Extras) -> Message:
    """Roll in a direct message, where nothing is stored."""
    made = roll_sets.roll_without_table(ask, extras, interaction.client.tables.rng)
    return dice_messages.unstored(made, interaction.user.id)


def _made(made: Rolled | CardSkill | SeveralRolls) -> Reply:
    if isinstance(made, SeveralRolls):
        return roll_set_messages.made(made)
    return skill_messages.show(made) if isinstance(made, CardSkill) else roll_messages.made(made)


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
            skill: A skill, a macro or dice, such as melee+2 vs 14, melee adv, 4d6kh3 or 2d6; 3d8
        """

        def asked() -> tuple[Ask, Extras]:
            return Ask(skill, tn, advantage, disadvantage, bonus, dice, feature), Extras(note, secret, energy)

        if interaction.guild_id is None:
            await say(interaction, lambda: _alone(interaction, *asked()), private=secret)
        else:
            await act(interaction, lambda t: roll_sets.roll(t, character, *asked()), _made, private=secret)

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
            odds_messages.odds,
        )

    @app_commands.command()
    async def stats(self, interaction: Interaction, character: options.Player | None = None) -> None:
        """See whether the dice have been fair.

        Args:
            character: Whose dice; the whole campaign's if left out
        """
        await long_jobs.look_in_turn(interaction, lambda t: stats.stats(t, character), odds_messages.stats)


@route("sheet_roll")
async def sheet_roll(interaction: Interaction, number: int, checksum: int) -> None:
    """Roll a skill from a sheet."""
    if not await is_second_tap(interaction):
        await act(interaction, lambda t: checks.roll_from_sheet(t, number, checksum), roll_messages.made)


@route("macro_roll")
async def macro_roll(interaction: Interaction, number: int, checksum: int) -> None:
    """Roll a macro from a sheet."""
    if not await is_second_tap(interaction):
        await act(interaction, lambda t: checks.roll_macro(t, number, checksum), _made)


@route("peek")
async def peek(interaction: Interaction, number: int) -> None:
    """Show a secret roll to its roller or a GM."""
    await look(
        interaction,
        lambda t: posted_rolls.show(t, number),
        lambda r: replace(roll_messages.card(r), private=True),
    )


@route("reveal")
async def reveal(interaction: Interaction, number: int) -> None:
    """Show a secret roll to the table."""
    privately = clicks.in_private(interaction)
    await act(
        interaction,
        lambda t: posted_rolls.reveal(t, number),
        lambda r: roll_messages.revealed(r, privately=privately),
    )


@route("rolls_peek")
async def peek_at_set(interaction: Interaction, number: int) -> None:
    """Show several secret rolls to their roller or a GM."""
    await look(interaction, lambda t: roll_sets.show(t, number), roll_set_messages.in_full)


@route("rolls_reveal")
async def reveal_set(interaction: Interaction, number: int) -> None:
    """Show several secret rolls to the table."""
    await act(interaction, lambda t: roll_sets.reveal(t, number), lambda _done: [])
