"""A private hand of FAITH cards."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.faith import autocomplete, hands
from bot.services.faith.decks import NotStandingIn
from bot.services.faith.hands import Hand
from cogs.faith import confrontation_messages, hand_messages
from cogs.ui import options
from cogs.ui.message import Action, Reply, confirm
from cogs.ui.respond import Responder, Work, act, respond
from cogs.ui.routes import Interaction, route
from rules.errors import Unconfirmed


async def _use(
    interaction: Interaction, work: Work[Hand], number: int = 0, yes: Action | None = None
) -> None:
    """Do something with a hand, and show it. A GM who opens a player's is asked to stand in first."""

    async def asking(responder: Responder) -> Reply:
        try:
            hand = await responder.write(work)
            moved = hand.standing if hand.standing and hand.standing.record.changed else None
            return [*hand_messages.show(hand), *(confrontation_messages.hand_off(moved) if moved else ())]
        except NotStandingIn as question:
            return confirm(str(question), ("stand_in", question.holder, number))
        except Unconfirmed as question:
            if yes is None:
                raise
            return confirm(str(question), yes)

    await respond(interaction, asking, private=True)


class Cards(commands.Cog):
    """Holding cards."""

    @app_commands.command()
    async def hand(
        self,
        interaction: Interaction,
        character: Annotated[str, options.Suggested(autocomplete.holders)] | None = None,
    ) -> None:
        """See your FAITH cards in private, and play them."""
        await _use(interaction, lambda t: hands.own(t, character))


@route("hand")
async def open_hand(interaction: Interaction, holder: int, number: int = 0) -> None:
    """Open or refresh a hand, for any confrontation that the button belongs to."""
    await _use(interaction, lambda t: hands.for_confrontation(t, holder, number), number)


@route("my_hand")
async def my_hand(interaction: Interaction, number: int = 0) -> None:
    """Open the member's own hand, for any confrontation that the button belongs to."""
    await act(interaction, lambda t: hands.mine(t, number), hand_messages.show)


@route("fight_hand")
async def fight_hand(interaction: Interaction) -> None:
    """Open the hand that the member holds in the fight."""
    await act(interaction, hands.in_fight, hand_messages.show)


@route("stand_in")
async def stand_in(interaction: Interaction, holder: int, number: int = 0) -> None:
    """Take up a player's hand as a GM, and tell the table."""
    await _use(interaction, lambda t: hands.stand_in(t, holder, number), number)


@route("card")
async def use_card(
    interaction: Interaction, holder: int, card: int, number: int = 0, in_round: int = 0
) -> None:
    """Play a card, or lay it for initiative."""
    await _use(interaction, lambda t: hands.use_card(t, holder, card, number, in_round), number)


@route("hand_pass")
async def pass_turn(
    interaction: Interaction, holder: int, number: int, revision: int = -1, sure: int = 0
) -> None:
    """Play no card."""
    shown = None if revision < 0 else revision
    await _use(
        interaction,
        lambda t: hands.pass_turn(t, holder, number, shown, ask=not sure),
        number,
        ("hand_pass", holder, number, revision, 1),
    )


@route("mulligan")
async def mulligan(interaction: Interaction, holder: int, number: int = 0) -> None:
    """Redraw a first hand."""
    await _use(interaction, lambda t: hands.mulligan(t, holder, number), number)


@route("keep")
async def keep(interaction: Interaction, holder: int, card: int, on_top: int, number: int = 0) -> None:
    """Keep one of two cards drawn."""
    await _use(interaction, lambda t: hands.keep(t, holder, card, bool(on_top), number), number)
