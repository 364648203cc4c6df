"""Rounds, scenes and sessions."""

from discord import app_commands
from discord.ext import commands

from bot.services.core.ledger import Receipt
from bot.services.play import clock
from bot.services.play.clock import Deaths
from cogs.ui.message import Button, Message, Reply, confirm
from cogs.ui.respond import act
from cogs.ui.routes import Interaction, route
from cogs.views import receipts
from rules import text
from rules.faith.catalogue import SUIT_NAMES, Suit


def _maintained(result: tuple[Receipt, str]) -> Message:
    return receipts.show(result[0], [Button("Next round", ("maintenance", result[1]), "primary")])


async def _begin(
    interaction: Interaction, ambience: Suit | None, *, session: bool, confirmed: int | None = None
) -> None:
    def show(result: Receipt | Deaths) -> Reply:
        if isinstance(result, Deaths):
            question = f"{text.listing(result.names)} would die as this scene ends. End it all the same?"
            return confirm(question, ("scene", int(session), ambience or "", result.token))
        return receipts.show(result) if confirmed is None else receipts.confirmed(result)

    await act(
        interaction, lambda t: clock.next_scene(t, ambience, session=session, confirmed=confirmed), show
    )


class Clock(commands.Cog):
    """The passing of play."""

    scene = app_commands.Group(name="scene", description="GM: the scene")
    session = app_commands.Group(name="session", description="GM: the session")

    @app_commands.command()
    async def maintenance(
        self, interaction: Interaction, rounds: app_commands.Range[int, 1, clock.MOST_ROUNDS] = 1
    ) -> None:
        """GM: run FAITH's maintenance phase, in which neural damage wears off.

        Args:
            rounds: How many rounds pass
        """
        await act(interaction, lambda t: clock.maintenance(t, rounds), _maintained)

    @scene.command(name="next")
    async def next_scene(self, interaction: Interaction, ambience: Suit | None = None) -> None:
        """GM: end the scene, and begin the next. It asks first if someone would die."""
        await _begin(interaction, ambience, session=False)

    @scene.command()
    async def ambience(self, interaction: Interaction, ambience: Suit) -> None:
        """GM: change the suit that the surroundings favour (FAITH)."""
        await act(interaction, lambda t: clock.set_ambience(t, ambience), receipts.show)

    @session.command()
    async def start(self, interaction: Interaction, ambience: Suit | None = None) -> None:
        """GM: begin a session, which readies every limited feature."""
        await _begin(interaction, ambience, session=True)


@route("maintenance")
async def next_round(interaction: Interaction, token: str) -> None:
    """Run the maintenance phase of the round that the button names."""
    await act(interaction, lambda t: clock.maintenance(t, 1, token), _maintained)


@route("scene")
async def end_scene(interaction: Interaction, session: int, ambience: str, token: int) -> None:
    """End the scene, with the deaths that were confirmed."""
    await _begin(interaction, SUIT_NAMES.get(ambience), session=bool(session), confirmed=token)
