"""Setting objectives, counting their steps and paying for them. A secret one is the GMs' alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.services.core import events, ledger, references, roster, visibility
from bot.services.core.entities import Record, Reference
from bot.services.core.finding import library, targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.objectives.record_types import Objective, Outcome
from bot.services.sessions import awards
from bot.services.undo import undo
from bot.storage import queries
from bot.storage.models import ChangeRow, RecordRow
from rules import limits, text
from rules.errors import RuleError
from rules.language import _

Move = Literal["up", "down", "complete", "fail", "reveal"]
PAGE = 4
# The public list of the open ones, and any page of a member's own list.
OPEN, LISTED = Reference("objectives", 0), Reference("objective list", 0)
_OUTCOME = RecordRow.data["outcome"].as_string()
_FIRST, _LAST, _AFTER = (
    RecordRow.data[name].as_integer() for name in ("first_session", "last_session", "after_record")
)


@dataclass(frozen=True)
class Card:
    """An objective, whether its XP would go to anyone in this party, and any entry to announce with it."""

    record: Record[Objective]
    pays: bool
    receipt: Receipt | None = None


@dataclass(frozen=True)
class Listing:
    """Some of the objectives that are open."""

    cards: list[Card]
    for_gm: bool = False
    page: int = 0
    more: bool = False


async def _pays(table: GameTable) -> bool:
    party = await roster.party(table)
    return not party or any(each.game.xp_for_objectives for each in party)


@references.state_of(Objective)
async def _card(table: GameTable, record: Record[Objective], receipt: Receipt | None = None) -> Card:
    return Card(record, await _pays(table), receipt)


async def _open(table: GameTable, **where: Any) -> list[Record[Objective]]:
    return (await library.newest(table, Objective, None, 0, _OUTCOME == "", **where))[::-1]


@references.state_of(OPEN.kind)
async def known(table: GameTable, _number: int = 0) -> Listing:
    """List the open ones that everyone may see, the oldest first."""
    found = await _open(table, secret=False)
    pays = bool(found) and await _pays(table)
    return Listing([Card(each, pays) for each in found])


async def listing(table: GameTable, page: int) -> Listing:
    """List the open ones. A GM gets them by the page, and then those that ended this session unrevealed."""
    if not table.is_gm:
        return await known(table)
    lately = _OUTCOME != "", table.campaign.clock.session <= _LAST
    found = await _open(table) + await library.newest(table, Objective, PAGE, 0, *lately, secret=True)
    page, pays = max(0, min(page, (len(found) - 1) // PAGE)), await _pays(table)
    cards = [Card(each, pays) for each in found[page * PAGE : (page + 1) * PAGE]]
    return Listing(cards, True, page, (page + 1) * PAGE < len(found))


async def of_sessions(table: GameTable, first: int, last: int) -> list[Objective]:
    """List those that the table knew to be open at some time in these sessions, the oldest first."""
    tests = last >= _FIRST, (_OUTCOME == "") | (first <= _LAST)
    found = await library.newest(table, Objective, None, 0, *tests, secret=False)
    return [each.value for each in reversed(found)]


async def completed_between(table: GameTable, earlier: int, later: int) -> list[Objective]:
    """List those, counters aside, that the table saw completed between the making of two records."""
    tests = _OUTCOME == "completed", _AFTER.between(earlier, later - 1)
    found = await library.newest(table, Objective, None, 0, *tests, secret=False)
    return [each.value for each in reversed(found) if each.value.xp]


def _require_room(name: str, others: Sequence[Record[Objective]]) -> None:
    if text.exact(name, [each.value.name for each in others]):
        said = _("There is an open objective called {name} already. /objective list shows it.")
        raise RuleError(said.format(name=name))
    if len(others) >= limits.OPEN_OBJECTIVES:
        said = _("{limit} objectives are open, which is the limit. Complete or fail one in /objective list.")
        raise RuleError(said.format(limit=limits.OPEN_OBJECTIVES))


@undo.undone.subscribe
async def _require_room_to_reopen(table: GameTable, undoing: undo.Undoing) -> None:
    """Hold an objective that an undo opens again to the same rules as a new one."""
    for step in undoing.steps:
        record = step.subject
        if not (isinstance(record, Record) and isinstance(record.value, Objective)):
            continue
        if step.fields & {"outcome", "removed"} and not (record.removed or record.value.outcome):
            _require_room(record.value.name, [each for each in await _open(table) if each is not record])


async def add(table: GameTable, name: str, count: int, xp: int, *, secret: bool) -> Card:
    """Set an objective."""
    table.require_gm()
    name = text.short(_("A name"), name, limits.NAME)
    if not text.fold(name):
        raise RuleError(_("An objective needs a name, such as Rescue the hostages."))
    _require_room(name, await _open(table))
    record = table.add_record(Objective(name, count, xp, secret, table.campaign.clock.session))
    await _log(table, record, _("New objective: {name}"))
    return await _card(table, record)


async def _log(table: GameTable, record: Record[Objective], headline: str) -> Receipt:
    said = headline.format(name=record.value.name)
    return await ledger.record(table, said, audience=visibility.of_record(record))


def _ended(table: GameTable, objective: Objective, outcome: Outcome) -> Objective:
    campaign = table.campaign
    return replace(
        objective, outcome=outcome, last_session=campaign.clock.session, after_record=campaign.row.serial
    )


async def _complete(table: GameTable, record: Record[Objective]) -> Receipt:
    """Pay the party for each step that is done, as one award."""
    objective = record.value if record.value.count > 1 else replace(record.value, done=1)
    if objective.xp and not objective.done:
        raise RuleError(_("No step is done yet, so there is nothing to award. Tap +1 first, or Fail."))
    record.value, amount = _ended(table, objective, "completed"), objective.xp * objective.done
    headline = _("Objective completed: {name}")
    pays = bool(amount) and await _pays(table)
    party = await targets.party(table) if pays else []
    if pays and not party:
        raise RuleError(_("Nobody is playing, so there is nobody to pay. Players use /session join first."))
    if not (paid := [each for each in party if each.game.xp_for_objectives]):
        return await _log(table, record, headline)
    await awards.party_xp(table, paid, amount)
    # The players see their XP arrive, but not what for.
    said = _("Award of {amount:,} XP") if objective.secret else headline
    return await ledger.record(
        table, said.format(name=objective.name, amount=amount), account="earned", kind="xp"
    )


async def _reveal(table: GameTable, record: Record[Objective]) -> None:
    objective = replace(record.value, secret=False, first_session=table.campaign.clock.session)
    record.value = _ended(table, objective, objective.outcome) if objective.outcome else objective
    await _log(table, record, _("Objective revealed: {name}"))


async def show(table: GameTable, number: int) -> Card:
    """Look at one as it now stands."""
    table.require_gm()
    return await _card(table, await table.load_record(number, Objective))


async def change(table: GameTable, number: int, revision: int, move: Move) -> Card:
    """Count a step, end an objective or reveal it, provided that it is still as the GM saw it."""
    record, receipt = (await show(table, number)).record, None
    if record.revision != revision:
        raise Stale(_("That objective has just changed, so I did nothing. Check it, and tap again."), number)
    match move:
        case "up" | "down":
            record.value = replace(record.value, done=record.value.done + (1 if move == "up" else -1))
            await _log(table, record, _("Objective: {name}"))
        case "complete":
            receipt = await _complete(table, record)
        case "fail":
            record.value = _ended(table, record.value, "failed")
            receipt = await _log(table, record, _("Objective failed: {name}"))
        case "reveal":
            await _reveal(table, record)
    return await _card(table, record, receipt)


@events.logging.subscribe
async def _follow(table: GameTable, changes: Mapping[int, ChangeRow]) -> None:
    """Note that the lists are behind. The public one is not even edited for a secret."""
    players = (changes[n] for n, who in table.characters.items() if n in changes and not who.is_npc)
    if any(map(ledger.changes_party, players)):
        # What an open one would pay depends on which games the party plays.
        rows = await queries.records(table.session, table.id, None, _OUTCOME == "", kind=Objective.kind)
        table.stale |= {Reference("record", row.number) for row in rows if not row.removed} | {LISTED}
    for number, each in changes.items():
        if each.kind == Objective.kind:
            unseen = table.records[number].value.is_secret and "secret" not in each.after
            table.stale |= {LISTED} if unseen else {LISTED, OPEN}
