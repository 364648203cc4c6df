"""Taking an entry back, by adding one that reverses it."""

from collections.abc import Sequence
from typing import cast

from bot.services.core import game_hooks, history, ledger, reversal, undo_last, undo_rights
from bot.services.core.differences import by_item
from bot.services.core.entities import Character, Record, Subject
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Account, Receipt
from bot.services.core.reversal import Shortfall
from bot.services.core.undo_rights import Step
from bot.services.play import fights, overruling
from bot.storage import log, queries
from bot.storage.models import ChangeRow, EntryRow
from rules import games, text
from rules.errors import RuleError, Unconfirmed
from rules.fields import checked, dump
from rules.house_rules import Clock, House
from rules.language import _

# How many later changes to a subject are read. Older ones are noticed by the values that they left.
_LOOK_BACK = 50
_WHO_PLAYS = {"clock.signup", "clock.joined", "clock.absent", "clock.ended"}


class UndoQuestion(Unconfirmed):
    """An undo that needs a yes first."""

    def __init__(self, question: str, entry: int) -> None:
        super().__init__(question)
        self.entry = entry


def _fields(change: ChangeRow) -> set[str]:
    before, after = by_item(change.before or {}, change.after)
    return {*before, *after}


async def _steps(table: GameTable, entry: EntryRow) -> list[Step]:
    changes = await queries.changes(table.session, table.id, [entry.number])
    subjects: dict[int, Subject] = {table.campaign.number: table.campaign}
    subjects |= await table.numbered([change.subject for change in changes if change.kind == "character"])
    steps = []
    for change in changes:
        subject = await table.any_record(change.subject) if change.kind == "record" else None
        if found := subject or subjects.get(change.subject):
            before, after = by_item(change.before or {}, change.after)
            since = entry.number < table.campaign.row.entries and (before or after or change.before is None)
            most = max(2, _LOOK_BACK * 4 // max(4, len(changes)))
            later = (
                await log.changes_since(table.session, table.id, entry.number, most, found.number)
                if since
                else []
            )
            steps.append(Step(found, None if change.before is None else before, after, later))
    return steps


def _in_the_way(step: Step, fields: set[str]) -> set[str]:
    """List the fields whose later change stops these from going back."""
    subject, touched = step.subject, {field for change, _entry in step.later for field in _fields(change)}
    blocking = {field for field in fields & touched if reversal.is_plain(field, step.undo_fields)}
    # A death, or damage that was applied, settles what led up to it.
    if (entangled := step.undo_fields.entangled) and (settling := entangled[0]) not in fields:
        settled = subject.document().get(settling) and not fields.isdisjoint(entangled)
        blocking |= {settling} if settled else set()
    # A roll that more has been spent on cannot be taken back whole.
    return blocking if fields.isdisjoint(step.undo_fields.all_or_nothing) else blocking | touched


def _refuse(entry: EntryRow, blocked: Sequence[tuple[Step, set[str]]]) -> RuleError:
    later = {
        by.number: "; ".join(
            filter(None, [by.headline, step.subject.name, text.clip(", ".join(c.shown), 80)])
        )
        for step, fields in blocked
        for c, by in step.later
        if fields & _fields(c)
    }
    named = [_("entry {number} ({what})").format(number=number, what=what) for number, what in later.items()]
    if not named:
        sentence = _(
            "Entry {entry} ({headline}) cannot be undone, because what it changed has changed again."
        )
    else:
        sentence = _(
            "Entry {entry} ({headline}) cannot be undone, because the same thing was changed later "
            "by {later}. Undo that first, with /undo entry:{newest}"
        )
    values = {"later": text.listing(named, most=3), "newest": max(later, default=0)}
    return RuleError(sentence.format(entry=entry.number, headline=entry.headline, **values))


def _still_follows(step: Step) -> set[str]:
    """List the side effects that a later change brought about as well, or has changed again."""
    now, later = step.subject.document(), [change for change, _entry in step.later]
    moved = {field for field in step.fields - step.main_fields if now.get(field) != step.after.get(field)}
    return moved | {
        effect
        for effect, cause in step.undo_fields.caused_by.items()
        if any(change.after.get(cause, 0) > (change.before or {}).get(cause, 0) for change in later)
    }


def _is_short(name: str, short: Shortfall) -> str:
    sentences = {
        "xp": _("{name} has only {left:,} of the {wanted:,} XP left."),
        "money": _("{name} has only {left:,} of the {wanted:,} in money left."),
        "": _("{name} has only {left:,} of the {wanted:,} × {item} left."),
    }
    return sentences[short.field].format(name=name, left=short.left, wanted=short.wanted, item=short.item)


def _require_enough(table: GameTable, entry: EntryRow, short: list[str], *, confirmed: bool) -> None:
    said = " ".join(short[:6])
    if short and not table.is_gm:
        advice = _("A GM can take what is left, with /undo entry:{entry}").format(entry=entry.number)
        raise RuleError(_("{said} {advice}").format(said=said, advice=advice))
    if short and not confirmed:
        question = _("Undo entry {entry} anyway, and take what is left?").format(entry=entry.number)
        raise UndoQuestion(f"{said} {question}", entry.number)


def _restore(table: GameTable, entry: EntryRow, subject: Subject, result: reversal.Reversal) -> None:
    if not isinstance(subject, Character):
        subject.restore(result.document)
        return
    old = subject.sheet
    subject.restore(result.document)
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


async def _reverse(table: GameTable, entry: EntryRow, steps: Sequence[Step], *, confirmed: bool) -> None:
    only_side_effects = not any(step.main_fields for step in steps)
    results, blocked = [], []
    for step in steps:
        if step.before is not None and step.fields:
            keep = set() if only_side_effects else _still_follows(step)
            result = reversal.reverse(
                step.subject.document(), step.before, step.after, step.undo_fields, keep=keep
            )
            firm = step.fields if only_side_effects else step.main_fields
            blocked.append((step, result.clashes | _in_the_way(step, firm)))
            results.append((step.subject, result))
            await table.breathe()
    if any(fields for _step, fields in blocked):
        raise _refuse(entry, blocked)
    short = [_is_short(subject.name, each) for subject, result in results for each in result.short]
    _require_enough(table, entry, short, confirmed=confirmed)
    for subject, result in results:
        _restore(table, entry, subject, result)
        await table.breathe()


def _removed(steps: Sequence[Step]) -> list[Character]:
    """List the characters whom the entry made, or brought back."""
    arrivals = (s.subject for s in steps if s.before is None or s.before.get("status") == "deleted")
    return [each for each in arrivals if isinstance(each, Character) and each.row.status != "deleted"]


async def _require_sound_fight(table: GameTable) -> None:
    if (fight := table.campaign.fight) is None:
        return
    combatants = await table.numbered(fight.order)
    for who in combatants.values():
        if who.row.status != "active":
            sentence = _("That would leave {name} in the fight but out of play. Use /fight remove first.")
            raise RuleError(sentence.format(name=who.name))
    if not games.sound_fight(fight, {number: who.row.kind for number, who in combatants.items()}):
        raise RuleError(_("That cannot be undone: someone who was in that fight is gone for good."))


async def _follow_homebrew(table: GameTable, steps: Sequence[Step], old: House) -> None:
    """Have the sheets that took a homebrew entry after its change follow the undo too."""
    fields = (
        field.partition(".") for step in steps if step.subject is table.campaign for field in step.fields
    )
    edited = {name for key, _dot, name in fields if key in ("skills", "talents", "upgrades")}
    for name in sorted(edited | (set(old.hidden) ^ set(table.house.hidden))):
        await overruling.update_sheets(table, name, old)


def _require_same_session(table: GameTable, entry: EntryRow, steps: Sequence[Step]) -> None:
    """Keep a change to who was playing from reaching into a later session, or past its own session's end."""
    clock, fields = table.campaign.clock, {field for step in steps for field in step.fields}
    over = entry.session != clock.session or (clock.ended and "clock.ended" not in fields)
    if over and fields & _WHO_PLAYS and "clock.session" not in fields:
        sentence = _("Entry {entry} ({headline}) cannot be undone, because that session is over.")
        raise RuleError(sentence.format(entry=entry.number, headline=entry.headline))


def _reseat(table: GameTable, steps: Sequence[Step]) -> None:
    """Put back who was playing before a session began, whoever has joined or left it since."""
    before = next(step.before or {} for step in steps if step.subject is table.campaign)
    fresh = {"joined": (), "absent": (), "ended": False}
    was = {name: before.get(f"clock.{name}", unchanged) for name, unchanged in fresh.items()}
    table.campaign.clock = checked(Clock, dump(table.campaign.clock) | was)


async def _standing_entry(table: GameTable, number: int) -> list[EntryRow]:
    """Give an entry, and each undo of it and of those. The last is the one to reverse."""
    if not (found := await queries.entries(table.session, table.id, 1, number=number)):
        raise RuleError(_("There is no entry {entry}. /log lists the entries.").format(entry=number))
    chain = await history.undo_chain(table, found[0])
    if len(chain) % 2 == 0 or chain[-1].undone_by:
        sentence = _("Entry {entry} is already undone, by entry {undo}.")
        raise RuleError(sentence.format(entry=number, undo=chain[-1].undone_by or chain[-1].number))
    return chain


async def _first_of_chain(table: GameTable, entry: EntryRow) -> list[EntryRow]:
    """List an entry, the one that it undid, the one that that undid, and so on."""
    chain = [entry]
    while (earlier := chain[-1].reverses) and earlier < chain[-1].number:
        if not (found := await queries.entries(table.session, table.id, 1, number=earlier)):
            break
        chain += found
    return chain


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


async def take_back(table: GameTable, number: int, *, confirmed: bool = False) -> Receipt:
    """Reverse an entry. One that removes a character, or takes less than it gave, needs to be confirmed."""
    entry = (await _standing_entry(table, number))[-1]
    if entry.final:
        raise RuleError(_why_final(entry))
    steps = await _steps(table, entry)
    undo_rights.require(table, entry, steps)
    _require_same_session(table, entry, steps)
    removed, fight, house = _removed(steps), table.campaign.fight, table.house
    if not confirmed and (names := [each.name for each in removed if not each.is_npc]):
        question = _("This removes {names} from the campaign. /character restore can bring them back. Go on?")
        raise UndoQuestion(question.format(names=text.listing(names)), number)
    new_scene = any(step.fields & {"clock.session", "clock.scene"} for step in steps)
    if new_scene:
        await game_hooks.call_off(table)
    await _reverse(table, entry, steps, confirmed=confirmed)
    if entry.kind == "session_start" and new_scene:
        _reseat(table, steps)
    for character in removed:
        await fights.withdraw(table, character, "deleted")
    await _require_sound_fight(table)
    await game_hooks.fight_changed(table, fight)
    await _follow_homebrew(table, steps, house)
    records = [step.subject for step in steps if isinstance(step.subject, Record)]
    for step in steps:
        if isinstance(step.subject, Character) and step.subject.row.status != "active":
            await game_hooks.call_off(table, step.subject.number)
    table.stale |= {record.value.part_of for record in records if record.value.part_of}
    chain = await _first_of_chain(table, entry)
    headline = (
        _("Undo of entry {entry} ({headline})") if len(chain) % 2 else _("Redo of entry {entry} ({headline})")
    )
    deals_cards = new_scene and any([await hooks.scene_deals_cards(table) for hooks in game_hooks.every()])
    receipt = await ledger.record(
        table,
        headline.format(entry=chain[-1].number, headline=chain[-1].headline),
        account=cast(Account, entry.account),
        final=ledger.DEALS_CARDS if deals_cards else "",
        also=records,
        reverses=entry.number,
    )
    entry.undone_by = receipt.number
    table.reversed_entries |= {chain[-1].number, *(each.number for each in chain[:2])}
    return receipt


async def undo(table: GameTable, number: int | None) -> Receipt:
    """Reverse a chosen entry or, with no number, the caller's last action."""
    return await (take_back(table, number) if number else undo_last.undo_last(table, take_back))
