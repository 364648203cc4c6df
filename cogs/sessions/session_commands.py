"""Scenes and sessions."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.services.faith import clock as faith_clock
from bot.services.journal import recap
from bot.services.objectives import objectives
from bot.services.sessions import clock, sessions
from bot.services.sessions.clock import Losses
from cogs import options
from cogs.journal import recap_messages
from cogs.log import receipts
from cogs.objectives import objective_messages
from cogs.sessions import session_messages
from cogs.ui import routes
from cogs.ui.message import Dialog, Reply, closing
from cogs.ui.respond import Responder, act, confirm, respond
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.faith.catalogue import Suit
from rules.language import _, ngettext


def _question(losses: Losses) -> str:
    owed = _("The damage to {names} is not applied yet, and a new session takes it off /waiting.")
    dying = ngettext(
        "{names} would die as this scene ends. End it anyway?",
        "{names} would die as this scene ends. End it anyway?",
        len(losses.dying),
    )
    return text.sentences(
        owed.format(names=text.listing(losses.owed, most=6)) if losses.owed else "",
        dying.format(names=text.listing(losses.dying)) if losses.dying else _("Start the session anyway?"),
    )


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
        if isinstance(result, Losses):
            return confirm(_question(result), EndScene(session, ambience, result.token, signup))
        done = [] if confirmed is None else [closing(_("Done."))]
        if not session:
            return [*done, receipts.show(result)]
        seating = await responder.read(lambda t: sessions.seating(t, result))
        last = await responder.read(lambda t: recap.latest(t, seating.session - 1))
        goals = objective_messages.known(await responder.read(objectives.known))
        story = recap_messages.last_time(last) if last else []
        return [*done, session_messages.show(seating), *story, *([goals] if goals else [])]

    await respond(interaction, work)


class SessionCommands(commands.Cog):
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


class EndScene(Click, name="scene"):
    """End the scene, with the losses that were confirmed."""

    session: bool
    ambience: Suit | None
    token: int
    signup: bool

    async def run(self, interaction: Interaction) -> None:
        await _begin(
            interaction, self.ambience, session=self.session, confirmed=self.token, signup=self.signup
        )


class Join(Click, name="session_join"):
    """Bring the member's active character to the session."""

    session: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: sessions.join(t, None, self.session), receipts.show)


class SitOut(Click, name="session_leave"):
    """Take the member's characters out of the session."""

    session: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: sessions.leave(t, None, self.session), receipts.show)


class Seat(Click, name="session_seat"):
    """Bring in, or sit out, those whom a GM picked. A number below 0 sits that character out."""

    session: int

    async def run(self, interaction: Interaction) -> None:
        picked = [int(each) for each in routes.picks(interaction)]
        coming, going = [each for each in picked if each > 0], [-each for each in picked if each < 0]
        await act(interaction, lambda t: sessions.seat(t, coming, going, self.session), receipts.show)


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


class AskXp(Click, name="session_xp_form"):
    """Ask a GM how much XP the session has earned. They know of the awards up to entry `known`."""

    session: int
    known: int = 0

    async def run(self, interaction: Interaction) -> None:
        async def work(responder: Responder) -> Reply:
            await responder.read(lambda t: sessions.to_award(t, self.session, self.known))
            return Dialog(session_messages.xp_form(self.session), AwardXp(self.session, self.known))

        await _award(interaction, self.session, work)


class AwardXp(Click, name="session_xp"):
    """Give XP to those who played in a session."""

    session: int
    known: int

    async def run(self, interaction: Interaction) -> None:
        typed = routes.filled(interaction)

        async def work(responder: Responder) -> Reply:
            given = await responder.write(
                lambda t: sessions.award_xp(t, self.session, self.known, typed["xp"], typed["reason"])
            )
            return session_messages.awarded(self.session, given)

        await _award(interaction, self.session, work)
