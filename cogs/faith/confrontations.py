"""FAITH's confrontations: declaring one, and the buttons on its public message."""

from typing import Annotated, get_args

from discord import app_commands
from discord.ext import commands

from bot.services.core.game_table import GameTable
from bot.services.faith import autocomplete, confrontations, decks, declarations
from bot.services.faith.confrontations import Standing
from bot.services.faith.declarations import Action, Stakes
from cogs.ui import options, routes
from cogs.ui.message import Dialog, Dismiss, Part, Post, Reply, closing
from cogs.ui.respond import Responder, act, look, respond
from cogs.ui.routes import Interaction, route
from cogs.views import receipts
from cogs.views.faith import confrontations as confrontation_views
from rules import limits, text
from rules.faith.confrontation import ACTOR, GM_ADVANTAGES, OPPONENT
from rules.faith.npc import Npc
from rules.language import _
from rules.sheet import DamageType

_TYPES: dict[str, DamageType] = {each: each for each in get_args(DamageType)}


def _action(form: dict[str, str]) -> Action:
    edge = text.number(_("Advantages"), form.get("edge", "").strip() or "0", -limits.EDGE, limits.EDGE)
    return Action(form.get("skill", ""), form.get("attribute", ""), edge)


def _declared(standing: Standing) -> list[Part]:
    return [
        Post(standing.record.number),
        *confrontation_views.costs(standing),
        *confrontation_views.spent(standing, ACTOR),
    ]


def _answered(standing: Standing) -> list[Part]:
    return [*confrontation_views.costs(standing), *confrontation_views.spent(standing, OPPONENT)]


def _passed(standing: Standing, sure: int) -> list[Part]:
    return (
        [closing(_("Done.")), *confrontation_views.costs(standing)]
        if sure
        else [*confrontation_views.costs(standing)]
    )


async def _damage_form(table: GameTable, number: int) -> Dialog:
    victim, _known = await declarations.damage_due(table, number)
    declarations.require_free_choice(table, victim)
    robot = isinstance(victim.sheet, Npc) and bool(victim.sheet.energy)
    return confrontation_views.damage_form(number, victim.name, robot=robot)


class Confrontations(commands.Cog):
    """Actions that someone may oppose."""

    @app_commands.command()
    async def confront(
        self,
        interaction: Interaction,
        skill: options.Skill,
        attribute: Annotated[str, options.Suggested(autocomplete.attributes)],
        against: Annotated[str, options.Suggested(autocomplete.opponents)] | None = None,
        advantage: options.Edge = 0,
        disadvantage: options.Edge = 0,
        weapon: options.Weapon | None = None,
        damage: options.Amount | None = None,
        first_aid: options.Anyone | None = None,
        note: options.Note | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Take a FAITH action that someone may confront with cards.

        Args:
            attribute: The attribute, which is how many cards you may play
            against: A character or an NPC; the GM if left out
            damage: The damage of a success; the weapon's if left out
            first_aid: Someone bleeding out, to give First Aid with Medical
        """
        action = Action(skill, attribute, advantage - disadvantage)
        stakes = Stakes(against, weapon, damage, first_aid, note)
        await act(interaction, lambda t: declarations.declare(t, character, action, stakes), _declared)


@route("declare")
async def declare(interaction: Interaction, who: int, skill: str, attribute: str) -> None:
    """Confront the GM with a skill that was asked for as a roll."""
    await act(
        interaction,
        lambda t: declarations.declare(t, who, Action(skill, attribute), Stakes()),
        lambda standing: [*_declared(standing), Dismiss()],
    )


@route("macro_confront")
async def macro_confront(interaction: Interaction, number: int, checksum: int) -> None:
    """Declare a character's macro."""
    await act(interaction, lambda t: declarations.declare_macro(t, number, checksum), _declared)


@route("action_form")
async def action_form(interaction: Interaction, who: int) -> None:
    """Ask, from the tracker, what a combatant does."""

    async def form(table: GameTable) -> Dialog:
        found = await declarations.targets(table, who)
        return confrontation_views.action_form(found, await declarations.cards_left(table, found[0]))

    await look(interaction, form, lambda dialog: dialog)


@route("action")
async def take_action(interaction: Interaction, who: int) -> None:
    """Declare the action that a combatant's form describes."""
    form = routes.filled(interaction)
    stakes = Stakes(form.get("against"), form.get("weapon"))
    await act(interaction, lambda t: declarations.declare(t, who, _action(form), stakes), _declared)


@route("answer_now")
async def answer_now(interaction: Interaction, number: int, skill: str) -> None:
    """Confront with an NPC's skill or, with none, as the GM with the usual advantage."""
    action = Action(skill, edge=0 if skill else GM_ADVANTAGES)
    await act(interaction, lambda t: declarations.answer(t, number, action), _answered)


@route("answer_form")
async def answer_form(interaction: Interaction, number: int) -> None:
    """Ask the opponent what they confront with."""

    async def form(table: GameTable) -> Dialog:
        record, opponent = asked = await declarations.asked(table, number)
        left = await declarations.cards_left(table, opponent, record.value.round) if opponent else None
        return confrontation_views.answer_form(asked, left)

    await look(interaction, form, lambda dialog: dialog)


@route("answer")
async def answer(interaction: Interaction, number: int) -> None:
    """Confront as the opponent's form describes."""
    form = routes.filled(interaction)
    await act(interaction, lambda t: declarations.answer(t, number, _action(form)), _answered)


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
        confrontation_views.costs,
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
async def apply_damage(interaction: Interaction, number: int) -> None:
    """Hurt the loser, from the button or the form. An NPC with no damage on record gets the form."""
    form = routes.filled(interaction)

    async def work(responder: Responder) -> Reply:
        _victim, known = await responder.read(lambda t: declarations.damage_due(t, number))
        if not (form or known):
            return await responder.read(lambda t: _damage_form(t, number))
        amount = text.number(_("Damage"), form["amount"], 1) if form else None
        kind = _TYPES[form.get("type") or "physical"]
        standing = await responder.write(lambda t: declarations.apply_damage(t, number, amount, kind))
        return receipts.if_any(standing.receipt)

    await respond(interaction, work)


@route("card_waive")
async def waive_damage(interaction: Interaction, number: int) -> None:
    """Waive the damage."""
    await act(
        interaction,
        lambda t: declarations.waive_damage(t, number),
        lambda standing: receipts.if_any(standing.receipt),
    )


@route("card_numbers")
async def numbers(interaction: Interaction, number: int) -> None:
    """Show a GM all of a confrontation."""
    await look(interaction, lambda t: confrontations.numbers(t, number), confrontation_views.numbers)
