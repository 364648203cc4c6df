"""The messages that are kept up to date. Each shows one subject: a record, an entry or the fight."""

from bot.services.core import shelves, shown_records, side_effects, visibility, waiting
from bot.services.core.entities import CAMPAIGN
from bot.services.core.game_table import GameTable
from bot.services.core.history import Logged
from bot.services.core.record_types import RECORD_KINDS
from bot.services.core.shown_records import RecordState
from bot.services.core.side_effects import SideEffects
from bot.services.core.waiting import Waiting
from bot.services.fights import tracker
from bot.services.fights.tracker import Tracker
from bot.services.sessions import sessions
from bot.storage.models import PostRow
from rules import limits

Place = tuple[int, int]
State = Tracker | RecordState | Logged | Waiting | shelves.Edit
# The subjects of the notice of a turn, which only 1.0 posted, and of the message that lists damage owed.
NOTICE, OWED = -1, -2


def of_entry(number: int) -> int:
    """Give the subject of a log entry's receipt. Records have the numbers above 0, so these go below."""
    return OWED - number


def of_edit(number: int) -> int:
    """Give the subject of a note's announcement. These go below the log's entries."""
    return of_entry(limits.TOTAL) - number


def behind(table: GameTable) -> set[int]:
    """List the subjects whose messages an action has made untrue, by changing records or undoing entries."""
    changed = [each for each in table.records.values() if each.changed and not each.new]
    subjects = {each.number for each in changed if each.value.has_message}
    npc_changed = CAMPAIGN in table.stale
    if npc_changed or any(each.value.can_do_damage for each in changed):
        subjects.add(OWED)
    return subjects | set(map(of_entry, table.reversed_entries | table.stale_entries))


async def maybe_behind(table: GameTable, effects: SideEffects) -> set[int]:
    """List the records whose messages may show something else that an action changed."""
    found = {each.number for each in await table.open_records() if each.value.has_message}
    if effects.everything or effects.characters:
        kinds = [kind for value, kind in RECORD_KINDS.items() if value.follows_play]
        for each in await table.latest_records(kinds, side_effects.LATEST):
            named = effects.characters & {each.character, each.value.victim(each.character)}
            if effects.everything or (named and each.scene == table.campaign.clock.stamp):
                found.add(each.number)
    return found


async def state(table: GameTable, subject: int) -> State | None:
    """Give what a subject's message should show; None once it is gone."""
    if subject == CAMPAIGN:
        return await tracker.view(table) if table.campaign.fight else None
    if subject == OWED:
        owed = await waiting.damage_owed(table)
        return owed if owed.things else None
    if subject < of_edit(0):
        return await shelves.edit(table, of_edit(0) - subject)
    if subject < OWED:
        return await sessions.announced(table, OWED - subject)
    record = await table.any_record(subject)
    return await shown_records.state(table, record) if record else None


async def state_for_caller(table: GameTable, subject: int) -> State | None:
    """Give what a private message should show, unless it is a secret roll that the caller may not see."""
    record = await table.any_record(subject) if subject > CAMPAIGN else None
    if record and not visibility.sees_record(table, record):
        return None
    return await state(table, subject)


async def place(table: GameTable, subject: int) -> Place | None:
    """Give the channel and id of a subject's message."""
    row = await table.session.get(PostRow, (table.id, subject))
    return (row.channel_id, row.message_id) if row else None


async def remember(table: GameTable, subject: int, new: Place | None) -> Place | None:
    """Note where a subject's message now stands, if anywhere, and give where it stood."""
    row = await table.session.get(PostRow, (table.id, subject))
    old = (row.channel_id, row.message_id) if row else None
    if new:
        row = row or PostRow(campaign_id=table.id, subject=subject)
        row.channel_id, row.message_id = new
        table.session.add(row)
    elif row:
        await table.session.delete(row)
    return old
