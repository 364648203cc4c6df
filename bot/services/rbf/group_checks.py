"""A GM's call for a check from the party, or from some of it."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.services.core import ledger, references, roster
from bot.services.core.entities import Character, Record
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.core.ledger import Receipt
from bot.services.rbf import called_lines, checks, posted_rolls
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import Call, CheckRoll
from rules import limits, text
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf.checks import Ask, Check, options
from rules.rbf.sheet import Sheet

# What skills are compared against, where a call has no TN.
_MIDDLING_TN = 12


@dataclass(frozen=True)
class Called:
    """A call, and each character's check so far. It takes answers only while its scene is `current`."""

    record: Record[Call]
    results: list[tuple[str, Check | None]]
    current: bool = True
    # The names of those whose check is for the GMs alone, and whether the caller is one.
    hidden: set[str] = field(default_factory=set)
    for_gm: bool = False
    # The players who have still to roll.
    players: tuple[int, ...] = ()
    # When the call is new: those who were not asked, as they are not playing.
    left_out: tuple[str, ...] = ()
    # Those of its skills that the campaign still has.
    listed: tuple[str, ...] = ()

    @property
    def skills(self) -> str:
        """Its skill, or the choice of them, in words."""
        return _skills(self.record.value)

    @property
    def secret(self) -> bool:
        """Whether anything in it is for the GMs alone."""
        return self.record.value.secret

    @property
    def waiting(self) -> bool:
        """Whether anyone who could roll has not yet."""
        return any(check is None for _name, check in self.results)

    @property
    def may_roll(self) -> bool:
        """Whether it still takes answers."""
        return self.current and self.waiting and bool(self.listed)

    @property
    def may_close(self) -> bool:
        """Whether it lacks an answer, even from someone who can no longer give one."""
        return self.current and (self.waiting or self.record.prompt is not None)


def _skills(call: Call) -> str:
    return text.listing(map(term, call.skills), "or")


def _listed(table: GameTable, call: Call) -> tuple[str, ...]:
    return tuple(each for each in call.skills if text.exact(each, table.house.book.skills))


async def _answers(table: GameTable, call: Call) -> dict[Character, CheckRoll | None]:
    """Give the roll of each who has answered, and None for each who still could."""
    answers: dict[Character, CheckRoll | None] = {}
    for number, character in (await table.numbered(call.rolls)).items():
        roll = await table.any_record(made) if (made := call.rolls[number]) else None
        if roll and isinstance(roll.value, CheckRoll) and not roll.value.void:
            answers[character] = roll.value
        elif _can_roll(character):
            answers[character] = None
    return answers


def _can_roll(character: Character) -> bool:
    return character.status == "active" and character.kind.alive(character.sheet)


@references.state_of(Call)
async def view(table: GameTable, record: Record[Call]) -> Called:
    """Gather the results."""
    answers = (await _answers(table, record.value)).items()
    return Called(
        record,
        [(each.name, roll.check if roll else None) for each, roll in answers],
        record.scene == table.campaign.clock.stamp,
        {each.name for each, roll in answers if roll and roll.secret},
        table.is_gm,
        tuple(each.owner_id for each, roll in answers if each.owner_id and not roll),
        tuple(table.left_out),
        _listed(table, record.value),
    )


async def _asked(table: GameTable, who: str | None) -> list[Character]:
    """Find those whom a call is for. Of a whole party, that is its RBF characters."""
    present = await targets.party(table, Sheet) if who is None else await targets.named(table, who)
    if who and targets.means_party(who):
        present = [each for each in present if isinstance(each.sheet, Sheet)]
    for each in present:
        checks.ranger(each)
        if not _can_roll(each):
            raise RuleError(_("{name} is out of play, and cannot be asked to roll.").format(name=each.name))
    if not present and table.left_out:
        raise RuleError(
            _("No RBF character is playing in this session. Name some with the character option.")
        )
    if not present and any(each.game.cards for each in await roster.party(table)):
        raise RuleError(_("Calls are for RBF. In FAITH, ask the players to use /confront or /act."))
    if not present:
        raise RuleError(_("The party has no RBF character to ask."))
    return present


async def call(
    table: GameTable, skill: str, tn: int | None, who: str | None = None, *, secret: bool = False
) -> Called:
    """Ask for a check from those named or, by default, the RBF characters who are playing."""
    table.require_gm()
    party = await _asked(table, who)
    wanted = called_lines.read(table, skill, tn)
    if len(party) > limits.COMBATANTS:
        raise RuleError(
            _("A call reaches at most {limit} characters. Retire those not in play.").format(
                limit=limits.COMBATANTS
            )
        )
    if len(await table.open_records(kind="call", scene=table.campaign.clock.stamp)) >= limits.OPEN_CALLS:
        words = _("{most} calls wait in this scene, which is the limit. Answer some, or use /scene next.")
        raise RuleError(words.format(most=limits.OPEN_CALLS))
    asked = replace(wanted, rolls={each.number: None for each in party}, secret=secret)
    return await view(table, table.add_record(asked))


def _best(table: GameTable, character: Character, call: Call) -> Ask:
    """Pick the skill that gives a character the best chance."""
    tn = call.tn or _MIDDLING_TN

    def chance(skill: str) -> Fraction:
        return options(checks.ranger(character), replace(call.ask(skill), tn=tn), table.house)[0].chance(tn)

    return call.ask(max(_listed(table, call), key=chance, default=call.skill) if call.others else call.skill)


async def answer(table: GameTable, number: int, choice: int | None) -> tuple[list[Rolled], Called]:
    """Roll a skill for one of the caller's characters, the active one first.

    With no `choice` of skill, a GM rolls for all who have not, each with their best.
    """
    record = await table.load_record(number, Call)
    if for_all := choice is None:
        table.require_gm()
    if record.scene != table.campaign.clock.stamp:
        raise Stale(_("That call belongs to an earlier scene. A GM can make a new /call."), number)
    answers = await _answers(table, record.value)
    waiting = [each for each, roll in answers.items() if not roll and (for_all or table.owns(each))]
    if not waiting:
        raise Stale(_("No character of yours has this roll still to make."), number)
    made = []
    for character in waiting if for_all else [max(waiting, key=lambda each: each.row.chosen)]:
        call = record.value
        ask = _best(table, character, call) if choice is None else call.ask(call.skills[choice])
        extras, stakes = Extras(call.note, call.secret), checks.Stakes(answers=record)
        made.append(rolled := await checks.make_check(table, character, ask, extras, stakes, call=number))
        if extras.secret:
            # A secret roll is shown to the member who made it, so this one counts as the calling GM's.
            rolled.record.row.member_id = record.member_id
            table.did("record", number)
    return made, await view(table, record)


async def show(table: GameTable, number: int) -> Called:
    """Look at a secret call's results."""
    table.require_gm()
    return await view(table, await table.load_record(number, Call))


async def reveal(table: GameTable, number: int) -> None:
    """Make a secret call an open one, with the results so far."""
    table.require_gm()
    record = await table.load_record(number, Call)
    if not record.value.secret:
        raise Stale(_("That call is revealed already."), number)
    for made in filter(None, record.value.rolls.values()):
        if (roll := await table.any_record(made)) and isinstance(roll.value, CheckRoll):
            posted_rolls.unveil(table, roll)
    record.value = replace(record.value, secret=False)


async def close(table: GameTable, number: int) -> Receipt:
    """Stop waiting for those who have not rolled."""
    table.require_gm()
    record = await table.load_record(number, Call)
    late = [each.number for each, roll in (await _answers(table, record.value)).items() if not roll]
    made: dict[int, int | None] = {
        who: roll for who, roll in record.value.rolls.items() if roll and who not in late
    }
    if made == record.value.rolls:
        raise Stale(_("That call is closed already."), number)
    record.value = replace(record.value, rolls=made)
    return await ledger.record(
        table, _("Call for {skill} closed").format(skill=_skills(record.value)), also=[record]
    )
