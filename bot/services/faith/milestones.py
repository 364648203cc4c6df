"""FAITH's milestones: the players nominate, and the GM picks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services.core import events, ledger, references, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import library, targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.faith.record_types import Milestone, Nomination
from bot.services.objectives import objectives
from bot.services.objectives.record_types import Objective
from bot.storage.models import ChangeRow, RecordRow
from rules import limits, text
from rules.errors import RuleError
from rules.faith import advancement
from rules.faith.catalogue import SKILL_NAMES, SKILLS
from rules.faith.sheet import Sheet
from rules.language import _, term

PER_MESSAGE = 8


@dataclass(frozen=True)
class Board:
    """A milestone with its characters' names."""

    record: Record[Milestone]
    names: dict[int, str]
    receipt: Receipt | None = None
    left_out: tuple[str, ...] = ()
    # What was completed since the last milestone at which anything was awarded.
    completed: tuple[Objective, ...] = ()


@dataclass(frozen=True)
class Ballot:
    """The skills that a character could raise, the most recommended first, and the votes for each."""

    name: str
    skills: dict[str, int]


async def _names(table: GameTable, numbers: tuple[int, ...]) -> dict[int, str]:
    return {n: each.name for n, each in (await table.numbered(numbers)).items() if each.can_be_hurt}


@references.state_of(Milestone)
async def _board(table: GameTable, record: Record[Milestone], receipt: Receipt | None = None) -> Board:
    left_out = tuple((await _names(table, record.value.left_out)).values())
    earlier = await library.newest(
        table, Milestone, limits.OPEN_MILESTONES, 0, RecordRow.number < record.number
    )
    last = next((each.number for each in earlier if each.value.awarded), 0)
    completed = tuple(await objectives.completed_between(table, last, record.number))
    return Board(record, await _names(table, record.value.characters), receipt, left_out, completed)


@events.logging.subscribe
async def _follow(table: GameTable, changes: Mapping[int, ChangeRow]) -> None:
    """Have finished boards drawn again, if what counts as completed before them may have changed."""
    table.side_effects.everything |= any(
        each.kind == Milestone.kind or (each.kind == Objective.kind and {"outcome", "secret"} & {*each.after})
        for each in changes.values()
    )


async def begin(table: GameTable) -> list[Board]:
    """Open nominations for the party's FAITH characters who are playing."""
    table.require_gm()
    if not (everyone := await roster.party(table, Sheet)):
        raise RuleError(
            _("Milestones are for FAITH, and the party has no FAITH character. For RBF, use /award xp.")
        )
    if not (numbers := [each.number for each in await targets.party(table, Sheet)]):
        raise RuleError(_("No FAITH character is playing in this session. Use /award skill for one by name."))
    absent = tuple(each.number for each in everyone if each.number not in numbers)
    if len(numbers) > limits.COMBATANTS:
        raise RuleError(
            _("A milestone takes at most {limit} characters. Retire those not in play.").format(
                limit=limits.COMBATANTS
            )
        )
    groups = [tuple(numbers[at : at + PER_MESSAGE]) for at in range(0, len(numbers), PER_MESSAGE)]
    waiting = await table.open_records(kind="milestone", scene=table.campaign.clock.stamp)
    if len(waiting) + len(groups) > limits.OPEN_MILESTONES:
        words = _("A scene can have {most} milestones waiting. Award some first, from /waiting.")
        raise RuleError(words.format(most=limits.OPEN_MILESTONES))
    begun = [Milestone(group, left_out=absent if group is groups[0] else ()) for group in groups]
    return [await _board(table, table.add_record(each)) for each in begun]


async def show(table: GameTable, number: int) -> Board:
    """Look at a milestone as it now stands."""
    return await _board(table, await table.load_record(number, Milestone))


async def _open(table: GameTable, number: int, who: int) -> tuple[Record[Milestone], Character]:
    record, character = await table.load_record(number, Milestone), await table.character(who)
    if who in record.value.awarded or who not in record.value.characters:
        raise RuleError(_("{name} has had this milestone's award.").format(name=character.name))
    if not character.can_be_hurt:
        raise Stale(
            _("{name} is dead or retired, so is not in the party.").format(name=character.name), number
        )
    return record, character


async def ballot(table: GameTable, number: int, who: int, *, as_gm: bool) -> Ballot:
    """List what can be recommended, or picked, for a character."""
    if as_gm:
        table.require_gm()
    record, character = await _open(table, number, who)
    votes = Counter(each.skill for each in record.value.nominations if each.character == who)
    room = advancement.raisable(character.sheet_as(Sheet)) or list(SKILLS)
    return Ballot(character.name, {skill: votes[skill] for skill in sorted(room, key=lambda s: -votes[s])})


async def nominate(table: GameTable, number: int, who: int, skill: str, moment: str) -> Board:
    """Name a character's best moment and a skill. A member's second nomination replaces their first."""
    record, _character = await _open(table, number, who)
    new = Nomination(
        table.caller.member_id,
        who,
        text.find(skill, SKILL_NAMES, _("skill")),
        text.short(_("A moment"), moment),
    )
    others = (each for each in record.value.nominations if (each.member, each.character) != (new.member, who))
    record.value = replace(record.value, nominations=(*others, new))
    if len(record.value.nominations) > limits.NOMINATIONS:
        words = _("This milestone has {most} nominations, which is the limit. Tell the GM yours.")
        raise RuleError(words.format(most=limits.NOMINATIONS))
    return await _board(table, record)


async def award(table: GameTable, number: int, who: int, skill: str, xp: int) -> Board:
    """Give a character +1 in the picked skill, and 1 or 2 XP."""
    table.require_gm()
    record, character = await _open(table, number, who)
    skill = text.find(skill, SKILL_NAMES, _("skill"))
    character.sheet = advancement.milestone(character.sheet_as(Sheet), skill, xp)
    given = _("+1 {skill}, {xp} XP").format(skill=term(skill), xp=xp)
    record.value = replace(record.value, awarded={**record.value.awarded, who: given})
    return await _board(
        table, record, await ledger.record(table, _("Milestone"), account="earned", kind="xp", also=[record])
    )


async def skip(table: GameTable, number: int, who: int) -> Board:
    """Give a character nothing at this milestone."""
    table.require_gm()
    record, character = await _open(table, number, who)
    record.value = replace(record.value, awarded={**record.value.awarded, who: _("no award")})
    table.remark(character, _("Gets no award at this milestone."))
    return await _board(table, record, await ledger.record(table, _("Milestone"), also=[record]))
