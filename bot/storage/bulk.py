"""Queries over a whole campaign or server: moving, erasing and expiring. Most work a page at a time."""

import json
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from sqlalchemy import (
    JSON,
    ColumnElement,
    Text,
    and_,
    cast,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import (
    CampaignRow,
    ChangeRow,
    CharacterRow,
    DepartureRow,
    EntryRow,
    HandledRow,
    InCampaign,
    Json,
    LinkRow,
    PostRow,
    RecordRow,
)
from bot.storage.queries import SAME_ENTRY, insert_new

Condition = ColumnElement[bool]
# The most that is read, written or deleted at once.
PAGE_ROWS, PAGE_BYTES = 400, 512 * 1024
# The server of a campaign that nobody can see: one that is half imported, or half deleted.
NOWHERE = 0


@dataclass(frozen=True)
class Page:
    """Some rows of one table. Their JSON is still text, so that it can be parsed off the event loop."""

    columns: dict[str, bool]
    stored: Sequence[Sequence[Any]]

    def parts(self) -> Iterator[list[dict[str, Any]]]:
        """Give the rows as plain values, about `PAGE_BYTES` at a time."""
        part, size = [], 0
        for row in self.stored:
            cells = zip(self.columns.items(), row, strict=True)
            part.append({name: json.loads(v) if is_json and v else v for (name, is_json), v in cells})
            if (size := size + sum(len(value) for value in row if type(value) is str)) > PAGE_BYTES:
                yield part
                part, size = [], 0
        if part:
            yield part


async def pages(
    session: AsyncSession, model: type[InCampaign], campaign: int, *where: Condition
) -> AsyncIterator[Page]:
    """Give a campaign's rows of one table, in order."""
    table = model.metadata.tables[model.__tablename__]
    columns = {c.name: isinstance(c.type, JSON) for c in table.columns if c.name != "campaign_id"}
    key = list(table.primary_key)[1:]
    query = select(*(cast(table.c[n], Text) if is_json else table.c[n] for n, is_json in columns.items()))
    query = first = query.where(table.c.campaign_id == campaign, *where).order_by(*key).limit(PAGE_ROWS)
    while found := (await session.execute(query)).all():
        yield Page(columns, found)
        query = first.where(tuple_(*key) > tuple(found[-1][: len(key)]))


async def latest_data(session: AsyncSession, campaign: int, most: int, **where: object) -> list[str]:
    """Give the JSON text of the latest records with these column values."""
    query = select(cast(RecordRow.data, Text)).select_from(RecordRow).filter_by(campaign_id=campaign, **where)
    return list(await session.scalars(query.order_by(RecordRow.number.desc()).limit(most)))


async def before_latest(
    session: AsyncSession, campaign: int, column: Any, most: int, *where: Condition
) -> int:
    """Give the value of a column that comes just before its `most` highest, or 0."""
    query = select(column).where(column.class_.campaign_id == campaign, *where).order_by(column.desc())
    return await session.scalar(query.offset(most).limit(1)) or 0


async def xp_until(session: AsyncSession, campaign: int, last: int, *where: Condition) -> list[Any]:
    """Add up the XP in the log as far as an entry, by account and character."""
    c, e = ChangeRow, EntryRow
    query = select(e.account, c.subject, func.sum(c.xp).label("xp")).select_from(c).join(e, SAME_ENTRY)
    query = query.join(
        CharacterRow, and_(CharacterRow.campaign_id == campaign, CharacterRow.number == c.subject)
    )
    query = query.where(c.campaign_id == campaign, c.entry <= last, c.xp != 0, *where)
    return list(await session.execute(query.group_by(e.account, c.subject).order_by(c.subject)))


async def first_end(session: AsyncSession, campaign: int, played: int) -> int | None:
    """Give the number of the entry that first ended a session of play, even if that was undone."""
    c, e = ChangeRow, EntryRow
    query = select(func.min(e.id)).join(c, SAME_ENTRY)
    ends = and_(c.subject == 0, c.after["clock.ended"].as_boolean())
    return await session.scalar(query.where(e.campaign_id == campaign, e.session == played, ends))


async def last_session(session: AsyncSession, campaign: int) -> int:
    """Give the highest session of play that has an entry, even if its start was undone."""
    return (
        await session.scalar(select(func.max(EntryRow.session)).where(EntryRow.campaign_id == campaign)) or 0
    )


async def of_kinds(session: AsyncSession, campaign: int, kinds: Collection[str]) -> list[Any]:
    """List number, name and status of the characters of some kinds, deleted ones too."""
    h = CharacterRow
    query = select(h.number, h.name, h.status).where(h.campaign_id == campaign, h.kind.in_(kinds))
    return list(await session.execute(query.order_by(h.number)))


async def others_hold_cards(session: AsyncSession, campaign: int, member: int) -> bool:
    """Say whether a character of any other member has been dealt cards."""
    h = CharacterRow
    theirs = exists().where(h.campaign_id == campaign, h.owner_id != member, h.deck.is_not(None))
    return bool(await session.scalar(select(theirs)))


async def holds_only(session: AsyncSession, campaign: int, kind: str) -> bool:
    """Say whether a campaign has no character, and no record but of this kind."""
    r = RecordRow
    # Two ranges can be looked up in the index, where "not equal" would be a scan.
    others = (exists().where(r.campaign_id == campaign, test) for test in (r.kind < kind, r.kind > kind))
    return not await session.scalar(
        select(or_(exists().where(CharacterRow.campaign_id == campaign), *others))
    )


async def add(
    session: AsyncSession, model: type[InCampaign], campaign: int, values: Sequence[dict[str, Any]]
) -> None:
    """Add one or more rows to a campaign."""
    table = model.metadata.tables[model.__tablename__]
    await session.execute(insert(table), [{"campaign_id": campaign, **each} for each in values])


async def _run(session: AsyncSession, *statements: Any) -> None:
    for statement in statements:
        await session.execute(statement, execution_options={"synchronize_session": False})


def hidden(until: int) -> dict[str, Any]:
    """Give the columns that put a campaign out of sight. From the time `until`, it may be cleared away."""
    return {"guild_id": NOWHERE, "key": f"{until}:{uuid4().hex}"}


async def hide(session: AsyncSession, row: CampaignRow, heir: int | None = None) -> None:
    """Put a campaign out of sight, to be cleared away. Its channels go to its heir, if it has one."""
    links = LinkRow.campaign_id == row.id
    await _run(
        session,
        update(LinkRow).where(links).values(campaign_id=heir) if heir else delete(LinkRow).where(links),
    )
    for column, value in hidden(0).items():
        setattr(row, column, value)
    await session.flush()


async def leftovers(session: AsyncSession, now: int) -> list[int]:
    """List the hidden campaigns that may be cleared away."""
    found = await session.execute(select(CampaignRow.id, CampaignRow.key).filter_by(guild_id=NOWHERE))
    return [row.id for row in found if int(row.key.partition(":")[0]) <= now]


async def delete_some(session: AsyncSession, campaign: int) -> bool:
    """Delete a page of a hidden campaign's rows or, at last, the campaign. Say whether any of it is left."""
    still_hidden = (CampaignRow.id == campaign, CampaignRow.guild_id == NOWHERE)
    if not await session.scalar(select(CampaignRow.id).where(*still_hidden).with_for_update()):
        return False
    for model in (ChangeRow, EntryRow, RecordRow, CharacterRow, PostRow):
        key, mine = list(model.__table__.primary_key)[1:], model.campaign_id == campaign
        if page := (await session.execute(select(*key).where(mine).order_by(*key).limit(PAGE_ROWS))).all():
            await _run(session, delete(model).where(mine, tuple_(*key) <= tuple(page[-1])))
            return True
    await _run(session, delete(CampaignRow).where(*still_hidden))
    return False


# Below the id of every entry.
BEFORE_THE_LOG = -(2**62)


async def next_entries(session: AsyncSession, campaign: int, after: int) -> list[int]:
    """List the numbers of the next page of entries, which is shorter where they have many changes."""
    c, e = ChangeRow, EntryRow
    changes = select(c.entry).where(c.campaign_id == campaign, c.entry > after).order_by(c.entry)
    last = await session.scalar(changes.offset(PAGE_ROWS).limit(1))
    query = select(e.id).where(e.campaign_id == campaign, e.id > after).order_by(e.id)
    return [n for n in await session.scalars(query.limit(PAGE_ROWS)) if last is None or n <= last]


async def next_records(session: AsyncSession, campaign: int, after: int) -> list[Any]:
    """List number, kind and `open` of the next page of records."""
    r = RecordRow
    query = select(r.number, r.kind, r.open).where(r.campaign_id == campaign, r.number > after)
    return list(await session.execute(query.order_by(r.number).limit(PAGE_ROWS)))


@dataclass(frozen=True)
class Erasure:
    """The steps that take a member, and their characters, out of one campaign."""

    session: AsyncSession
    campaign: int
    member: int
    characters: Collection[int]
    # The kinds of record that belong to the campaign. They stay, without the member's name.
    shared: Collection[str]

    @property
    def _their_record(self) -> Condition:
        r = RecordRow
        for_them = cast(r.data["owner"].as_string(), Text) == str(self.member)
        mine = or_(r.member_id == self.member, r.character.in_(self.characters), for_them)
        return and_(r.campaign_id == self.campaign, r.kind.not_in(self.shared), mine)

    def _may_name_them(self, fields: Any) -> Condition:
        has_targets = fields["targets", 0, "name"].as_string().is_not(None)
        return or_(cast(fields["owner"].as_string(), Text) == str(self.member), has_targets)

    def _nameless(self, fields: Json) -> Json:
        """Take the member out of something's fields as its owner, and their characters as its targets."""
        kept = fields | ({"owner": None} if fields.get("owner") == self.member else {})
        if targets := kept.get("targets"):
            blank = {"name": "—", "result": ""}
            kept["targets"] = [t | blank if t["number"] in self.characters else t for t in targets]
        return kept

    async def _carry_xp(self, entries: Collection[int]) -> list[tuple[int, int]]:
        """Move the characters' XP in these entries to each one's first change, and list those changes."""
        c, h = ChangeRow, CharacterRow
        here = c.campaign_id == self.campaign
        first = select(func.min(c.entry)).where(here, c.subject == h.number).scalar_subquery()
        theirs = select(h.number, first).where(h.campaign_id == self.campaign, h.number.in_(self.characters))
        firsts = {number: entry for number, entry in await self.session.execute(theirs) if entry is not None}
        moved = dict.fromkeys(firsts, 0)
        page = select(c.entry, c.subject, c.xp).where(here, c.entry.in_(entries), c.xp != 0)
        for entry, subject, xp in await self.session.execute(page):
            if firsts.get(subject, entry) != entry:
                moved[subject] += xp
        for subject, xp in moved.items():
            if xp:
                kept = update(c).where(here, c.subject == subject, c.entry == firsts[subject])
                await _run(self.session, kept.values(xp=c.xp + xp))
        return [(entry, subject) for subject, entry in firsts.items()]

    async def from_log(self, entries: Collection[int], *, keep_xp: bool = False) -> None:
        """Erase them from some entries. With `keep_xp`, the log still adds up to each character's XP."""
        c, e = ChangeRow, EntryRow
        changes = and_(c.campaign_id == self.campaign, c.entry.in_(entries))
        these = and_(e.campaign_id == self.campaign, e.id.in_(entries))
        spared = await self._carry_xp(entries) if keep_xp else []
        record = exists().where(self._their_record, RecordRow.number == c.subject)
        about = or_(c.subject.in_(self.characters), record).label("about")
        listed = await self.session.execute(select(c.entry, c.subject, c.kind, about).where(changes))
        found = [(row, row.about and (row.entry, row.subject) not in spared) for row in listed]
        lasting = {"campaign", "character", *self.shared}
        others = {row.entry for row, goes in found if not goes and row.kind in lasting}
        emptied = {row.entry for row, goes in found if goes} - others
        shared = [(row.entry, row.subject) for row, goes in found if goes and row.entry in others]
        await _run(
            self.session,
            delete(e).where(e.campaign_id == self.campaign, e.id.in_(emptied)),
            delete(c).where(c.campaign_id == self.campaign, c.entry.in_(emptied)),
            *([delete(c).where(changes, tuple_(c.entry, c.subject).in_(shared))] if shared else []),
            update(e).where(these, e.member_id == self.member).values(member_id=None, reason=""),
            update(e).where(these, e.reader_id == self.member).values(reader_id=None),
        )
        named = or_(self._may_name_them(c.before), self._may_name_them(c.after))
        for change in await self.session.scalars(select(c).where(changes, named)):
            change.before = change.before and self._nameless(change.before)
            change.after = self._nameless(change.after)

    async def from_records(self, numbers: Collection[int]) -> None:
        """Delete those of some records that are theirs, and take their names out of the others."""
        r = RecordRow
        these = and_(r.campaign_id == self.campaign, r.number.in_(numbers))
        made = update(r).where(these, r.member_id == self.member, r.kind.in_(self.shared))
        await _run(self.session, made.values(member_id=None))
        query = select(r.number).where(self._their_record, r.number.in_(numbers))
        if theirs := list(await self.session.scalars(query)):
            await _run(
                self.session,
                delete(ChangeRow).where(
                    ChangeRow.campaign_id == self.campaign, ChangeRow.subject.in_(theirs)
                ),
                delete(PostRow).where(
                    PostRow.campaign_id == self.campaign, PostRow.kind == "record", PostRow.number.in_(theirs)
                ),
                delete(r).where(r.campaign_id == self.campaign, r.number.in_(theirs)),
            )
        for record in await self.session.scalars(select(r).where(these, self._may_name_them(r.data))):
            record.data = self._nameless(record.data)

    async def finish(self, entry: int, record: int, skipped: Collection[int]) -> None:
        """Erase the characters, all that came after an entry and a record, and the skipped records."""
        c, h = ChangeRow, CharacterRow
        earlier = select(c.entry).where(c.campaign_id == self.campaign, c.subject.in_(self.characters))
        await self.from_log([n for n in await self.session.scalars(earlier) if n <= entry])
        while entries := await next_entries(self.session, self.campaign, entry):
            await self.from_log(entries)
            entry = entries[-1]
        await self.from_records(skipped)
        while records := await next_records(self.session, self.campaign, record):
            await self.from_records([each.number for each in records])
            record = records[-1].number
        await _run(
            self.session, delete(h).where(h.campaign_id == self.campaign, h.number.in_(self.characters))
        )


async def guilds(session: AsyncSession) -> set[int]:
    """List the servers that have any data."""
    return set(await session.scalars(select(CampaignRow.guild_id).distinct())) - {NOWHERE}


async def departures(session: AsyncSession) -> dict[int, int]:
    """Give the servers that removed the bot, and when."""
    return {row.guild_id: row.at for row in await session.scalars(select(DepartureRow))}


async def note_departure(session: AsyncSession, guild: int, now: int) -> None:
    """Start a server's countdown, unless it is running."""
    await insert_new(session, DepartureRow, guild_id=guild, at=now)


async def forget_departure(session: AsyncSession, guild: int) -> None:
    """Stop a server's countdown."""
    await session.execute(delete(DepartureRow).where(DepartureRow.guild_id == guild))


async def forget_handled(session: AsyncSession, before: int) -> None:
    """Drop the fingerprints of interactions too old to be delivered again."""
    await session.execute(delete(HandledRow).where(HandledRow.at < before))
