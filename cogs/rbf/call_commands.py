"""A GM's call for a check from the party."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import group_checks
from bot.services.rbf.autocomplete import listed_skills
from bot.services.rbf.group_checks import Called
from bot.services.rbf.posted_rolls import Rolled
from cogs import name_lists, options
from cogs.log import receipts
from cogs.rbf import call_messages, roll_messages
from cogs.ui.message import Part
from cogs.ui.respond import act, is_second_tap, look
from cogs.ui.routes import Click, Interaction


def _is_a_line(typed: str) -> bool:
    """Say whether text is more than one word, so that Enter should keep it."""
    return bool(typed) and not typed.isalpha()


class CallCommands(commands.Cog):
    """Checks that a GM asks for."""

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        skill: Annotated[str, options.Suggested(listed_skills, _is_a_line)],
        tn: options.Amount | None = None,
        character: name_lists.Players | None = None,
        secret: bool = False,
    ) -> None:
        """GM: ask the party for an RBF check, which each answers with one click.

        Args:
            skill: A skill, a roll or a choice, such as athletics dis vs 12 or Piloting or Athletics
            character: Who, such as Kade, Mira; everyone who is playing if left out
            secret: Show the TN and the results only to the GMs
        """
        await act(
            interaction,
            lambda t: group_checks.call(t, skill, tn, character, secret=secret),
            call_messages.made,
            private=secret,
        )


class AnswerCall(Click, name="call"):
    """Answer a call. The roller also gets the roll's own buttons, unless the call is secret."""

    number: int
    # Which of its skills. With none, a GM rolls for the rest.
    choice: int | None

    async def run(self, interaction: Interaction) -> None:
        def show(result: tuple[list[Rolled], Called]) -> list[Part]:
            made, called = result
            own = [] if self.choice is None or called.secret else [roll_messages.card(made[0])]
            return [*own, *call_messages.finished(called)]

        # A member may have two characters, and a second tap would roll for the other.
        if not await is_second_tap(interaction):
            await act(interaction, lambda t: group_checks.answer(t, self.number, self.choice), show)


class CloseCall(Click, name="call_close"):
    """Stop waiting for the rest of a call's rolls."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: group_checks.close(t, self.number), receipts.show)


class PeekAtCall(Click, name="call_peek"):
    """Show a GM the results of a secret call."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: group_checks.show(t, self.number), call_messages.in_full)


class RevealCall(Click, name="call_reveal"):
    """Show the table the results of a secret call."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: group_checks.reveal(t, self.number), lambda _done: [])
