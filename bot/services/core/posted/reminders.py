"""Reminding those whom a prompt has waited for too long, and then the GM.

A reminder is noted under the campaign's lock before it is sent, so no restart or second process repeats it.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.services.core import history, prompts, references, timeline
from bot.services.core.game_table import Caller, GameTable, Stale
from bot.services.core.posted.bookmarks import Bookmarks
from bot.services.core.prompts import Open
from bot.services.core.unit_of_work import UnitOfWork
from bot.storage import queries
from bot.storage import reminders as stored
from bot.storage.models import ReminderRow
from rules import language
from rules.errors import RuleError
from rules.language import _

# Gives the players whom an open thing waits for. With none, it waits for a GM.
Awaited = Callable[[Open], tuple[int, ...]]
# Seconds between two nudges about one thing.
_NUDGE_EVERY = 60 * 60
# How many campaigns one look finds. The rest are left to the next.
_CAMPAIGNS = 500


@dataclass(frozen=True)
class Reminder:
    """An open thing, and the members to ping about it."""

    thing: Open
    members: tuple[int, ...]


async def _notes(table: GameTable, thing: Open) -> ReminderRow:
    """Give what has been sent since a thing began to wait."""
    number = thing.record.number
    if (row := await table.session.get(ReminderRow, (table.id, number))) is None:
        table.session.add(row := ReminderRow(campaign_id=table.id, number=number))
    if row.since != thing.since:
        row.since, row.reminded_at, row.gm_told, row.nudged_at = thing.since, 0, False, 0
    return row


async def due_campaigns(tables: UnitOfWork) -> list[tuple[int, int]]:
    """List the server and id of each campaign in which a reminder may be due."""
    async with tables.database.read() as session:
        return await stored.due(session, int(time.time()), _CAMPAIGNS)


async def _channel(table: GameTable, bookmarks: Bookmarks, thing: Open) -> int | None:
    """Give the channel in which a thing's public message stands."""
    for subject in filter(None, (thing.record.reference, references.of_record(thing.record.value.part_of))):
        if place := await bookmarks.find(table, subject):
            return place[0]
    return None


async def _take_at(table: GameTable, bookmarks: Bookmarks, awaited: Awaited) -> dict[int, list[Reminder]]:
    now, period = int(time.time()), table.house.options.reminder_hours * 60 * 60
    things, gm = await prompts.public(table) if period else [], await history.running_gm(table)
    found: dict[int, list[Reminder]] = {}
    later = []
    for thing in things:
        row, players = await _notes(table, thing), awaited(thing)
        if not row.gm_told and (row.reminded_at or row.since) + period <= now:
            # A GM who has been pinged for it already, as its player or as the GM, is not pinged again.
            members = players if players and not row.reminded_at else tuple(filter(None, [gm]))
            row.reminded_at, row.gm_told = now, gm is None or gm in members
            if members and (channel := await _channel(table, bookmarks, thing)):
                found.setdefault(channel, []).append(Reminder(thing, members))
        later += [] if row.gm_told else [(row.reminded_at or row.since) + period]
    await stored.keep_only(table.session, table.id, [each.record.number for each in things])
    table.campaign.row.remind_at = min(later, default=None)
    return found


async def take(
    tables: UnitOfWork, guild: int, campaign: int, bookmarks: Bookmarks, awaited: Awaited
) -> dict[int, list[Reminder]]:
    """Give a campaign's due reminders by channel, noted as sent. Write in its language from here on."""
    async with tables.database.write(campaign) as session:
        if not (rows := await queries.campaigns(session, guild, only=campaign, lock=True)):
            return {}
        # Nobody is asking, so it sees what any member would.
        table = await GameTable.open(session, Caller(guild, 0), rows[0], tables.rng)
        language.use(table.house.options.language)
        timeline.note(rows[0])
        return await _take_at(table, bookmarks, awaited)


async def nudge(table: GameTable, number: int, since: int, awaited: Awaited) -> Reminder:
    """Have a member ping whoever else a thing waits for."""
    found = await prompts.public(table, number)
    if not (found and found[0].since == since):
        raise Stale(_("Play has moved on, so I nudged nobody."), number)
    thing, now = found[0], int(time.time())
    members = awaited(thing) or tuple(filter(None, [await history.running_gm(table)]))
    if not (others := tuple(each for each in members if each != table.caller.member_id)):
        raise RuleError(_("It is waiting for you.") if members else _("I do not know who the GM is yet."))
    row = await _notes(table, thing)
    if now - max(row.nudged_at, row.reminded_at) < _NUDGE_EVERY:
        raise RuleError(_("They were pinged about this less than an hour ago. Give them a little longer."))
    row.nudged_at = now
    return Reminder(thing, others)
