"""The queries that play makes. The usual ones are built once, since that costs more than to run them."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, bindparam, case, func, or_, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute, make_transient_to_detached

from bot.storage.models import (
    Base,
    CampaignRow,
    ChangeRow,
    CharacterRow,
    EntryRow,
    HandledRow,
    HomebrewRow,
    Json,
    LinkRow,
    RecordRow,
)

DEFAULT_NAME, DEFAULT_KEY = "Main", "main"
_PLACES: list[Any] = [bindparam(name) for name in ("channel", "parent", "category")]
_HERE = (
    select(CampaignRow)
    .outerjoin(LinkRow, and_(LinkRow.campaign_id == CampaignRow.id, LinkRow.channel_id.in_(_PLACES)))
    .where(CampaignRow.guild_id == bindparam("guild"))
    .where(or_(LinkRow.channel_id.is_not(None), CampaignRow.key == DEFAULT_KEY))
    .order_by(case(*((LinkRow.channel_id == place, rank) for rank, place in enumerate(_PLACES)), else_=3))
    .limit(1)
)
_HERE_LOCKED = _HERE.with_for_update(of=CampaignRow)
_ACTIVE = (
    select(CharacterRow)
    .where(CharacterRow.campaign_id == bindparam("campaign"), CharacterRow.status == "active")
    .where(CharacterRow.owner_id == bindparam("member"))
    .order_by(CharacterRow.chosen.desc())
    .limit(1)
)
_RECORD = select(RecordRow).filter_by(campaign_id=bindparam("campaign"), number=bindparam("number"))
_CHANGES = (
    select(ChangeRow)
    .where(ChangeRow.campaign_id == bindparam("campaign"))
    .where(ChangeRow.entry.in_(bindparam("entries", expanding=True)))
    .order_by(ChangeRow.entry, ChangeRow.subject)
)
_SHOWN_CHANGES = _CHANGES.where(~ChangeRow.silent)
# Joins a change to the entry that made it.
SAME_ENTRY = and_(EntryRow.campaign_id == ChangeRow.campaign_id, EntryRow.id == ChangeRow.entry)
_OF_SUBJECT = (
    select(ChangeRow, EntryRow)
    .join(EntryRow, SAME_ENTRY)
    .where(ChangeRow.campaign_id == bindparam("campaign"), ChangeRow.subject == bindparam("subject"))
)
_INSERTS: dict[tuple[str, type[Base]], Any] = {}


async def insert_new(session: AsyncSession, model: type[Base], **values: object) -> bool:
    """Insert a row unless its key is taken, and say whether it was inserted."""
    connection = await session.connection()
    if (key := (connection.dialect.name, model)) not in _INSERTS:
        insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
        _INSERTS[key] = insert(model).on_conflict_do_nothing()
    return bool((await connection.execute(_INSERTS[key], values)).rowcount)


async def first_delivery(session: AsyncSession, fingerprint: int, now: int) -> bool:
    """Note an interaction, and say whether it is new."""
    return await insert_new(session, HandledRow, fingerprint=fingerprint, at=now)


async def campaign_here(
    session: AsyncSession, guild: int, places: Sequence[int], *, lock: bool
) -> CampaignRow | None:
    """Give the campaign linked to the nearest of a channel, its parent and its category, or the default."""
    channel, parent, category = (*places, 0, 0, 0)[:3]
    values = {"guild": guild, "channel": channel, "parent": parent, "category": category}
    return await session.scalar(_HERE_LOCKED if lock else _HERE, values)


@lru_cache(4)
def _campaigns_by(*columns: str, lock: bool) -> Select[CampaignRow]:
    query = (
        select(CampaignRow).filter_by(**{each: bindparam(each) for each in columns}).order_by(CampaignRow.id)
    )
    return query.with_for_update() if lock else query


async def campaigns(
    session: AsyncSession, guild: int, *, only: int | None = None, lock: bool
) -> list[CampaignRow]:
    """List a server's campaigns, or the one with this id."""
    given = {"guild_id": guild} | ({} if only is None else {"id": only})
    return list(await session.scalars(_campaigns_by(*given, lock=lock), given))


async def homebrew(session: AsyncSession, campaign: int) -> tuple[str, Json]:
    """Give a campaign's lists, after their digest."""
    query = select(HomebrewRow.digest, HomebrewRow.lists).filter_by(campaign_id=campaign)
    found = (await session.execute(query)).first()
    return (found.digest, found.lists) if found else ("", {})


def homebrew_row(session: AsyncSession, campaign: CampaignRow) -> HomebrewRow:
    """Give the row to write a campaign's lists to, without reading those that it holds."""
    row = HomebrewRow(campaign_id=campaign.id)
    if campaign.homebrew:
        make_transient_to_detached(row)
    session.add(row)
    return row


async def links(session: AsyncSession, guild: int) -> list[LinkRow]:
    """List a server's linked channels."""
    return list(await session.scalars(select(LinkRow).join(CampaignRow).where(CampaignRow.guild_id == guild)))


async def active_character(session: AsyncSession, campaign: int, member: int) -> CharacterRow | None:
    """Give the character that a member made or chose last."""
    return await session.scalar(_ACTIVE, {"campaign": campaign, "member": member})


@lru_cache(64)
def _characters_by(*columns: str) -> Select[CharacterRow]:
    tests = (getattr(CharacterRow, each).in_(bindparam(each, expanding=True)) for each in columns)
    return select(CharacterRow).where(CharacterRow.campaign_id == bindparam("campaign"), *tests)


def _as_lists(campaign: int, where: Mapping[str, Collection[object]]) -> dict[str, object]:
    return {"campaign": campaign} | {column: list(values) for column, values in where.items()}


async def characters(session: AsyncSession, campaign: int, **where: Collection[object]) -> list[CharacterRow]:
    """List the characters whose columns have any of the given values, the oldest first."""
    rows = await session.scalars(_characters_by(*where), _as_lists(campaign, where))
    return sorted(rows, key=lambda row: row.number)


async def newest_characters(
    session: AsyncSession, campaign: int, most: int, **where: Collection[object]
) -> list[CharacterRow]:
    """List the newest characters whose columns have any of the given values, the newest first."""
    query = _characters_by(*where).order_by(CharacterRow.number.desc()).limit(most)
    return list(await session.scalars(query, _as_lists(campaign, where)))


async def roll_call(session: AsyncSession, campaign: int) -> list[Any]:
    """List all who are in play or retired, without reading their sheets."""
    c = CharacterRow
    query = select(c.number, c.name, c.kind, c.status, c.owner_id, c.template)
    rows = await session.execute(query.where(c.campaign_id == campaign, c.status.in_(("active", "retired"))))
    return sorted(rows, key=lambda row: row.number)


async def names(session: AsyncSession, campaign: int, numbers: Collection[int]) -> dict[int, str]:
    """Give the names of characters, deleted ones included."""
    c = CharacterRow
    query = select(c.number, c.name).where(c.campaign_id == campaign, c.number.in_(numbers))
    return {row.number: row.name for row in await session.execute(query)}


async def record(session: AsyncSession, campaign: int, number: int) -> RecordRow | None:
    """Give one record, if it still exists."""
    return await session.scalar(_RECORD, {"campaign": campaign, "number": number})


@lru_cache(256)
def _newest(
    key: InstrumentedAttribute[int], most: int | None, skip: int, *given: str, **fixed: bool | None
) -> Select[Any]:
    query = select(key.class_).filter_by(**{column: bindparam(column) for column in given}, **fixed)
    return query.order_by(key.desc()).limit(most).offset(skip or None)


async def _newest_rows(
    session: AsyncSession,
    key: InstrumentedAttribute[int],
    most: int | None,
    skip: int,
    tests: Sequence[ColumnElement[bool]],
    where: Mapping[str, object],
) -> list[Any]:
    # These are written into the SQL: a bound None would match no row, where IS NULL does.
    fixed = {column: value for column, value in where.items() if value is None or isinstance(value, bool)}
    given = {column: value for column, value in where.items() if column not in fixed}
    query = _newest(key, most, skip, *given, **fixed)
    return list(await session.scalars(query.where(*tests) if tests else query, given))


async def records(
    session: AsyncSession,
    campaign: int,
    most: int | None = None,
    *tests: ColumnElement[bool],
    skip: int = 0,
    **where: object,
) -> list[RecordRow]:
    """List the records with these column values, the newest first."""
    return await _newest_rows(
        session, RecordRow.number, most, skip, tests, {"campaign_id": campaign, **where}
    )


async def record_keys(session: AsyncSession, campaign: int, kind: str) -> dict[int, str]:
    """Give the key of each record of a kind that is not removed, by its number."""
    query = select(RecordRow.number, RecordRow.key).filter_by(campaign_id=campaign, kind=kind, removed=False)
    return {row.number: row.key for row in await session.execute(query)}


async def latest_records(
    session: AsyncSession, campaign: int, kinds: Collection[str], most: int
) -> list[RecordRow]:
    """List the newest records of these kinds."""
    # An expression keeps the index of kinds out of it, which would sort every roll of the campaign.
    return await records(session, campaign, most, (RecordRow.kind + "").in_(kinds))


@lru_cache(64)
def _touching(most: int, skip: int) -> Select[EntryRow]:
    query = _OF_SUBJECT.where(~ChangeRow.silent).with_only_columns(EntryRow).select_from(ChangeRow)
    return query.order_by(ChangeRow.entry.desc()).limit(most).offset(skip)


async def entries(
    session: AsyncSession,
    campaign: int,
    most: int,
    *tests: ColumnElement[bool],
    subject: int | None = None,
    skip: int = 0,
    **where: object,
) -> list[EntryRow]:
    """List log entries, the newest first: all with these column values, or those that touch a subject."""
    if subject is None:
        return await _newest_rows(session, EntryRow.id, most, skip, tests, {"campaign_id": campaign, **where})
    query = _touching(most, skip).where(*tests) if tests else _touching(most, skip)
    return list(await session.scalars(query, {"campaign": campaign, "subject": subject}))


async def changes(
    session: AsyncSession, campaign: int, numbers: Collection[int], *, silent: bool = False
) -> list[ChangeRow]:
    """List what some entries changed and, with `silent`, what they only meant to."""
    values = {"campaign": campaign, "entries": list(numbers)}
    return list(await session.scalars(_CHANGES if silent else _SHOWN_CHANGES, values))


async def xp_account(session: AsyncSession, campaign: int, character: int) -> dict[str, int]:
    """Add up a character's XP in the log, by account."""
    sums = _OF_SUBJECT.with_only_columns(EntryRow.account, func.sum(ChangeRow.xp)).select_from(ChangeRow)
    query = sums.where(ChangeRow.xp != 0).group_by(EntryRow.account)
    rows = await session.execute(query, {"campaign": campaign, "subject": character})
    return {account: int(total) for account, total in rows}
