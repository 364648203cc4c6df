"""How a character's macros look."""

from collections.abc import Callable

from bot.services.core.entities import Character
from cogs.actions import macro_commands
from cogs.characters import sheet_commands
from cogs.ui.markup import labelled, md
from cogs.ui.message import Button, Message, paged, private
from cogs.ui.routes import Click
from rules import text
from rules.language import _, term
from rules.sheet import Sheet


def buttons(sheet: Sheet, use: Callable[[int, int], Click], number: int) -> list[Button]:
    """Offer each of a character's macros, through their game's button."""
    return [
        Button(text.clip(term(name), 24), use(number, text.checksum(name)), "primary")
        for name in sheet.macros
    ]


def listed(character: Character, page: int = 0) -> Message:
    """List a character's macros, with what each does."""
    saved, name = character.sheet_as(Sheet).macros, character.name
    if not saved:
        return private(
            md(_("**{name}** has no macros. Save a spell or an attack with /macro save."), name=name)
        )
    top = md("### {}", _("Macros of {name}").format(name=name))
    entries = [labelled(term(each), macro.details) for each, macro in saved.items()]
    words, turning = paged(top, entries, lambda to: macro_commands.ListMacros(character.number, to), page)
    return private(
        words, [*turning, Button(_("Sheet"), sheet_commands.ShowSheet(character.number))], replaces=True
    )
