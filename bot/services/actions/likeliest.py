"""The few actions that a turn offers as buttons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from bot.services.actions import aiming
from bot.services.core import game_hooks
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from rules.actions.action import Action
from rules.maps.board import Route
from rules.sheets import repertoire

# Beside the attack.
MOST = 2


@dataclass(frozen=True)
class Choices:
    """Someone's usual attack with those whom it could hit, and the names of their next likeliest actions."""

    attack: str
    foes: list[Character]
    others: list[str]
    # The number of their last roll, if its action was put together in a form, with its skill and its targets.
    again: tuple[int, str, list[Character]] | None = None
    # On a map: each foe whom the attack does not reach, with the one move that would do, if there is one.
    closing: Mapping[int, Route | None] = field(default_factory=dict)
    # Whether the attack has no roll, and so lands as soon as it is tapped.
    at_once: bool = False


def can_work(table: GameTable, actor: Character, name: str, action: Action, here: list[Character]) -> bool:
    """Say whether someone has what an action costs, and anyone to use it on."""
    body = actor.sheet
    item = next((each for each in repertoire.items_of(body) if each.name == action.weapon), None)
    if (action.weapon and (item is None or item.shut_down)) or repertoire.left(body, name) == 0:
        return False
    action = repertoire.with_item(action, item) if item else action
    has_target = action.aim == "none" or bool(aiming.candidates(table, actor, action, here))
    return has_target and action.energy <= getattr(body, "energy", 0)


async def attack(table: GameTable, actor: Character, recent: Sequence[str]) -> str:
    """Name the attack that someone made last, or else their first. It is never one that uses an item up."""
    body, here = actor.sheet, await aiming.company(table, actor)
    actions = actor.kind.actions(body)
    used_up = {each.name for each in repertoire.items_of(body) if each.single_use}
    attacks = (n for n in [*recent, *actions] if n in actions and actions[n].aim == "enemies")
    lasting = (n for n in attacks if actions[n].weapon not in used_up)
    return next((n for n in lasting if can_work(table, actor, n, actions[n], here)), "")


async def gather(
    table: GameTable, actor: Character, attack: str, recent: Sequence[str], ruled_out: Collection[str] = ()
) -> Choices:
    """Choose what to offer: a reload that is needed, what was used last, and then the rest in their order."""
    body, here = actor.sheet, await aiming.company(table, actor)
    actions = {name: each for name, each in actor.kind.actions(body).items() if name not in ruled_out}
    empty = any(each.per == "reload" and not repertoire.left(body, name) for name, each in actions.items())
    order = dict.fromkeys([*([repertoire.RELOAD] if empty else []), *recent, *actions])
    if repertoire.ATTACK not in body.macros:
        order.pop(repertoire.ATTACK, None)
    usable = (
        n for n in order if n != attack and n in actions and can_work(table, actor, n, actions[n], here)
    )
    # A weapon that a macro uses is offered as that macro.
    others = list(islice((n for n in usable if n in body.macros or not repertoire.macro_for(body, n)), MOST))
    if attack in ruled_out or (
        attack in actions and not can_work(table, actor, attack, actions[attack], here)
    ):
        attack = ""
    action = actions.get(attack, Action(target="enemies"))
    foes = [each for each in aiming.candidates(table, actor, action, here) if each.is_foe != actor.is_foe]
    at_once = attack in body.macros and not game_hooks.of_character(actor).is_rolled(actor, action)
    return Choices(attack, foes, others, at_once=at_once)


@dataclass(frozen=True)
class NpcTurn:
    """The NPC on turn: the GM's note on them, and each action with those whom it could be used on."""

    npc: Character
    note: str
    actions: list[tuple[str, Action, list[Character]]]


async def for_gm(table: GameTable) -> NpcTurn | None:
    """Gather what a GM chooses from, if it is an NPC's turn."""
    table.require_gm()
    turn = table.fight.turn if table.fight else None
    if not turn or not (npc := await table.character(turn)).is_npc or not npc.able:
        return None
    saved = await table.any_record(npc.row.template) if npc.row.template else None
    here, hooks = await aiming.company(table, npc), game_hooks.of_character(npc)
    busy, listed = await hooks.busy(table), []
    for name, action in npc.kind.actions(npc.sheet).items():
        if hooks.is_rolled(npc, action) and npc.number in busy:
            continue
        taken = busy if hooks.is_rolled(npc, action) and action.aim == "enemies" else ()
        targets = [each for each in aiming.candidates(table, npc, action, here) if each.number not in taken]
        listed.append((name, action, targets))
    return NpcTurn(npc, saved.value.note if saved and not saved.removed else "", listed)
