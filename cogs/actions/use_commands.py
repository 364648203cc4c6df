"""Using an action: the command, the buttons, and the questions that may come first."""

from functools import singledispatch
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.actions import uses
from bot.services.actions.uses import Asked
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from cogs import name_lists, options
from cogs.health import offer_messages
from cogs.log import receipts
from cogs.ui import routes
from cogs.ui.message import Block, Button, Message, Part, Select, Tone, closing, private
from cogs.ui.respond import Cancel, Work, act, is_second_tap
from cogs.ui.routes import Click, Interaction
from rules.actions.action import Action
from rules.language import _


@singledispatch
async def shown(state: object, _table: GameTable) -> list[Part]:
    """Show what came of using an action. Each game registers what its rolls give."""
    raise TypeError(f"Nothing shows a {type(state).__name__}")


@shown.register
async def _landed(receipt: Receipt, _table: GameTable) -> list[Part]:
    return [offer_messages.made(receipt)]


def _question(asked: Asked, *, replaces: bool) -> Message:
    question, number = asked.question, asked.number
    answers: Block = Select(question.menu, Answer(number, question.key), question.choices, question.most)
    if not question.menu:
        choices = question.choices.items()
        buttons = [
            Button(label, Answer(number, question.key, each), "primary") for each, (label, _detail) in choices
        ]
        answers = [*buttons, Button(_("Cancel"), Cancel())]
    return private(str(question), answers, tone=Tone.WAITING, replaces=replaces)


async def run(
    interaction: Interaction, work: Work[object], *, private: bool = False, closes: bool = False
) -> None:
    """Use an action, and show it or ask what comes first. `closes` ends the clicked message."""

    async def both(table: GameTable) -> list[Part]:
        if isinstance(state := await work(table), Asked):
            return [_question(state, replaces=closes)]
        parts = await shown(state, table)
        first = parts[0] if parts else None
        in_place = isinstance(first, Message) and first.private and first.replaces
        parts[in_place:in_place] = map(receipts.show, table.on_the_way)
        return [closing(_("Done.")), *parts] if closes and not in_place else parts

    await act(interaction, both, lambda parts: parts, private=private)


class UseCommands(commands.Cog):
    """Spells, gear and anything else that someone does."""

    @app_commands.command()
    async def use(
        self,
        interaction: Interaction,
        action: Annotated[str, options.Suggested(uses.suggestions)],
        target: name_lists.Anyone | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        bonus: options.Signed = 0,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Use a macro or an item, in or out of a fight.

        Args:
            action: A macro, an item, or Reload
            target: A name, a list or a group; I ask if it is needed and not obvious
        """
        extra = Action(advantage=advantage, disadvantage=disadvantage, bonus=bonus, note=note or "")
        await run(interaction, lambda t: uses.typed(t, character, action, target, extra))


class UseAction(Click, name="use"):
    """Use one of someone's actions, at the button's `target` or at those picked from the menu."""

    who: int
    checksum: int
    turn: str = ""
    target: int | None = None
    # A rolled attack on a turn needs no such guard, since a further one asks first.
    guarded: bool = True
    closes: bool = False
    moves: bool = False

    async def run(self, interaction: Interaction) -> None:
        picks = [int(each) for each in routes.picks(interaction)] or [*filter(None, [self.target])]
        if not (self.guarded and await is_second_tap(interaction)):
            await run(
                interaction,
                lambda t: uses.tapped(t, self.who, self.checksum, picks, self.turn, moves=self.moves),
                closes=self.closes,
            )


class Answer(Click, name="use_answer"):
    """Answer a question about an action, and go on with it."""

    number: int
    key: str
    value: str = ""

    async def run(self, interaction: Interaction) -> None:
        picks = routes.picks(interaction) or [self.value]
        await run(interaction, lambda t: uses.answer(t, self.number, self.key, picks), closes=True)
