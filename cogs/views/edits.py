"""How a change to a note, a saved NPC or an encounter is announced."""

from bot.services.core.shelves import Edit
from cogs.ui.markup import bold, lines
from cogs.ui.message import Aside, Block, Button, Message
from rules.language import _


def show(edit: Edit, details: str = "", *more: Block) -> Message:
    """Announce an edit with its Undo button, in private if it is secret."""
    undo = Button(_("Undo"), ("undo_edit", edit.number))
    return Message([Aside(lines(bold(edit.headline), details), undo), *more], private=edit.secret)
