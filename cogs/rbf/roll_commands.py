"""Checks, plain dice, and their odds."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import checks, posted_rolls, roll_sets, stats
from bot.services.rbf.checks import Extras
from cogs import options
from cogs.actions import dice_messages, use_commands
from cogs.rbf import odds_messages, roll_messages, roll_options, roll_set_messages
from cogs.ui import clicks, long_jobs
from cogs.ui.message import Message
from cogs.ui.respond import act, is_second_tap, look, say
from cogs.ui.routes import Click, Interaction
from rules.rbf.catalogue import Pool
from rules.rbf.checks import Ask
from rules.rbf.sheet import FeatureKey


def _alone(interaction: Interaction, ask: Ask, extras: Extras) -> Message:
    """Roll in a direct message, where nothing is stored."""
    made = roll_sets.roll_without_table(ask, extras, interaction.client.tables.rng)
    return dice_messages.unstored(made, interaction.user.id)


class RollCommands(commands.Cog):
    """Rolling."""

    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def roll(
        self,
        interaction: Interaction,
        skill: roll_options.SkillOrDice,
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
            await use_commands.run(
                interaction, lambda t: roll_sets.roll(t, character, *asked()), private=secret
            )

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


class RollSkill(Click, name="sheet_roll"):
    """Roll a skill from a sheet."""

    number: int
    checksum: int

    async def run(self, interaction: Interaction) -> None:
        if not await is_second_tap(interaction):
            await act(
                interaction,
                lambda t: checks.roll_from_sheet(t, self.number, self.checksum),
                roll_messages.made,
            )


class Peek(Click, name="peek"):
    """Show a secret roll to its roller or a GM."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: posted_rolls.show(t, self.number),
            lambda r: replace(roll_messages.card(r), private=True),
        )


class Reveal(Click, name="reveal"):
    """Show a secret roll to the table."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        privately = clicks.in_private(interaction)
        await act(
            interaction,
            lambda t: posted_rolls.reveal(t, self.number),
            lambda r: roll_messages.revealed(r, privately=privately),
        )


class PeekAtSet(Click, name="rolls_peek"):
    """Show several secret rolls to their roller or a GM."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: roll_sets.show(t, self.number), roll_set_messages.in_full)


class RevealSet(Click, name="rolls_reveal"):
    """Show several secret rolls to the table."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: roll_sets.reveal(t, self.number), lambda _done: [])
