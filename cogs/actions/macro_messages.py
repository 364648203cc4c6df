"""How a character's macros look."""

from bot.services.core.entities import Character
from cogs.ui.markup import labelled, md
from cogs.ui.message import Button, Message, paged, private
from rules import text
from rules.language import _, term
from rules.sheet import Sheet


def buttons(sheet: Sheet, route: str, number: int) -> list[Button]:
    """Offer each of a character's macros, through their game's route."""
    return [
        Button(text.clip(term(name), 24), (route, number, text.checksum(name)), "primary")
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
    words, turning = paged(top, entries, ("macro_list", character.number), page)
    return private(words, [*turning, Button(_("Sheet"), ("sheet", character.number))], replaces=True)
