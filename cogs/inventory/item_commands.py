"""Items and money."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.inventory import gear, stash
from bot.services.suggestions import target_suggestions
from cogs import options
from cogs.inventory import stash_messages
from cogs.log import receipts
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction

Carried = Annotated[str, options.Suggested(target_suggestions.items)]
Holder = Annotated[str, options.Suggested(target_suggestions.holders)]
Receiver = Annotated[str, options.Suggested(target_suggestions.receivers)]
Priced = Annotated[str, options.Suggested(target_suggestions.prices, bool)]
Skill = Annotated[str, options.Suggested(target_suggestions.item_skills)]
_WHOSE = "Whose, or Stash; your active character's if left out"
_ITEM = {
    "character": _WHOSE,
    "skill": "The skill that attacks with it",
    "energy": "A device's energy (FAITH)",
    "worn": "Whether its armour is worn",
    "note": "Anything else about it",
}
_EDITED = _ITEM | {key: f"{_ITEM[key]}; - clears it" for key in ("skill", "note")}


class ItemCommands(commands.Cog):
    """What characters own."""

    item = app_commands.Group(name="item", description="Keep track of gear")

    @app_commands.command()
    @app_commands.describe(character=_WHOSE)
    async def money(
        self,
        interaction: Interaction,
        change: options.Signed,
        to: Receiver | None = None,
        reason: options.Note | None = None,
        character: Holder | None = None,
    ) -> None:
        """Gain, spend or hand over money or credits.

        Args:
            change: Such as -50 to spend, or 50 to gain
            to: Another character, or Stash, to pay that much
        """
        await act(interaction, lambda t: gear.money(t, character, change, to, reason), receipts.show)

    @item.command()
    @app_commands.describe(
        **_ITEM,
        name="What it is called; the price list fills in the rest",
        pay="Pay its price; yes if left out",
    )
    @app_commands.rename(reach="range")
    async def add(
        self,
        interaction: Interaction,
        name: Priced,
        quantity: options.Quantity | None = None,
        price: options.Count | None = None,
        pay: bool = True,
        damage: options.Dice | None = None,
        skill: Skill | None = None,
        armour: options.Count | None = None,
        worn: bool | None = None,
        energy: options.Count | None = None,
        cortex: bool | None = None,
        note: options.Note | None = None,
        character: Holder | None = None,
        heal: options.Dice | None = None,
        single_use: bool | None = None,
        reach: options.Reach | None = None,
    ) -> None:
        """Buy or pick up an item."""
        fields = options.given(name=name, quantity=quantity, price=price, damage=damage, skill=skill)
        fields |= options.given(heal=heal, single_use=single_use, range=reach)
        fields |= options.given(armour=armour, worn=worn, energy=energy, cortex=cortex, note=note)
        await act(interaction, lambda t: gear.add(t, character, fields, pay), receipts.show)

    @item.command()
    @app_commands.describe(character=_WHOSE)
    async def remove(
        self,
        interaction: Interaction,
        item: Carried,
        quantity: options.Quantity = 1,
        character: Holder | None = None,
    ) -> None:
        """Drop, lose or use up an item."""
        await act(interaction, lambda t: gear.remove(t, character, item, quantity), receipts.show)

    @item.command()
    @app_commands.describe(character=_WHOSE)
    async def give(
        self,
        interaction: Interaction,
        item: Carried,
        to: Receiver,
        quantity: options.Quantity = 1,
        character: Holder | None = None,
    ) -> None:
        """Hand an item to another character.

        Args:
            to: Who gets it, or Stash
        """
        await act(interaction, lambda t: gear.give(t, character, item, to, quantity), receipts.show)

    @item.command()
    @app_commands.describe(**_EDITED, name="A new name")
    @app_commands.rename(reach="range")
    async def edit(
        self,
        interaction: Interaction,
        item: Carried,
        worn: bool | None = None,
        name: options.Name | None = None,
        damage: options.Dice | None = None,
        armour: options.Count | None = None,
        skill: Skill | None = None,
        quantity: options.Quantity | None = None,
        energy: options.Count | None = None,
        price: options.Count | None = None,
        note: options.Note | None = None,
        cortex: bool | None = None,
        character: Holder | None = None,
        heal: options.Dice | None = None,
        single_use: bool | None = None,
        reach: options.Reach | None = None,
    ) -> None:
        """Change an item, or put armour on or take it off."""
        fields = options.given(worn=worn, name=name, damage=damage, armour=armour, skill=skill)
        fields |= options.given(heal=heal, single_use=single_use, range=reach)
        fields |= options.given(quantity=quantity, energy=energy, price=price, note=note, cortex=cortex)
        await act(interaction, lambda t: gear.edit(t, character, item, fields), receipts.show)

    @app_commands.command(name="stash")
    async def show_stash(self, interaction: Interaction) -> None:
        """See the money and items that the party owns together."""
        await look(interaction, stash.contents, stash_messages.show)


class ShowStash(Click, name="stash"):
    """Turn a page of the stash."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, stash.contents, lambda contents: stash_messages.show(contents, self.page))
