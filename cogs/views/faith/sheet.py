"""FAITH's sheet."""

from cogs.ui.markup import Md, join, labelled, md
from cogs.ui.message import Button
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet, State, skill_list
from rules.language import pgettext

_FIRST_AID = {"none": "", "given": "has had First Aid", "spent": "past the help of First Aid"}


def identity(sheet: Sheet) -> list[str]:
    """Give the species, the gender, the affinity and the god."""
    affinity = f"{sheet.affinity} affinity" if sheet.affinity else ""
    return [sheet.species, sheet.gender, affinity, sheet.god and f"follows {sheet.god}"]


def numbers(sheet: Sheet) -> list[Md]:
    """Give the state, both healths, the attributes, the skills after damage, and the upgrades."""
    physical, neural = sheet.maximums
    penalty = sheet.physical + sheet.neural
    trained = filter(sheet.level, skill_list(sheet))
    state = [
        sheet.state.words * (sheet.state is not State.NORMAL),
        f"−{penalty} to every skill" * bool(penalty),
    ]
    gauges = [
        labelled("Physical", f"{sheet.physical_health}/{physical}"),
        labelled("Neural", f"{sheet.neural_health}/{neural}"),
        labelled("Armour", sheet.protection),
        labelled("XP", f"{sheet.xp:,}"),
        labelled("Credits", f"{sheet.money:,}"),
    ]
    return [
        join(gauges),
        labelled("State", *state, _FIRST_AID[sheet.first_aid]),
        labelled("Attributes", *(f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES)),
        labelled(
            "Skills", *(f"{n} {sheet.skill(n)}" + f"/{sheet.level(n)}" * bool(penalty) for n in trained)
        ),
        *[Md("**Upgrades**")] * bool(sheet.upgrades),
        *(md("• {} ({})", upgrade.name, upgrade.details) for upgrade in sheet.upgrades),
    ]


def buttons(_: Sheet, number: int) -> list[Button]:
    """Offer the hand."""
    return [Button("Hand", ("hand", number))]


def shared_buttons(_sheet: Sheet, _number: int) -> list[Button]:
    """Offer each member their own hand."""
    return [Button(pgettext("cards", "My hand"), ("my_hand",))]
