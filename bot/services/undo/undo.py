"""Taking an entry back, by adding one that reverses it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from bot.services.core import game_hooks, history, ledger, roster, visibility
from bot.services.core.differences import ITEM, flatten
from bot.services.core.entities import GONE, Character, Record, Reference, Subject
from bot.services.core.events import Event
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Account, Receipt
from bot.services.core.records import RECORDS
from bot.services.undo import last, replay, reversal, rights
from bot.services.undo.reversal import Shortfall
from bot.services.undo.rights import SubjectChange
from bot.storage import log, queries
from bot.storage.models import ChangeRow, EntryRow
from rules import text
from rules.errors import RuleError, Unconfirmed
from rules.fields import Document, load
from rules.fights.turns import Fight
from rules.house_rules import House
from rules.intents import SET_OUTRIGHT, Intent
from rules.language import _

# How many later changes to a subject are read. Older ones are noticed by the values that they left.
_LOOK_BACK = 50


# A later change that stops an undo, with its subject and its entry.
_Obstacle = tuple[Subject, ChangeRow, EntryRow]


@dataclass(frozen=True)
class Undoing:
    """An entry that is being undone, with what it changed. `house` and `fights` are from before the undo."""

    entry: EntryRow
    steps: Sequence[SubjectChange]
    house: House
    fights: Sequence[Fight]

    def fields_of(self, subject: Subject) -> set[str]:
        """List the fields of one subject that go back."""
        return {field for step in self.steps if step.subject is subject for field in step.fields}


# An entry is about to be undone, and its changes have gone back. A feature may refuse at either moment.
undoing_begins: Event[[GameTable, Undoing], None] = Event()
undone: Event[[GameTable, Undoing], None] = Event()


class UndoQuestion(Unconfirmed):
    """An undo that needs a yes first."""

    def __init__(self, question: str, entry: int) -> None:
        super().__init__(question)
        self.entry = entry


def _fields(change: ChangeRow) -> set[str]:
    return {*(change.before or ()), *change.after}


async def _steps(table: GameTable, entry: EntryRow, original: EntryRow) -> list[SubjectChange]:
    """List what an entry did to each subject. It is `original`, or the latest undo or redo of that."""
    changes = await queries.changes(table.session, table.id, [entry.id], silent=True)
    firsts = (
        changes
        if entry is original
        else await queries.changes(table.session, table.id, [original.id], silent=True)
    )
    table.expect(len(changes))
    first = {change.subject: change for change in firsts}
    subjects: dict[int, Subject] = {table.campaign.number: table.campaign}
    subjects |= await table.numbered([change.subject for change in changes if change.kind == "character"])
    await table.load_records([change.subject for change in changes if change.kind in RECORDS])
    steps = []
    async for change in table.one_by_one(changes):
        subject = await table.any_record(change.subject) if change.kind in RECORDS else None
        if found := subject or subjects.get(change.subject):
            since = entry.id < table.campaign.row.entries and (_fields(change) or change.before is None)
            most = max(2, _LOOK_BACK * 4 // max(4, len(changes)))
            later = (
                await log.changes_since(table.session, table.id, entry.id, most, found.number)
                if since
                else []
            )
            steps.append(SubjectChange(found, change.before, change.after, later, first.get(found.number)))
    return steps


def _in_the_way(step: SubjectChange, fields: set[str]) -> set[str]:
    """List the fields whose later change stops these from going back."""
    subject, touched = step.subject, {field for change, _entry in step.later for field in _fields(change)}
    blocking = {field for field in fields & touched if reversal.is_plain(field, step.undo_fields)}
    if not fields.isdisjoint(step.undo_fields.together):
        blocking |= touched.intersection(step.undo_fields.together)
    # Damage that was applied settles what led up to it.
    if (entangled := step.undo_fields.entangled) and (settling := entangled[0]) not in fields:
        settled = subject.document().get(settling) and not fields.isdisjoint(entangled)
        blocking |= {settling} if settled else set()
    # A roll that more has been spent on cannot be taken back whole.
    return blocking if fields.isdisjoint(step.undo_fields.all_or_nothing) else blocking | touched


async def _changed_while_undone(
    table: GameTable, entry: EntryRow, step: SubjectChange, *, redo: bool
) -> list[_Obstacle]:
    """List what stops a record from being settled again, or an amount from being set again. Undos count."""
    settles = any(map((step.before or {}).get, step.undo_fields.entangled[:1]))
    amounts = _set_by(step.first) if redo else set()
    if not (settles or amounts):
        return []
    since = await log.history_from(table.session, table.id, step.subject.number, entry.id + 1, _LOOK_BACK)
    standing: dict[int | None, _Obstacle] = {}
    # In a long history, `since` has only the earliest changes, and `later` the latest.
    for change, by in [*step.later, *since]:
        if not standing.pop(by.reverses, None) and (settles or amounts & _fields(change)):
            standing[by.id] = step.subject, change, by
    return list(standing.values())


def _set_by(change: ChangeRow | None) -> set[str]:
    intents = (load(Intent, each) for each in (change and change.meant) or ())
    return {each.values["field"] for each in intents if each.rule == "set"} & {*SET_OUTRIGHT}


async def _set_outright(table: GameTable, step: SubjectChange) -> set[str]:
    """List the amounts that were set to a number since, which going back by a difference would miss."""
    found: set[str] = set()
    for change, by in step.later:
        if (fields := _set_by(change) & step.fields) and await history.stands(table, by):
            found |= fields
    return found


def _changed_later(step: SubjectChange, fields: set[str]) -> list[_Obstacle]:
    return [(step.subject, change, by) for change, by in step.later if fields & _fields(change)]


def _refuse(entry: EntryRow, obstacles: Sequence[_Obstacle], cause: str = "") -> RuleError:
    later = {
        by.number: "; ".join(filter(None, [by.headline, subject.name, text.clip(", ".join(c.shown), 80)]))
        for subject, c, by in obstacles
        if by.number
    }
    named = [_("entry {number} ({what})").format(number=number, what=what) for number, what in later.items()]
    if not entry.number:
        sentence = _("That cannot be undone, because it has been changed again since.")
    elif not named:
        sentence = _(
            "Entry {entry} ({headline}) cannot be undone, because what it changed has changed again."
        )
    else:
        sentence = _(
            "Entry {entry} ({headline}) cannot be undone, because the same thing was changed later "
            "by {later}. Undo that first, with /undo entry:{newest}"
        )
    values = {"later": text.listing(named, most=3), "newest": max(later, default=0)}
    return RuleError(
        text.sentences(cause, sentence.format(entry=entry.number, headline=entry.headline, **values))
    )


def _moved_on(step: SubjectChange) -> set[str]:
    """List the side effects that have changed again."""
    now = step.subject.document()
    return {field for field in step.fields - step.main_fields if now.get(field) != step.after.get(field)}


def _is_short(name: str, short: Shortfall) -> str:
    sentences = {
        "xp": _("{name} has only {left:,} of the {wanted:,} XP left."),
        "money": _("{name} has only {left:,} of the {wanted:,} in money left."),
        "": _("{name} has only {left:,} of the {wanted:,} × {item} left."),
    }
    return sentences[short.field.partition(".")[0]].format(
        name=name, left=short.left, wanted=short.wanted, item=short.item
    )


def _require_enough(
    table: GameTable,
    entry: EntryRow,
    results: Sequence[tuple[SubjectChange, reversal.Reversal]],
    *,
    confirmed: bool,
) -> None:
    """Refuse an undo that would give back more than it takes. Of a free gift, a GM may take what is left."""
    short = [(step, each) for step, result in results for each in result.short]
    if not short:
        return
    said = " ".join(_is_short(step.subject.name, each) for step, each in short[:6])
    if entry.reverses or any(change < 0 for step, _result in results for change in step.goods):
        spent = (_changed_later(step, {each.field or ITEM + each.item}) for step, each in short)
        raise _refuse(entry, [each for found in spent for each in found], said)
    if not table.is_gm:
        advice = _("A GM can take what is left, with /undo entry:{entry}").format(entry=entry.number)
        raise RuleError(_("{said} {advice}").format(said=said, advice=advice))
    if not confirmed:
        question = _("Undo entry {entry} anyway, and take what is left?").format(entry=entry.number)
        raise UndoQuestion(f"{said} {question}", entry.id)


def _restore(table: GameTable, entry: EntryRow, subject: Subject, document: Document) -> None:
    if not isinstance(subject, Character):
        subject.restore(document)
        return
    old = subject.sheet
    subject.restore(document)
    values = {"name": subject.name, "entry": entry.number}
    if not subject.is_npc and subject.row.owner_id is None:
        raise RuleError(
            _("That cannot be undone: {name}'s earlier player erased their data.").format(**values)
        )
    if table.is_gm:
        return
    if subject.kind.alive(old) != subject.kind.alive(subject.sheet):
        sentence = _(
            "Only a GM can kill {name} or bring them back from the dead. Ask for /undo entry:{entry}"
        )
        raise RuleError(sentence.format(**values))
    if not subject.is_npc and (
        new := set(subject.game.illegal(subject.sheet)) - set(subject.game.illegal(old))
    ):
        advice = _("Undo what depends on it first, or ask a GM for /undo entry:{entry}").format(**values)
        raise RuleError(" ".join([_("That would break a rule."), *sorted(new), advice]))


async def _with_health(
    table: GameTable, entry: EntryRow, step: SubjectChange, document: Document, *, redo: bool
) -> Document:
    if not (isinstance(step.subject, Character) and step.first and step.first.before is not None):
        return document
    try:
        return await replay.health(table, step.subject, step.undo_fields, step.first, document, counts=redo)
    except replay.InTheWay as obstacle:
        raise _refuse(entry, [(step.subject, *each) for each in obstacle.later]) from None


async def _reverse(
    table: GameTable, entry: EntryRow, steps: Sequence[SubjectChange], *, redo: bool, confirmed: bool
) -> None:
    only_side_effects = not any(step.main_fields for step in steps)
    results, obstacles, blocked = [], [], False
    for step in steps:
        if step.before is not None:
            health = step.subject.kind.health_fields if isinstance(step.subject, Character) else set()
            keep = set() if only_side_effects else _moved_on(step)
            result = reversal.reverse(
                step.subject.document(), step.before, step.after, step.undo_fields, keep=keep
            )
            firm = step.fields if only_side_effects else step.main_fields
            clashes = (result.clashes | _in_the_way(step, firm)) - health
            clashes |= await _set_outright(table, step)
            obstacles += _changed_later(step, clashes)
            obstacles += await _changed_while_undone(table, entry, step, redo=redo)
            blocked |= bool(clashes)
            results.append((step, result))
            await table.breathe()
    if blocked or obstacles:
        raise _refuse(entry, obstacles)
    documents = [await _with_health(table, entry, step, each.document, redo=redo) for step, each in results]
    _require_enough(table, entry, results, confirmed=confirmed)
    same = [
        flatten(new) == flatten(step.subject.document())
        for (step, _r), new in zip(results, documents, strict=True)
    ]
    if all(same) and entry.final:
        raise RuleError(_why_final(entry))
    async for (step, _result), document, unchanged in table.one_by_one(
        zip(results, documents, same, strict=True)
    ):
        if isinstance(step.subject, Character) and unchanged:
            _note_no_change(table, step.subject, step)
        else:
            _restore(table, entry, step.subject, document)


def _note_no_change(table: GameTable, character: Character, step: SubjectChange) -> None:
    """Keep a character in an undo that leaves them as they are, so that its own undo finds them."""
    if step.fields:
        table.remark(character, _("Stays the same, because of what has happened since."))
    elif step.first and step.first.meant:
        character.meant = tuple(load(Intent, each) for each in step.first.meant)


def _removed(steps: Sequence[SubjectChange]) -> list[Character]:
    """List the characters whom the entry made, or brought back."""
    arrivals = (s.subject for s in steps if s.before is None or s.before.get("status") in GONE)
    return [each for each in arrivals if isinstance(each, Character) and not each.is_gone]


async def _standing_entry(table: GameTable, entry: int) -> EntryRow:
    """Give an entry or, if it has been undone and redone, the latest redo."""
    if not (found := await queries.entries(table.session, table.id, 1, visibility.entries(table), id=entry)):
        raise RuleError(_("That change has been erased. /log lists the entries."))
    chain = await history.undo_chain(table, found[0])
    if len(chain) % 2 == 0 or chain[-1].undone_by:
        if not found[0].number:
            raise RuleError(_("That is already undone."))
        sentence = _("Entry {entry} is already undone, by entry {undo}.")
        raise RuleError(sentence.format(entry=found[0].number, undo=chain[-1].number))
    return chain[-1]


def _headline(chain: Sequence[EntryRow]) -> str:
    """Word the undo of the first of a chain, whose last is the entry that began it."""
    first, is_undo = chain[-1], len(chain) % 2
    if first.number:
        said = _("Undo of entry {entry} ({headline})") if is_undo else _("Redo of entry {entry} ({headline})")
    else:
        said = _("Undone: {headline}") if is_undo else _("Redone: {headline}")
    return said.format(entry=first.number, headline=first.headline)


def _why_final(entry: EntryRow) -> str:
    known = {
        ledger.DICE_SEEN: _("Entry {entry} ({headline}) cannot be undone: its dice have been seen."),
        ledger.CARDS_SEEN: _("Entry {entry} ({headline}) cannot be undone: its cards have been seen."),
        ledger.NO_CHANGE: _("Entry {entry} ({headline}) cannot be undone: it changed nothing."),
        ledger.ASK_AGAIN: _("Entry {entry} ({headline}) cannot be undone. Send the request again."),
        ledger.DECLARE_AGAIN: _("Entry {entry} ({headline}) cannot be undone. Declare the action again."),
        ledger.DEALS_CARDS: _(
            "Entry {entry} ({headline}) cannot be undone: a new scene deals cards. Use /scene next."
        ),
    }
    sentence = known.get(entry.final, _("Entry {entry} ({headline}) cannot be undone: {why}."))
    return sentence.format(entry=entry.number, headline=entry.headline, why=entry.final)


async def take_back(table: GameTable, entry_id: int, *, confirmed: bool = False) -> Receipt:
    """Reverse an entry. One that removes a character, or takes less than it gave, needs to be confirmed."""
    entry = await _standing_entry(table, entry_id)
    # Healing that changed nothing may matter now, if an earlier entry has been undone since.
    if entry.final not in ("", ledger.NO_CHANGE):
        raise RuleError(_why_final(entry))
    chain = await history.undone_chain(table, entry)
    steps = await _steps(table, entry, chain[-1])
    rights.require(table, entry, steps)
    undoing = Undoing(entry, steps, table.house, [each.value for each in table.fights])
    removed = _removed(steps)
    await undoing_begins(table, undoing)
    if not confirmed and (names := [each.name for each in removed if not each.is_npc]):
        question = _("This removes {names} from the campaign. /character restore can bring them back. Go on?")
        raise UndoQuestion(question.format(names=text.listing(names)), entry_id)
    await _reverse(table, entry, steps, redo=len(chain) % 2 == 0, confirmed=confirmed)
    await roster.take_out(table, *removed)
    for step in steps:
        if isinstance(step.subject, Character) and step.subject.row.status != "active":
            await game_hooks.call_off(table, step.subject.number)
    await undone(table, undoing)
    records = [step.subject for step in steps if isinstance(step.subject, Record)]
    receipt = await ledger.record(
        table,
        _headline(chain),
        account=cast(Account, entry.account),
        also=records,
        reverses=entry.id,
        audience=visibility.of_entry(entry),
    )
    entry.undone_by = receipt.id
    for step in steps:
        # Damage that was taken back is not owed again, though its message can still apply it.
        if isinstance(step.subject, Record) and step.subject.owes_damage and step.after.get("applied"):
            step.subject.row.open = False
    table.stale |= {Reference("entry", each.id) for each in chain}
    return receipt


async def undo(table: GameTable, number: int | None) -> Receipt:
    """Reverse the entry that members know by this number or, with none, the caller's last action."""
    if not number:
        return await last.undo_last(table, take_back)
    if not (found := await queries.entries(table.session, table.id, 1, number=number)):
        raise RuleError(_("There is no entry {entry}. /log lists the entries.").format(entry=number))
    return await take_back(table, found[0].id)
