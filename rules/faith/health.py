"""FAITH's damage, recovery and death."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from rules import gear, text
from rules.errors import RuleError
from rules.faith.sheet import Mortal, Sheet, State, alive, conscious
from rules.language import _
from rules.sheet import DamageType, Hit
from rules.turns import Moment

M = TypeVar("M", bound=Mortal)
WEEK_HOURS = 168
_WARNINGS = {
    State.BLEEDING_OUT: "Dies at the scene's end without First Aid, or at the next physical hit.",
    State.TRAUMATISED: "Unconscious until healed to neural health 0.",
}


def settle(body: M) -> M:
    """Make a death last, and drop what only a wounded character keeps track of."""
    return replace(
        body,
        dead=not alive(body),
        first_aid=body.first_aid if body.physical_health < 0 else "none",
        hours_rested=body.hours_rested if body.physical else 0,
    )


def require_living(body: Mortal) -> None:
    """Refuse anything done by or to the dead."""
    if not alive(body):
        raise RuleError(f"{body.name} is dead. Only a GM's /undo or /gm set brings them back.")


def require_conscious(body: Mortal) -> None:
    """Refuse an action by someone who cannot take one."""
    require_living(body)
    if not conscious(body):
        raise RuleError(f"{body.name} is traumatised, and cannot act until healed to neural health 0.")


def first_aid_lost(before: Mortal, after: Mortal) -> str:
    """Warn if damage has cancelled someone's First Aid."""
    if before.first_aid == "given" and after.first_aid == "none" and after.state is State.BLEEDING_OUT:
        return _("This cancels their First Aid: without more, they will die at the scene's end.")
    return ""


def wound(body: M, hit: Hit) -> tuple[M, str]:
    """Take physical or neural counters. A hit that armour stops whole is no damage."""
    require_living(body)
    if hit.type == "acs":
        raise RuleError(f"ACS damage reaches only devices, and {body.name} has none.")
    taken, remark = hit.through(body.protection)
    if not taken:
        return body, remark
    if hit.type == "neural":
        hurt = replace(body, neural=body.neural + taken, neural_hit_this_round=True)
    else:
        fatal = body.state is State.BLEEDING_OUT and not hit.internal
        hurt = replace(body, physical=body.physical + taken, dead=fatal)
    hurt = settle(replace(hurt, first_aid="none" if body.first_aid == "given" else body.first_aid))
    warning = _WARNINGS.get(hurt.state, "") if hurt.state is not body.state else first_aid_lost(body, hurt)
    return hurt, f"{remark} {warning}".strip()


def mend(body: M, care: Hit) -> tuple[M, str]:
    """Discard physical or neural counters."""
    require_living(body)
    if care.type == "acs":
        raise RuleError(f"ACS damage is on devices only, and {body.name} has none.")
    if care.type == "neural":
        return settle(replace(body, neural=max(0, body.neural - care.amount))), ""
    return settle(replace(body, physical=max(0, body.physical - care.amount))), ""


def _device(sheet: Sheet, typed: str | None) -> gear.Item:
    devices = [item for item in sheet.items if item.energy]
    if not devices:
        raise RuleError(f"ACS reaches only gear with energy, and {sheet.name} has none. See /item edit.")
    if typed is None and len(devices) > 1:
        raise RuleError(f"Say which device: {text.listing((item.name for item in devices), 'or')}.")
    return gear.find(devices, typed, "device") if typed else devices[0]


def damage(sheet: Sheet, hit: Hit) -> tuple[Sheet, str]:
    """Hurt a character or a device. ACS on one cortex-linked device is repeated on the others."""
    if hit.type != "acs":
        return wound(sheet, hit)
    target = _device(sheet, hit.device)
    struck = [i for i in sheet.items if i is target or (target.cortex and i.cortex and i.energy)]
    items = tuple(
        replace(i, acs=min(i.energy, i.acs + hit.amount)) if i in struck else i for i in sheet.items
    )
    return replace(sheet, items=items), "The cortex link spreads it." if len(struck) > 1 else ""


def damage_kinds(body: Mortal) -> list[DamageType]:
    """List the kinds of damage that someone has, on themselves or on their devices."""
    acs = any(item.acs for item in body.items) if isinstance(body, Sheet) else getattr(body, "acs", 0)
    taken: dict[DamageType, int] = {"physical": body.physical, "neural": body.neural, "acs": acs}
    return [kind for kind, amount in taken.items() if amount]


def heal(sheet: Sheet, care: Hit) -> tuple[Sheet, str]:
    """Heal a character, or repair one device."""
    if care.type != "acs":
        return mend(sheet, care)
    damaged = [item for item in sheet.items if item.energy and item.acs]
    device = damaged[0] if len(damaged) == 1 and not care.device else _device(sheet, care.device)
    repaired = replace(device, acs=max(0, device.acs - care.amount))
    return replace(sheet, items=gear.swap(sheet.items, device, repaired)), ""


def act(body: M) -> tuple[M, str]:
    """Pay for an action: one internal counter when bleeding out."""
    if body.state is not State.BLEEDING_OUT:
        return body, ""
    hurt, warning = wound(body, Hit(1, internal=True))
    return hurt, " ".join(filter(None, [_("Acting while bleeding out costs a counter."), warning]))


def maintain(body: M) -> tuple[M, str]:
    """Shed one neural counter, unless hurt that way this round or past the normal state."""
    ready = replace(body, neural_hit_this_round=False)
    if not alive(body) or not (body.neural or body.physical):
        return ready, ""
    if body.state is not State.NORMAL:
        return ready, f"No recovery while {body.state.words}."
    if not body.neural:
        return ready, "No recovery: physical counters take a week each."
    if body.neural_hit_this_round:
        return ready, "No recovery: took neural damage this round."
    return replace(ready, neural=body.neural - 1), "Recovers 1 neural counter."


def rest(sheet: Sheet, hours: int, _poor: bool) -> tuple[Sheet, str]:
    """Clear neural counters, and one physical counter for each week, in the normal state only."""
    if sheet.state is not State.NORMAL:
        return sheet, f"No recovery while {sheet.state.words}."
    weeks, spare = divmod(sheet.hours_rested + hours, WEEK_HOURS)
    physical = max(0, sheet.physical - weeks)
    rested = settle(
        replace(sheet, physical=physical, hours_rested=spare, neural=0, neural_hit_this_round=False)
    )
    return rested, f"{spare} of {WEEK_HOURS} hours towards the next physical counter." if physical else ""


def require_patient(body: Mortal) -> None:
    """Refuse First Aid that could not help."""
    require_living(body)
    if body.state is not State.BLEEDING_OUT:
        raise RuleError(f"{body.name} is not bleeding out. First Aid removes no counters; /heal does.")
    if body.first_aid == "given":
        raise RuleError(f"{body.name} has had First Aid, and will live through this scene.")
    if body.first_aid == "spent":
        raise RuleError(f"More First Aid cannot help {body.name}. Only /heal to physical health 0 can.")


def first_aid(body: M) -> tuple[M, str]:
    """Save a patient at the end of this scene."""
    require_patient(body)
    return replace(body, first_aid="given"), "Lives through this scene, unless damaged again."


def refresh(body: M, moments: Collection[Moment]) -> tuple[M, str]:
    """Begin a fight or end a scene, at which whoever is bleeding out without fresh First Aid dies."""
    if not alive(body):
        return body, ""
    # A scene that changes in mid-fight leaves the round running, and comes without this moment.
    if "fight" in moments:
        body = replace(body, neural_hit_this_round=False)
    if "scene" not in moments or body.state is not State.BLEEDING_OUT:
        return body, ""
    if body.first_aid == "given":
        return replace(body, first_aid="spent"), "Dies at the end of this scene unless healed."
    return replace(body, dead=True), "Bled out."
