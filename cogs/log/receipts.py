"""Announcing what an action changed, and the log of such changes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.core.history import Logged, LogPage
from bot.services.core.ledger import Receipt, ReceiptLine
from cogs.log import log_commands
from cogs.ui import views
from cogs.ui.markup import Md, bold, join, lines, md, member, quoted, small
from cogs.ui.message import Aside, Block, Button, Message, closing, private, turning
from cogs.ui.views import View
from rules import text
from rules.language import _

_ACCOUNTS = {"earned": 1, "burnt": -1, "spent": -1}


def _line(line: ReceiptLine) -> Md:
    changes = ", ".join(line.changes)
    said = f"{changes}. {line.remark}" if changes and line.remark else changes or line.remark
    return join([bold(line.name) if line.name else "", said], ": ")


def _lines(receipt: Receipt) -> list[str]:
    """Give a line to each who changed in a way that shows, and one to all who only arrived."""
    arrived = text.listing(e.name for e in receipt.lines if e.arrived and not (e.changes or e.remark))
    return [*(_line(line) for line in receipt.lines if line.changes or line.remark), arrived]


def _number(receipt: Receipt) -> str:
    return _("entry {number}").format(number=receipt.number) if receipt.number else ""


def words(receipt: Receipt, *, headed: bool = False) -> Md:
    """Write a receipt, the result first: one character's change, unless it is `headed` or has several."""
    entry, reason = _number(receipt), quoted(receipt.reason)
    # A remark about nobody, such as who was left out, is small print.
    notes = [line for line in receipt.lines if line.remark and not (line.name or line.changes)]
    receipt = replace(receipt, lines=tuple(line for line in receipt.lines if line not in notes))
    asides = [small(line.remark) for line in notes]
    only = receipt.lines[0] if len(receipt.lines) == 1 and not (headed or receipt.headed) else None
    if only and only.name and (only.changes or only.remark):
        return lines(_line(only), *asides, small(receipt.headline, reason, entry))
    return lines(bold(receipt.headline), *_lines(receipt), *asides, small(reason, entry))


def undo_button(receipt: Receipt) -> list[Button]:
    """Offer to take an entry back, if it can be."""
    label = _("Undo this undo") if receipt.reverses else _("Undo")
    return [Button(label, log_commands.Undo(receipt.id))] if receipt.undoable else []


def show(receipt: Receipt, *more: Block, headed: bool = False, details: str = "") -> Message:
    """Announce a change, in private if it is secret. `details` stand in for its lines."""
    said = (
        lines(bold(receipt.headline), details, small(_number(receipt)))
        if details
        else words(receipt, headed=headed)
    )
    undo = undo_button(receipt)
    return Message([Aside(said, undo[0]) if undo else said, *more], private=receipt.secret, entry=receipt.id)


def _undone(undo: Receipt) -> str:
    return _("undone by entry {number}").format(number=undo.number) if undo.number else _("undone")


def as_it_stands(entry: Logged) -> Message:
    """Show an entry's receipt again: struck out once it is undone."""
    if not entry.undone_by:
        return show(entry.receipt)
    receipt = entry.receipt
    struck = (md("~~{}~~", line) for line in (receipt.headline, *_lines(receipt)) if line)
    undone = join([_number(receipt), _undone(entry.undone_by)], ", ")
    return Message([lines(*struck, small(undone))], entry=receipt.id)


def if_any(receipt: Receipt | None) -> list[Message]:
    """Announce a change, if there was one."""
    return [show(receipt)] if receipt else []


def confirmed(receipt: Receipt) -> list[Message]:
    """Close the private question, and announce the change."""
    return [closing(_("Done.")), show(receipt)]


def with_numbers(receipt: Receipt) -> list[Message]:
    """Answer a GM with an NPC's numbers first, since a public first reply would show the options typed."""
    hidden = [_line(ReceiptLine(line.name, line.secret)) for line in receipt.lines if line.secret]
    return [*([private(lines(*hidden))] if hidden else []), show(receipt)]


def unveiled(receipt: Receipt) -> Receipt:
    """Give a secret entry's receipt with what only GMs may see among its changes."""
    return replace(
        receipt, lines=tuple(replace(line, changes=line.changes + line.secret) for line in receipt.lines)
    )


def numbers(hidden: Sequence[ReceiptLine]) -> Message:
    """Show a GM the NPCs' numbers."""
    return private(lines(*map(_line, hidden)))


def _logged(entry: Logged) -> Block:
    """Show an entry of the log. One with no number, which `/undo` cannot name, has its own button."""
    receipt = entry.receipt
    marks = _("secret") if receipt.secret else "", _undone(entry.undone_by) if entry.undone_by else ""
    heading = md(_("**Entry {number}: {headline}**"), number=receipt.number or 0, headline=receipt.headline)
    said = lines(
        heading if receipt.number else bold(receipt.headline),
        *_lines(receipt),
        small(member(entry.member_id), Md(f"<t:{entry.at}:R>"), quoted(receipt.reason), *marks),
    )
    undo = [] if receipt.number else undo_button(receipt)
    return Aside(said, undo[0]) if undo else said


def _account(name: str, account: dict[str, int]) -> Md:
    sums = {kind: sign * account.get(kind, 0) for kind, sign in _ACCOUNTS.items()}
    if account.get("adjusted"):
        sentence = _(
            "**{name}** has {xp:,} XP: {earned:,} earned, {burnt:,} burnt, {spent:,} spent, "
            "{adjusted:+,} set by a GM"
        )
    else:
        sentence = _("**{name}** has {xp:,} XP: {earned:,} earned, {burnt:,} burnt, {spent:,} spent")
    return md(sentence, name=name, xp=sum(account.values()), adjusted=account.get("adjusted", 0), **sums)


def log(page: LogPage) -> Message:
    """Show a page of the log."""
    return private(
        _account(page.name, page.account) if page.account is not None else "",
        *(map(_logged, page.entries) if page.entries else [_("Nothing has been logged yet.")]),
        turning(
            lambda to: log_commands.ShowLog(page.character, to),
            page.page,
            more=page.more,
            words=(_("Newer"), _("Older")),
        ),
        replaces=True,
    )


def offered(entries: Sequence[Logged]) -> list[Block]:
    """Offer some entries to undo, each with what it did."""
    rows: list[Block] = [
        Aside(
            lines(bold(each.receipt.headline), *_lines(each.receipt)[:2], small(member(each.member_id))),
            Button(
                _("Undo entry {entry}").format(entry=each.receipt.number)
                if each.receipt.number
                else _("Undo"),
                log_commands.Undo(each.receipt.id),
            ),
        )
        for each in entries
    ]
    return [_("Did you mean one of these?"), *rows] if rows else []


views.register(Logged, View(as_it_stands))
