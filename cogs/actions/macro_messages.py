"""How someone's macros look."""

from bot.services.actions.macros import Owner
from cogs.actions import macro_commands
from cogs.actions.use_commands import UseAction
from cogs.characters import sheet_commands
from cogs.ui.markup import bold, labelled, md
from cogs.ui.message import Block, Button, Message, private, turning
from rules import text
from rules.language import _, term
from rules.sheets import repertoire
from rules.sheets.sheet import Sheet

PAGE = 5


def buttons(sheet: Sheet, number: int) -> list[Button]:
    """Offer each of a character's macros."""
    return [
        Button(text.clip(term(name), 24), UseAction(number, text.checksum(name)), "primary")
        for name in sheet.macros
    ]


def listed(owner: Owner, page: int = 0) -> Message:
    """List someone's macros, with what each does and, for those who may, Use, Edit and Remove."""
    body = owner.body
    if not body.macros:
        said = _("**{name}** has no macros. Save a spell or an attack with /macro save.")
        return private(md(said, name=body.name), replaces=True)
    page = min(page, (len(body.macros) - 1) // PAGE)
    blocks: list[Block] = [md("### {}", _("Macros of {name}").format(name=body.name))]
    for name, action in list(body.macros.items())[page * PAGE : (page + 1) * PAGE]:
        which, left = text.checksum(name), repertoire.left(body, name)
        title = term(name) if left is None else f"{term(name)} {left}/{action.uses}"
        blocks.append(labelled(title, action.details) or bold(term(name)))
        use = [Button(_("Use"), UseAction(owner.user, which), "primary")] if owner.user else []
        edit = Button(_("Edit"), macro_commands.AskEdit(owner.number, which))
        remove = Button(_("Remove"), macro_commands.RemoveMacro(owner.number, which, page))
        blocks.append([*use, edit, remove] if owner.may_change else [])
    more, words = (page + 1) * PAGE < len(body.macros), (_("Previous"), _("Next"))
    pages = turning(lambda to: macro_commands.ListMacros(owner.number, to), page, more=more, words=words)
    sheet = [] if owner.saved else [Button(_("Sheet"), sheet_commands.ShowSheet(owner.number))]
    return private(*blocks, [*pages, *sheet], replaces=True)
