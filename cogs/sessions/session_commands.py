"""Scenes and sessions."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.services.faith import clock as faith_clock
from bot.services.journal import recap
from bot.services.sessions import clock, sessions
from bot.services.sessions.clock import Deaths
from cogs.journal import recap_messages
from cogs.log import receipts
from cogs.sessions import session_messages
from cogs.ui import options, routes
from cogs.ui.message import Dialog, Reply, closing, confirm
from cogs.ui.respond import Responder, act, respond
from cogs.ui.routes import Interaction, route
from rules import text
from rules.faith.catalogue import SUIT_NAMES, Suit
from rules.language import _, ngettext


async def _begin(
    interaction: Interaction,
    ambience: Suit | None,
    *,
    session: bool,
    confirmed: int | None = None,
    signup: bool = False,
) -> None:
    async def work(responder: Responder) -> Reply:
        result = await responder.write(
            lambda t: clock.next_scene(t, ambience, session=session, confirmed=confirmed, signup=signup)
        )
        if isinstance(result, Deaths):
            question = ngettext(
                "{names} would die as this scene ends. End it anyway?",
                "{names} would die as this scene ends. End it anyway?",
                len(result.names),
            ).format(names=text.listing(result.names))
            return confirm(question, ("scene", int(session), ambience or "", result.token, int(signup)))
        done = [] if confirmed is None else [closing(_("Done."))]
        if not session:
            return [*done, receipts.show(result)]
        seating = await responder.read(lambda t: sessions.seating(t, result))
        last = await responder.read(lambda t: recap.latest(t, seating.session - 1))
        return [*done, session_messages.show(seating), *([recap_messages.last_time(last)] if last else [])]

    await respond(interaction, work)


class Clock(commands.Cog):
    """Scenes and sessions."""

    scene = app_commands.Group(name="scene", description="GM: the scene")
    session = app_commands.Group(name="session", description="The session, and who is playing in it")

    @scene.command(name="next")
    async def next_scene(self, interaction: Interaction, ambience: Suit | None = None) -> None:
        """GM: end the scene, and begin the next. It asks first if someone would die."""
        await _begin(interaction, ambience, session=False)

    @scene.command()
    async def ambience(self, interaction: Interaction, ambience: Suit) -> None:
        """GM: change the suit that the surroundings favour (FAITH)."""
        await act(interaction, lambda t: faith_clock.set_ambience(t, ambience), receipts.show)

    @session.command()
    async def start(
        self, interaction: Interaction, ambience: Suit | None = None, signup: bool = False
    ) -> None:
        """GM: begin a session, which makes every limited feature usable again.

        Args:
            signup: Nobody is playing until they tap I'm in
        """
        await _begin(interaction, ambience, session=True, signup=signup)

    @session.command()
    async def join(self, interaction: Interaction, character: options.Mine | None = None) -> None:
        """Play in this session."""
        await act(interaction, lambda t: sessions.join(t, character), receipts.show)

    @session.command()
    async def leave(self, interaction: Interaction, character: options.Mine | None = None) -> None:
        """Sit this session out: fights, rests and awards for the party leave you out.

        Args:
            character: Who; all of your characters if left out
        """
        await act(interaction, lambda t: sessions.leave(t, character), receipts.show)

    @session.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session, and post its recap."""

        async def work(responder: Responder) -> Reply:
            ended = await responder.write(sessions.end)
            story = await responder.read(lambda t: recap.of_session(t, ended.session))
            return [
                recap_messages.public(story),
                receipts.show(ended.receipt),
                *session_messages.awards(ended),
            ]

        await respond(interaction, work)


@route("scene")
async def end_scene(
    interaction: Interaction, session: int, ambience: str, token: int, signup: int = 0
) -> None:
    """End the scene, with the deaths that were confirmed."""
    await _begin(
        interaction, SUIT_NAMES.get(ambience), session=bool(session), confirmed=token, signup=bool(signup)
    )


@route("session_join")
async def come_in(interaction: Interaction, session: int) -> None:
    """Bring the member's active character to the session."""
    await act(interaction, lambda t: sessions.join(t, None, session), receipts.show)


@route("session_leave")
async def sit_out(interaction: Interaction, session: int) -> None:
    """Take the member's characters out of the session."""
    await act(interaction, lambda t: sessions.leave(t, None, session), receipts.show)


@route("session_seat")
async def seat(interaction: Interaction, session: int) -> None:
    """Bring in, or sit out, those whom a GM picked. A number below 0 sits that character out."""
    picked = [int(each) for each in routes.picks(interaction)]
    coming, going = [each for each in picked if each > 0], [-each for each in picked if each < 0]
    await act(interaction, lambda t: sessions.seat(t, coming, going, session), receipts.show)


async def _award(
    interaction: Interaction, session: int, work: Callable[[Responder], Awaitable[Reply]]
) -> None:
    """Take a step towards a session's award, or ask first if XP has been given already."""

    async def asking(responder: Responder) -> Reply:
        try:
            return await work(responder)
        except sessions.AwardedAlready as given:
            return session_messages.award_again(session, given, routes.filled(interaction))

    await respond(interaction, asking, private=True)


@route("session_xp_form")
async def ask_for_xp(interaction: Interaction, session: int, known: int = 0) -> None:
    """Ask a GM how much XP the session has earned. They know of the awards up to entry `known`."""

    async def work(responder: Responder) -> Reply:
        await responder.read(lambda t: sessions.to_award(t, session, known))
        return Dialog(session_messages.xp_form(session), ("session_xp", session, known))

    await _award(interaction, session, work)


@route("session_xp")
async def award_xp(interaction: Interaction, session: int, known: int = 0) -> None:
    """Give XP to those who played in a session."""
    typed = routes.filled(interaction)

    async def work(responder: Responder) -> Reply:
        given = await responder.write(
            lambda t: sessions.award_xp(t, session, known, typed["xp"], typed["reason"])
        )
        return session_messages.awarded(session, given)

    await _award(interaction, session, work)
