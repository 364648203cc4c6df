"""The actions that someone has, from their macros and their gear, and what using one costs."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rules import text
from rules.actions.action import Action
from rules.errors import RuleError
from rules.language import N_, _, term
from rules.sheets import gear
from rules.sheets.sheet import B, Body

# The action that everyone has while something of theirs needs it, and an NPC's attack with its own damage.
RELOAD, ATTACK = "Reload", "Attack"
_RETURNS = {
    "scene": N_("{name} has no uses of {action} left. They come back with the next scene."),
    "fight": N_("{name} has no uses of {action} left. They come back with the next fight."),
    "session": N_("{name} has no uses of {action} left. They come back with the next session."),
    "rest": N_("{name} has no uses of {action} left. They come back with a rest."),
    "reload": N_("{name} has no uses of {action} left. Reload first."),
}


def items_of(body: Body) -> gear.Items:
    """Give what someone carries. An NPC carries nothing."""
    return getattr(body, "items", ())


def of_item(item: gear.Item) -> Action:
    """Give the action that an item is."""
    harmless = not (item.damage or item.heal)
    return with_item(Action(item.skill, weapon=item.name, target="none" if harmless else ""), item)


def with_item(action: Action, item: gear.Item) -> Action:
    """Fill in what an action leaves to the item that it is done with."""
    action = replace(action, weapon=item.name, range=action.range or item.range)
    if action.damage or action.heal:
        return action
    return replace(action, damage=item.damage, heal=0 if action.target == "enemies" else item.heal)


def item_used(body: Body, action: Action) -> gear.Item | None:
    """Give the item that an action is done with, or refuse one that is gone or shut down."""
    if not action.weapon:
        return None
    item = gear.find(items_of(body), action.weapon, _("weapon"))
    if item.shut_down:
        said = _("{weapon} is shut down by ACS damage. Use another weapon, or repair it with /heal type:acs.")
        raise RuleError(said.format(weapon=item.name))
    return item


def macro_for(body: Body, item: str, *, counted: bool = False) -> str | None:
    """Name the macro that an item is used through: with `counted`, only one that counts its shots.

    Shots come back by reloading. Any other limit is the macro's own, and leaves the weapon free.
    """
    using = {name: each for name, each in body.macros.items() if each.weapon == item}
    fitting = (name for name, each in using.items() if each.per == "reload" or not counted)
    return text.exact(item, body.macros) or next(fitting, None)


def every(body: Body) -> dict[str, Action]:
    """List someone's actions by name: macros, then items, then any reload."""
    items = {
        item.name: of_item(item)
        for item in items_of(body)
        if item.is_action and not macro_for(body, item.name, counted=True)
    }
    empty = any(body.macros[name].per == "reload" for name, _count in body.spent if name in body.macros)
    return {**body.macros, **items, **({RELOAD: Action()} if empty and RELOAD not in body.macros else {})}


def of_npc(npc: Body, attack: Action) -> dict[str, Action]:
    """List an NPC's actions. Its plain `attack` comes first, unless it has no damage and a macro attacks."""
    own = every(npc)
    return (
        {ATTACK: attack, **own}
        if attack.damage or all(each.aim != "enemies" for each in own.values())
        else own
    )


def left(body: Body, name: str) -> int | None:
    """Count the uses of a macro that are left; None if they have no limit."""
    uses = body.macros[name].uses if name in body.macros else 0
    return max(0, uses - dict(body.spent).get(name, 0)) if uses else None


def label(body: Body, name: str) -> str:
    """Name an action, with any uses, as in `Rifle 2/6`."""
    count, short = left(body, name), text.clip(term(name), 30)
    return short if count is None else f"{short} {count}/{body.macros[name].uses}"


def why_no_use(body: Body, name: str) -> str:
    """Say that a macro has no uses left; nothing if it has."""
    if left(body, name) != 0:
        return ""
    return _(_RETURNS[body.macros[name].per]).format(name=body.name, action=term(name))


def spend(body: B, name: str) -> B:
    """Take one of a macro's uses. A use beyond the last one, which a GM can allow, takes nothing."""
    if not left(body, name):
        return body
    spent = dict(body.spent)
    return replace(body, spent=tuple(sorted((spent | {name: spent.get(name, 0) + 1}).items())))


def restore(body: B, periods: Collection[str]) -> B:
    """Bring back the uses that these periods do."""
    kept = tuple(
        each for each in body.spent if each[0] in body.macros and body.macros[each[0]].per not in periods
    )
    return body if kept == body.spent else replace(body, spent=kept)


def with_macros(body: B, macros: Mapping[str, Action]) -> B:
    """Give someone these macros. What was spent of one that has gone, or has no limit now, is forgotten."""
    spent = tuple(each for each in body.spent if each[0] in macros and macros[each[0]].uses)
    return replace(body, macros=dict(macros), spent=spent)


def following(body: B, old: str, new: str) -> B:
    """Keep macros pointing at a weapon that has a new name."""
    macros = body.macros.items()
    return replace(
        body, macros={k: replace(m, weapon=new) if text.exact(m.weapon, [old]) else m for k, m in macros}
    )


def by_checksum(names: Collection[str], checksum: int) -> str | None:
    """Give the name that a button stands for. A button's id has no room for the name itself."""
    return next((name for name in names if text.checksum(name) == checksum), None)
