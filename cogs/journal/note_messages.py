"""The journal's notes."""

from bot.services.core.entities import Record
from bot.services.journal.notes import Changed, JournalNote, NotePage
from cogs.journal import journal_commands
from cogs.log import receipts
from cogs.ui.markup import Md, lines, member, small
from cogs.ui.message import Aside, Button, Message, private, turning
from rules import limits, text
from rules.language import _


def changed(change: Changed) -> Message:
    """Announce a note that was added or removed."""
    who = small(_("Only its author and the GMs can read it.") if change.receipt.secret else "")
    return receipts.show(change.receipt, details=lines(change.note.text, who))


def _note(note: Record[JournalNote], longest: int = limits.STORY) -> Md:
    session = _("session {session}").format(session=note.session) if note.session else ""
    about = small(_("secret") if note.value.secret else "", member(note.member_id), session)
    return lines(text.clip(note.value.text, longest), about)


def _more(page: NotePage) -> Md:
    return small(_("There are more. Add a word to find older ones.") if page.more else "")


def listing(page: NotePage) -> Message:
    """Show a page of notes, or what a search found."""
    notes = lines(*map(_note, page.notes))
    if page.search:
        nothing = _("No note has {words} in it.").format(words=text.quote(page.search))
        return private(notes or nothing, _more(page))
    buttons = turning(journal_commands.ListNotes, page.page, more=page.more, words=(_("Newer"), _("Older")))
    return private(notes or _("There are no notes here. Write one with /note add."), buttons, replaces=True)


def removal(result: Changed | NotePage) -> Message:
    """Announce a removal, or ask which of several notes is meant."""
    if isinstance(result, Changed):
        return changed(result)
    rows = (
        Aside(_note(each, limits.NOTE), Button(_("Remove"), journal_commands.RemoveNote(each.number)))
        for each in result.notes
    )
    return private(_("Which note do you mean?"), *rows, _more(result))
