"""How a workbook's export, preview and import look."""

from collections import Counter

from bot.services.campaigns.workbook_rows import Change, Plan
from bot.services.core.ledger import Receipt
from cogs.campaigns import workbook_buttons
from cogs.characters.character_messages import file_name
from cogs.log import receipts
from cogs.ui.markup import bold, labelled, lines, md, small
from cogs.ui.message import Block, Button, Download, Message, Tone, closing, private
from rules import text
from rules.language import _, ngettext, term
from rules.workbook.columns import KINDS

# How many changes and how many problems a preview lists, and how long each can be. A file has them all.
_LISTED, _LINE = 6, 220


def export(name: str, data: bytes) -> Message:
    """Hand over a workbook."""
    words = _(
        "The lists of **{name}**, secrets and all. Fill it in, and use /homebrew import in any campaign."
    )
    return private(md(words, name=name), Download(file_name(name, ".homebrew.xlsx"), data))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "-" if value in ("", None) else term(str(value))


def _change(change: Change) -> str:
    kind, before, after, _entry = change
    if before is None:
        parts = [
            f"{key}: {_shown(each)}" for key, each in after.items() if each != kind.defaults.get(key, each)
        ]
        said = _("new: {name}")
    else:
        parts = [
            f"{key}: {_shown(before[key])} → {_shown(each)}"
            for key, each in after.items()
            if each != before[key]
        ]
        said = _("changed: {name}")
    return f"{_(kind.title)}, {said.format(name=after['name'])}" + (f" ({'; '.join(parts)})" if parts else "")


def _counts(plan: Plan) -> list[str]:
    counts = Counter((each.kind.key, each.before is None) for each in plan.changes)
    said = _("{new:,} new, {changed:,} changed")
    return [
        labelled(_(kind.title), said.format(new=counts[key, True], changed=counts[key, False]))
        for key, kind in KINDS.items()
        if counts[key, True] or counts[key, False]
    ]


def _some(said: list[str]) -> list[str]:
    more = len(said) - _LISTED
    rest = [ngettext("{number} more", "{number} more", more).format(number=more)] if more > 0 else []
    return [f"• {each}" for each in (*(text.clip(each, _LINE) for each in said[:_LISTED]), *rest)]


def preview(plan: Plan, number: int | None, *, again: bool = False) -> Message:
    """Show what a workbook would change and what is wrong with it. With no `number`, it changes nothing."""
    changes, problems = list(map(_change, plan.changes)), plan.problems
    same = ngettext("{count:,} row is here already.", "{count:,} rows are here already.", plan.same)
    heading = _("This workbook would change the homebrew") if number else _("This workbook changes nothing")
    blocks: list[Block] = [
        lines(
            _("The campaign has changed since that preview, so nothing was imported. Look again.")
            if again
            else "",
            bold(heading),
            *_counts(plan),
            *_some(changes),
            small(same.format(count=plan.same)) if plan.same else "",
        )
    ]
    if problems:
        blocks.append(lines(bold(_("Left out. Fix these and import the file again:")), *_some(problems)))
    if any(len(said) > _LISTED or max(map(len, said), default=0) > _LINE for said in (changes, problems)):
        blocks.append(Download("preview.txt", "\n".join([*problems, *changes]).encode("utf-8-sig")))
    if number:
        confirm = Button(_("Confirm"), workbook_buttons.ImportWorkbook(number), "success")
        blocks.append([confirm, Button(_("Cancel"), workbook_buttons.DropWorkbook(number))])
    return private(*blocks, tone=Tone.WAITING if number or problems else Tone.PLAIN, replaces=True)


def imported(receipt: Receipt) -> list[Message]:
    """Close the preview, and announce the part that the entry's audience may see."""
    return [closing(_("The file is imported.")), receipts.show(receipt)]
