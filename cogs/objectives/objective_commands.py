"""Mission objectives, and plain counters."""

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable, Stale
from bot.services.objectives import objectives
from bot.services.objectives.objectives import Move
from cogs import options
from cogs.log import receipts
from cogs.objectives import objective_messages
from cogs.ui import clicks
from cogs.ui.message import Message, Part, Post, in_place
from cogs.ui.respond import Responder, act, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits


class ObjectiveCommands(commands.Cog):
    """Objectives."""

    objective = app_commands.Group(name="objective", description="The mission's goals, and plain counters")

    @objective.command()
    async def add(
        self,
        interaction: Interaction,
        name: options.Name,
        count: app_commands.Range[int, 1, limits.STEPS] = 1,
        xp: options.Count = 1,
        secret: bool = False,
    ) -> None:
        """GM: set a goal for the party, or a counter for a chase or an alarm.

        Args:
            name: What is to be done, such as Rescue the hostages
            count: How many steps it has, such as 3 for three hostages
            xp: The XP for each step done; 1 if left out, and 0 for a plain counter
            secret: Keep it to the GMs until you reveal it
        """
        await act(
            interaction,
            lambda t: objectives.add(t, name, count, xp, secret=secret),
            objective_messages.card,
            private=secret,
        )

    @objective.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See the open objectives. A GM can count their steps and end them here."""
        await ListObjectives(0).run(interaction)


class ListObjectives(Click, name="objectives"):
    """Open a page of the objectives."""

    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: objective_messages.listing(self.page, t), lambda message: message)


class ChangeObjective(Click, name="objective"):
    """Count a step, end an objective or reveal it, from its card or from a `page` of the list."""

    number: int
    revision: int
    move: Move
    page: int | None

    async def _clicked(self, table: GameTable) -> Message:
        """Draw the clicked message again, if it is private. Nothing else reaches an old one."""
        if self.page is None:
            return in_place(objective_messages.own(await objectives.show(table, self.number)))
        return await objective_messages.listing(self.page, table)

    async def run(self, interaction: Interaction) -> None:
        private = clicks.in_private(interaction)

        async def work(responder: Responder) -> list[Part]:
            try:
                card = await responder.write(
                    lambda t: objectives.change(t, self.number, self.revision, self.move)
                )
            except Stale:
                if private:
                    await responder.send(await responder.read(self._clicked))
                raise
            parts: list[Part] = [await responder.read(self._clicked)] if private else []
            if private and not card.record.value.secret:
                # The table has not seen the click, so the card comes down to them.
                parts.append(Post(self.number))
            return [*parts, *receipts.if_any(card.receipt)]

        await respond(interaction, work, private=private)
