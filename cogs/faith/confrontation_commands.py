"""FAITH's confrontations: declaring one, and the buttons on its public message."""

from dataclasses import replace
from typing import Annotated, get_args

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.faith import autocomplete, confrontation_state, confrontations, decks, declarations, hands
from bot.services.faith.confrontation_state import Standing
from bot.services.faith.declarations import Action, Stakes
from bot.services.faith.hands import Hand
from bot.services.faith.record_types import Contest
from cogs import options
from cogs.faith import confrontation_messages, hand_messages
from cogs.log import receipts
from cogs.ui import clicks, routes
from cogs.ui.message import Dialog, Dismiss, Part, Post, Reply, closing
from cogs.ui.respond import Responder, Work, act, is_second_tap, look, respond
from cogs.ui.routes import Click, Interaction
from rules import limits, text
from rules.faith.confrontation import ACTOR, GM_ADVANTAGES, OPPONENT
from rules.faith.npc import Npc
from rules.faith.sheet import Sheet
from rules.language import _
from rules.sheet import DamageType

_TYPES: dict[str, DamageType] = {each: each for each in get_args(DamageType)}


def _action(form: dict[str, str]) -> Action:
    edge = text.number(_("Advantages"), form.get("edge", "").strip() or "0", -limits.EDGE, limits.EDGE)
    return Action(form.get("skill", ""), form.get("attribute", ""), edge)


Opened = tuple[Standing, Hand | None]


def _opening(work: Work[Standing], at: int = ACTOR) -> Work[Opened]:
    """Follow a declaration, or an answer, with the hand of the side that made it."""

    async def both(table: GameTable) -> Opened:
        standing = await work(table)
        return standing, await hands.opened_by(table, standing, at)

    return both


def _moved(standing: Standing) -> list[Part]:
    return [*confrontation_messages.costs(standing), *confrontation_messages.hand_off(standing)]


def _with_hand(opened: Opened, at: int) -> list[Part]:
    standing, hand = opened
    shown = [replace(hand_messages.show(hand)[0], replaces=False)] if hand else []
    return [*_moved(standing), *confrontation_messages.spent(standing, at), *shown]


def _declared(opened: Opened) -> list[Part]:
    return [Post(opened[0].record.number), *_with_hand(opened, ACTOR)]


def _answered(opened: Opened) -> list[Part]:
    return _with_hand(opened, OPPONENT)


def _passed(standing: Standing, sure: bool) -> list[Part]:
    return [closing(_("Done.")), *_moved(standing)] if sure else _moved(standing)


async def _damage_form(table: GameTable, number: int) -> Dialog:
    victim, _known = await declarations.damage_due(table, number)
    declarations.require_free_choice(table, victim)
    contest = (await table.load_record(number, Contest)).value
    items = victim.sheet.items if isinstance(victim.sheet, Sheet) else ()
    return confrontation_messages.damage_form(
        number,
        victim.name,
        robot=isinstance(victim.sheet, Npc) and bool(victim.sheet.energy),
        devices=tuple(dict.fromkeys(item.name for item in items if item.energy)),
        kind=contest.damage_type,
        ends_turn=confrontation_state.ends_turn(table, contest),
    )


class ConfrontationCommands(commands.Cog):
    """Actions that someone may oppose."""

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def confront(
        self,
        interaction: Interaction,
        skill: Annotated[str, options.Suggested(autocomplete.actions)],
        attribute: Annotated[str, options.Suggested(autocomplete.attributes)] | None = None,
        against: Annotated[str, options.Suggested(autocomplete.opponents)] | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        weapon: options.Weapon | None = None,
        damage: options.Amount | None = None,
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
            against: A character or an NPC; the GM if left out
            damage: The damage of a success; the weapon's if left out
            first_aid: Someone bleeding out, to give First Aid with Medical
            bonus: Added to the action value
            kind: The type of damage; physical if left out
        """
        action = Action(skill, attribute or "", advantage - disadvantage, bonus)
        stakes = Stakes(against, weapon, damage, first_aid, note, kind)
        await act(
            interaction, _opening(lambda t: declarations.declare(t, character, action, stakes)), _declared
        )


class Declare(Click, name="declare"):
    """Confront the GM with a skill that was asked for as a roll."""

    who: int
    skill: str
    attribute: str
    edge: int
    bonus: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            _opening(
                lambda t: declarations.declare(
                    t, self.who, Action(self.skill, self.attribute, self.edge, self.bonus), Stakes()
                )
            ),
            lambda opened: [*_declared(opened), Dismiss()],
        )


class UseMacro(Click, name="macro_confront"):
    """Declare a character's macro, after asking against whom. One with no attribute opens the form."""

    number: int
    checksum: int
    against: int | None = None

    async def run(self, interaction: Interaction) -> None:
        picked = next(map(int, routes.picks(interaction)), self.against)
        if picked is not None and await is_second_tap(interaction):
            return

        async def aim(table: GameTable) -> int | Part:
            name, macro = await declarations.macro_on_button(table, self.number, self.checksum)
            actor, others = found = await declarations.targets(table, self.number)
            if not macro.attribute:
                return confrontation_messages.action_form(found, await declarations.cards_left(table, actor))
            if only := declarations.only_target(table, macro, others):
                return only.number
            return (
                confrontation_messages.aim(name, others, lambda whom: replace(self, against=whom))
                if others
                else decks.GM
            )

        async def work(responder: Responder) -> Reply:
            target = await responder.read(aim) if picked is None else picked
            if not isinstance(target, int):
                return target
            opened = await responder.write(
                _opening(lambda t: declarations.declare_macro(t, self.number, self.checksum, target))
            )
            return _declared(opened) if picked is None else [*_declared(opened), Dismiss()]

        await respond(interaction, work)


class AskAction(Click, name="action_form"):
    """Ask, from the tracker, what a combatant does."""

    who: int

    async def run(self, interaction: Interaction) -> None:
        async def form(table: GameTable) -> Dialog:
            found = await declarations.targets(table, self.who)
            return confrontation_messages.action_form(found, await declarations.cards_left(table, found[0]))

        await look(interaction, form, lambda dialog: dialog)


class TakeAction(Click, name="action"):
    """Declare the action that a combatant's form describes."""

    who: int

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)
        stakes = Stakes(form.get("against"), form.get("weapon"))
        await act(
            interaction,
            _opening(lambda t: declarations.declare(t, self.who, _action(form), stakes, from_form=True)),
            _declared,
        )


class AnswerNow(Click, name="answer_now"):
    """Confront with an NPC's skill or, with none, as the GM with the usual advantage."""

    number: int
    skill: str

    async def run(self, interaction: Interaction) -> None:
        action = Action(self.skill, edge=0 if self.skill else GM_ADVANTAGES)
        await act(
            interaction, _opening(lambda t: declarations.answer(t, self.number, action), OPPONENT), _answered
        )


class AskAnswer(Click, name="answer_form"):
    """Ask the opponent what they confront with."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        async def form(table: GameTable) -> Dialog:
            record, opponent = asked = await declarations.asked(table, self.number)
            left = await declarations.cards_left(table, opponent, record.value.round) if opponent else None
            return confrontation_messages.answer_form(asked, left)

        await look(interaction, form, lambda dialog: dialog)


class Answer(Click, name="answer"):
    """Confront as the opponent's form describes."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)
        await act(
            interaction,
            _opening(lambda t: declarations.answer(t, self.number, _action(form)), OPPONENT),
            _answered,
        )


class LetPass(Click, name="let_pass"):
    """Leave an action unconfronted."""

    number: int
    sure: bool = False

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: declarations.answer(t, self.number, None, ask=not self.sure),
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
    """Hurt the loser, from the button or the form. An NPC with no damage on record gets the form."""

    number: int
    keep: bool = False
    holder: int | None = None

    async def run(self, interaction: Interaction) -> None:
        form = routes.filled(interaction)

        async def apply(table: GameTable) -> Reply:
            amount = text.number(_("Damage"), form["amount"], 1) if form else None
            kind = _TYPES.get(form.get("type", ""))
            standing = await declarations.apply_damage(
                table, self.number, amount, kind, form.get("device") or None
            )
            kept = self.keep or form.get("then") == "keep"
            ended = receipts.if_any(None if kept else await declarations.end_turn_after(table, standing))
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

        async def work(responder: Responder) -> Reply:
            _victim, known = await responder.read(lambda t: declarations.damage_due(t, self.number))
            if not (form or known):
                return await responder.read(lambda t: _damage_form(t, self.number))
            return await responder.write(apply)

        await respond(interaction, work)


class WaiveCardDamage(Click, name="card_waive"):
    """Waive the damage."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: declarations.waive_damage(t, self.number),
            lambda _standing: [Post(self.number)] if clicks.in_private(interaction) else [],
        )


class ShowCardNumbers(Click, name="card_numbers"):
    """Show a GM all of a confrontation."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await look(
            interaction, lambda t: confrontation_state.numbers(t, self.number), confrontation_messages.numbers
        )
