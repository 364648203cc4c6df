"""RBF's health, energy and rest."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from rules import limits, text
from rules.errors import RuleError
from rules.fights.turns import Moment
from rules.language import T_, _, ngettext, other_names, term
from rules.rbf.sheet import FEATURES, Sheet
from rules.sheets import gear
from rules.sheets.sheet import Hit, with_condition
from rules.words import condition_names

REST_BLOCK_HOURS = 4
STOPS_HEALING = condition_names.KNOWN
_NOT = text.pattern(T_("not, non, never, no longer, immune to"))
_DENIED = re.compile(rf"\b{_NOT}[ -]\w+")


def _naming(conditions: Iterable[str], words: Collection[str] = STOPS_HEALING) -> list[str]:
    """List the conditions that use one of these words, as `badly wounded` does and `not wounded` does not."""
    named = re.compile(rf"(?<![^\W\d_]){text.pattern(*words)}(?![^\W\d_])")
    return [each for each in conditions if named.search(_DENIED.sub("", text.unaccented(each)))]


def physical_only(hit: Hit) -> Hit:
    """Refuse FAITH's kinds of damage."""
    if hit.type != "physical":
        raise RuleError(_("RBF has only HP, with no neural or ACS damage. Leave the type out."))
    return hit


def with_hp(sheet: Sheet, hp: int) -> Sheet:
    """Set health, between 0 and its maximum."""
    return replace(sheet, hp_lost=sheet.max_hp - min(max(hp, 0), sheet.max_hp))


def with_energy(sheet: Sheet, energy: int) -> Sheet:
    """Set energy, up to its maximum."""
    return replace(sheet, energy_spent=max(0, sheet.max_energy - energy))


def settle(body: Sheet) -> Sheet:
    """Forget any loss beyond a maximum that has fallen, and put the used features in one order."""
    used = tuple(key for key in FEATURES if key in body.used)
    return with_energy(with_hp(replace(body, used=used), body.hp), body.energy)


def damage(sheet: Sheet, hit: Hit) -> tuple[Sheet, str]:
    """Take what gets past armour. At 0 HP the character is wounded, never dead."""
    taken, remark = physical_only(hit).through(gear.armour(sheet.items))
    hurt = with_hp(sheet, sheet.hp - taken)
    newly_wounded = taken and not hurt.hp and not _naming(hurt.conditions, ["wounded"])
    return with_condition(hurt, "wounded") if newly_wounded else hurt, remark


def heal(sheet: Sheet, care: Hit) -> tuple[Sheet, str]:
    """Regain health, up to the maximum."""
    wounded = _naming(sheet.conditions, ["wounded"])
    remark = _("Still wounded. Clear that with /condition remove.") if wounded else ""
    return with_hp(sheet, sheet.hp + physical_only(care).amount), remark


def change_energy(sheet: Sheet, change: int) -> Sheet:
    """Spend or regain energy."""
    limits.within(_("The change of energy, up or down,"), abs(change))
    if not sheet.max_energy:
        said = _("{name} has no energy: that takes a Mage path or Meditation Expert.")
        raise RuleError(said.format(name=sheet.name))
    if sheet.energy + change < 0:
        said = _("{name} has {energy} energy and cannot spend {cost}. It returns with rest.")
        raise RuleError(said.format(name=sheet.name, energy=sheet.energy, cost=-change))
    return with_energy(sheet, sheet.energy + change)


def rest(sheet: Sheet, hours: int, poor: bool) -> tuple[Sheet, str]:
    """Regain energy, and health if nothing prevents it, for each whole 4 hours."""
    if not (blocks := hours // REST_BLOCK_HOURS):
        return sheet, _("Recovery takes whole {hours}-hour blocks.").format(hours=REST_BLOCK_HOURS)
    sheet = with_energy(sheet, sheet.energy + blocks * (1 + sheet.level("Meditation")))
    causes = _naming(sheet.conditions)
    if (causes or poor) and sheet.hp_lost:
        stopped = ngettext(
            "No health returns while {conditions}. Clear that with /condition remove.",
            "No health returns while {conditions}. Clear those with /condition remove.",
            len(causes),
        ).format(conditions=text.listing(term(cause.lower()) for cause in causes))
        return sheet, text.sentences(
            _("No health returns after a poor rest.") if poor else "", stopped if causes else ""
        )
    return with_hp(sheet, sheet.hp + blocks * (1 + sheet.level("Resilience"))), ""


def refresh(sheet: Sheet, moments: Collection[Moment]) -> tuple[Sheet, str]:
    """Make ready the features that these moments bring back."""
    return replace(sheet, used=tuple(key for key in sheet.used if FEATURES[key].per not in moments)), ""


def near_miss(condition: str) -> str:
    """Warn of a condition that looks like one that stops healing, and does not."""
    if _naming([condition]):
        return ""
    typed = _DENIED.sub("", text.unaccented(condition)).split()
    others = [each for name in STOPS_HEALING for each in other_names(name)[:1]]
    for name in (*STOPS_HEALING, *others):
        if any(text.is_slip_for(word, name) for word in typed):
            return text.sentences(_("As spelt, it does not stop healing."), text.suggest(name, [name]))
    return ""
