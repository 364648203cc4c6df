"""Keeping saved NPCs, encounters, notes and sessions, each kind on a shelf of its own.

Changes to them go in a log of edits, apart from the campaign's log, so that a secret one leaves no gap there.
For the same reason each shelf numbers its own things.
"""

import time
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import delete

from bot.services.core import visibility
from bot.services.core.game_table import GameTable
from bot.services.core.shelf_types import Encounter, JournalNote, PlayedSession, SavedNpc
from bot.storage import shelves
from bot.storage.models import EditRow, EncounterRow, NoteRow, SavedNpcRow, SessionRow, ShelfRow
from rules import limits, text
from rules.errors import RuleError
from rules.fields import Document, checked, dump, load
from rules.language import N_, _

T = TypeVar("T")
_COLUMNS = ("member_id", "session", "secret", "key", "data")


@dataclass(frozen=True)
class Kept(Generic[T]):
    """One thing on a shelf, with who put it there, and in which session."""

    number: int
    value: T
    member_id: int | None
    session: int
    secret: bool


@dataclass(frozen=True)
class Edit:
    """A change to a shelf, as it is shown."""

    number: int
    headline: str
    member_id: int | None
    at: int
    secret: bool
    undone: bool
    # Whether the caller may undo it.
    undoable: bool = True


def _is_own_note(table: GameTable, row: EditRow) -> bool:
    return row.member_id == table.caller.member_id and row.shelf == NoteRow.__tablename__


def _edit(table: GameTable, row: EditRow) -> Edit:
    undoable = not row.undone and (table.is_gm or _is_own_note(table, row))
    return Edit(row.number, row.headline, row.member_id, row.at, row.secret, row.undone, undoable)


def _changed_again() -> RuleError:
    return RuleError(_("That cannot be undone, because it has been changed again since."))


def _put_back(before: Document, after: Document, now: Document) -> Document:
    """Put back the fields that an edit changed, and leave the others as they are now."""
    result = dict(now)
    for field, was in before.items():
        if field == "data":
            result[field] = _put_back(was, after[field], now[field])
        elif was != after.get(field):
            if now.get(field) != after.get(field):
                raise _changed_again()
            result[field] = was
    return result


def _columns(row: ShelfRow | None) -> Document | None:
    return {column: getattr(row, column) for column in _COLUMNS} if row else None


async def _undo_chain(table: GameTable, row: EditRow) -> list[EditRow]:
    """List an edit, the one that it undid, the one that that undid, and so on."""
    same_thing = (EditRow.shelf == row.shelf, EditRow.thing == row.thing, EditRow.number < row.number)
    chain = [row]
    for earlier in await shelves.newest(table.session, EditRow, table.id, *same_thing):
        if not (earlier.undone and (earlier.before, earlier.after) == (chain[-1].after, chain[-1].before)):
            break
        chain.append(earlier)
    return chain


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """One table of things. `key` is what it is looked up by, and `full` the refusal at its limit."""

    model: type[ShelfRow]
    type: type[T]
    limit: int
    full: str

    def _kept(self, row: ShelfRow) -> Kept[T]:
        return Kept(row.number, load(self.type, row.data), row.member_id, row.session, row.secret)

    async def newest(
        self, table: GameTable, most: int | None = None, skip: int = 0, *, search: str = "", **where: object
    ) -> list[Kept[T]]:
        """List the things that the caller may see, with these column values, the newest first."""
        tests = [
            visibility.shelved(table, self.model),
            *(getattr(self.model, k) == v for k, v in where.items()),
        ]
        tests += [self.model.key.contains(text.fold(search), autoescape=True)] if search else []
        rows = await shelves.newest(table.session, self.model, table.id, *tests, most=most, skip=skip)
        return [self._kept(row) for row in rows]

    async def named(self, table: GameTable, name: str) -> Kept[T] | None:
        """Find the thing with exactly this name, in any letter case."""
        return next(iter(await self.newest(table, 1, key=text.fold(name))), None)

    async def amend(self, table: GameTable, thing: Kept[T], value: T) -> None:
        """Change a thing's value, unlogged. Only an action stores that, and a look-up does not."""
        row = await table.session.get_one(self.model, (table.id, thing.number))
        row.data = dump(value)

    async def _put(self, table: GameTable, number: int, columns: Document | None) -> None:
        row = await table.session.get(self.model, (table.id, number))
        if row and columns:
            for column, value in columns.items():
                setattr(row, column, value)
        elif row:
            await table.session.delete(row)
        elif columns:
            if await shelves.count(table.session, self.model, table.id) >= self.limit:
                raise RuleError(_(self.full).format(limit=self.limit))
            table.session.add(self.model(campaign_id=table.id, number=number, **columns))
        await table.session.flush()

    async def _change(self, table: GameTable, number: int, after: Document | None, headline: str) -> Edit:
        before = _columns(await table.session.get(self.model, (table.id, number)))
        await self._put(table, number, after)
        thing = after or before or {}
        latest = await shelves.newest(table.session, EditRow, table.id, most=1)
        row = EditRow(campaign_id=table.id, number=latest[0].number + 1 if latest else 1, undone=False)
        row.at, row.member_id, row.headline = int(time.time()), table.caller.member_id, headline
        row.shelf, row.thing, row.before, row.after = self.model.__tablename__, number, before, after
        row.owner_id, row.secret = thing["member_id"], thing["secret"]
        table.session.add(row)
        too_old = (EditRow.campaign_id == table.id, EditRow.number <= row.number - limits.EDITS)
        await table.session.execute(delete(EditRow).where(*too_old))
        table.did("edit", row.number)
        return _edit(table, row)

    async def save(
        self, table: GameTable, value: T, key: str, headline: str, *, secret: bool, old: Kept[T] | None = None
    ) -> Edit:
        """Add a thing, or put it in the place of an old one, and log that."""
        return await self._change(table, *await self._row(table, value, key, secret, old), headline)

    async def _row(
        self, table: GameTable, value: T, key: str, secret: bool, old: Kept[T] | None
    ) -> tuple[int, Document]:
        member, session = table.caller.member_id, table.campaign.clock.session
        columns = {"member_id": old.member_id if old else member, "session": old.session if old else session}
        columns_of_value = {"key": text.fold(key), "data": dump(checked(self.type, dump(value)))}
        number = old.number if old else await shelves.unused_number(table.session, self.model, table.id)
        return number, columns | {"secret": secret} | columns_of_value

    async def remove(self, table: GameTable, thing: Kept[T], headline: str) -> Edit:
        """Take a thing away. The log of edits can bring it back."""
        return await self._change(table, thing.number, None, headline)

    async def undo(self, table: GameTable, row: EditRow) -> Edit:
        """Reverse an edit, unless the thing has changed again since."""
        now = _columns(await table.session.get(self.model, (table.id, row.thing)))
        restored = row.before
        if row.before and row.after and now:
            restored = _put_back(row.before, row.after, now)
        elif now != row.after:
            raise _changed_again()
        elif row.before and self.model is not NoteRow and await self.named(table, row.before["key"]):
            raise RuleError(_("That cannot be undone, because its name has been used again since."))
        chain = await _undo_chain(table, row)
        said = _("Undone: {headline}") if len(chain) % 2 else _("Redone: {headline}")
        row.undone, headline = True, said.format(headline=chain[-1].headline)
        return await self._change(table, row.thing, restored, text.clip(headline, limits.NOTE))


NPCS = Shelf(
    SavedNpcRow, SavedNpc, limits.SAVED_NPCS, N_("A campaign can save {limit:,} NPCs. Remove one first.")
)
ENCOUNTERS = Shelf(
    EncounterRow,
    Encounter,
    limits.ENCOUNTERS,
    N_("A campaign can save {limit:,} encounters. Remove one first."),
)
NOTES = Shelf(NoteRow, JournalNote, limits.NOTES, N_("The journal holds {limit:,} notes. Remove one first."))
# Session 0 has a row too.
SESSIONS = Shelf(
    SessionRow, PlayedSession, limits.SESSIONS + 1, N_("A campaign can have {limit:,} sessions.")
)
SHELVES: dict[str, Shelf[Any]] = {
    each.model.__tablename__: each for each in (NPCS, ENCOUNTERS, NOTES, SESSIONS)
}


async def edits(table: GameTable, most: int, skip: int = 0) -> list[Edit]:
    """List the edits that the caller may see, the newest first."""
    rows = await shelves.newest(
        table.session, EditRow, table.id, visibility.edits(table), most=most, skip=skip
    )
    return [_edit(table, row) for row in rows]


async def edit(table: GameTable, number: int) -> Edit | None:
    """Give an edit that everyone may see, unless it is too old or has been erased."""
    row = await table.session.get(EditRow, (table.id, number))
    return _edit(table, row) if row and not row.secret else None


async def undo_edit(table: GameTable, number: int) -> Edit:
    """Reverse an edit, as whoever made it or a GM."""
    tests = (EditRow.number == number, visibility.edits(table))
    if not (found := await shelves.newest(table.session, EditRow, table.id, *tests)):
        raise RuleError(_("That change is too old to undo, or has been erased."))
    row = found[0]
    if not _is_own_note(table, row):
        table.require_gm()
    if row.undone:
        raise RuleError(_("That is already undone."))
    return await SHELVES[row.shelf].undo(table, row)
