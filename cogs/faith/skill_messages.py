"""How a roll that was asked of a FAITH character leads on to a confrontation."""

from bot.services.core.entities import Character
from cogs.actions.dice_messages import signed
from cogs.drawing import advantages
from cogs.faith import confrontation_commands
from cogs.ui.markup import join, lines, md, small
from cogs.ui.message import Button, Message, private
from rules.actions.roll_line import ParsedRoll
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet
from rules.language import _, term


def show(character: Character, skill: str, line: ParsedRoll) -> Message:
    """Offer each attribute to confront with."""
    sheet, edge = character.sheet_as(Sheet), line.advantage - line.disadvantage
    buttons = [
        Button(
            f"{term(name)} {sheet.attribute(name)}",
            confrontation_commands.Declare(character.number, skill, name, edge, line.bonus),
        )
        for name in ATTRIBUTES
    ]
    unused = line.tn or line.dice or line.note
    words = lines(
        md("## {} {}", term(skill), sheet.skill(skill)),
        join([signed(line.bonus) if line.bonus else "", advantages.label(edge)]),
        _("FAITH uses cards. Pick the attribute that {name} acts with, to confront the GM.").format(
            name=character.name
        ),
        small(_("These buttons use no TN, dice or note. To add a note, use /confront.") if unused else ""),
        small(_("Against someone else, use /confront. If nobody opposes it, use /act.")),
    )
    return private(words, buttons[:3], buttons[3:])
