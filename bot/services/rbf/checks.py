"""Rolling checks and plain dice, and looking at them again."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, get_args

from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Line, Receipt
from bot.services.core.record_types import DiceRoll
from bot.services.play import departures, dice, fights
from bot.services.rbf import typed_rolls
from bot.services.rbf.record_types import CheckRoll
from bot.storage import queries
from rules import limits, macros, roll_line, text
from rules.errors import RuleError
from rules.faith import sheet as faith
from rules.faith.catalogue import SKILL_NAMES
from rules.language import N_, _, term
from rules.rbf import checks, features, health
from rules.rbf.checks import Ask, Burn, Check, Outcome
from rules.rbf.enemy import Enemy
from rules.rbf.sheet import FeatureKey, Sheet

USE_CARDS = N_("FAITH has no dice: use /confront.")
OUTCOMES: dict[Outcome, str] = {
    "critical success": N_("critical success"),
    "success": N_("success"),
    "failure": N_("failure"),
    "critical failure": N_("critical failure"),
}
# How many of a roll's latest log entries are read for its card.
_ENTRIES = 50


@dataclass(frozen=True)
class Extras:
    """What goes with a roll, beyond its dice."""

    note: str | None = None
    secret: bool = False
    energy: int | None = None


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
    # What there is to tell about the end of a turn that a change to the roll finished.
    turn_news: Receipt | None = None

    @property
    def known_tn(self) -> int | None:
        """A check's TN, unless it is an enemy's, which is secret."""
        roll: CheckRoll = self.record.value
        return None if roll.foe else roll.check.tn

    @property
    def known_damage(self) -> int | None:
        """The damage that a check does, unless it is an enemy's, which is secret."""
        roll: CheckRoll = self.record.value
        return None if roll.check.role == "defense" else roll.check.damage(roll.damage)

    @property
    def may_waive(self) -> bool:
        """Whether it has damage that is still to be settled."""
        return isinstance(self.record.value, CheckRoll) and self.record.value.damage_due

    @property
    def may_apply(self) -> bool:
        """Whether it has damage to settle, and someone is there to take it."""
        return self.may_waive and not self.victim_gone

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


@dataclass(frozen=True)
class CardSkill:
    """A FAITH skill that was asked for as a roll."""

    character: Character
    skill: str
    # All that was typed with it.
    line: roll_line.Line = field(default_factory=roll_line.Line)


@dataclass(frozen=True)
class Odds:
    """A check with each permitted pool, the best first."""

    name: str
    checks: list[Check]


def may_see(table: GameTable, record: Record[Any]) -> bool:
    """Say whether the caller may see a roll: a secret one is for its roller and the GMs."""
    return not record.value.secret or record.member_id == table.caller.member_id or table.is_gm


def ranger(character: Character) -> Sheet:
    """Give the sheet of someone who rolls RBF checks, or say why they do not."""
    if isinstance(character.sheet, Enemy):
        words = _("{name} is an enemy, and RBF enemies never roll. Players roll /attack or /defend instead.")
        raise RuleError(words.format(name=character.name))
    return character.sheet_as(Sheet, _(USE_CARDS))


async def _victim_gone(table: GameTable, record: Record[CheckRoll]) -> bool:
    number = departures.victim(record) if record.value.foe else None
    if number is None:
        return False
    victim = (await table.numbered([number])).get(number)
    return victim is None or victim.status == "deleted"


async def why_it_stands(table: GameTable, record: Record[CheckRoll]) -> str:
    """Say why a check can no longer be changed; nothing if it can."""
    roll = record.value
    if roll.void:
        return _("That roll was taken back, so it no longer counts. Roll again.")
    if roll.applied:
        return _(
            "That roll's damage has been applied, so it stands. Undo on the damage's message reopens it."
        )
    if await _victim_gone(table, record):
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
    return checks.futile(roll.check, use, roller.sheet_as(Sheet).xp, tn_known=not roll.foe)


async def _entries(table: GameTable, record: Record[CheckRoll]) -> tuple[Receipt | None, Receipt | None]:
    """Read back from the log what the roll cost in energy, and what its damage did."""
    if record.value.void or not record.revision:
        return None, None
    await table.session.flush()
    entries = await queries.entries(table.session, table.id, _ENTRIES, subject=record.number)
    changes = await queries.changes(table.session, table.id, [entry.number for entry in entries])
    own = {change.entry: change.after for change in changes if change.subject == record.number}

    def latest(key: str, who: int | None, *, value: bool) -> Receipt | None:
        entry = next((each for each in entries if own[each.number].get(key) is value), None)
        if entry is None:
            return None
        theirs = (each for each in changes if (each.entry, each.subject) == (entry.number, who))
        lines = tuple(Line("", tuple(each.shown), each.remark) for each in theirs)
        return Receipt(entry.number, entry.headline, "", lines, not entry.final)

    hit = latest("applied", departures.victim(record), value=True) if record.value.applied else None
    return latest("void", record.character, value=False), hit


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
    current = not await why_it_stands(table, record)
    offers = (
        [(key, roller) for key in features.offered(roller.sheet_as(Sheet), roll.check)] if current else []
    )
    if current and roll.check.role == "defense" and not roll.check.succeeded and not roll.secret:
        allies = (ally for ally in await roster.party(table, Sheet) if ally is not roller)
        offers += [
            (key, ally)
            for ally in allies
            for key in features.offered(ally.sheet_as(Sheet), roll.check, ally=True)
        ]
    burns = tuple(use for use in get_args(Burn) if current and not why_no_burn(roll, roller, use))
    cost, hit = await _entries(table, record)
    names, gone = (roller.name, foe.name if foe else ""), await _victim_gone(table, record)
    return Rolled(record, *names, offers, current, receipt, notice, burns, cost, hit, gone)


async def make_check(
    table: GameTable, character: Character, ask: Ask, extras: Extras, **context: Any
) -> Rolled:
    """Roll for an RBF character, paying for any energy and feature in the same step."""
    sheet, note = ranger(character), text.short(_("A note"), extras.note)
    check = plain = checks.options(sheet, ask, table.house, any_pool=table.is_gm)[0]
    if extras.energy:
        sheet = health.change_energy(sheet, -limits.within(_("Energy"), extras.energy))
    if ask.feature:
        sheet, check = features.spend(sheet, check, ask.feature)
    check = checks.roll(check, table.rng)
    roll = CheckRoll(check, check.faces, note, extras.secret, **context)
    # Stored first as it would be unpaid, so that undoing the entry takes back what the cost bought.
    unpaid = replace(roll, check=replace(check, features=plain.features), void=bool(extras.energy))
    record = table.add_record(unpaid, character)
    record.value = roll
    if sheet is character.sheet:
        table.did("record", record.number)
        return await view(table, record)
    character.sheet = sheet
    headline = _("Secret roll") if extras.secret else _("{skill} check").format(skill=term(check.skill))
    receipt = await ledger.record(
        table, headline, final=ledger.DICE_SEEN if ask.feature == "focus" else "", also=[record]
    )
    return await view(table, record, receipt)


def as_options(ask: Ask, extras: Extras) -> roll_line.Line:
    """Give a command's options in the form in which they join its line."""
    return roll_line.Line(
        bonus=ask.bonus,
        tn=ask.tn,
        advantage=ask.advantage,
        disadvantage=ask.disadvantage,
        energy=limits.within(_("Energy"), extras.energy) if extras.energy else 0,
        note=extras.note or "",
    )


def as_asked(line: roll_line.Line, ask: Ask, extras: Extras) -> tuple[Ask, Extras]:
    """Give what a line that has been read asks for. `ask` and `extras` supply what a line cannot say."""
    pool, note = typed_rolls.pool(line, ask.pool), line.note or line.macro
    edges = line.advantage, line.disadvantage
    return (
        Ask(line.skill or line.dice, line.tn, *edges, line.bonus, pool, ask.feature, ask.role),
        Extras(note, extras.secret, line.energy),
    )


def plain_dice(ask: Ask, extras: Extras, rng: Random) -> DiceRoll:
    """Roll an expression, and refuse the options that only a check has."""
    if ask.advantage or ask.disadvantage or ask.pool or ask.feature or extras.energy:
        raise RuleError(
            _("Plain dice take only tn, bonus, note and secret. For advantage, write dice like 3d8kh2.")
        )
    line = roll_line.Line(dice=ask.skill, bonus=ask.bonus, tn=ask.tn, note=extras.note or "")
    return dice.roll(line, rng, secret=extras.secret)


async def read(
    table: GameTable, name: str | None, ask: Ask, extras: Extras
) -> tuple[Character | None, list[roll_line.Line]]:
    """Read the line in `ask.skill`. Give its rolls and, if any of them needs one, their character."""
    try:
        lines = roll_line.read(ask.skill, await typed_rolls.names(table, name), as_options(ask, extras))
    except roll_line.UnknownName as unknown:
        character = await roster.playing(table, await fights.acting(table, name))
        raise _no_such_skill(table, character, unknown) from None
    if any(line.skill or line.macro for line in lines):
        return await roster.playing(table, await fights.acting(table, name)), lines
    return None, lines


def _no_such_skill(table: GameTable, character: Character, unknown: roll_line.UnknownName) -> RuleError:
    """Refuse a name in the words of the character's game, unless a macro may have been meant."""
    try:
        if isinstance(character.sheet, faith.Sheet):
            text.find(unknown.typed, SKILL_NAMES, _("FAITH skill"))
        else:
            ranger(character).book(table.house).skill(unknown.typed)
    except RuleError as refusal:
        return unknown if typed_rolls.names_of(table, character).macros else refusal
    return unknown


async def make_roll(
    table: GameTable,
    character: Character | None,
    line: roll_line.Line,
    ask: Ask,
    extras: Extras,
    **context: Any,
) -> Rolled:
    """Roll one line that has been read: plain dice, or an RBF check."""
    ask, extras = as_asked(line, ask, extras)
    if character is None or not line.skill:
        return Rolled(table.add_record(plain_dice(ask, extras, table.rng)))
    if macro := ranger(character).macros.get(line.macro):
        context |= {"weapon": macro.weapon, "damage": macro.damage}
    return await make_check(table, character, ask, extras, **context)


async def roll_alone(
    table: GameTable, character: Character | None, line: roll_line.Line, ask: Ask, extras: Extras
) -> Rolled | CardSkill:
    """Make a roll that has a message to itself. For a FAITH skill, lead on to a confrontation."""
    if character and line.skill and isinstance(character.sheet, faith.Sheet):
        return CardSkill(character, line.skill, line)
    return await make_roll(table, character, line, ask, extras)


def _only(lines: list[roll_line.Line]) -> roll_line.Line:
    if len(lines) > 1:
        raise RuleError(_("This takes one roll at a time. Leave out the semicolon and what follows it."))
    return lines[0]


async def roll(table: GameTable, name: str | None, ask: Ask, extras: Extras) -> Rolled | CardSkill:
    """Make the one roll that `ask.skill` describes."""
    character, lines = await read(table, name, ask, extras)
    return await roll_alone(table, character, _only(lines), ask, extras)


def skill_of(table: GameTable, character: Character, checksum: int) -> str:
    """Give the skill that a button stands for."""
    skills = character.game.skills(character.sheet, table.house)
    if (skill := next((each for each in skills if text.checksum(each) == checksum), None)) is None:
        raise RuleError(
            _("{name} no longer has that skill. /sheet shows the ones they have.").format(name=character.name)
        )
    return skill


async def roll_from_sheet(table: GameTable, number: int, checksum: int) -> Rolled:
    """Roll the skill that a sheet's button stands for."""
    character = await roster.playing(table, number)
    return await make_check(table, character, Ask(skill_of(table, character, checksum)), Extras())


async def roll_macro(table: GameTable, number: int, checksum: int) -> Rolled | CardSkill:
    """Roll the macro that a sheet's button stands for."""
    character = await roster.playing(table, number)
    names = typed_rolls.names_of(table, character)
    if (name := macros.by_checksum(names.macros, checksum)) is None:
        words = _("{name} no longer has that macro. /macro list shows the ones they have.")
        raise RuleError(words.format(name=character.name))
    return await roll_alone(table, character, roll_line.of_macro(name, names), Ask(name), Extras())


async def odds(table: GameTable, name: str | None, ask: Ask) -> Odds:
    """Prepare the check that `ask.skill` describes with each permitted pool, without rolling."""
    character = await roster.find(table, await fights.acting(table, name))
    sheet, names = ranger(character), typed_rolls.names_of(table, character)
    try:
        line = _only(roll_line.read(ask.skill, names, as_options(ask, Extras())))
    except roll_line.UnknownName as unknown:
        raise _no_such_skill(table, character, unknown) from None
    if not line.skill:
        raise RuleError(_("/odds is for skills, not plain dice. Name a skill, as in melee vs 12."))
    return Odds(character.name, checks.options(sheet, as_asked(line, ask, Extras())[0], table.house))


async def visible(table: GameTable, number: int) -> Record[Any]:
    """Load a roll that the caller may see."""
    record = await table.any_record(number)
    if record is None or not isinstance(record.value, CheckRoll | DiceRoll):
        raise RuleError(_("That roll has been erased."))
    if not may_see(table, record):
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
    if record.value.part_of:
        table.stale.add(record.value.part_of)
