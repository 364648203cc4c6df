"""Using an action. Commands, forms and buttons all come this way, in every game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.services.actions import aiming, plans
from bot.services.actions.plans import Plan, Question
from bot.services.actions.record_types import Use
from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.health import health
from rules import text
from rules.actions import amounts
from rules.actions.action import Action, require_roll_for_modifiers
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.language import _, term
from rules.sheets import repertoire


@dataclass(frozen=True)
class Asked:
    """A question about a use, and the number of the record that keeps the use until it is answered."""

    number: int
    question: Question


async def actor(table: GameTable, who: roster.Who) -> Character:
    """Give who is named. Otherwise it is the caller's one on turn or in the fight, or their active one."""
    if who is None and (fight := table.fight):
        fighters = (await table.numbered(fight.order)).values()
        mine = [
            each
            for each in fighters
            if table.owns(each) or (table.is_gm and each.is_npc and each.number == fight.turn)
        ]
        chosen = max(mine, key=lambda each: (each.number == fight.turn, each.row.chosen), default=None)
        who = chosen.number if chosen else None
    return await roster.playing(table, who)


def saved(character: Character, name: str) -> Use:
    """Give the use of one of someone's actions, by its whole name."""
    return Use(character.kind.actions(character.sheet)[name], name)


def named(character: Character, typed: str) -> Use:
    """Find one of someone's actions by what was typed. A weapon whose shots are counted means its macro."""
    body = character.sheet
    names = {name: name for name in character.kind.actions(body)}
    through = (
        (item.name, repertoire.macro_for(body, item.name, counted=True)) for item in repertoire.items_of(body)
    )
    names |= {item: macro for item, macro in through if macro}
    if not text.spelt(typed, names):
        if text.spelt(typed, [repertoire.RELOAD]):
            raise RuleError(_("{name} has nothing to reload.").format(name=character.name))
        if item := text.exact(typed, (each.name for each in repertoire.items_of(body))):
            said = _("{item} does nothing that I keep track of. /item edit can give it heal or damage.")
            raise RuleError(said.format(item=item))
    return saved(character, text.find(typed, names, _("action"), _("/macro save makes a new one.")))


def usual(npc: Character) -> Use:
    """Give the attack that an NPC makes unless the GM chooses another: its first that has uses left."""
    actions = npc.kind.actions(npc.sheet).items()
    ready = (
        name for name, each in actions if each.aim == "enemies" and repertoire.left(npc.sheet, name) != 0
    )
    if name := next(ready, None):
        return saved(npc, name)
    return Use(npc.kind.actions(replace(npc.sheet, macros={}))[repertoire.ATTACK], repertoire.ATTACK)


def on_button(character: Character, checksum: int) -> Use:
    """Give the use of the action that a button stands for. With no checksum, that is an NPC's usual one."""
    if character.is_npc and not checksum:
        return usual(character)
    if (name := repertoire.by_checksum(character.kind.actions(character.sheet), checksum)) is None:
        said = _("{name} no longer has that action. /macro list shows the ones they have.")
        raise RuleError(said.format(name=character.name))
    return saved(character, name)


def adjusted(use: Use, typed: Action) -> Use:
    """Add the numbers that were typed to an action's own. Anything else that was typed takes its place."""
    own, given = (
        dump(use.action),
        {key: value for key, value in dump(typed).items() if value != getattr(Action(), key)},
    )
    sums = {key: own[key] + given.get(key, 0) for key in ("advantage", "disadvantage", "bonus", "energy")}
    # Another weapon brings its own damage.
    rearmed = {"damage": 0} if typed.weapon and use.action.weapon else {}
    return replace(use, action=checked(Action, own | rearmed | given | sums))


async def at(table: GameTable, use: Use, typed: str | None) -> Use:
    """Aim a use at those whom some text names, if there is any."""
    if typed is None:
        return use
    if await roster.names_gm(table, typed):
        return replace(use, targets=())
    return replace(use, targets=tuple(each.number for each in await targets.named(table, typed, here=True)))


def at_picked(use: Use, picks: Sequence[int]) -> Use:
    """Aim a use at those who were picked from a menu, if any were."""
    return replace(use, targets=tuple(each for each in picks if each != aiming.NOBODY)) if picks else use


async def plan(table: GameTable, character: Character, use: Use) -> Plan:
    """Complete a use and check all of it, without paying or rolling."""
    hooks = game_hooks.of_character(character)
    if use.turn:
        fights.require_turn(table, use.turn)
    plans.require_means(table, Plan(character, use))
    use = await hooks.complete(table, character, use)
    item = repertoire.item_used(character.sheet, use.action)
    if item and use.name not in character.sheet.macros:
        # However a weapon came to be chosen, its shots are counted by the macro that counts them.
        through = repertoire.macro_for(character.sheet, item.name, counted=True) or ""
        if repertoire.left(character.sheet, through) is not None:
            plans.require_means(table, Plan(character, use := replace(use, name=through)))
    action = repertoire.with_item(use.action, item) if item else use.action
    action = replace(action, damage=amounts.added(action.damage, use.more_damage))
    if not hooks.is_rolled(character, action):
        require_roll_for_modifiers(action)
        if use.options.get("secret"):
            raise RuleError(_("That action has no roll, so everyone sees what it does. Leave secret out."))
    return await aiming.aimed(table, Plan(character, replace(use, action=action, more_damage=0)))


async def _at_once(table: GameTable, plan: Plan) -> Receipt:
    """Pay for an action that has no roll, and land its results, in one entry."""
    character, name = plan.actor, plan.use.name
    results = plan.results(table)
    plans.pay(table, plan)
    if name == repertoire.RELOAD and name not in character.sheet.macros:
        table.play(character, "reload")
        table.remark(character, _("Reloads."))
    else:
        table.remark(character, _("Uses {action}.").format(action=term(name)))
    table.remark(character, results.amount.working and f"{results.amount.working}.")
    for target in plan.targets:
        health.land(table, target, results)
    game_hooks.of_character(character).after_action(table, character)
    return await ledger.record(
        table, results.headline or _("Action"), plan.note, kind="help" if plan.action.aim == "allies" else ""
    )


async def use(table: GameTable, character: Character, asked: Use) -> object:
    """Use an action. Give its receipt, what its game made of the roll, or the question that comes first."""
    try:
        ready = await plan(table, character, asked)
        hooks = game_hooks.of_character(character)
        return await (
            hooks.roll(table, ready) if hooks.is_rolled(character, ready.action) else _at_once(table, ready)
        )
    except Question as question:
        return Asked(table.add_record(asked, character).number, question)


async def answer(table: GameTable, number: int, key: str, picks: Sequence[str]) -> object:
    """Go on with a use whose question has been answered."""
    record = await table.load_record(number, Use)
    character, asked = await roster.playing(table, record.character), record.value
    if asked.answered:
        raise RuleError(_("That has been answered already, so nothing more was done."))
    record.value = replace(asked, answered=True)
    if key == "targets":
        return await use(table, character, at_picked(asked, [int(each) for each in picks]))
    return await use(table, character, replace(asked, answers=asked.answers | {key: picks[0]}))


async def typed(table: GameTable, who: str | None, name: str, target: str | None, extra: Action) -> object:
    """Use an action by its name, for `/use`."""
    character = await actor(table, who)
    return await use(table, character, await at(table, adjusted(named(character, name), extra), target))


async def tapped(
    table: GameTable, who: int, checksum: int, picks: Sequence[int], turn: str, *, moves: bool = False
) -> object:
    """Use the action of a button or a menu. With `moves`, it said that they move into reach first."""
    if turn:
        fights.require_turn(table, turn)
    character = await roster.playing(table, who)
    asked = replace(on_button(character, checksum), turn=turn, answers={"reach": "move"} if moves else {})
    return await use(table, character, at_picked(asked, picks))


async def choices(table: GameTable, who: int, turn: str) -> tuple[Character, list[Character]]:
    """Give someone whom the caller may act for, and the living whom they can act on, opponents first."""
    fights.require_turn(table, turn)
    character = await roster.playing(table, who)
    living = [each for each in await aiming.company(table, character) if each.kind.alive(each.sheet)]
    return character, sorted(
        living, key=lambda each: (each is character, each.is_foe == character.is_foe, not each.able)
    )


async def suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer the actions of someone whom the caller may act for, with what each does."""
    character = table.require_control(await roster.find(table, who)) if who else await actor(table, None)
    body, offered = character.sheet, {}
    for name, action in character.kind.actions(body).items():
        left = repertoire.left(body, name)
        count = "" if left is None else f"{left}/{action.uses}"
        offered[name] = ", ".join(filter(None, [count, action.details_under(name)]))
    return offered
