"""How a roll that was asked of a FAITH character leads on to a confrontation."""

from bot.services.rbf.checks import CardSkill
from cogs.actions.dice_messages import signed
from cogs.drawing import advantages
from cogs.ui.markup import join, lines, md, small
from cogs.ui.message import Button, Message, private
from rules import text
from rules.faith.catalogue import ATTRIBUTES
from rules.faith.sheet import Sheet
from rules.language import _, term


def _macro(asked: CardSkill, sheet: Sheet) -> Message:
    line, saved = asked.line, sheet.macros[asked.line.macro]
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
    action = ("macro_confront", asked.character.number, text.checksum(line.macro))
    return private(words, [Button(line.macro, action, "primary")])


def show(asked: CardSkill) -> Message:
    """Offer each attribute to confront with, or the macro that was named."""
    character, skill, line = asked.character, asked.skill, asked.line
    sheet, edge = character.sheet_as(Sheet), line.advantage - line.disadvantage
    if line.macro:
        return _macro(asked, sheet)
    extras = (edge, line.bonus) if edge or line.bonus else ()
    buttons = [
        Button(f"{term(name)} {sheet.attribute(name)}", ("declare", character.number, skill, name, *extras))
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
