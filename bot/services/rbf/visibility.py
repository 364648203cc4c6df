"""What the maker of each of RBF's records may read of it."""

from bot.services.core.visibility import fields, own_part
from bot.services.rbf.record_types import Call, CheckRoll
from rules.fields import Document


@own_part.register
def _check(roll: CheckRoll) -> Document:
    """Leave out every enemy's TN, which of several is the hardest to hit, and an attacker's damage."""
    own = fields(roll, "check", "thrown", "note", "secret", "weapon", "void", "made_with", "macro")
    if roll.foe:
        own["check"]["tn"] = None
    damage = {} if roll.check.role == "defense" else fields(roll, "damage")
    return own | damage | {"targets": [each.name for each in roll.targets]}


@own_part.register
def _call(call: Call) -> Document:
    return fields(call, "skill", "tn", "secret")
