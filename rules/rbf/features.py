"""Focus, Resolute Technique and Nine Lives: where each applies, and what it does to a check."""

from dataclasses import replace
from random import Random

from rules.errors import RuleError
from rules.fights.turns import Moment
from rules.language import N_, _, term
from rules.rbf.catalogue import PATHS, path_name
from rules.rbf.checks import POOLS, Check
from rules.rbf.sheet import FEATURES, FeatureKey, Sheet
from rules.rolls import dice

_WHERE: dict[FeatureKey, str] = {
    "focus": N_("{feature} works only on your own professional checks."),
    "resolute_technique": N_(
        "{feature} works only on your attacks, and on a defense by you or an adjacent ally."
    ),
    "nine_lives": N_("{feature} works only on your own defense rolls."),
}
_USED: dict[Moment, str] = {
    "fight": N_("{name} has used {feature}. It comes back with the next fight."),
    "scene": N_("{name} has used {feature}. It comes back with the next scene."),
    "session": N_("{name} has used {feature}. It comes back with the next session."),
}


def obstacle(sheet: Sheet, check: Check, key: FeatureKey, *, ally: bool = False) -> str:
    """Say why a character cannot use a feature on a check; nothing if they can."""
    feature = FEATURES[key]
    name = term(feature.name)
    fits = {
        "focus": check.category in PATHS["professional"] and not ally,
        "resolute_technique": check.role == "defense" or (check.role == "attack" and not ally),
        "nine_lives": check.role == "defense" and not ally,
    }[key]
    if key not in sheet.features:
        path = term(path_name(feature.path, feature.tier))
        return _("{feature} takes the {path} path.").format(feature=name, path=path)
    if not sheet.features[key]:
        return _(_USED[feature.per]).format(name=sheet.name, feature=name)
    if key in check.features:
        return _("{feature} is already on this roll.").format(feature=name)
    return "" if fits else _(_WHERE[key]).format(feature=name)


def offered(sheet: Sheet, check: Check, *, ally: bool = False) -> list[FeatureKey]:
    """List the features that could still improve a thrown check."""
    pointless = {"resolute_technique": check.succeeded}
    best = check.outcome == "critical success"
    return [
        k for k in sheet.features if not (best or pointless.get(k) or obstacle(sheet, check, k, ally=ally))
    ]


def spend(sheet: Sheet, check: Check, key: FeatureKey, *, ally: bool = False) -> tuple[Sheet, Check]:
    """Use up a feature on a check whose dice are not yet thrown."""
    if why := obstacle(sheet, check, key, ally=ally):
        raise RuleError(why)
    check = replace(check, features=(*check.features, key), edge=check.edge + (key == "focus"))
    return replace(sheet, used=(*sheet.used, key)), check


def mend_dice(check: Check, rng: Random) -> Check:
    """After a late Focus, throw the die it adds, or take back the last one thrown for a disadvantage."""
    keep, sides = POOLS[check.pool]
    wanted = keep + abs(check.edge)
    return replace(check, faces=(*check.faces, *dice.throw(rng, wanted - len(check.faces), sides))[:wanted])
