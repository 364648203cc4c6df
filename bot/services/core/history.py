"""Reading the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.core import ledger, visibility
from bot.services.core.entities import GONE
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt, ReceiptLine, is_headed
from bot.services.core.records import RECORDS
from bot.storage import log as storage_log
from bot.storage import queries
from bot.storage.models import EntryRow
from rules.language import _

PAGE = 6


@dataclass(frozen=True)
class Logged:
    """An entry with who made it, and when."""

    receipt: Receipt
    member_id: int | None
    at: int
    undone_by: Receipt | None


@dataclass(frozen=True)
class LogPage:
    """Some entries, the newest first: the campaign's, or one character's with their XP account."""

    entries: list[Logged]
    page: int
    more: bool
    character: int = 0
    name: str = ""
    account: dict[str, int] | None = None


async def _logged(
    table: GameTable, entries: Sequence[EntryRow], subject: int, *, secrets: bool
) -> list[Logged]:
    changes = await queries.changes(table.session, table.id, [entry.id for entry in entries])
    names = await queries.names(table.session, table.id, {change.subject for change in changes})
    titles = {kind: _(each.title) for kind, each in RECORDS.items() if each.title}
    logged = []
    for entry in entries:
        own = [change for change in changes if change.entry == entry.id]
        lines = (
            ReceiptLine(
                names.get(c.subject) or titles.get(c.kind, ""), said, c.remark, arrived=c.before is None
            )
            for c in own
            if subject in (0, c.subject)
            and ((said := (*c.shown, *(c.secret if secrets else ()))) or c.subject in names)
        )
        later = (await undo_chain(table, entry))[1:]
        # An undo that was undone stays so, whatever becomes of the entry that it was about.
        later = later[:1] if entry.reverses else later
        undo = ledger.receipt(later[-1]) if len(later) % 2 else None
        receipt = ledger.receipt(entry, lines, headed=is_headed(own))
        logged.append(
            Logged(replace(receipt, undoable=not (entry.final or undo)), entry.member_id, entry.at, undo)
        )
    return logged


async def undo_chain(table: GameTable, entry: EntryRow) -> list[EntryRow]:
    """List an entry, the one that undid it, the one that undid that, and so on."""
    chain = [entry]
    while chain[-1].undone_by and chain[-1].undone_by > chain[-1].id:
        if not (found := await queries.entries(table.session, table.id, 1, id=chain[-1].undone_by)):
            break
        chain += found
    return chain


async def undone_chain(table: GameTable, entry: EntryRow) -> list[EntryRow]:
    """List an entry, the one that it undid, the one that that undid, and so on."""
    chain = [entry]
    while (earlier := chain[-1].reverses) and earlier < chain[-1].id:
        if not (found := await queries.entries(table.session, table.id, 1, id=earlier)):
            break
        chain += found
    return chain


async def stands(table: GameTable, entry: EntryRow) -> bool:
    """Say whether an entry counts: it was never undone, or has been redone."""
    return len(await undo_chain(table, entry)) % 2 == 1


async def session_start(table: GameTable, session: int) -> EntryRow | None:
    """Find the entry that began a session. Session 0 has none."""
    if session:
        for entry in await storage_log.starts(table.session, table.id, session):
            if await stands(table, entry):
                return entry
    return None


async def announced(table: GameTable, entry: int) -> Logged | None:
    """Give an entry as its audience may see it, unless it has been erased or the caller is not in that."""
    entries = await queries.entries(table.session, table.id, 1, visibility.entries(table), id=entry)
    return next(iter(await _logged(table, entries, 0, secrets=False)), None)


async def running_gm(table: GameTable) -> int | None:
    """Give the member who runs the scene: the one behind the latest entry that was made as a GM."""
    entries = await queries.entries(table.session, table.id, 1, by_gm=True)
    return entries[0].member_id if entries else None


async def _is_overtaken(table: GameTable, entry: EntryRow) -> bool:
    """Say whether an entry is about a fight that has moved on, or only about those who have left since."""
    changes = await queries.changes(table.session, table.id, [entry.id])
    for change in changes:
        together = RECORDS[change.kind].undo_fields.together if change.kind in RECORDS else ()
        if together and (record := await table.any_record(change.subject)):
            now = record.document()
            then = {"removed": False} | change.after
            if any(then.get(field, now[field]) != now[field] for field in together):
                return True
    people = [change for change in changes if change.kind == "character"]
    stayed = [change.subject for change in people if change.after.get("status") not in GONE]
    left = await queries.newest_characters(table.session, table.id, len(stayed), status=GONE, number=stayed)
    return bool(people) and len(left) == len(people)


async def recent(table: GameTable, most: int) -> list[Logged]:
    """List the caller's latest entries that can still be undone. A GM also gets the campaign's latest."""

    async def latest(wanted: int, **where: Any) -> list[EntryRow]:
        found: list[EntryRow] = []
        for entry in await queries.entries(
            table.session, table.id, 5 * most, visibility.entries(table), **where
        ):
            if len(found) < wanted and not (
                entry.final or entry.undone_by or await _is_overtaken(table, entry)
            ):
                found.append(entry)
        return found

    mine = await latest(most, member_id=table.caller.member_id)
    likely = {entry.id: entry for entry in [*(await latest(2) if table.is_gm else ()), *mine]}
    return await _logged(table, list(likely.values())[:most], 0, secrets=False)


async def log_page(table: GameTable, character: int, page: int) -> LogPage:
    """Read one page. Only a GM's has NPCs' numbers."""
    session = table.session
    entries = await queries.entries(
        session, table.id, PAGE + 1, visibility.entries(table), subject=character or None, skip=page * PAGE
    )
    logged = await _logged(table, entries[:PAGE], character, secrets=table.is_gm)
    found = (await table.numbered([character])).get(character)
    has_xp = found and not found.is_npc
    account = await queries.xp_account(session, table.id, character) if has_xp else None
    return LogPage(logged, page, len(entries) > PAGE, character, found.name if found else "", account)
