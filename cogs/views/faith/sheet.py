"""FAITH's sheet."""

from cogs.ui.markup import Md, bold, join, labelled, md
from cogs.ui.message import Button
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet, State, skill_list
from rules.language import N_, _, pgettext, term

_FIRST_AID = {"given": N_("has had First Aid"), "spent": N_("First Aid can no longer help")}


def identity(sheet: Sheet) -> list[str]:
    """Give the species, the gender, the affinity and the god."""
    affinity = _("{suit} affinity").format(suit=term(sheet.affinity)) if sheet.affinity else ""
    god = _("follows {god}").format(god=term(sheet.god)) if sheet.god else ""
    return [term(sheet.species) if sheet.species else "", sheet.gender, affinity, god]


def _skill(sheet: Sheet, name: str) -> str:
    now = f"{term(name)} {sheet.skill(name)}"
    return f"{now}/{sheet.level(name)}" if sheet.physical + sheet.neural else now


def numbers(sheet: Sheet) -> list[Md]:
    """Give the state, both healths, the attributes, the skills after damage, and the upgrades."""
    physical, neural = sheet.maximums
    penalty = sheet.physical + sheet.neural
    trained = filter(sheet.level, skill_list(sheet))
    state = [
        "" if sheet.state is State.NORMAL else sheet.state.words,
        _("−{penalty} to every skill").format(penalty=penalty) if penalty else "",
        _(_FIRST_AID[sheet.first_aid]) if sheet.first_aid in _FIRST_AID else "",
    ]
    gauges = [
        labelled(_("Physical"), f"{sheet.physical_health}/{physical}"),
        labelled(_("Neural"), f"{sheet.neural_health}/{neural}"),
        labelled(_("Armour"), sheet.protection),
        labelled(_("XP"), f"{sheet.xp:,}"),
        labelled(_("Credits"), f"{sheet.money:,}"),
    ]
    return [
        join(gauges),
        labelled(_("State"), *state),
        labelled(_("Attributes"), *(f"{term(name)} {sheet.attribute(name)}" for name in ATTRIBUTES)),
        labelled(_("Skills"), *(_skill(sheet, name) for name in trained)),
        bold(_("Upgrades")) if sheet.upgrades else Md(),
        *(md("• {} ({})", term(upgrade.name), upgrade.details) for upgrade in sheet.upgrades),
    ]


def buttons(_sheet: Sheet, number: int) -> list[Button]:
    """Offer the hand."""
    return [Button(pgettext("cards", "Hand"), ("hand", number))]


def shared_buttons(_sheet: Sheet, _number: int) -> list[Button]:
    """Offer each member their own hand."""
    return [Button(pgettext("cards", "My hand"), ("my_hand",))]
