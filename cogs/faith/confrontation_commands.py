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
from cogs.faith import confrontation_messages, hand_messages
from cogs.log import receipts
from cogs.ui import clicks, options, routes
from cogs.ui.message import Dialog, Dismiss, Part, Post, Reply, closing
from cogs.ui.respond import Responder, Work, act, is_second_tap, look, respond
from cogs.ui.routes import Interaction, route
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
# In place of a character's number, or the GM's.
_NOBODY = -1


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


def _passed(standing: Standing, sure: int) -> list[Part]:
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


class Confrontations(commands.Cog):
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


@route("declare")
async def declare(
    interaction: Interaction, who: int, skill: str, attribute: str, edge: int = 0, bonus: int = 0
) -> None:
    """Confront the GM with a skill that was asked for as a roll."""
    await act(
        interaction,
        _opening(lambda t: declarations.declare(t, who, Action(skill, attribute, edge, bonus), Stakes())),
        lambda opened: [*_declared(opened), Dismiss()],
    )


@route("macro_confront")
async def macro_confront(
    interaction: Interaction, number: int, checksum: int, against: int = _NOBODY
) -> None:
    """Declare a character's macro, after asking against whom. One with no attribute opens the form."""
    picked = int(next(iter(routes.picks(interaction)), against))
    if picked != _NOBODY and await is_second_tap(interaction):
        return

    async def aim(table: GameTable) -> int | Part:
        name, macro = await declarations.macro_on_button(table, number, checksum)
        actor, others = found = await declarations.targets(table, number)
        if not macro.attribute:
            return confrontation_messages.action_form(found, await declarations.cards_left(table, actor))
        if only := declarations.only_target(table, macro, others):
            return only.number
        return (
            confrontation_messages.aim(name, others, ("macro_confront", number, checksum))
            if others
            else decks.GM
        )

    async def work(responder: Responder) -> Reply:
        target = await responder.read(aim) if picked == _NOBODY else picked
        if not isinstance(target, int):
            return target
        opened = await responder.write(
            _opening(lambda t: declarations.declare_macro(t, number, checksum, target))
        )
        return _declared(opened) if picked == _NOBODY else [*_declared(opened), Dismiss()]

    await respond(interaction, work)


@route("action_form")
async def action_form(interaction: Interaction, who: int) -> None:
    """Ask, from the tracker, what a combatant does."""

    async def form(table: GameTable) -> Dialog:
        found = await declarations.targets(table, who)
        return confrontation_messages.action_form(found, await declarations.cards_left(table, found[0]))

    await look(interaction, form, lambda dialog: dialog)


@route("action")
async def take_action(interaction: Interaction, who: int) -> None:
    """Declare the action that a combatant's form describes."""
    form = routes.filled(interaction)
    stakes = Stakes(form.get("against"), form.get("weapon"))
    await act(
        interaction,
        _opening(lambda t: declarations.declare(t, who, _action(form), stakes, from_form=True)),
        _declared,
    )


@route("answer_now")
async def answer_now(interaction: Interaction, number: int, skill: str) -> None:
    """Confront with an NPC's skill or, with none, as the GM with the usual advantage."""
    action = Action(skill, edge=0 if skill else GM_ADVANTAGES)
    await act(interaction, _opening(lambda t: declarations.answer(t, number, action), OPPONENT), _answered)


@route("answer_form")
async def answer_form(interaction: Interaction, number: int) -> None:
    """Ask the opponent what they confront with."""

    async def form(table: GameTable) -> Dialog:
        record, opponent = asked = await declarations.asked(table, number)
        left = await declarations.cards_left(table, opponent, record.value.round) if opponent else None
        return confrontation_messages.answer_form(asked, left)

    await look(interaction, form, lambda dialog: dialog)


@route("answer")
async def answer(interaction: Interaction, number: int) -> None:
    """Confront as the opponent's form describes."""
    form = routes.filled(interaction)
    await act(
        interaction, _opening(lambda t: declarations.answer(t, number, _action(form)), OPPONENT), _answered
    )


@route("let_pass")
async def let_pass(interaction: Interaction, number: int, sure: int = 0) -> None:
    """Leave an action unconfronted."""
    await act(
        interaction,
        lambda t: declarations.answer(t, number, None, ask=not sure),
        lambda standing: _passed(standing, sure),
        yes=("let_pass", number, 1),
    )


@route("call_off")
async def call_off(interaction: Interaction, number: int) -> None:
    """Drop a confrontation."""
    await act(interaction, lambda t: confrontations.call_off(t, number), lambda _nothing: [])


@route("top_card")
async def top_card(interaction: Interaction, number: int, revision: int) -> None:
    """Play for an NPC from the top of the GM's deck."""
    await act(
        interaction,
        lambda t: confrontations.play_card(t, number, decks.GM, None, revision),
        _moved,
    )


@route("pass")
async def pass_turn(interaction: Interaction, number: int, revision: int, sure: int = 0) -> None:
    """Pass, for the side whose move it is."""
    await act(
        interaction,
        lambda t: confrontations.pass_turn(t, number, None, revision, ask=not sure),
        lambda standing: _passed(standing, sure),
        yes=("pass", number, revision, 1),
    )


@route("card_damage_form")
async def damage_form(interaction: Interaction, number: int) -> None:
    """Ask how much damage the loser takes."""
    await look(interaction, lambda t: _damage_form(t, number), lambda dialog: dialog)


@route("card_damage")
async def apply_damage(interaction: Interaction, number: int, keep: int = 0, holder: int = _NOBODY) -> None:
    """Hurt the loser, from the button or the form. An NPC with no damage on record gets the form."""
    form = routes.filled(interaction)

    async def apply(table: GameTable) -> Reply:
        amount = text.number(_("Damage"), form["amount"], 1) if form else None
        kind = _TYPES.get(form.get("type", ""))
        standing = await declarations.apply_damage(table, number, amount, kind, form.get("device") or None)
        kept = keep or form.get("then") == "keep"
        ended = receipts.if_any(None if kept else await declarations.end_turn_after(table, standing))
        if holder != _NOBODY and await decks.holds(table, holder):
            return [hand_messages.show(await hands.for_confrontation(table, holder, number))[0], *ended]
        # From a private list, the confrontation may be far up the channel.
        return [Post(number), *ended] if holder == _NOBODY and clicks.in_private(interaction) else ended

    async def work(responder: Responder) -> Reply:
        _victim, known = await responder.read(lambda t: declarations.damage_due(t, number))
        if not (form or known):
            return await responder.read(lambda t: _damage_form(t, number))
        return await responder.write(apply)

    await respond(interaction, work)


@route("card_waive")
async def waive_damage(interaction: Interaction, number: int) -> None:
    """Waive the damage."""
    await act(
        interaction,
        lambda t: declarations.waive_damage(t, number),
        lambda _standing: [Post(number)] if clicks.in_private(interaction) else [],
    )


@route("card_numbers")
async def numbers(interaction: Interaction, number: int) -> None:
    """Show a GM all of a confrontation."""
    await look(interaction, lambda t: confrontation_state.numbers(t, number), confrontation_messages.numbers)
