"""What a GM hands out."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.faith import awards as faith_awards
from bot.services.faith import milestones
from bot.services.faith.autocomplete import faith_skills
from bot.services.play import awards
from cogs.ui import options
from cogs.ui.respond import act
from cogs.ui.routes import Interaction
from cogs.views import receipts
from cogs.views.faith import milestones as boards
from rules.fields import checked
from rules.gear import Item

_TO_PARTY = app_commands.describe(character="Who gets it; each of the party if left out")


class Awards(commands.Cog):
    """Rewards."""

    award = app_commands.Group(name="award", description="GM: hand out XP, skills, money and gear")

    @award.command()
    @_TO_PARTY
    async def xp(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.Player | None = None,
        reason: options.Note | None = None,
    ) -> None:
        """GM: give XP to the party, or to one character."""
        await act(interaction, lambda t: awards.xp(t, character, amount, reason), receipts.show)

    @award.command()
    async def skill(
        self,
        interaction: Interaction,
        skill: Annotated[str, options.Suggested(faith_skills)],
        character: options.Player,
        reason: options.Note | None = None,
    ) -> None:
        """GM: raise a FAITH character's skill by 1.

        Args:
            character: Who gets it
        """
        await act(interaction, lambda t: faith_awards.skill(t, character, skill, reason), receipts.show)

    @award.command()
    async def milestone(self, interaction: Interaction) -> None:
        """GM: open a FAITH milestone, where the players nominate and you pick."""
        await act(interaction, milestones.begin, lambda begun: [boards.board(each)[0] for each in begun])

    @award.command()
    @_TO_PARTY
    async def money(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.Player | None = None,
        reason: options.Note | None = None,
    ) -> None:
        """GM: give money or credits to each of the party, or to one character."""
        await act(interaction, lambda t: awards.money(t, character, amount, reason), receipts.show)

    @award.command()
    @_TO_PARTY
    async def item(
        self,
        interaction: Interaction,
        name: options.Name,
        character: options.Player | None = None,
        quantity: options.Quantity = 1,
        damage: options.Count = 0,
        armour: options.Count = 0,
        energy: options.Count = 0,
        cortex: bool = False,
        reason: options.Note | None = None,
        skill: Annotated[str, options.Suggested(awards.item_skills)] | None = None,
    ) -> None:
        """GM: give an item, free, to each of the party or to one character.

        Args:
            name: What it is called
            energy: A device's energy (FAITH)
            skill: The skill that attacks with it
        """
        fields = options.given(
            name=name,
            quantity=quantity,
            damage=damage,
            armour=armour,
            energy=energy,
            cortex=cortex,
            skill=skill,
        )
        await act(
            interaction, lambda t: awards.item(t, character, checked(Item, fields), reason), receipts.show
        )
