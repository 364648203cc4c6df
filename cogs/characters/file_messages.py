"""How a sheet is pasted and previewed."""

from dataclasses import replace

from bot.services.characters.characters import Joined
from bot.services.characters.record_types import Application
from bot.services.characters.sheet_files import Previewed, Updated
from bot.services.core import references
from bot.services.core.entities import Record
from cogs.characters import character_commands, character_messages, sheet_messages
from cogs.log import receipts
from cogs.ui.markup import bold, join, lines, md, small
from cogs.ui.message import Button, Dialog, Message, Tone, closing, paged, private
from rules import limits, text
from rules.language import _, ngettext
from rules.sheets.builder_steps import Blank, Form
from rules.sheets.gear import Item

# The most that Discord lets one field of a form hold.
_PASTED = 4_000


def paste_form(owner: int | None) -> Dialog:
    """Open the form for a sheet."""
    blanks = [
        Blank("sheet", _("Your sheet, as in “Name: Kade”"), _PASTED),
        Blank("name", _("A name to use in place of the sheet's"), limits.NAME, required=False),
    ]
    return Dialog(Form("paste", _("Paste a character sheet"), blanks), character_commands.PasteSheet(owner))


def _listed(heading: str, entries: list[str] | tuple[str, ...]) -> list[str]:
    return [bold(heading), *(f"• {text.clip(each, limits.STORY)}" for each in entries)] if entries else []


def _item(item: Item) -> str:
    """Set an item's name apart, so that a number which was taken as part of it can be seen."""
    return md("• {}", join([bold(item.name), f"×{item.quantity}" if item.quantity > 1 else "", *item.facts]))


def preview(shown: Previewed, page: int = 0) -> Message:
    """Show what was read and what was not, and ask for a yes."""
    count, game = len(shown.unread), shown.game.key
    missed = ngettext("{count} thing was not read.", "{count} things were not read.", count)
    state = missed.format(count=count) if count else _("Everything was read.")
    if shown.differences is None:
        top, yes = character_messages.heading(game, shown.sheet), _("Confirm")
        body = [
            *sheet_messages.body(game, shown.sheet, _item),
            *_listed(_("A GM has to approve this:"), shown.objections),
        ]
    else:
        top, yes = md("### {}", _("Update {name}?").format(name=shown.sheet.name)), _("Update")
        body = [
            *_listed(_("Changes:"), shown.differences),
            _("A GM has to approve this update.") if shown.objections else "",
            small(_("What the sheet leaves out stays. For a second character, use the name option.")),
        ]
    top = lines(top, small(state, _("Nothing is saved yet.")))
    words, turning = paged(
        top,
        [*body, *_listed(_("Not read:"), shown.unread)],
        lambda to: character_commands.ShowPreview(shown.number, to),
        page,
    )
    buttons = [
        Button(yes, character_commands.ConfirmSheet(shown.number), "success"),
        Button(_("Cancel"), character_commands.DiscardSheet(shown.number)),
    ]
    return private(words, turning, buttons, tone=Tone.WAITING, replaces=True)


def offered(result: Previewed | Joined | Record[Application]) -> Message:
    """Answer an upload."""
    return preview(result) if isinstance(result, Previewed) else character_messages.arrival(result)


def confirmed(result: Joined | Updated | Record[Application]) -> list[Message]:
    """Close the preview, and announce what came of it."""
    if isinstance(result, Updated):
        return receipts.confirmed(result.receipt)
    words = _("Done.") if isinstance(result, Joined) else _("I have asked a GM.")
    return [closing(words), replace(character_messages.arrival(result), replaces=False)]


def answered(result: Joined | Updated | Record[Application]) -> Message:
    """Show what came of a click on Approve or Decline."""
    if isinstance(result, Updated):
        return replace(
            receipts.show(result.receipt),
            tone=Tone.GOOD,
            replaces=True,
            subject=references.of_record(result.request),
        )
    late = not isinstance(result, Joined) and result.value.verdict == "approved"
    return character_messages.approved_already() if late else character_messages.arrival(result)
