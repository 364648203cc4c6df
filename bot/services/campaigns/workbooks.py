"""Exporting a campaign's lists as a workbook, and importing one: the preview, and then one entry."""

from dataclasses import dataclass

from bot.services.campaigns import house_rules, workbook_rows
from bot.services.campaigns.workbook_rows import Plan
from bot.services.core import ledger
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.core.ledger import Receipt
from bot.services.core.records import RecordValue
from bot.services.core.remembered import UntilNextEntry
from bot.services.core.visibility import EVERYONE, GMS
from rules import homebrew
from rules.errors import RuleError
from rules.language import _
from rules.workbook import writing
from rules.workbook.reading import Workbook

# Reading the rows is most of an import's work, so Confirm takes the preview's reading if it can.
_TRIED = UntilNextEntry[Plan](3)


@dataclass(frozen=True)
class WorkbookPreview(RecordValue, kind="workbook_preview"):
    """A workbook that waits for Confirm, with the digest of the changes that its GM was shown."""

    book: Workbook
    digest: str

    gms_only = True

    @property
    def has_message(self) -> bool:
        """Its message is private, and is checked when it is clicked."""
        return False

    def why_no_undo(self) -> str:
        """Say that a preview is no change."""
        return _("Your last action was a preview of a workbook, so there is nothing to undo.")


class Outdated(Exception):
    """The campaign has changed, so a workbook would no longer do what its preview showed."""

    def __init__(self, book: Workbook, plan: Plan) -> None:
        self.book, self.plan = book, plan


async def export_file(table: GameTable) -> tuple[str, bytes]:
    """Give the campaign's name, and its workbook."""
    return table.campaign.title, await off_loop(writing.write, await workbook_rows.entries(table))


async def try_out(table: GameTable, book: Workbook) -> Plan:
    """Find what a workbook would do, at a table that is only read."""
    plan = await workbook_rows.carry_out(table, book)
    return _TRIED.keep(table, plan.digest, plan)


async def offer(table: GameTable, book: Workbook, plan: Plan) -> int:
    """Keep a workbook for Confirm, in the place of the caller's last, and give its number."""
    table.require_gm()
    for each in await table.search(WorkbookPreview, member_id=table.caller.member_id):
        await table.session.delete(each.row)
    return table.add_record(WorkbookPreview(book, plan.digest)).number


async def _open(table: GameTable, number: int) -> Record[WorkbookPreview]:
    table.require_gm()
    record = await table.any_record(number)
    if record is None or not isinstance(record.value, WorkbookPreview):
        raise RuleError(_("That preview has been used or closed already. Nothing more was changed."))
    if record.member_id != table.caller.member_id:
        raise RuleError(_("That is someone else's preview. Import your own with /homebrew import."))
    await table.session.delete(record.row)
    return record


async def discard(table: GameTable, number: int) -> None:
    """Drop a preview."""
    await _open(table, number)


async def confirm(table: GameTable, number: int) -> Receipt:
    """Make the changes that were shown. The entry is secret unless the players' lists change."""
    preview, old = (await _open(table, number)).value, table.house
    table.expect(sum(len(each.rows) for each in preview.book.tables))
    plan = await workbook_rows.carry_out(table, preview.book, _TRIED.get(table, preview.digest))
    if plan.digest != preview.digest:
        raise Outdated(preview.book, plan)
    await house_rules.update_sheets(table, old)
    public = homebrew.without_secrets(old) != homebrew.without_secrets(table.house)
    return await ledger.record(table, _("Homebrew imported"), audience=EVERYONE if public else GMS)
