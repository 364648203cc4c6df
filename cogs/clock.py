"""Scenes and sessions."""

from discord import app_commands
from discord.ext import commands

from bot.services.core.ledger import Receipt
from bot.services.faith import clock as faith_clock
from bot.services.play import clock
from bot.services.play.clock import Deaths
from cogs.ui.message import Reply, confirm
from cogs.ui.respond import act
from cogs.ui.routes import Interaction, route
from cogs.views import receipts
from rules import text
from rules.faith.catalogue import SUIT_NAMES, Suit
from rules.language import ngettext


async def _begin(
    interaction: Interaction, ambience: Suit | None, *, session: bool, confirmed: int | None = None
) -> None:
    def show(result: Receipt | Deaths) -> Reply:
        if isinstance(result, Deaths):
            question = ngettext(
                "{names} would die as this scene ends. End it anyway?",
                "{names} would die as this scene ends. End it anyway?",
                len(result.names),
            ).format(names=text.listing(result.names))
            return confirm(question, ("scene", int(session), ambience or "", result.token))
        return receipts.show(result) if confirmed is None else receipts.confirmed(result)

    await act(
        interaction, lambda t: clock.next_scene(t, ambience, session=session, confirmed=confirmed), show
    )


class Clock(commands.Cog):
    """Scenes and sessions."""

    scene = app_commands.Group(name="scene", description="GM: the scene")
    session = app_commands.Group(name="session", description="GM: the session")

    @scene.command(name="next")
    async def next_scene(self, interaction: Interaction, ambience: Suit | None = None) -> None:
        """GM: end the scene, and begin the next. It asks first if someone would die."""
        await _begin(interaction, ambience, session=False)

    @scene.command()
    async def ambience(self, interaction: Interaction, ambience: Suit) -> None:
        """GM: change the suit that the surroundings favour (FAITH)."""
        await act(interaction, lambda t: faith_clock.set_ambience(t, ambience), receipts.show)

    @session.command()
    async def start(self, interaction: Interaction, ambience: Suit | None = None) -> None:
        """GM: begin a session, which makes every limited feature usable again."""
        await _begin(interaction, ambience, session=True)


@route("scene")
async def end_scene(interaction: Interaction, session: int, ambience: str, token: int) -> None:
    """End the scene, with the deaths that were confirmed."""
    await _begin(interaction, SUIT_NAMES.get(ambience), session=bool(session), confirmed=token)
