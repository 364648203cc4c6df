"""A milestone's buttons and forms."""

from bot.services.faith import milestones
from cogs.faith import milestone_messages
from cogs.ui import routes
from cogs.ui.message import Post
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route
from rules import text
from rules.language import _


@route("milestone_board")
async def refresh(interaction: Interaction, number: int) -> None:
    """Show a milestone as it stands, as after an award was undone."""
    await look(interaction, lambda t: milestones.show(t, number), milestone_messages.board)


@route("nominate_form")
async def nominate_form(interaction: Interaction, number: int, who: int) -> None:
    """Ask for a nomination."""
    await look(
        interaction,
        lambda t: milestones.ballot(t, number, who, as_gm=False),
        lambda ballot: milestone_messages.nomination_form(ballot, number, who),
    )


@route("nominate")
async def nominate(interaction: Interaction, number: int, who: int) -> None:
    """Take a nomination."""
    form = routes.filled(interaction)
    await act(
        interaction,
        lambda t: milestones.nominate(t, number, who, form["skill"], form["moment"]),
        milestone_messages.board,
    )


@route("milestone_form")
async def milestone_form(interaction: Interaction, number: int, who: int) -> None:
    """Ask a GM for their pick."""
    await look(
        interaction,
        lambda t: milestones.ballot(t, number, who, as_gm=True),
        lambda ballot: milestone_messages.award_form(ballot, number, who),
    )


@route("milestone")
async def milestone(interaction: Interaction, number: int, who: int) -> None:
    """Take a GM's pick."""
    form = routes.filled(interaction)
    if form["skill"] == milestone_messages.SKIP:
        await act(interaction, lambda t: milestones.skip(t, number, who), milestone_messages.board)
        return
    await act(
        interaction,
        lambda t: milestones.award(t, number, who, form["skill"], text.number(_("XP"), form["xp"])),
        milestone_messages.board,
    )


@route("post_again")
async def post_again(interaction: Interaction, number: int) -> None:
    """Move a milestone's message to the foot of the channel."""
    await look(interaction, lambda t: milestones.show(t, number), lambda _board: Post(number))
