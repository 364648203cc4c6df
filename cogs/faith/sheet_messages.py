"""FAITH's sheet."""

from cogs.actions import macro_messages
from cogs.drawing.bars import gauge
from cogs.drawing.sections import packed, section
from cogs.faith import hand_commands
from cogs.ui.markup import Md, labelled, lines, md
from cogs.ui.message import Button
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet, State, skill_list
from rules.language import N_, _, figure, pgettext, term

_FIRST_AID = {"given": N_("has had First Aid"), "spent": N_("First Aid can no longer help")}


def identity(sheet: Sheet) -> list[str]:
    """Give the species, the gender, the affinity and the god."""
    affinity = _("{suit} affinity").format(suit=term(sheet.affinity)) if sheet.affinity else ""
    god = _("follows {god}").format(god=term(sheet.god)) if sheet.god else ""
    return [term(sheet.species) if sheet.species else "", sheet.gender, affinity, god]


def _skill(sheet: Sheet, name: str) -> str:
    now = f"{term(name)} {sheet.skill(name)}"
    return f"{now}/{sheet.unhurt(name)}" if sheet.physical + sheet.neural else now


def bars(sheet: Sheet) -> Md:
    """Draw both healths, and say what the damage has done."""
    physical, neural = sheet.maximums
    penalty = sheet.physical + sheet.neural
    state = [
        "" if sheet.state is State.NORMAL else sheet.state.words,
        _("−{penalty} to every skill").format(penalty=penalty) if penalty else "",
        _(_FIRST_AID[sheet.first_aid]) if sheet.first_aid in _FIRST_AID else "",
    ]
    return lines(
        gauge(_("Physical"), sheet.physical_health, physical),
        gauge(_("Neural"), sheet.neural_health, neural),
        labelled(_("State"), *state),
    )


def numbers(sheet: Sheet) -> list[Md]:
    """Give the bars, the attributes, the skills after damage, and the upgrades."""
    trained = filter(sheet.unhurt, skill_list(sheet))
    owned = [
        labelled(_("XP"), figure(sheet.xp)),
        labelled(_("Credits"), figure(sheet.money)),
        labelled(_("Armour"), sheet.protection),
    ]
    return [
        bars(sheet),
        packed(owned),
        section(_("Attributes"), packed(f"{term(name)} {sheet.attribute(name)}" for name in ATTRIBUTES)),
        section(_("Skills"), packed(_skill(sheet, name) for name in trained)),
        section(_("Upgrades"), *(md("• {} ({})", term(each.name), each.details) for each in sheet.upgrades)),
    ]


def buttons(sheet: Sheet, number: int) -> list[Button]:
    """Offer the hand, and the macros."""
    return [
        Button(pgettext("cards", "Hand"), hand_commands.OpenHand(number)),
        *macro_messages.buttons(sheet, number),
    ]


def shared_buttons(_sheet: Sheet, _number: int) -> list[Button]:
    """Offer each member their own hand."""
    return [Button(pgettext("cards", "My hand"), hand_commands.OpenMyHand())]
