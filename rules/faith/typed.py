"""FAITH's labels on a typed sheet."""

from dataclasses import replace
from typing import get_args

from rules import text
from rules.faith.catalogue import (
    ATTRIBUTES,
    GOD_NAMES,
    SKILL_NAMES,
    SPECIES,
    SUIT_NAMES,
    UPGRADE_LIMITS,
    Upgrade,
)
from rules.faith.house_rules import FaithRules
from rules.faith.sheet import FirstAid
from rules.fields import Document, dump
from rules.language import N_, T_
from rules.typed_fields.entries import Entries
from rules.typed_fields.shapes import Derived, Flag, Levels, Number, Shape, Text
from rules.typed_fields.words import Names

_SHORT = (T_("agi"), T_("con"), T_("dex"), T_("lnk"), T_("mnd"), T_("fth"))
# Each language has its own short forms of these.
_WITH_OTHER_FORMS = (T_("EVA"), T_("CQC"), T_("Ballistic"))
_OF_A_KIND = {"bio": N_("Bio upgrades"), "tech": N_("Tech upgrades"), "divine": N_("Divine upgrades")}


def shapes(house: FaithRules, known: Document) -> list[Shape]:
    """List FAITH's keys. The campaign's upgrades, and those on `known`, can be given by name alone."""
    skills = Names(SKILL_NAMES)
    short = {
        each: name for name, listed in zip(ATTRIBUTES, _SHORT, strict=True) for each in text.spellings(listed)
    }
    attributes = Names({name: name for name in ATTRIBUTES} | short)
    upgrades = {name: dump(upgrade) for name, upgrade in house.upgrades.items()}
    upgrades |= {each["name"]: each for each in known.get("upgrades", ())}
    kinds = Names({name: kind for kind in UPGRADE_LIMITS for name in (kind, f"{kind.title()} upgrade")})
    any_kind = Entries(
        "upgrades",
        (N_("Upgrades"),),
        singular=(N_("Upgrade"),),
        kind=Upgrade,
        choices={"kind": kinds, "skill": skills},
        needs="kind",
        listed=upgrades,
    )
    return [
        Text("species", (N_("Species"), N_("Race")), names=Names(SPECIES)),
        Text("gender", (N_("Gender"),)),
        Text("affinity", (N_("Affinity"), N_("Suit")), names=Names(SUIT_NAMES)),
        Text("god", (N_("God"),), names=Names(list(GOD_NAMES))),
        Levels("attributes", (N_("Attributes"),), singular=(N_("Attribute"),), names=attributes),
        Levels("skills", (N_("Skills"),), singular=(N_("Skill"),), names=skills),
        *(
            replace(any_kind, labels=(label,), singular=(), implied={"kind": kind})
            for kind, label in _OF_A_KIND.items()
        ),
        any_kind,
        Levels("damage", (N_("Damage"),), names=Names(("physical", "neural")), stands_alone=False),
        Flag("neural_hit_this_round", (N_("Neural hit this round"),)),
        Text("first_aid", (N_("First aid"),), names=Names(get_args(FirstAid)), needs_value=True),
        Number("hours_rested", (N_("Hours rested"),)),
        Flag("dead", (N_("Dead"),), needs_value=True),
        Derived("derived", (N_("Physical health"), N_("Neural health"))),
    ]
