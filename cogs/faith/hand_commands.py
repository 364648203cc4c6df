"""A private hand of FAITH cards."""

from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.faith import autocomplete, hands
from bot.services.faith.decks import NotStandingIn
from bot.services.faith.hands import Hand
from bot.services.fights import fights
from cogs import options
from cogs.faith import confrontation_messages, hand_messages
from cogs.ui.message import Reply
from cogs.ui.respond import Responder, Work, act, confirm, respond
from cogs.ui.routes import Click, Interaction
from rules.errors import Unconfirmed


async def _use(interaction: Interaction, work: Work[Hand], number: int = 0, yes: Click | None = None) -> None:
    """Do something with a hand, and show it. A GM who opens a player's is asked to stand in first."""

    async def asking(responder: Responder) -> Reply:
        try:
            hand = await responder.write(work)
            moved = hand.standing if hand.standing and hand.standing.record.changed else None
            return [*hand_messages.show(hand), *(confrontation_messages.hand_off(moved) if moved else ())]
        except NotStandingIn as question:
            return confirm(str(question), StandIn(question.holder, number))
        except Unconfirmed as question:
            if yes is None:
                raise
            return confirm(str(question), yes)

    await respond(interaction, asking, private=True)


class HandCommands(commands.Cog):
    """Holding cards."""

    @app_commands.command()
    async def hand(
        self,
        interaction: Interaction,
        character: Annotated[str, options.Suggested(autocomplete.holders)] | None = None,
    ) -> None:
        """See your FAITH cards in private, and play them."""
        await _use(interaction, lambda t: hands.own(t, character))


class OpenHand(Click, name="hand"):
    """Open or refresh a hand, for any confrontation that the button belongs to."""

    holder: int
    number: int = 0

    async def run(self, interaction: Interaction) -> None:
        await _use(interaction, lambda t: hands.for_confrontation(t, self.holder, self.number), self.number)


class OpenMyHand(Click, name="my_hand"):
    """Open the member's own hand, for any confrontation that the button belongs to."""

    number: int = 0

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: hands.mine(t, self.number), hand_messages.show)


class OpenFightHand(Click, name="fight_hand"):
    """Open the hand that the member holds in the fight."""

    fight: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: hands.in_fight(fights.choose(t, self.fight)), hand_messages.show)


class StandIn(Click, name="stand_in"):
    """Take up a player's hand as a GM, and tell the table."""

    holder: int
    number: int

    async def run(self, interaction: Interaction) -> None:
        await _use(interaction, lambda t: hands.stand_in(t, self.holder, self.number), self.number)


class UseCard(Click, name="card"):
    """Play a card, or lay it for initiative."""

    holder: int
    card: int
    number: int
    in_round: int

    async def run(self, interaction: Interaction) -> None:
        await _use(
            interaction,
            lambda t: hands.use_card(t, self.holder, self.card, self.number, self.in_round),
            self.number,
        )


class PassFromHand(Click, name="hand_pass"):
    """Play no card."""

    holder: int
    number: int
    revision: int
    sure: bool = False

    async def run(self, interaction: Interaction) -> None:
        await _use(
            interaction,
            lambda t: hands.pass_turn(t, self.holder, self.number, self.revision, ask=not self.sure),
            self.number,
            replace(self, sure=True),
        )


class Mulligan(Click, name="mulligan"):
    """Redraw a first hand."""

    holder: int
    number: int

    async def run(self, interaction: Interaction) -> None:
        await _use(interaction, lambda t: hands.mulligan(t, self.holder, self.number), self.number)


class KeepCard(Click, name="keep"):
    """Keep one of two cards drawn."""

    holder: int
    card: int
    on_top: bool
    number: int

    async def run(self, interaction: Interaction) -> None:
        await _use(
            interaction,
            lambda t: hands.keep(t, self.holder, self.card, self.on_top, self.number),
            self.number,
        )
