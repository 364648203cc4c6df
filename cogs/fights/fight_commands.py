"""The tracker."""

from collections.abc import Callable, Sequence
from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.services.actions import likeliest
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights, hidden, removal, tracker
from bot.services.npcs import npcs
from bot.services.suggestions import autocomplete, target_suggestions
from cogs import options
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.ui.message import Message, Part, Post, closing
from cogs.ui.respond import Responder, Work, act, confirm, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits
from rules.language import _


class _SuggestedLine(options.Suggested):
    """A line in the GM's own words, with saved ones suggested."""

    @property
    def min_value(self) -> int:
        """The shortest text that Discord lets through."""
        return 1

    @property
    def max_value(self) -> int:
        """The longest text that Discord lets through."""
        return limits.STORY


Enemies = Annotated[str, _SuggestedLine(npcs.suggest_enemies, bool)]
Combatant = Annotated[str, options.Suggested(autocomplete.combatants)]
Fighters = Annotated[str, options.Suggested(target_suggestions.players)]
Position = app_commands.Range[int, 1, limits.COMBATANTS]


async def bring(
    interaction: Interaction,
    work: Work[Receipt],
    show: Callable[[Receipt], Sequence[Part]],
    *,
    has_npcs: bool,
) -> None:
    """Answer privately first where NPCs were described: a public first reply would show what was typed."""

    async def with_npcs(table: GameTable) -> tuple[Receipt, tracker.Numbers]:
        return await work(table), await tracker.numbers(table)

    await act(
        interaction,
        with_npcs,
        lambda made: [*(tracker_messages.for_gm(made[1]) if has_npcs else []), *show(made[0])],
        private=has_npcs,
    )


async def _end_turn(interaction: Interaction, token: str | None, *, sure: bool = False) -> None:
    await act(
        interaction,
        lambda t: fights.next_turn(t, token, sure=sure),
        lambda r: [*([closing(_("Done."))] if sure else []), *receipts.if_any(r)],
        yes=lambda t: EndTurnNow(fights.turn_token(t)),
    )


class FightCommands(commands.Cog):
    """Who is fighting, and whose turn it is."""

    fight = app_commands.Group(name="fight", description="Run a fight from one message")

    @fight.command()
    @app_commands.choices(game=options.GAMES)
    async def start(
        self,
        interaction: Interaction,
        enemies: Enemies | None = None,
        game: str | None = None,
        character: Fighters | None = None,
    ) -> None:
        """GM: begin a fight with the party, and any enemies.

        Args:
            game: Which game, if the party has characters of both
            character: Who fights: one name, or several with commas; the party if left out
        """
        await bring(
            interaction,
            lambda t: fights.start(t, game, enemies, character),
            tracker_messages.begun,
            has_npcs=bool(enemies),
        )

    @fight.command()
    async def add(
        self,
        interaction: Interaction,
        enemies: Enemies | None = None,
        character: options.Player | None = None,
        position: Position | None = None,
    ) -> None:
        """GM: add enemies, or a character who comes late.

        Args:
            character: A character who joins
        """
        await bring(
            interaction,
            lambda t: hidden.add(t, enemies, character, position),
            receipts.if_any,
            has_npcs=bool(enemies),
        )

    @fight.command()
    @app_commands.describe(character="Who leaves: one name, or several with commas")
    async def remove(self, interaction: Interaction, character: Combatant) -> None:
        """GM: take someone out of the fight."""

        async def work(responder: Responder) -> Message:
            try:
                return receipts.show(await responder.write(lambda t: removal.remove(t, character)))
            except removal.DropsDamage as question:
                return confirm(str(question), RemoveNow(question.token))

        await respond(interaction, work)

    @fight.command()
    @app_commands.describe(character="Who moves")
    async def move(self, interaction: Interaction, character: Combatant, position: Position) -> None:
        """GM: change someone's place in the turn order."""
        await act(interaction, lambda t: fights.move(t, character, position), receipts.show)

    @fight.command(name="next")
    async def next_turn(self, interaction: Interaction) -> None:
        """End your turn. A GM can end anyone's."""
        await _end_turn(interaction, None)

    @fight.command()
    async def show(self, interaction: Interaction) -> None:
        """Post the tracker again, at the bottom of the channel."""
        await look(interaction, tracker.to_post_here, Post, private=False)

    @fight.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, and remove its NPCs."""
        await act(
            interaction,
            fights.end,
            tracker_messages.ended,
            yes=lambda t: EndFightNow(fights.current(t).number),
        )


class EndTurn(Click, name="turn"):
    """End the turn that the tracker showed."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        await _end_turn(interaction, self.token)


class EndTurnNow(Click, name="turn_now"):
    """End the round's last turn, as confirmed."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        await _end_turn(interaction, self.token, sure=True)


class RemoveNow(Click, name="remove_now"):
    """Take some out of the fight with their damage unapplied, as confirmed."""

    token: str

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: removal.remove_confirmed(t, self.token), receipts.confirmed)


class OpenTools(Click, name="gm_tools"):
    """Show a GM, in private, all that runs the fight."""

    fight: int

    async def run(self, interaction: Interaction) -> None:
        async def work(table: GameTable) -> list[Message]:
            numbers = await tracker.numbers(fights.choose(table, self.fight))
            return tracker_messages.tools(await tracker.view(table), await likeliest.for_gm(table), numbers)

        await look(interaction, work, lambda messages: messages)


class ShowNumbers(Click, name="numbers"):
    """Show a page of the NPCs' numbers as they are now."""

    fight: int
    page: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: tracker.numbers(fights.choose(t, self.fight)),
            lambda found: tracker_messages.numbers(found, self.page),
        )


class Repost(Click, name="repost"):
    """Move the tracker to the bottom of the channel."""

    fight: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, lambda t: tracker.to_post_here(fights.choose(t, self.fight)), Post, private=False
        )


class EndFight(Click, name="end_fight"):
    """Ask before ending the fight, since its button is one slip from End turn."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction,
            lambda t: fights.question_at_end(fights.choose(t, self.number)),
            lambda asked: confirm(
                asked or _("End the fight? Its NPCs are removed."), EndFightNow(self.number)
            ),
        )


class EndFightNow(Click, name="end_fight_now"):
    """End the fight that the tracker showed."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: fights.end(t, self.number),
            lambda r: [closing(_("Done.")), tracker_messages.ended(r)],
        )
