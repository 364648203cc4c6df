"""FAITH's confrontations: declaring one, and the buttons on its public message."""

from dataclasses import replace
from typing import Annotated, get_args

from discord import app_commands
from discord.ext import commands

from bot.services.actions import uses
from bot.services.core.game_table import GameTable
from bot.services.faith import (
    autocomplete,
    confrontation_state,
    confrontations,
    decks,
    declarations,
    hands,
    outcomes,
)
from bot.services.faith.confrontation_state import ConfrontationView
from cogs import name_lists, options
from cogs.actions import turn_messages, use_commands
from cogs.faith import confrontation_forms, confrontation_messages, hand_messages
from cogs.log import receipts
from cogs.ui import clicks, routes
from cogs.ui.message import Dialog, Part, Post, Reply, closing
from cogs.ui.respond import act, look
from cogs.ui.routes import Click, Interaction
from rules import text
from rules.actions import amounts
from rules.actions.action import Action, DamageType
from rules.actions.amounts import Thrown
from rules.actions.results import Results
from rules.faith.confrontation import ACTOR, GM_ADVANTAGES, OPPONENT
from rules.faith.npc import Npc
from rules.language import _

_TYPES: dict[str, DamageType] = {each: each for each in get_args(DamageType)}


def _moved(standing: ConfrontationView) -> list[Part]:
    return [*confrontation_messages.costs(standing), *confrontation_messages.hand_off(standing)]


@use_commands.shown.register
async def _begun(standing: ConfrontationView, table: GameTable) -> list[Part]:
    """Follow a declaration, or an answer, with the hand of the side that made it."""
    at = ACTOR if standing.record.new else OPPONENT
    hand = await hands.opened_by(table, standing, at)
    return [
        *([Post(standing.record.number)] if at == ACTOR else []),
        *confrontation_messages.paid(standing),
        *_moved(standing),
        *confrontation_messages.spent(standing, at),
        *([replace(hand_messages.show(hand)[0], replaces=False)] if hand else []),
    ]


def _passed(standing: ConfrontationView, sure: bool) -> list[Part]:
    return [closing(_("Done.")), *_moved(standing)] if sure else _moved(standing)


async def _damage_form(table: GameTable, number: int) -> Dialog:
    record, (victim, *_others) = await outcomes.owing(table, number)
    outcomes.require_free_choice(table, record.value, victim)
    form = confrontation_forms.damage_form(
        victim.name,
        robot=isinstance(victim.sheet, Npc) and bool(victim.sheet.energy),
        devices=tuple(victim.kind.devices(victim.sheet)),
        kind=record.value.won.results.type,
        ends_turn=confrontation_state.ends_turn(table, record.value),
    )
    return Dialog(form, ApplyCardDamage(number))


class ConfrontationCommands(commands.Cog):
    """Actions that someone may oppose."""

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def confront(
        self,
        interaction: Interaction,
        skill: Annotated[str, options.Suggested(autocomplete.actions)],
        attribute: Annotated[str, options.Suggested(autocomplete.attributes)] | None = None,
        against: Annotated[str, name_lists.SuggestedList(autocomplete.opponents)] | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        weapon: options.Weapon | None = None,
        damage: options.Dice | None = None,
        first_aid: options.Anyone | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
        bonus: options.Signed = 0,
        kind: DamageType | None = None,
    ) -> None:
        """Take a FAITH action that someone may confront with cards.

        Args:
            skill: A skill, or the name of a macro
            attribute: The attribute, which is how many cards you may play; a macro or an NPC needs none
            against: A character, an NPC, a list or a group; the GM if left out
            damage: The damage of a success; the weapon's if left out
            first_aid: Someone bleeding out, to give First Aid with Medical
            bonus: Added to the action value
            kind: The type of damage; physical if left out
        """

        async def work(table: GameTable) -> object:
            given = Action(
                skill, attribute or "", weapon or "", amounts.read(damage or 0), kind or "physical"
            )
            given = replace(
                given, advantage=advantage, disadvantage=disadvantage, bonus=bonus, note=note or ""
            )
            return await declarations.typed(table, character, given, against, first_aid)

        await use_commands.run(interaction, work)


class Declare(Click, name="declare"):
    """Confront the GM with a skill that was asked for as a roll."""

    who: int
    skill: str
    attribute: str
    edge: int
    bonus: int

    async def run(self, interaction: Interaction) -> None:
        more, fewer = max(0, self.edge), max(0, -self.edge)
        given = Action(self.skill, self.attribute, advantage=more, disadvantage=fewer, bonus=self.bonus)
        await use_commands.run(
            interaction, lambda t: declarations.typed(t, self.who, given, None, None), closes=True
        )


class AskAction(Click, name="action_form"):
    """Ask for any action, its targets, and its advantage and bonus."""

    who: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        async def form(table: GameTable) -> Dialog:
            actor, people = await uses.choices(table, self.who, self.turn)
            asked = confrontation_forms.action_form(
                actor, people, await declarations.cards_left(table, actor)
            )
            return Dialog(asked, TakeAction(self.who, self.turn))

        await look(interaction, form, lambda dialog: dialog)


class TakeAction(Click, name="action"):
    """Do what the form describes."""

    who: int
    turn: str

    async def run(self, interaction: Interaction) -> None:
        given, picks = turn_messages.filled(routes.filled(interaction))
        closes = clicks.in_private(interaction)
        await use_commands.run(
            interaction, lambda t: declarations.from_form(t, self.who, given, picks, self.turn), closes=closes
        )


class AnswerNow(Click, name="answer_now"):
    """Confront with an NPC's skill or, with none, as the GM with the usual advantage."""

    number: int
    skill: str

    async def run(self, interaction: Interaction) -> None:
        given = Action(self.skill, advantage=0 if self.skill else GM_ADVANTAGES)
        await use_commands.run(interaction, lambda t: declarations.answer(t, self.number, given))


class ReturnFire(Click, name="return_fire"):
    """Confront an attack with a macro."""

    number: int
    checksum: int

    async def run(self, interaction: Interaction) -> None:
        await use_commands.run(interaction, lambda t: declarations.answer_with(t, self.number, self.checksum))


class AskAnswer(Click, name="answer_form"):
    """Ask the opponent what they confront with."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        async def form(table: GameTable) -> Dialog:
            record, opponent = await declarations.asked(table, self.number)
            left = await declarations.cards_left(table, opponent, record.value.round) if opponent else None
            return Dialog(confrontation_forms.answer_form(opponent, left), Answer(self.number))

        await look(interaction, form, lambda dialog: dialog)


class Answer(Click, name="answer"):
    """Confront as the opponent's form describes."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        given = turn_messages.filled(routes.filled(interaction))[0]
        await use_commands.run(interaction, lambda t: declarations.answer(t, self.number, given))


class LetPass(Click, name="let_pass"):
    """Leave an action unconfronted."""

    number: int
    sure: bool = False

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: declarations.let_pass(t, self.number, ask=not self.sure),
            lambda standing: _passed(standing, self.sure),
            yes=lambda _table: replace(self, sure=True),
        )


class CallOff(Click, name="call_off"):
    """Drop a confrontation."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(interaction, lambda t: confrontations.call_off(t, self.number), lambda _nothing: [])


class PlayTopCard(Click, name="top_card"):
    """Play for an NPC from the top of the GM's deck."""

    number: int
    revision: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: confrontations.play_card(t, self.number, decks.GM, None, self.revision),
            _moved,
        )


class Pass(Click, name="pass"):
    """Pass, for the side whose move it is."""

    number: int
    revision: int
    sure: bool = False

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: confrontations.pass_turn(t, self.number, None, self.revision, ask=not self.sure),
            lambda standing: _passed(standing, self.sure),
            yes=lambda _table: replace(self, sure=True),
        )


class AskCardDamage(Click, name="card_damage_form"):
    """Ask how much damage the loser takes."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(interaction, lambda t: _damage_form(t, self.number), lambda dialog: dialog)


class ApplyCardDamage(Click, name="card_damage"):
    """Apply the winner's results, or the damage of the form."""

    number: int
    keep: bool = False
    holder: int | None = None

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)

        async def apply(table: GameTable) -> Reply:
            typed = None
            if form:
                amount, kind = (
                    Thrown(text.number(_("Damage"), form["amount"], 1)),
                    _TYPES.get(form.get("type", "")),
                )
                typed = Results(amount, type=kind or "physical", device=form.get("device", ""))
            standing = await outcomes.apply(table, self.number, typed)
            kept = self.keep or form.get("then") == "keep"
            ended = receipts.if_any(None if kept else await outcomes.end_turn_after(table, standing))
            if self.holder is not None and await decks.holds(table, self.holder):
                return [
                    hand_messages.show(await hands.for_confrontation(table, self.holder, self.number))[0],
                    *ended,
                ]
            # From a private list, the confrontation may be far up the channel.
            return (
                [Post(self.number), *ended]
                if self.holder is None and clicks.in_private(interaction)
                else ended
            )

        await act(interaction, apply, lambda reply: reply)


class WaiveCardDamage(Click, name="card_waive"):
    """Waive the damage."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: outcomes.waive(t, self.number),
            lambda _standing: [Post(self.number)] if clicks.in_private(interaction) else [],
        )


class ShowCardNumbers(Click, name="card_numbers"):
    """Show a GM all of a confrontation."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, lambda t: confrontation_state.numbers(t, self.number), confrontation_messages.numbers
        )
