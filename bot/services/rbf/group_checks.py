"""A GM's call for a check from the whole party."""

from dataclasses import dataclass, replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.core.record_types import waits
from bot.services.rbf import checks
from bot.services.rbf.checks import Extras, Rolled
from bot.services.rbf.record_types import Call, CheckRoll
from rules import limits
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf.checks import Ask, Check
from rules.rbf.sheet import Sheet


@dataclass(frozen=True)
class Called:
    """A call, and each character's check so far. It takes answers only while its scene is `current`."""

    record: Record[Call]
    results: list[tuple[str, Check | None]]
    current: bool = True

    @property
    def waiting(self) -> bool:
        """Whether anyone who could roll has not yet."""
        return any(check is None for _name, check in self.results)

    @property
    def may_roll(self) -> bool:
        """Whether it still takes answers."""
        return self.current and self.waiting

    @property
    def may_close(self) -> bool:
        """Whether it lacks an answer, even from someone who can no longer give one."""
        return self.may_roll or waits(self.record.value)


async def _answers(table: GameTable, call: Call) -> dict[Character, Check | None]:
    """Give the check of each who has answered, and None for each who still could."""
    answers = {}
    for number, character in (await table.numbered(list(call.rolls))).items():
        roll = await table.any_record(made) if (made := call.rolls[number]) else None
        check = (
            roll.value.check if roll and isinstance(roll.value, CheckRoll) and not roll.value.void else None
        )
        if check or (character.status == "active" and character.kind.alive(character.sheet)):
            answers[character] = check
    return answers


async def view(table: GameTable, record: Record[Call]) -> Called:
    """Gather the results."""
    results = [(each.name, check) for each, check in (await _answers(table, record.value)).items()]
    return Called(record, results, record.scene == table.campaign.clock.stamp)


async def call(table: GameTable, skill: str, tn: int | None) -> Called:
    """Ask the party's RBF characters for a check."""
    table.require_gm()
    ask = Ask(table.house.book.skill(skill), tn)
    if not (party := await roster.party(table, Sheet)):
        raise RuleError(_("The party has no RBF character to ask."))
    if len(party) > limits.COMBATANTS:
        raise RuleError(
            _("A call reaches at most {limit} characters. Retire those not in play.").format(
                limit=limits.COMBATANTS
            )
        )
    if len(await table.open_records(kind="call", scene=table.campaign.clock.stamp)) >= limits.OPEN_CALLS:
        words = _("{most} calls wait in this scene, which is the limit. Answer some, or use /scene next.")
        raise RuleError(words.format(most=limits.OPEN_CALLS))
    return await view(table, table.add_record(Call(ask.skill, tn, {each.number: None for each in party})))


async def answer(table: GameTable, number: int, *, for_all: bool = False) -> list[Rolled]:
    """Roll for one of the caller's characters, the active one first, or as a GM for all who have not."""
    record = await table.load_record(number, Call)
    if for_all:
        table.require_gm()
    if record.scene != table.campaign.clock.stamp:
        raise Stale(
            _("That call belongs to an earlier scene. A GM can close it, or make a new /call."), number
        )
    answers = await _answers(table, record.value)
    waiting = [each for each, check in answers.items() if not check and (for_all or table.owns(each))]
    if not waiting:
        raise Stale(_("No character of yours has this roll still to make."), number)
    made = []
    for character in waiting if for_all else [max(waiting, key=lambda each: each.row.chosen)]:
        ask = Ask(record.value.skill, record.value.tn)
        made.append(rolled := await checks.make_check(table, character, ask, Extras(), call=number))
        record.value = replace(
            record.value, rolls={**record.value.rolls, character.number: rolled.record.number}
        )
    table.stale.add(number)
    return made


async def close(table: GameTable, number: int) -> Receipt:
    """Stop waiting for those who have not rolled."""
    table.require_gm()
    record = await table.load_record(number, Call)
    made: dict[int, int | None] = {who: roll for who, roll in record.value.rolls.items() if roll}
    if made == record.value.rolls:
        raise Stale(_("That call is closed already."), number)
    record.value = replace(record.value, rolls=made)
    table.stale.add(number)
    return await ledger.record(
        table, _("Call for {skill} closed").format(skill=term(record.value.skill)), also=[record]
    )
