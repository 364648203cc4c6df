"""Writing the log: one entry for an action, with each field that it changed."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from bot.services.core import differences, events, game_hooks, roster
from bot.services.core.entities import CAMPAIGN, Character, Record, Subject
from bot.services.core.game_table import GameTable
from bot.services.core.records import RECORDS
from bot.services.core.visibility import EVERYONE, Audience
from bot.storage import queries
from bot.storage.models import ChangeRow, EntryRow
from rules import text
from rules.errors import RuleError
from rules.fields import Document, dump
from rules.language import _

Account = Literal["earned", "burnt", "spent", "adjusted"]
# What an entry is, for the recap. Any other entry is bookkeeping. Whoever had `help` may undo it.
EntryKind = Literal[
    "", "arrival", "fight_start", "fight_end", "death", "xp", "loot", "purchase", "session_start", "help"
]
# Codes for why an entry cannot be undone. They are stored, so they never change; undo has their sentences.
DICE_SEEN = "its dice have been seen"
NO_CHANGE = "it changed nothing"
CARDS_SEEN = "its cards have been seen"
ASK_AGAIN = "it can be asked for again"
DECLARE_AGAIN = "it can be declared again"
DEALS_CARDS = "a new scene deals cards"
# A character's fields that a message about someone else may show. An ally's feature is offered on a defense.
_SHOWN_TO_OTHERS = ("name", "status", "owner", "used")


@dataclass(frozen=True)
class ReceiptLine:
    """What happened to one character or, with no name, to the campaign."""

    name: str
    changes: tuple[str, ...]
    remark: str = ""
    secret: tuple[str, ...] = ()
    # Whether they came into being in this entry, which their name alone says.
    arrived: bool = False


@dataclass(frozen=True)
class Receipt:
    """An entry, as it is announced. Members know it by its `number`, unless it is secret and has none."""

    id: int
    number: int | None
    headline: str
    reason: str
    lines: tuple[ReceiptLine, ...]
    undoable: bool
    # The entry that this one undoes.
    reverses: int | None = None
    # Whether the headline is the result, whoever changed.
    headed: bool = False
    secret: bool = False


def receipt(entry: EntryRow, lines: Iterable[ReceiptLine] = (), *, headed: bool = False) -> Receipt:
    """Give an entry as it is announced."""
    said = entry.headline, entry.reason, tuple(lines)
    return Receipt(entry.id, entry.number, *said, not entry.final, entry.reverses, headed, entry.secret)


def _change(table: GameTable, subject: Subject) -> ChangeRow | None:
    now, remark = subject.document(), table.remarks.pop(subject.number, "")
    before: Document | None
    after: Document
    if subject.logged is None:
        before, after, xp = None, {}, now.get("xp", 0)
    else:
        before, after = differences.between(subject.logged, now) if now != subject.logged else ({}, {})
        xp = after.get("xp", 0) - before.get("xp", 0)
        if not (before or after or remark or subject.meant):
            return None
    silent = before is not None and not (before or after or remark)
    shown, secret = ([], []) if silent else subject.describe()
    return ChangeRow(
        campaign_id=table.id,
        subject=subject.number,
        kind=subject.kind_of_subject,
        before=before,
        after=after,
        shown=shown,
        secret=secret,
        remark=remark,
        xp=xp,
        meant=[dump(each) for each in subject.meant],
        silent=silent,
    )


def _death_fields() -> set[str]:
    return {hooks.undo_fields.death for hooks in game_hooks.every()}


def is_death(change: ChangeRow) -> bool:
    """Say whether a character died in a change."""
    return change.kind == "character" and any(map(change.after.get, _death_fields()))


def is_headed(changes: Iterable[ChangeRow]) -> bool:
    """Say whether something like a fight began or ended in an entry, or a session's end came or went."""
    news = {kind for kind, each in RECORDS.items() if each.makes_headlines}
    return any(
        "clock.ended" in each.after or (each.kind in news and "removed" in each.after) for each in changes
    )


def changes_party(change: ChangeRow) -> bool:
    """Say whether a character came, went, died or was renamed in a change."""
    listed = {"name", "status", "owner", *_death_fields()}
    return change.kind == "character" and (change.before is None or not listed.isdisjoint(change.after))


async def _watch_open(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note the open things whose messages are behind: their time is over, or someone in them has changed."""
    people = {number for number, change in changes.items() if changes_party(change)}
    moved = CAMPAIGN in changes and {"clock.session", "clock.scene"} & changes[CAMPAIGN].after.keys()
    for row in await queries.records(table.session, table.id, open=True) if people or moved else ():
        each = table.track_record(row)
        lapses = moved and each.prompt and each.prompt.lasts
        if each.value.has_message and (lapses or people.intersection(each.value.mentions(each.character))):
            table.stale.add(each.reference)


async def _require_room(table: GameTable, changes: Iterable[ChangeRow]) -> None:
    """Refuse records that are new or back, if there are too many of their kind or a name is taken."""
    for kind in {RECORDS[each.kind] for each in changes if each.after.get("removed") is False}:
        if not (kind.limit or kind.unique):
            continue
        loaded = [each for each in table.records.values() if each.row.kind == kind.kind]
        keys = await queries.record_keys(table.session, table.id, kind.kind)
        keys |= {each.number: each.row.key for each in loaded}
        gone = {each.number for each in loaded if each.removed}
        counts = Counter(key for number, key in keys.items() if number not in gone)
        if kind.limit and counts.total() > kind.limit[0]:
            raise RuleError(_(kind.limit[1]).format(limit=kind.limit[0]))
        if kind.unique and any(counts[each.row.key] > 1 for each in loaded if each.changed):
            raise RuleError(_("That cannot be undone, because its name has been used again since."))


def _watch_side_effects(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note how far an entry reaches into messages about other things."""
    effects = table.side_effects
    effects.logged = True
    for number, change in changes.items():
        fields = change.after.keys() | (change.before or {}).keys()
        effects.everything |= is_headed([change])
        if number == CAMPAIGN:
            effects.everything |= bool(fields - {"clock.round"})
        elif character := table.characters.get(number):
            shown_to_others = {*_SHOWN_TO_OTHERS, *_death_fields()}
            effects.everything |= change.before is None or bool(fields & shown_to_others)
            if fields - (character.kind.health_fields - {"conditions"}) - {"money", "items"}:
                effects.characters.add(number)
        elif changed := table.records.get(number):
            effects.characters |= changed.turn_takers


async def record(
    table: GameTable,
    headline: str,
    reason: str | None = None,
    *,
    account: Account = "adjusted",
    final: str = "",
    also: Iterable[Record[Any]] = (),
    reverses: int | None = None,
    kind: EntryKind = "",
    audience: Audience = EVERYONE,
) -> Receipt:
    """Log all that has changed at the table, and in the records that undo should restore `also`.

    The headline names no character, so that erasing one leaves no trace of it.
    """
    if audience.secret and table.why_not_secret:
        raise RuleError(table.why_not_secret)
    for hooks in game_hooks.every():
        await hooks.before_entry(table)
    subjects: list[Subject] = list(dict.fromkeys([*table.subjects, *also, *table.to_log]))
    table.to_log = []
    for subject in subjects:
        subject.store()
        await table.breathe()
    await roster.check_arrivals(table)
    changes = {}
    for subject in subjects:
        if change := _change(table, subject):
            changes[subject.number] = change
        await table.breathe()
    await _require_room(table, changes.values())
    await events.logging(table, changes)
    _watch_side_effects(table, changes)
    await _watch_open(table, changes)
    final, table.final = final or table.final, ""
    altered = any(change.before != change.after for change in changes.values())
    if not (kind or reverses) and any(map(is_death, changes.values())):
        kind = "death"
    table.campaign.row.entries += 1
    table.campaign.row.public_entries += not audience.secret
    entry = EntryRow(
        campaign_id=table.id,
        id=table.campaign.row.entries,
        number=None if audience.secret else table.campaign.row.public_entries,
        secret=audience.secret,
        reader_id=audience.reader,
        at=int(time.time()),
        member_id=table.caller.member_id,
        by_gm=table.acted_as_gm,
        headline=headline,
        reason=text.short(_("A reason or note"), reason),
        account=account,
        final=final or ("" if altered or reverses else NO_CHANGE),
        reverses=reverses,
        kind=kind,
        session=table.campaign.clock.session,
    )
    lines = []
    for subject in subjects:
        subject.mark_logged()
        if change := changes.get(subject.number):
            change.entry = entry.id
            if (isinstance(subject, Character) or change.shown or change.secret) and not change.silent:
                said = tuple(change.shown), change.remark, tuple(change.secret)
                lines.append(ReceiptLine(subject.name, *said, arrived=change.before is None))
    if table.left_out:
        absent = _("Left out, as they are not playing: {names}.").format(names=text.listing(table.left_out))
        lines.append(ReceiptLine("", (), absent))
    table.active = None
    table.did("entry", entry.id)
    table.session.add_all([entry, *changes.values()])
    return receipt(entry, lines, headed=is_headed(changes.values()))
