"""How a change to a note, a saved NPC or an encounter is announced."""

from collections.abc import Sequence

from bot.services.core import live_messages
from bot.services.core.shelves import Edit
from cogs.log import log_commands
from cogs.ui.markup import Md, bold, lines, md, member, small
from cogs.ui.message import Aside, Block, Button, Message, private, turning
from rules.language import _

PAGE = 6


def show(edit: Edit, details: str = "", *more: Block) -> Message:
    """Announce an edit with its Undo button, in private if it is secret."""
    undo = Button(_("Undo"), log_commands.UndoEdit(edit.number))
    blocks = [Aside(lines(bold(edit.headline), details), undo), *more]
    subject = None if edit.secret else live_messages.of_edit(edit.number)
    return Message(blocks, private=edit.secret, subject=subject)


def as_it_stands(edit: Edit) -> Message:
    """Show an edit's announcement again: struck out once it is undone."""
    return Message([lines(md("~~{}~~", edit.headline), small(_("undone")))]) if edit.undone else show(edit)


def _logged(edit: Edit) -> Block:
    marks = (_("secret") if edit.secret else "", _("undone") if edit.undone else "")
    words = lines(bold(edit.headline), small(member(edit.member_id), Md(f"<t:{edit.at}:R>"), *marks))
    return Aside(words, Button(_("Undo"), log_commands.UndoEdit(edit.number))) if edit.undoable else words


def log(found: Sequence[Edit], page: int) -> Message:
    """Show a page of the log of edits. `found` has one more than a page if there are older ones."""
    pages = turning(log_commands.ListEdits, page, more=len(found) > PAGE, words=(_("Newer"), _("Older")))
    rows = [_logged(each) for each in found[:PAGE]] or [_("Nothing has been logged yet.")]
    return private(*rows, [*pages, Button(_("Back to the log"), log_commands.ShowLog(0, 0))], replaces=True)
