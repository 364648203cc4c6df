"""Writing the log: one entry for an action, with each field that it changed."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from bot.services.core import differences, game_hooks, roster
from bot.services.core.entities import CAMPAIGN, Character, Record, Subject
from bot.services.core.game_table import GameTable
from bot.storage import log, queries
from bot.storage.models import ChangeRow, EntryRow
from rules import text
from rules.fields import Document, dump
from rules.language import _

Account = Literal["earned", "burnt", "spent", "adjusted"]
# What an entry is, for the recap. Any other entry is bookkeeping.
EntryKind = Literal[
    "", "arrival", "fight_start", "fight_end", "death", "xp", "loot", "purchase", "session_start"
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
class Line:
    """What happened to one character or, with no name, to the campaign."""

    name: str
    changes: tuple[str, ...]
    remark: str = ""
    secret: tuple[str, ...] = ()


@dataclass(frozen=True)
class Receipt:
    """An entry, as it is announced."""

    number: int
    headline: str
    reason: str
    lines: tuple[Line, ...]
    undoable: bool
    # The entry that this one undoes.
    reverses: int | None = None
    # Whether the headline is the result, whoever changed.
    headed: bool = False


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


def _watch_fight(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note whether the tracker is now behind."""
    fight, was = table.campaign.fight, table.campaign.logged or {}
    touched = fight and not changes.keys().isdisjoint(fight.order)
    if touched or ((fight or was["fight"]) and CAMPAIGN in changes):
        table.stale.add(CAMPAIGN)


def _turned_cards(table: GameTable) -> bool:
    """Say whether initiative cards were turned over, as they can be when the last one awaited leaves."""
    fight, was = table.campaign.fight, table.campaign.logged or {}
    if not (fight and fight.initiative):
        return False
    known = was["fight"] and was["fight"][0]["initiative"]
    return not known or was["clock"]["round"] != table.campaign.clock.round


def is_death(change: ChangeRow) -> bool:
    """Say whether a character died in a change."""
    deaths = (hooks.undo_fields.death for hooks in game_hooks.every())
    return change.kind == "character" and any(map(change.after.get, deaths))


def is_headed(changes: Iterable[ChangeRow]) -> bool:
    """Say whether a fight began or ended in an entry, or a session's end came or went."""
    own = ((change.before or {}, change.after) for change in changes if change.kind == "campaign")
    return any(
        bool(before.get(field)) != bool(after.get(field))
        for before, after in own
        for field in ("fight", "clock.ended")
    )


async def _watch_session(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note whether a session's message, which says who is playing, is now behind."""
    listed = {"name", "status", *(hooks.undo_fields.death for hooks in game_hooks.every())}
    seats = {"clock.session", "clock.joined", "clock.absent", "clock.ended"}
    party = [changes[n] for n, each in table.characters.items() if n in changes and not each.is_npc]
    moved = CAMPAIGN in changes and seats & changes[CAMPAIGN].after.keys()
    if moved or any(change.before is None or listed & change.after.keys() for change in party):
        was = (table.campaign.logged or {})["clock"]["session"]
        for session in {was, table.campaign.clock.session} - {0}:
            starts = await log.starts(table.session, table.id, session)
            table.stale_entries.update(entry.number for entry in starts)


async def _watch_open(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note the open things whose messages are behind: their time is over, or someone in them has changed."""
    listed = {"name", "status", "owner", *(hooks.undo_fields.death for hooks in game_hooks.every())}
    people = {n for n, change in changes.items() if n in table.characters and listed & change.after.keys()}
    moved = CAMPAIGN in changes and {"clock.session", "clock.scene"} & changes[CAMPAIGN].after.keys()
    for row in await queries.records(table.session, table.id, open=True) if people or moved else ():
        each = await table.any_record(row.number)
        assert each is not None
        if each.value.has_message and (
            (moved and each.value.lasts) or people & {each.character, *each.value.waits_for(each.character)}
        ):
            table.stale.add(each.number)


def _watch_side_effects(table: GameTable, changes: dict[int, ChangeRow]) -> None:
    """Note how far an entry reaches into messages about other things."""
    effects = table.side_effects
    effects.logged = True
    for number, change in changes.items():
        fields = change.after.keys() | (change.before or {}).keys()
        if number == CAMPAIGN:
            effects.everything |= bool(fields - {"fight", "clock.round"}) or is_headed([change])
        elif character := table.characters.get(number):
            deaths = {hooks.undo_fields.death for hooks in game_hooks.every()}
            effects.everything |= change.before is None or bool(fields & {*_SHOWN_TO_OTHERS, *deaths})
            if fields - (character.kind.health_fields - {"conditions"}) - {"money", "items"}:
                effects.characters.add(number)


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
) -> Receipt:
    """Log all that has changed at the table, and in the records that undo should restore `also`.

    The headline names no character, so that erasing one leaves no trace of it.
    """
    for hooks in game_hooks.every():
        await hooks.before_entry(table)
    subjects: list[Subject] = [
        *table.characters.values(),
        table.campaign,
        *dict.fromkeys([*also, *table.to_log]),
    ]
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
    _watch_fight(table, changes)
    _watch_side_effects(table, changes)
    await _watch_session(table, changes)
    await _watch_open(table, changes)
    final = final or (CARDS_SEEN if _turned_cards(table) else "")
    altered = any(change.before != change.after for change in changes.values())
    if not (kind or reverses) and any(map(is_death, changes.values())):
        kind = "death"
    table.campaign.row.entries += 1
    entry = EntryRow(
        campaign_id=table.id,
        number=table.campaign.row.entries,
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
            change.entry = entry.number
            if (isinstance(subject, Character) or change.shown) and not change.silent:
                lines.append(Line(subject.name, tuple(change.shown), change.remark, tuple(change.secret)))
    if table.left_out:
        lines.append(
            Line(
                "",
                (),
                _("Left out, as they are not playing: {names}.").format(names=text.listing(table.left_out)),
            )
        )
    table.active = None
    table.did("entry", entry.number)
    table.session.add_all([entry, *changes.values()])
    headed = is_headed(changes.values())
    return Receipt(entry.number, headline, entry.reason, tuple(lines), not entry.final, reverses, headed)
