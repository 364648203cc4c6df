"""A GM's call for a check from the party."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.services.rbf import group_checks
from bot.services.rbf.posted_rolls import Rolled
from cogs.log import receipts
from cogs.rbf import call_messages, roll_messages
from cogs.ui import name_lists, options
from cogs.ui.message import Message
from cogs.ui.respond import act, look
from cogs.ui.routes import Interaction, route


class GroupChecks(commands.Cog):
    """Checks that a GM asks for."""

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        skill: options.ListedSkill,
        tn: options.Amount | None = None,
        character: name_lists.Players | None = None,
        secret: bool = False,
    ) -> None:
        """GM: ask the party for an RBF check, which each answers with one click.

        Args:
            character: Who, such as Kade, Mira; everyone who is playing if left out
            secret: Show the TN and the results only to the GMs
        """
        await act(
            interaction,
            lambda t: group_checks.call(t, skill, tn, character, secret=secret),
            call_messages.made,
            private=secret,
        )


@route("call")
async def answer_call(interaction: Interaction, number: int, for_all: int) -> None:
    """Answer a call. The roller also gets the roll's own buttons, unless the call is secret."""

    def show(made: Sequence[Rolled]) -> list[Message]:
        return [] if for_all or made[0].record.value.secret else [roll_messages.card(made[0])]

    await act(interaction, lambda t: group_checks.answer(t, number, for_all=bool(for_all)), show)


@route("call_close")
async def close_call(interaction: Interaction, number: int) -> None:
    """Stop waiting for the rest of a call's rolls."""
    await act(interaction, lambda t: group_checks.close(t, number), receipts.show)


@route("call_peek")
async def peek_at_call(interaction: Interaction, number: int) -> None:
    """Show a GM the results of a secret call."""
    await look(interaction, lambda t: group_checks.show(t, number), call_messages.in_full)


@route("call_reveal")
async def reveal_call(interaction: Interaction, number: int) -> None:
    """Show the table the results of a secret call."""
    await act(interaction, lambda t: group_checks.reveal(t, number), lambda _done: [])
