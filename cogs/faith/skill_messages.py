"""How a roll that was asked of a FAITH character leads on to a confrontation."""

from bot.services.core.entities import Character
from cogs.actions.dice_messages import signed
from cogs.drawing import advantages
from cogs.faith import confrontation_commands
from cogs.ui.markup import join, lines, md, small
from cogs.ui.message import Button, Message, private
from rules import text
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet
from rules.language import _, term
from rules.roll_line import Line


def _macro(number: int, line: Line, sheet: Sheet) -> Message:
    saved = sheet.macros[line.macro]
    changed = (line.advantage, line.disadvantage, line.bonus, line.note, line.tn) != (
        saved.advantage,
        saved.disadvantage,
        saved.bonus,
        saved.note,
        None,
    )
    words = lines(
        md("## {}", line.macro),
        _("FAITH uses cards. Tap to confront with this macro."),
        small(
            _("The button uses the macro as it was saved. To add to it, use /confront.") if changed else ""
        ),
    )
    action = confrontation_commands.UseMacro(number, text.checksum(line.macro))
    return private(words, [Button(line.macro, action, "primary")])


def show(character: Character, skill: str, line: Line) -> Message:
    """Offer each attribute to confront with, or the macro that was named."""
    sheet, edge = character.sheet_as(Sheet), line.advantage - line.disadvantage
    if line.macro:
        return _macro(character.number, line, sheet)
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
