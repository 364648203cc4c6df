"""A workbook's way in: its preview, Confirm and Cancel."""

from bot.services.campaigns import workbooks
from bot.services.campaigns.workbook_rows import Plan
from bot.services.core.large.long_jobs import off_loop
from cogs.campaigns import workbook_messages
from cogs.ui import long_jobs
from cogs.ui.message import Message, Reply, closing
from cogs.ui.respond import Responder, act
from cogs.ui.routes import Click, Interaction
from rules.language import _
from rules.workbook.reading import Workbook


async def preview(responder: Responder, book: Workbook, plan: Plan, *, again: bool = False) -> Message:
    """Keep a workbook that would change something, and show what."""
    number = await responder.write(lambda t: workbooks.offer(t, book, plan)) if plan.changes else None
    return await off_loop(lambda: workbook_messages.preview(plan, number, again=again))


class ImportWorkbook(Click, name="workbook_import"):
    """Import a workbook, if that still does what its preview showed."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        async def work(responder: Responder) -> Reply:
            try:
                return workbook_messages.imported(
                    await responder.write(lambda t: workbooks.confirm(t, self.number))
                )
            except workbooks.Outdated as now:
                return await preview(responder, now.book, now.plan, again=True)

        await long_jobs.respond_in_turn(interaction, work, check=long_jobs.require_gm)


class DropWorkbook(Click, name="workbook_drop"):
    """Close a workbook's preview."""

    number: int

    async def run(self, interaction: Interaction) -> None:
        await act(
            interaction,
            lambda t: workbooks.discard(t, self.number),
            lambda _none: closing(_("Cancelled. Nothing was changed.")),
            private=True,
        )
