"""How far an action reaches on a map, and moving into reach as part of using it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.services.actions import aiming, uses
from bot.services.actions.likeliest import Choices
from bot.services.actions.plans import Plan, Question
from bot.services.core import game_hooks, ledger
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.fights import positions
from bot.services.maps import moving
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import _
from rules.maps import squares
from rules.maps.board import Board
from rules.sheets import repertoire


def _reach(actor: Character, action: Action) -> int | None:
    return action.range or (1 if action.skill and actor.kind.is_close(actor.sheet, action.skill) else None)


def _too_far(board: Board, who: int, targets: Sequence[Character], reach: int) -> list[int]:
    numbers = (each.number for each in targets if each.number in board.pieces)
    return [each for each in numbers if not board.reaches(who, each, reach)]


def _question(board: Board, plan: Plan, far: list[int], reach: int, *, can_close: bool) -> Question:
    me, other = board.pieces[plan.actor.number], board.pieces[far[0]]
    said = _(
        "{target} is out of reach: {spaces} from {name}, and that reaches {reach}. Nothing was done yet."
    )
    spaces = board.walk(plan.actor.number).get(other.square) if reach == 1 else None
    apart = moving.spaces_words(spaces or squares.apart(me.square, other.square))
    attack = plan.action.aim != "allies"
    choices = {"move": (_("Move and attack") if attack else _("Move and use it"), "")} if can_close else {}
    choices["anyway"] = (_("Attack anyway") if attack else _("Use it anyway"), "")
    return Question(said.format(target=other.name, spaces=apart, name=me.name, reach=reach), "reach", choices)


@aiming.checking.subscribe
async def _require_reach(table: GameTable, plan: Plan) -> None:
    """Ask about targets that are out of reach or, if that was agreed and one move does it, move first."""
    actor, answer = plan.actor, plan.use.answers.get("reach")
    fight, reach = table.fight_of(actor.number), _reach(actor, plan.action)
    if not (fight and fight.map and reach) or answer == "anyway":
        return
    with table.in_fight(fight.number):
        board = await moving.board_here(table)
        if not (far := _too_far(board, actor.number, plan.targets, reach)):
            return
        wanted = [each.number for each in plan.targets if each is not actor and each.number in board.pieces]
        # Whoever answers a confrontation does so from where they stand.
        route = None if plan.use.options.get("answers") else board.closing(actor.number, wanted, reach)
        if not (route and answer == "move"):
            raise _question(board, plan, far, reach, can_close=route is not None)
        await game_hooks.of_character(actor).ask_first(table, plan)
        moving.step(table, board, actor, route[0])
        table.did_first(await ledger.record(table, _("Move")))


async def measured(table: GameTable, actor: Character, choices: Choices) -> Choices:
    """Add, for each foe whom a turn's usual attack does not reach, the move that would mend that."""
    if not (choices.attack in actor.kind.actions(actor.sheet) and (board := await positions.board(table))):
        return choices
    use, item = uses.saved(actor, choices.attack), None
    # What has yet to be asked may not matter here, as a FAITH weapon's attribute does not.
    with suppress(Question, RuleError):
        item = repertoire.item_used(actor.sheet, use.action)
        use = await game_hooks.of_character(actor).complete(table, actor, use)
        item = repertoire.item_used(actor.sheet, use.action)
    action = use.action
    if not (reach := _reach(actor, repertoire.with_item(action, item) if item else action)):
        return choices
    far = _too_far(board, actor.number, choices.foes, reach)
    return replace(choices, closing={each: board.closing(actor.number, [each], reach) for each in far})
