"""What a GM hands out."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.faith import awards as faith_awards
from bot.services.faith import milestones
from bot.services.faith.autocomplete import faith_skills
from bot.services.inventory import gear
from bot.services.sessions import awards
from bot.services.suggestions import target_suggestions
from cogs import name_lists, options
from cogs.faith import milestone_messages
from cogs.log import receipts
from cogs.ui.respond import act
from cogs.ui.routes import Interaction
from rules.fields import checked
from rules.sheets.gear import Item

_TO_PARTY = app_commands.describe(character="Who gets it: a name or a list; all who are playing if left out")


class AwardCommands(commands.Cog):
    """Rewards."""

    award = app_commands.Group(name="award", description="GM: hand out XP, skills, money and gear")

    @award.command()
    @_TO_PARTY
    async def xp(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: name_lists.Players | None = None,
        reason: options.Note | None = None,
    ) -> None:
        """GM: give XP to the party, or to some of them."""
        await act(interaction, lambda t: awards.xp(t, character, amount, reason), receipts.show)

    @award.command()
    async def skill(
        self,
        interaction: Interaction,
        skill: Annotated[str, options.Suggested(faith_skills)],
        character: name_lists.Players,
        reason: options.Note | None = None,
    ) -> None:
        """GM: raise a FAITH character's skill by 1.

        Args:
            character: Who gets it: a name or a list
        """
        await act(interaction, lambda t: faith_awards.skill(t, character, skill, reason), receipts.show)

    @award.command()
    async def milestone(self, interaction: Interaction) -> None:
        """GM: open a FAITH milestone, where the players nominate and you pick."""
        await act(
            interaction, milestones.begin, lambda begun: [milestone_messages.board(each)[0] for each in begun]
        )

    @award.command()
    @_TO_PARTY
    async def money(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: name_lists.PlayersOrStash | None = None,
        reason: options.Note | None = None,
        split: bool = False,
    ) -> None:
        """GM: give money or credits to each of the party, to some of them, or to the stash.

        Args:
            split: Share the amount among them; what is left over goes to the stash
        """
        await act(interaction, lambda t: awards.money(t, character, amount, reason, split), receipts.show)

    @award.command()
    @_TO_PARTY
    @app_commands.rename(reach="range")
    async def item(
        self,
        interaction: Interaction,
        name: Annotated[str, options.Suggested(target_suggestions.prices, bool)],
        character: name_lists.PlayersOrStash | None = None,
        quantity: options.Quantity | None = None,
        damage: options.Dice | None = None,
        armour: options.Count | None = None,
        energy: options.Count | None = None,
        cortex: bool | None = None,
        reason: options.Note | None = None,
        skill: Annotated[str, options.Suggested(awards.item_skills)] | None = None,
        heal: options.Dice | None = None,
        single_use: bool | None = None,
        reach: options.Reach | None = None,
    ) -> None:
        """GM: give an item, free, to each of the party, to some of them, or to the stash.

        Args:
            name: What it is called; the price list fills in the rest
            energy: A device's energy (FAITH)
            skill: The skill that attacks with it
        """
        fields = options.given(
            name=name,
            quantity=quantity,
            heal=heal,
            single_use=single_use,
            range=reach,
            damage=damage,
            armour=armour,
            energy=energy,
            cortex=cortex,
            skill=skill,
        )
        await act(
            interaction,
            lambda t: awards.item(t, character, checked(Item, dict(gear.filled_in(t, fields))), reason),
            receipts.show,
        )
