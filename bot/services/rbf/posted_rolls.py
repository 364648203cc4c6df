"""A roll once it is made: what its message shows, who may see it, and whether it can still change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from bot.services.actions.record_types import DiceRoll
from bot.services.core import events, ledger, references, roster, visibility
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt, ReceiptLine
from bot.services.core.side_effects import LATEST
from bot.services.fights import fights, positions
from bot.services.fights.record_types import StoredFight
from bot.services.rbf import warrior
from bot.services.rbf.record_types import CheckRoll
from bot.storage import queries
from bot.storage.models import ChangeRow
from rules.actions.results import Results
from rules.errors import RuleError
from rules.language import N_, _
from rules.rbf import checks, features
from rules.rbf.checks import Burn, Outcome
from rules.rbf.sheet import FeatureKey, Sheet

OUTCOMES: dict[Outcome, str] = {
    "critical success": N_("critical success"),
    "success": N_("success"),
    "failure": N_("failure"),
    "critical failure": N_("critical failure"),
}
# How many of a roll's latest log entries are read for its card.
_ENTRIES = 50


@dataclass(frozen=True)
class Rolled:
    """A roll to show. `offers` holds each feature that could help, with who has it.

    `burns` holds each use of XP that could. `cost` and `hit` are the entries for its energy and its damage.
    """

    record: Record[Any]
    name: str = ""
    foe: str = ""
    offers: list[tuple[FeatureKey, Character]] = field(default_factory=list)
    current: bool = True
    receipt: Receipt | None = None
    notice: str = ""
    burns: tuple[Burn, ...] = ()
    cost: Receipt | None = None
    hit: Receipt | None = None
    victim_gone: bool = False
    # Whether a Warrior's hit can still bring its condition.
    may_inflict: bool = False
    roller_gone: bool = False
    # Whether it is the action of the turn that is on.
    on_turn: bool = False
    # What there is to tell about the end of a turn that a change to the roll finished.
    turn_news: Receipt | None = None
    # Those whom it could affect, and who are no longer here.
    gone: Collection[int] = ()

    @property
    def known_tn(self) -> int | None:
        """A check's TN, unless it is an enemy's, which is secret."""
        roll: CheckRoll = self.record.value
        return None if roll.foe else roll.check.tn

    @property
    def landing(self) -> list[Results]:
        """What a check does to each whom it does anything to."""
        return list(self.record.value.landing(self.record.character).values())

    @property
    def may_waive(self) -> bool:
        """Whether it has damage that is still to be settled."""
        return isinstance(self.record.value, CheckRoll) and self.record.value.damage_due

    @property
    def may_apply(self) -> bool:
        """Whether it has damage to settle, and someone is there to take it."""
        record = self.record
        return self.may_waive and any(who not in self.gone for who in record.value.landing(record.character))

    @property
    def void(self) -> bool:
        """Whether it was taken back."""
        return isinstance(self.record.value, CheckRoll) and self.record.value.void

    @property
    def may_reveal(self) -> bool:
        """Whether it is a secret roll that still counts."""
        return self.record.value.secret and not self.void

    @property
    def private(self) -> bool:
        """Whether its card is private: it is secret, or it answers a call, whose message shows the result."""
        roll = self.record.value
        return roll.secret or (isinstance(roll, CheckRoll) and roll.call is not None)


async def gone(table: GameTable, record: Record[CheckRoll]) -> set[int]:
    """Give those whom a roll could affect, and who are no longer here."""
    people = await table.numbered(victims := record.value.victims(record.character))
    return {who for who in victims if who not in people or people[who].is_gone}


def _victim_gone(record: Record[CheckRoll], absent: Collection[int]) -> bool:
    return 0 < len(absent) == len(record.value.victims(record.character))


def why_it_stands(table: GameTable, record: Record[CheckRoll], absent: Collection[int]) -> str:
    """Say why a check can no longer be changed; nothing if it can. `absent` is what `gone` gives for it."""
    roll = record.value
    if roll.void:
        return _("That roll was taken back, so it no longer counts. Roll again.")
    if roll.applied:
        return _(
            "That roll's damage has been applied, so it stands. Undo on the damage's message reopens it."
        )
    if _victim_gone(record, absent):
        return _("Whoever that roll could hurt is no longer here, so it stands.")
    if roll.waived:
        return _(
            "That roll's damage was waived, so it stands. Undo on the “Damage waived” message reopens it."
        )
    if record.scene != table.campaign.clock.stamp:
        return _("That roll belongs to an earlier scene, so it stands.")
    return ""


def why_no_burn(roll: CheckRoll, roller: Character, use: Burn) -> str:
    """Say why burning XP cannot help a check that is still open; nothing if it can."""
    return checks.futile(roll.weakest, use, roller.sheet_as(Sheet).xp, tn_known=not roll.foe)


async def _entries(table: GameTable, record: Record[CheckRoll]) -> tuple[Receipt | None, Receipt | None]:
    """Read back from the log what the roll cost in energy, and what its damage did."""
    if record.value.void or not record.revision:
        return None, None
    await table.session.flush()
    entries = await queries.entries(table.session, table.id, _ENTRIES, subject=record.number)
    changes = await queries.changes(table.session, table.id, [entry.id for entry in entries])
    own = {change.entry: change.after for change in changes if change.subject == record.number}

    def latest(key: str, who: int | None, *, value: bool) -> Receipt | None:
        entry = next((each for each in entries if own[each.id].get(key) is value), None)
        if entry is None:
            return None
        theirs = (each for each in changes if (each.entry, each.subject) == (entry.id, who))
        lines = tuple(ReceiptLine("", tuple(each.shown), each.remark) for each in theirs)
        return replace(ledger.receipt(entry, lines), reason="", reverses=None)

    hit = (
        latest("applied", record.value.victim(record.character), value=True) if record.value.applied else None
    )
    return latest("void", record.character, value=False), hit


@references.state_of(CheckRoll, DiceRoll)
async def view(
    table: GameTable, record: Record[Any], receipt: Receipt | None = None, notice: str = ""
) -> Rolled:
    """Gather what a roll's message shows."""
    record.store()
    roll, number = record.value, record.character
    if not isinstance(roll, CheckRoll) or number is None:
        return Rolled(record)
    people = await table.numbered([number, *([roll.foe] if roll.foe else [])])
    roller, foe = people[number], people.get(roll.foe or 0)
    absent = await gone(table, record)
    current = roller.status == "active" and not why_it_stands(table, record, absent)
    own = current and not roller.is_npc
    offers = [(key, roller) for key in features.offered(roller.sheet_as(Sheet), roll.weakest)] if own else []
    if current and roll.check.role == "defense" and not roll.check.succeeded and not roll.secret:
        allies = (ally for ally in await roster.party(table, Sheet) if ally is not roller)
        allies = (ally for ally in allies if positions.may_be_adjacent(table, roller.number, ally.number))
        offers += [
            (key, ally)
            for ally in allies
            for key in features.offered(ally.sheet_as(Sheet), roll.check, ally=True)
        ]
    may_burn = own and roller.sheet_as(Sheet).xp > 0
    burns = tuple(use for use in get_args(Burn) if may_burn and not why_no_burn(roll, roller, use))
    cost, hit = await _entries(table, record)
    names, alone = (roller.name, foe.name if foe else ""), _victim_gone(record, absent)
    may_inflict = roller.status == "active" and await warrior.is_free(table, record)
    rolled = Rolled(record, *names, offers, current, receipt, notice, burns, cost, hit, alone, may_inflict)
    on_turn = roll.ends_turn and fights.is_on(table, roll.turn)
    return replace(rolled, roller_gone=roller.status != "active", on_turn=on_turn, gone=absent)


@events.logging.subscribe
async def _follow_allies(table: GameTable, changes: Mapping[int, ChangeRow]) -> None:
    """Have failed defenses looked at again after a move or a new path, since they offer an ally's help."""
    theirs = (each for each in changes.values() if each.kind in (StoredFight.kind, "character"))
    fields = (field for each in theirs for field in (*(each.before or ()), *each.after))
    if any(field.startswith(("combatants", "map", "paths")) for field in fields):
        for each in await table.latest_records([CheckRoll.kind], LATEST):
            check = each.value.check
            if each.character and check.role == "defense" and not (check.succeeded or each.value.applied):
                table.side_effects.characters.add(each.character)


async def visible(table: GameTable, number: int) -> Record[Any]:
    """Load a roll that the caller may see."""
    record = await table.any_record(number)
    if record is None or not isinstance(record.value, CheckRoll | DiceRoll):
        raise RuleError(_("That roll has been erased."))
    if not visibility.sees_record(table, record):
        raise RuleError(_("That roll is secret. Only its roller and the GMs can see it."))
    return record


async def controlled(table: GameTable, number: int) -> tuple[Record[Any], Character]:
    """Load a check and its character, for their player or a GM."""
    record = await visible(table, number)
    return record, table.require_control(await table.character(record.character))


async def show(table: GameTable, number: int) -> Rolled:
    """Look at a secret roll."""
    return await view(table, await visible(table, number))


async def reveal(table: GameTable, number: int) -> Rolled:
    """Make a secret roll public."""
    record = await visible(table, number)
    unveil(table, record)
    return await view(table, record)


def unveil(table: GameTable, record: Record[Any]) -> None:
    """Let everyone see a roll, on any message that it is part of too."""
    record.value = replace(record.value, secret=False)
