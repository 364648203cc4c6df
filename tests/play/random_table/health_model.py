"""The rules of health, written a second time and apart from the bot's.

`step` turns what a member did into a function from one state of health to the set of those that may follow.
The set has several only where the table cannot see what was meant, as when a tapped hit stops at 0 HP. It is
empty where the step could not be taken, and None where the model does not know.
"""

import re
from dataclasses import replace
from functools import partial

_MOST_MEANT = 40
_WEEK = 168
_TREATS = re.compile(r"Apply|Take (?!cover)|Accept|Other damage|.* damage")


def unknown(_health):
    return None


def _bleeding(health, build):
    return health.physical > build.physical


def _settled(health, build):
    both = _bleeding(health, build) and health.neural > build.neural
    return replace(health, out=health.out or both, hours_rested=health.hours_rested if health.physical else 0)


def _hit(who, health, amount, kind="physical", *, internal=False):
    build = who.build
    if amount <= 0 or kind == "acs":
        return health
    if who.game == "rbf":
        lost = min(build.physical, health.physical + amount)
        return replace(health, physical=lost, out=health.out or (lost == build.physical and not who.npc))
    fatal = kind == "physical" and _bleeding(health, build) and not internal
    return _settled(replace(health, **{kind: getattr(health, kind) + amount}, out=health.out or fatal), build)


def _act(who, cost, health):
    """Acting costs a counter, but only while bleeding out."""
    return {_hit(who, health, cost, internal=True) if _bleeding(health, who.build) else health}


def _heal(who, health, amount, kind="physical"):
    if kind == "acs":
        return health
    healed = replace(health, **{kind: max(0, getattr(health, kind) - amount)})
    return healed if who.game == "rbf" else _settled(healed, who.build)


def _rest(who, health, hours, poor):
    build = who.build
    if who.game == "rbf":
        blocks = hours // 4
        health = replace(health, energy_spent=max(0, health.energy_spent - blocks * (1 + build.meditation)))
        return (
            health if poor or health.out or build.ill else _heal(who, health, blocks * (1 + build.resilience))
        )
    if health.out or _bleeding(health, build) or health.neural > build.neural:
        return health
    weeks, spare = divmod(health.hours_rested + hours, _WEEK)
    return _heal(who, replace(health, neural=0, hours_rested=spare), weeks)


def _energy(who, health, spent):
    total = max(0, health.energy_spent + spent)
    return {replace(health, energy_spent=total)} if total <= who.build.energy else set()


def _time_passes(who, health, rounds):
    """Neural counters may wear off, and whoever is bleeding out may die."""
    fates = {health.out, health.out or _bleeding(health, who.build)}
    return {
        replace(health, neural=max(0, health.neural - n), out=out) for n in range(rounds + 1) for out in fates
    }


def _typed(deed, who):
    """Give the step of a command that says all that it means."""
    typed = deed.options
    match deed.command:
        case "damage" | "heal" if isinstance(typed["amount"], str):
            return unknown
        case "damage":
            inner = typed.get("internal", False)
            amount = typed["amount"] - (0 if inner else max(0, who.build.armour - typed.get("pierce", 0)))
            return lambda health: {_hit(who, health, amount, typed["type"], internal=inner)}
        case "heal":
            return lambda health: {_heal(who, health, typed["amount"], typed["type"])}
        case "rest":
            return lambda health: {_rest(who, health, typed["hours"], typed.get("poor"))}
        case "energy":
            return lambda health: _energy(who, health, -typed["change"])
        case "gm set" if typed["field"] == "hp":
            lost = max(0, who.build.physical - int(typed["value"]))
            return lambda health: {replace(health, physical=lost)}
        case "gm set" if typed["field"] in ("dead", "physical counters"):
            return unknown
    return None


def _seen_in_rbf(deed, who, now):
    was, most = who.health, who.build.physical
    lost, spent = now.physical - was.physical, now.energy_spent - was.energy_spent
    if spent > 0 and not lost:
        return lambda health: _energy(who, health, spent)
    if now.out != was.out and not (lost or spent or now.physical == most):
        return lambda health: {replace(health, out=now.out)}
    if _TREATS.match(deed.label) and not spent and now.out >= was.out:
        hits = range(lost, _MOST_MEANT) if now.physical == most else [lost] if lost > 0 else []
        cures = range(-lost, _MOST_MEANT) if now.physical == 0 else [-lost] if lost < 0 else []
        return lambda health: (
            {_hit(who, health, each) for each in hits} | {_heal(who, health, each) for each in cures}
            or {health}
        )
    if now.out != was.out and not (lost or spent):
        return lambda health: {replace(health, out=now.out)}
    return None if now == was else unknown


def _seen_in_faith(deed, who, after):
    was, now = who.health, after.health
    changes = {kind: getattr(now, kind) - getattr(was, kind) for kind in ("physical", "neural")}
    changes = {kind: change for kind, change in changes.items() if change}
    if deed.before.time_of(who) != deed.after.time_of(after):
        if _TREATS.match(deed.label) and (deed.names(who) or max(changes.values(), default=0) > 0):
            return unknown
        return lambda health: _time_passes(who, health, deed.options.get("rounds", 1))
    if now == was and any(deed.after.holders[n] is after for each in deed.entries for n in each.actors):
        return unknown if _TREATS.match(deed.label) else partial(_act, who, 1)
    if len(changes) != 1:
        healed_in_vain = deed.label == "Accept" and deed.names(who)
        return None if now == was and not healed_in_vain else unknown
    ((kind, change),) = changes.items()
    if change < 0:
        cures = [-change] if getattr(now, kind) else range(-change, _MOST_MEANT)
        return (
            (lambda health: {_heal(who, health, n, kind) for n in cures})
            if deed.label == "Accept"
            else unknown
        )
    if _TREATS.match(deed.label):
        inner = deed.label == "Accept" and bool(re.search(r"\binterna?[lo]\b", deed.on.text))
        return lambda health: {_hit(who, health, change, kind, internal=inner)}
    return partial(_act, who, change)


def step(deed, who, after):
    """Give what a deed did to someone's health, or None if it was nothing to them."""
    named = deed.names(who)
    if (named or who.health != after.health) and (typed := _typed(deed, who)):
        return typed
    shrunk = after.build.physical < who.build.physical or after.build.energy < who.build.energy
    if who.build != after.build and (shrunk or who.health != after.health):
        return unknown
    if who.game == "faith":
        return _seen_in_faith(deed, who, after)
    return _seen_in_rbf(deed, who, after.health) if named or who.health != after.health else None
