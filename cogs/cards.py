"""A private hand of FAITH cards."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services import hands, suggestions
from cogs.ui import hands as looks
from cogs.ui import options
from cogs.ui.respond import act
from cogs.ui.routes import Interaction, route


class Cards(commands.Cog):
    """Holding cards."""

    @app_commands.command()
    async def hand(
        self,
        interaction: Interaction,
        character: Annotated[str, options.Suggested(suggestions.holders)] | None = None,
    ) -> None:
        """See your FAITH cards in private, and play them."""
        await act(interaction, lambda t: hands.own(t, character), looks.show, private=True)


@route("hand")
async def open_hand(interaction: Interaction, holder: int, number: int = 0) -> None:
    """Open or refresh a hand, for any confrontation that the button belongs to."""
    await act(interaction, lambda t: hands.for_confrontation(t, holder, number), looks.show)


@route("my_hand")
async def my_hand(interaction: Interaction, number: int = 0) -> None:
    """Open the member's own hand, for any confrontation that the button belongs to."""
    await act(interaction, lambda t: hands.mine(t, number), looks.show)


@route("fight_hand")
async def fight_hand(interaction: Interaction) -> None:
    """Open the hand that the member holds in the fight."""
    await act(interaction, hands.in_fight, looks.show)


@route("card")
async def use_card(interaction: Interaction, holder: int, card: int, number: int = 0) -> None:
    """Play a card, or lay it for initiative."""
    await act(interaction, lambda t: hands.use_card(t, holder, card, number), looks.show)


@route("hand_pass")
async def pass_turn(interaction: Interaction, holder: int, number: int) -> None:
    """Play no card."""
    await act(interaction, lambda t: hands.play(t, holder, number, None), looks.show)


@route("mulligan")
async def mulligan(interaction: Interaction, holder: int) -> None:
    """Redraw a first hand."""
    await act(interaction, lambda t: hands.mulligan(t, holder), looks.show)


@route("keep")
async def keep(interaction: Interaction, holder: int, card: int, on_top: int, number: int = 0) -> None:
    """Keep one of two cards drawn."""
    await act(interaction, lambda t: hands.keep(t, holder, card, bool(on_top), number), looks.show)
