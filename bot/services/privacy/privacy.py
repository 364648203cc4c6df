"""A member's own data in one server: a copy of it, and its erasure."""

import logging
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.services.campaigns import campaigns
from bot.services.campaigns.packing import Packer, encode
from bot.services.core import events, last_action, ledger, references, roster, visibility
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import Caller, GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.core.records import RECORDS, RecordValue
from bot.services.core.unit_of_work import StorageError, UnitOfWork
from bot.storage import bulk, queries
from bot.storage.models import CharacterRow, EntryRow, InCampaign, RecordRow
from rules import games
from rules.errors import RuleError
from rules.fields import Document
from rules.language import _
from rules.sheets.sheet import Sheet

log = logging.getLogger(__name__)


def _own_record(stored: Document) -> list[Document]:
    value: RecordValue = Record(RecordRow(**stored)).value
    about = {key: stored[key] for key in ("kind", "scene", "removed")}
    return [about | value.own_part()]


def _with_others_words() -> list[str]:
    """List the kinds of record that members add their words to."""
    return [kind for kind, each in RECORDS.items() if each.words_of is not RecordValue.words_of]


def _own_character(stored: Document) -> list[Document]:
    character = Character(CharacterRow(**stored))
    sheet = games.write(character.game, character.sheet_as(Sheet))
    return [{"status": stored["status"], "sheet": sheet, "hand": (stored["deck"] or {}).get("hand")}]


def _own_entry(entry: Document) -> list[Document]:
    return [{key: entry[key] for key in ("number", "at", "headline", "reason")}]


_List = tuple[type[InCampaign], bulk.Condition, Callable[[Document], list[Document]]]


def _lists(table: GameTable) -> dict[str, _List]:
    """Give each list of the file: its table, the caller's rows that they may see, and what each row adds."""
    member = table.caller.member_id

    def words(row: Document) -> list[Document]:
        value: RecordValue = Record(RecordRow(**row)).value
        return value.words_of(member)

    return {
        "characters": (CharacterRow, CharacterRow.owner_id == member, _own_character),
        "records": (RecordRow, (RecordRow.member_id == member) & visibility.records(table), _own_record),
        "words": (RecordRow, RecordRow.kind.in_(_with_others_words()), words),
        "log": (EntryRow, (EntryRow.member_id == member) & visibility.entries(table), _own_entry),
    }


async def _write(table: GameTable, write: Callable[[bytes], object]) -> None:
    """Write the caller's data from every campaign of the server as one JSON object, a page at a time."""
    member, session = table.caller.member_id, table.session

    def write_page(page: bulk.Page, own: Callable[[Document], list[Document]], comma: bytes) -> bytes:
        for part in page.parts():
            if found := [each for row in part for each in own(row)]:
                write(comma + encode(found)[1:-1])
                comma = b","
        return comma

    write(b'{"member":%d,"campaigns":[' % member)
    for place, row in enumerate(await queries.campaigns(session, table.caller.guild_id, lock=False)):
        there = await GameTable.open(session, table.caller, row, table.rng)
        last = there.last_action.kind if there.last_action else None
        head = encode({"campaign": row.name, "last_action": last})[:-1]
        write(b"," + head if place else head)
        for key, (model, theirs, own) in _lists(there).items():
            write(b',"%s":[' % key.encode())
            comma = b""
            async for page in bulk.pages(session, model, row.id, theirs):
                comma = await off_loop(write_page, page, own, comma)
            write(b"]")
        write(b"}")
    write(b"]}")


async def export_file(table: GameTable) -> tuple[bytes, str]:
    """Give the bytes and the ending of a file with the caller's characters, rolls and words."""
    packer = Packer(_("Your data is too large for one file, even packed. Ask the bot's host for a copy."))
    await _write(table, packer.write)
    return await off_loop(packer.finish)


@dataclass
class _Progress:
    """How far a campaign's history has been erased, and for which characters."""

    characters: Collection[int] = ()
    entry: int = bulk.BEFORE_THE_LOG
    record: int = 0
    # Records that were still in play, which are left to the last step.
    skipped: list[int] = field(default_factory=list)


async def _drop_words(table: GameTable, records: Iterable[int], characters: Collection[int]) -> None:
    """Take the caller's words out of records that others made."""
    for number in records:
        if record := await table.any_record(number):
            record.value = record.value.erased(table.caller.member_id, characters)
            record.store()


def _erasure(table: GameTable, characters: Collection[int]) -> bulk.Erasure:
    shared = [kind for kind, each in RECORDS.items() if each.is_shared]
    return bulk.Erasure(table.session, table.id, table.caller.member_id, characters, shared)


async def _erase_at(table: GameTable, done: _Progress) -> int:
    """Take the caller and their characters out of play, and erase whatever history is left."""
    member, session = table.caller.member_id, table.session
    owned = [table.track(row) for row in await queries.characters(session, table.id, owner_id=[member])]
    numbers = [each.number for each in owned]
    if not set(numbers) <= set(done.characters):
        done = _Progress()
    await events.erasing(table)
    await roster.take_out(table, *owned)
    after = done.record
    await _drop_words(table, done.skipped, numbers)
    while page := await bulk.next_records(session, table.id, after):
        await _drop_words(table, [each.number for each in page if each.kind in _with_others_words()], numbers)
        after = page[-1].number
    if owned:
        await ledger.record(table, _("A member erased their data"), final=_("erasure is for good"))
    table.finish()
    last_action.write(table.campaign.row, member, None)
    await session.flush()
    await _erasure(table, numbers).finish(done.entry, done.record, done.skipped)
    # Their rolls, requests and entries are gone, even if they had no character.
    table.stale |= {references.OWED, references.ANY_ACTION}
    table.side_effects.logged = table.side_effects.everything = True
    return len(owned)


class _Deleted(Exception):
    """The campaign was deleted between two steps."""


@asynccontextmanager
async def _step(tables: UnitOfWork, caller: Caller, campaign: int) -> AsyncIterator[GameTable]:
    """Lock one campaign and no other, so that two erasures cannot wait for each other."""
    async with tables.database.write(campaign) as session:
        if not (rows := await queries.campaigns(session, caller.guild_id, only=campaign, lock=True)):
            raise _Deleted
        yield await GameTable.open(session, caller, rows[0], tables.rng)


async def _erase_history(tables: UnitOfWork, caller: Caller, campaign: int) -> _Progress:
    """Erase old entries and records, a page to a transaction. Each leaves a campaign that is sound."""
    async with tables.database.read() as session:
        owned = await queries.characters(session, campaign, owner_id=[caller.member_id])
    done = _Progress([row.number for row in owned])
    while True:
        async with _step(tables, caller, campaign) as table:
            if not (entries := await bulk.next_entries(table.session, campaign, done.entry)):
                break
            await _erasure(table, done.characters).from_log(entries, keep_xp=True)
            done.entry = entries[-1]
    while True:
        async with _step(tables, caller, campaign) as table:
            if not (records := await bulk.next_records(table.session, campaign, done.record)):
                return done
            over = [each for each in records if not each.open]
            await _drop_words(
                table, [r.number for r in over if r.kind in _with_others_words()], done.characters
            )
            await table.session.flush()
            await _erasure(table, done.characters).from_records([each.number for each in over])
            done.skipped += [each.number for each in records if each.open]
            done.record = records[-1].number


async def erase_in_steps(tables: UnitOfWork, caller: Caller) -> tuple[int, GameTable | None]:
    """Erase the caller from every campaign of the server, for good.

    Give the number of their characters, and the last step's table in the caller's own campaign.
    """
    async with tables.read(caller) as table:
        listed = [each for each in await campaigns.listing(table) if each.id]
    erased, here = 0, None
    for campaign in listed:
        try:
            done = await _erase_history(tables, caller, campaign.id)
            async with _step(tables, caller, campaign.id) as table:
                erased += await _erase_at(table, done)
        except _Deleted:
            continue
        except StorageError as error:
            log.warning("%s", error)
            words = _("The database went away before all was erased. Use /privacy erase again to finish.")
            raise RuleError(words) from error
        if campaign.here:
            here = table
    return erased, here
