"""What a message shows, and which messages an action has left behind."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.services.core import history, visibility
from bot.services.core.entities import Record, Reference
from bot.services.core.events import Event
from bot.services.core.game_table import GameTable
from bot.services.core.records import RECORDS, RecordValue
from bot.services.core.side_effects import LATEST, SideEffects

Gather = Callable[..., Awaitable[object]]
G = TypeVar("G", bound=Gather)

# The one message that lists the damage still to apply.
OWED = Reference("owed", 0)
# For a private message that any action can make untrue, such as a page of what is waiting.
ANY_ACTION = Reference("any action", 0)
# An entry's message is to be drawn. A feature may answer with a state of its own.
entry_state: Event[[GameTable, history.Logged], object] = Event()
_GATHER: dict[str | type[RecordValue], Gather] = {}


def state_of(*kinds: str | type[RecordValue]) -> Callable[[G], G]:
    """Have a function gather what messages show: for a type of record, or a kind of reference."""

    def register(gather: G) -> G:
        _GATHER.update(dict.fromkeys(kinds, gather))
        return gather

    return register


async def record_state(table: GameTable, record: Record[Any]) -> object:
    """Gather what a record's message shows: the record itself, unless its type has a function for that."""
    if gather := _GATHER.get(type(record.value)):
        return await gather(table, record)
    return record


@state_of("record")
async def _record(table: GameTable, number: int) -> object:
    record = await table.any_record(number)
    return await record_state(table, record) if record and record.value.has_message else None


@state_of("entry")
async def _entry(table: GameTable, entry: int) -> object:
    logged = await history.announced(table, entry)
    return logged and (await entry_state(table, logged) or logged)


async def state(table: GameTable, reference: Reference) -> object:
    """Give what a message should show; None once that is gone."""
    return await _GATHER[reference.kind](table, reference.number)


async def state_for_caller(table: GameTable, reference: Reference) -> object:
    """Give what a private message should show, unless it is a secret that the caller may not see."""
    record = await table.any_record(reference.number) if reference.kind == "record" else None
    return None if record and not visibility.sees_record(table, record) else await state(table, reference)


def of_record(number: int | None) -> Reference | None:
    """Refer to a record, if there is one."""
    return Reference("record", number) if number else None


def can_be_public(reference: Reference) -> bool:
    """Say whether a public message can show something. A hand, for one, is only ever shown in private."""
    return reference.kind in _GATHER


def always_shown(table: GameTable) -> set[Reference]:
    """List the messages that show something of nearly every action: a fight's, and the damage to apply."""
    found = {each.reference for each in table.records.values() if each.value.always_loaded}
    return found | {OWED} if found or any(each.owes_damage for each in table.records.values()) else found


def behind(table: GameTable) -> set[Reference]:
    """Work out, from all that an action has changed, whose messages may now be untrue."""
    changed = [each for each in table.records.values() if each.changed]
    found = {
        each.reference for each in changed if each.value.has_message and (each.is_new_turn or not each.new)
    }
    parents = {each.value.part_of for each in changed} - {each.number for each in changed if each.new}
    found |= {Reference("record", number) for number in parents if number}
    if table.side_effects.logged:
        found |= always_shown(table) - {OWED}
    if any(not each.new and each.was_about_damage for each in changed):
        found.add(OWED)
    return table.stale | found | ({ANY_ACTION} if table.acted else set())


async def maybe_behind(table: GameTable, effects: SideEffects) -> set[Reference]:
    """List the messages that may show something else that an action changed."""
    waiting = await table.open_records()
    found = {each.reference for each in waiting if each.value.has_message}
    if any(each.owes_damage for each in waiting):
        found.add(OWED)
    if effects.everything or effects.characters:
        kinds = [kind for kind, value in RECORDS.items() if value.follows_play]
        for each in await table.latest_records(kinds, LATEST):
            if effects.everything or effects.characters.intersection(each.value.mentions(each.character)):
                found.add(each.reference)
    return found
