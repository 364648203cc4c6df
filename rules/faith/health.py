"""FAITH's damage, recovery and death."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from rules import text
from rules.actions.action import DamageType
from rules.errors import RuleError
from rules.faith.sheet import Mortal, Sheet, State, alive, conscious
from rules.fights.turns import Moment
from rules.language import N_, _
from rules.sheets import gear
from rules.sheets.sheet import Hit

M = TypeVar("M", bound=Mortal)
WEEK_HOURS = 168
_WARNINGS = {
    State.BLEEDING_OUT: N_("Dies at the scene's end without First Aid, or at the next physical hit."),
    State.TRAUMATISED: N_("Unconscious until healed to neural health 0."),
}
_NO_RECOVERY = {
    State.BLEEDING_OUT: N_("No recovery while bleeding out."),
    State.TRAUMATISED: N_("No recovery while traumatised."),
    State.DEAD: N_("No recovery while dead."),
}


class NoDevice(RuleError):
    """ACS damage, or its repair, finds no one device to go to."""


def settle(body: M) -> M:
    """Record a death, and clear First Aid and hours of rest once they no longer apply."""
    return replace(
        body,
        dead=not alive(body),
        first_aid=body.first_aid if body.physical_health < 0 else "none",
        hours_rested=body.hours_rested if body.physical else 0,
    )


def require_living(body: Mortal) -> None:
    """Refuse anything done by or to the dead."""
    if not alive(body):
        said = _(
            "{name} is dead. To bring them back, a GM can press Undo on the message of their death, "
            "find that entry in /log, or use /gm set."
        )
        raise RuleError(said.format(name=body.name))


def require_conscious(body: Mortal) -> None:
    """Refuse an action by someone who cannot take one."""
    require_living(body)
    if not conscious(body):
        said = _("{name} is traumatised, and cannot act until healed to neural health 0.")
        raise RuleError(said.format(name=body.name))


def first_aid_lost(before: Mortal, after: Mortal) -> str:
    """Warn if damage has cancelled someone's First Aid."""
    if before.first_aid == "given" and after.first_aid == "none" and after.state is State.BLEEDING_OUT:
        return _("This cancels their First Aid: without more, they will die at the scene's end.")
    return ""


def wound(body: M, hit: Hit) -> tuple[M, str]:
    """Take physical or neural counters. A hit that armour stops completely does not count as damage."""
    require_living(body)
    if hit.type == "acs":
        said = _("ACS damage reaches only devices, and {name} has none.")
        raise NoDevice(said.format(name=body.name))
    taken, remark = hit.through(body.protection)
    if not taken:
        return body, remark
    if hit.type == "neural":
        hurt = replace(body, neural=body.neural + taken, neural_hit_this_round=True)
    else:
        fatal = body.state is State.BLEEDING_OUT and not hit.internal
        hurt = replace(body, physical=body.physical + taken, dead=fatal)
    hurt = settle(replace(hurt, first_aid="none" if body.first_aid == "given" else body.first_aid))
    if hurt.state is body.state:
        warning = first_aid_lost(body, hurt)
    else:
        warning = _(_WARNINGS[hurt.state]) if hurt.state in _WARNINGS else ""
    return hurt, text.sentences(remark, warning)


def mend(body: M, care: Hit) -> tuple[M, str]:
    """Discard physical or neural counters."""
    require_living(body)
    if care.type == "acs":
        said = _("ACS damage is on devices only, and {name} has none.")
        raise NoDevice(said.format(name=body.name))
    if care.type == "neural":
        return settle(replace(body, neural=max(0, body.neural - care.amount))), ""
    return settle(replace(body, physical=max(0, body.physical - care.amount))), ""


def _device(sheet: Sheet, typed: str | None) -> gear.Item:
    devices = [item for item in sheet.items if item.energy]
    if not devices:
        said = _("ACS damage reaches only gear with energy, and {name} has none. See /item edit.")
        raise NoDevice(said.format(name=sheet.name))
    if typed is None and len(devices) > 1:
        names = text.listing((item.name for item in devices), "or")
        raise NoDevice(_("Say which device: {devices}.").format(devices=names))
    try:
        return gear.find(devices, typed, _("device")) if typed else devices[0]
    except RuleError as unknown:
        raise NoDevice(str(unknown)) from None


def _armour_of_upgrades(sheet: Sheet, hit: Hit) -> str:
    names = [each.name for each in sheet.upgrades if each.armour]
    if not names or hit.through(sheet.protection)[0] == hit.amount:
        return ""
    return _("Their armour includes {upgrades}.").format(upgrades=text.listing(names))


def damage(sheet: Sheet, hit: Hit) -> tuple[Sheet, str]:
    """Hurt a character or a device. ACS on one cortex-linked device is repeated on the others."""
    if hit.type != "acs":
        hurt, remark = wound(sheet, hit)
        return hurt, text.sentences(remark, _armour_of_upgrades(sheet, hit))
    target = _device(sheet, hit.device)
    struck = [i for i in sheet.items if i is target or (target.cortex and i.cortex and i.energy)]
    items = tuple(
        replace(i, acs=min(i.energy, i.acs + hit.amount)) if i in struck else i for i in sheet.items
    )
    return replace(sheet, items=items), _("The cortex link spreads it.") if len(struck) > 1 else ""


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
    return hurt, text.sentences(_("Acting while bleeding out costs a counter."), warning)


def expect_hit(body: M, amount: int) -> tuple[M, str]:
    """Count a neural hit in this round, though its counters will come later."""
    return replace(body, neural_hit_this_round=body.neural_hit_this_round or amount > body.protection), ""


def late_hit(body: M, **hit: Any) -> tuple[M, str]:
    """Take the counters of a hit that has been counted in an earlier round."""
    hurt, remark = wound(body, Hit(**hit))
    shown = remark if isinstance(body, Sheet) else first_aid_lost(body, hurt)
    return replace(hurt, neural_hit_this_round=body.neural_hit_this_round), shown


def maintain(body: M) -> tuple[M, str]:
    """Shed one neural counter, unless hurt that way this round or past the normal state."""
    ready = replace(body, neural_hit_this_round=False)
    if not alive(body) or not (body.neural or body.physical):
        return ready, ""
    if body.state is not State.NORMAL:
        return ready, _(_NO_RECOVERY[body.state])
    if not body.neural:
        return ready, _("No recovery: physical counters take a week each.")
    if body.neural_hit_this_round:
        return ready, _("No recovery: took neural damage this round.")
    return replace(ready, neural=body.neural - 1), _("Recovers 1 neural counter.")


def rest(sheet: Sheet, hours: int, _poor: bool) -> tuple[Sheet, str]:
    """Clear neural counters, and one physical counter for each week, in the normal state only."""
    if sheet.state is not State.NORMAL:
        return sheet, _(_NO_RECOVERY[sheet.state])
    weeks, spare = divmod(sheet.hours_rested + hours, WEEK_HOURS)
    physical = max(0, sheet.physical - weeks)
    rested = settle(
        replace(sheet, physical=physical, hours_rested=spare, neural=0, neural_hit_this_round=False)
    )
    progress = _("{hours} of {week} hours towards the next physical counter.")
    return rested, progress.format(hours=spare, week=WEEK_HOURS) if physical else ""


def require_patient(body: Mortal) -> None:
    """Refuse First Aid that could not help."""
    require_living(body)
    if body.state is not State.BLEEDING_OUT:
        said = _("{name} is not bleeding out. First Aid removes no counters; /heal does.")
        raise RuleError(said.format(name=body.name))
    if body.first_aid == "given":
        said = _("{name} has had First Aid, and will live through this scene.")
        raise RuleError(said.format(name=body.name))
    if body.first_aid == "spent":
        said = _("More First Aid cannot help {name}. Only /heal to physical health 0 can.")
        raise RuleError(said.format(name=body.name))


def first_aid(body: M) -> tuple[M, str]:
    """Save a patient at the end of this scene, if they are bleeding out and have had no First Aid."""
    if body.state is not State.BLEEDING_OUT or body.first_aid != "none":
        return body, _("First Aid is no longer of use.")
    return replace(body, first_aid="given"), _("Lives through this scene, unless damaged again.")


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
        return replace(body, first_aid="spent"), _("Dies at the end of this scene unless healed.")
    return replace(body, dead=True), _("Bled out.")
