"""Reading the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.services.core import roster, visibility
from bot.services.core.entities import shown_name
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Line, Receipt, is_headed
from bot.storage import log as storage_log
from bot.storage import queries
from bot.storage.models import EntryRow

PAGE = 6


@dataclass(frozen=True)
class Logged:
    """An entry with who made it, and when."""

    receipt: Receipt
    member_id: int | None
    at: int
    undone_by: int | None


@dataclass(frozen=True)
class LogPage:
    """Some entries, the newest first: the campaign's, or one character's with their XP account."""

    entries: list[Logged]
    page: int
    more: bool
    character: int = 0
    name: str = ""
    account: dict[str, int] | None = None


async def log(table: GameTable, name: str | None) -> LogPage:
    """Open the log of the campaign, or of one character."""
    return await log_page(table, (await roster.find(table, name)).number if name else 0, 0)


async def _logged(
    table: GameTable, entries: Sequence[EntryRow], character: int, *, secrets: bool
) -> list[Logged]:
    changes = await queries.changes(table.session, table.id, [entry.number for entry in entries])
    named = await queries.named(table.session, table.id, {change.subject for change in changes})
    names = {row.number: shown_name(row.kind, row.name) for row in named}
    logged = []
    for entry in entries:
        lines = tuple(
            Line(names.get(c.subject, ""), (*c.shown, *(c.secret if secrets else ())), c.remark)
            for c in changes
            if c.entry == entry.number and character in (0, c.subject) and (c.shown or c.subject in names)
        )
        later = (await undo_chain(table, entry))[1:]
        undone_by = later[-1].number if len(later) % 2 else None
        # An undo that was undone stays so, whatever becomes of the entry that it was about.
        undone_by = entry.undone_by if entry.reverses else undone_by
        undoable = not (entry.final or undone_by)
        headed = is_headed(change for change in changes if change.entry == entry.number)
        receipt = Receipt(entry.number, entry.headline, entry.reason, lines, undoable, entry.reverses, headed)
        logged.append(Logged(receipt, entry.member_id, entry.at, undone_by))
    return logged


async def undo_chain(table: GameTable, entry: EntryRow) -> list[EntryRow]:
    """List an entry, the one that undid it, the one that undid that, and so on."""
    chain = [entry]
    while chain[-1].undone_by and chain[-1].undone_by > chain[-1].number:
        if not (found := await queries.entries(table.session, table.id, 1, number=chain[-1].undone_by)):
            break
        chain += found
    return chain


async def undone_chain(table: GameTable, entry: EntryRow) -> list[EntryRow]:
    """List an entry, the one that it undid, the one that that undid, and so on."""
    chain = [entry]
    while (earlier := chain[-1].reverses) and earlier < chain[-1].number:
        if not (found := await queries.entries(table.session, table.id, 1, number=earlier)):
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


async def announced(table: GameTable, number: int) -> Logged | None:
    """Give an entry as everyone may see it, unless it has been erased."""
    entries = await queries.entries(table.session, table.id, 1, number=number)
    return next(iter(await _logged(table, entries, 0, secrets=False)), None)


async def _is_overtaken(table: GameTable, entry: EntryRow) -> bool:
    """Say whether an entry is about a fight that has moved on, or only about those who have left since."""
    changes = await queries.changes(table.session, table.id, [entry.number])
    fight = table.campaign.document()["fight"]
    if any(c.kind == "campaign" and c.after.get("fight", fight) != fight for c in changes):
        return True
    people = [change for change in changes if change.kind == "character"]
    stayed = [change.subject for change in people if change.after.get("status") != "deleted"]
    left = await queries.newest_characters(
        table.session, table.id, len(stayed), status=["deleted"], number=stayed
    )
    return bool(people) and len(left) == len(people)


async def recent(table: GameTable, most: int) -> list[Logged]:
    """List the caller's latest entries that can still be undone. A GM also gets the campaign's latest."""

    async def latest(wanted: int, **where: Any) -> list[EntryRow]:
        found: list[EntryRow] = []
        for entry in await queries.entries(table.session, table.id, 5 * most, **where):
            if len(found) < wanted and not (
                entry.final or entry.undone_by or await _is_overtaken(table, entry)
            ):
                found.append(entry)
        return found

    mine = await latest(most, member_id=table.caller.member_id)
    likely = {entry.number: entry for entry in [*(await latest(2) if table.is_gm else ()), *mine]}
    return await _logged(table, list(likely.values())[:most], 0, secrets=False)


async def log_page(table: GameTable, character: int, page: int) -> LogPage:
    """Read one page. Only a GM's has NPCs' numbers."""
    session = table.session
    entries = await queries.entries(session, table.id, PAGE + 1, subject=character or None, skip=page * PAGE)
    logged = await _logged(table, entries[:PAGE], character, secrets=visibility.sees_npc_numbers(table))
    found = (await table.numbered([character])).get(character)
    has_xp = found and not found.is_npc
    account = await queries.xp_account(session, table.id, character) if has_xp else None
    return LogPage(logged, page, len(entries) > PAGE, character, found.name if found else "", account)
