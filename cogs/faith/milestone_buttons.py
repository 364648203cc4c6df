"""A milestone's buttons and forms."""

from bot.services.core.game_table import GameTable
from bot.services.faith import milestones
from cogs.faith import milestone_messages
from cogs.ui import routes
from cogs.ui.message import Post
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.language import _


class ShowBoard(Click, name="milestone_board"):
    """Show a milestone as it stands, as after an award was undone."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: milestones.show(t, self.number), milestone_messages.board)


class AskNomination(Click, name="nominate_form"):
    """Ask for a nomination."""

    number: int
    who: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: milestones.ballot(t, self.number, self.who, as_gm=False),
            lambda ballot: milestone_messages.nomination_form(ballot, self.number, self.who),
        )


class Nominate(Click, name="nominate"):
    """Take a nomination."""

    number: int
    who: int

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)
        await act(
            interaction,
            lambda t: milestones.nominate(t, self.number, self.who, form["skill"], form["moment"]),
            milestone_messages.board,
        )


class AskAward(Click, name="milestone_form"):
    """Ask a GM for their pick."""

    number: int
    who: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: milestones.ballot(t, self.number, self.who, as_gm=True),
            lambda ballot: milestone_messages.award_form(ballot, self.number, self.who),
        )


class Award(Click, name="milestone"):
    """Take a GM's pick."""

    number: int
    who: int

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)

        async def work(table: GameTable) -> milestones.Board:
            if form["skill"] == milestone_messages.SKIP:
                return await milestones.skip(table, self.number, self.who)
            xp = text.number(_("XP"), form["xp"])
            return await milestones.award(table, self.number, self.who, form["skill"], xp)

        await act(interaction, work, milestone_messages.board)


class RepostBoard(Click, name="post_again"):
    """Move a milestone's message to the foot of the channel."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: milestones.show(t, self.number), lambda _board: Post(self.number))
