"""Rolling checks and plain dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.services.actions.record_types import DiceRoll, Use
from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.fights import fights, positions
from bot.services.rbf import posted_rolls, typed_rolls
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from rules import limits, text
from rules.actions import roll_line
from rules.actions.results import Results
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf import checks, features, influences
from rules.rbf.checks import Ask, Check
from rules.rbf.enemy import Enemy
from rules.rbf.influences import Role
from rules.rbf.sheet import Sheet
from rules.rolls import dice
from rules.sheets import repertoire


@dataclass(frozen=True)
class Extras:
    """What goes with a roll, beyond its dice."""

    note: str | None = None
    secret: bool = False
    energy: int | None = None


@dataclass(frozen=True)
class Stakes:
    """What an action brings to its roll: whether it had a cost, whom it is against, and its results."""

    paid: bool = False
    foes: Sequence[Character] = ()
    # Called after the check's own dice are thrown.
    results: Callable[[], Results] = Results
    # The enemy's action or the GM's call that it answers.
    answers: Record[Any] | None = None


@dataclass(frozen=True)
class CardSkill:
    """A FAITH skill that was asked for as a roll."""

    character: Character
    # The skill, and all that was typed with it.
    line: roll_line.ParsedRoll


@dataclass(frozen=True)
class Odds:
    """A check with each permitted pool, the best first."""

    name: str
    checks: list[Check]


def _plays_cards(character: Character) -> bool:
    return not character.is_npc and character.game.cards


def ranger(character: Character) -> Sheet:
    """Give the sheet of someone who rolls RBF checks, or say why they do not."""
    if isinstance(character.sheet, Enemy) and not character.is_foe:
        words = _("{name} is an ally, who rolls only with /attack, /defend and /use.")
        raise RuleError(words.format(name=character.name))
    if isinstance(character.sheet, Enemy):
        words = _("{name} is an enemy, and RBF enemies never roll. Players roll /attack or /defend instead.")
        raise RuleError(words.format(name=character.name))
    return character.sheet_as(Sheet, _("FAITH has no dice: use /confront."))


def _placed(table: GameTable, character: Character) -> Sheet:
    return replace(ranger(character), conditions=positions.as_placed(table, character).conditions)


def _prepare(table: GameTable, character: Character, ask: Ask) -> Check:
    if isinstance(body := positions.as_placed(table, character), Enemy) and not character.is_foe and ask.role:
        return checks.for_ally(body, body.tn, ask, table.house)
    return checks.options(_placed(table, character), ask, table.house, any_pool=table.is_gm)[0]


def _use_up(table: GameTable, roller: Character, check: Check, foes: Sequence[Character]) -> bool:
    """End the conditions that lasted only until this roll, and say whether there were any."""
    after = {
        each: influences.use_up(each.sheet, check.role, table.house, foe=each is not roller)
        for each in (roller, *foes)
    }
    changed = [each for each, sheet in after.items() if sheet is not each.sheet]
    for each in changed:
        each.sheet = after[each]
    return bool(changed)


async def make_check(
    table: GameTable,
    character: Character,
    ask: Ask,
    extras: Extras,
    stakes: Stakes | None = None,
    **context: Any,
) -> Rolled:
    """Roll for a Ranger or an ally, paying for any energy and feature in the same step."""
    stakes, note = stakes or Stakes(), text.short(_("A note"), extras.note)
    check = plain = _prepare(table, character, ask)
    if extras.energy:
        table.play(character, "energy", change=-limits.within(_("Energy"), extras.energy))
    if ask.feature:
        character.sheet, check = features.spend(ranger(character), check, ask.feature)
    paid = _use_up(table, character, check, stakes.foes) or stakes.paid or bool(extras.energy)
    check = checks.roll(check, table.rng)
    roll = CheckRoll(check, check.faces, note, extras.secret, **context)
    spare = checks.spare_dice(check, (each.influences for each in roll.targets), table.rng)
    roll = replace(roll, spare=spare, thrown=check.faces + spare, results=stakes.results())
    # Stored first as it would be unpaid, so that undoing the entry takes back what the cost bought.
    record = table.add_record(
        replace(roll, check=replace(check, features=plain.features), void=paid), character
    )
    record.value = roll
    if asked := stakes.answers:
        # Earlier answers are no part of this roll's entry.
        asked.store()
        asked.mark_logged()
        asked.value = replace(asked.value, rolls=asked.value.rolls | {character.number: record.number})
    if not (paid or ask.feature):
        table.did("record", record.number)
        return await posted_rolls.view(table, record)
    headline = _("Secret roll") if extras.secret else _("{skill} check").format(skill=term(check.skill))
    final = ledger.DICE_SEEN if ask.feature == "focus" else ""
    receipt = await ledger.record(
        table, headline, final=final, also=[record, *([asked] if asked and paid else [])]
    )
    return await posted_rolls.view(table, record, receipt)


def ask_of(use: Use, tn: int | None, role: Role | None) -> Ask:
    """Give the check that an action is rolled with."""
    action, options = use.action, use.options
    edges = action.advantage, action.disadvantage
    return Ask(action.skill, tn, *edges, action.bonus, options.get("dice"), options.get("feature"), role)


def as_options(ask: Ask, extras: Extras) -> roll_line.ParsedRoll:
    """Give a command's options in the form in which they join its line."""
    return roll_line.ParsedRoll(
        bonus=ask.bonus,
        tn=ask.tn,
        advantage=ask.advantage,
        disadvantage=ask.disadvantage,
        energy=limits.within(_("Energy"), extras.energy) if extras.energy else 0,
        note=extras.note or "",
    )


def as_asked(line: roll_line.ParsedRoll, ask: Ask, extras: Extras) -> tuple[Ask, Extras]:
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
    note = text.short(_("A note"), extras.note)
    return DiceRoll(dice.roll_plain(ask.skill, rng, ask.bonus, ask.tn), note, extras.secret)


async def read(
    table: GameTable, name: str | None, ask: Ask, extras: Extras
) -> tuple[Character | None, list[roll_line.ParsedRoll]]:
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
        if _plays_cards(character):
            text.find(unknown.typed, game_hooks.of_character(character).skill_aliases, _("FAITH skill"))
        else:
            ranger(character).book(table.house).skill(unknown.typed)
    except RuleError as refusal:
        return unknown if typed_rolls.names_of(table, character).macros else refusal
    return unknown


async def make_roll(
    table: GameTable,
    character: Character | None,
    line: roll_line.ParsedRoll,
    ask: Ask,
    extras: Extras,
    part_of: int | None,
) -> Rolled | CardSkill:
    """Roll one line that has been read. A FAITH skill on its own leads on to a confrontation instead."""
    if character and line.skill and _plays_cards(character) and not part_of:
        return CardSkill(character, line)
    ask, extras = as_asked(line, ask, extras)
    if character is None or not line.skill:
        return Rolled(table.add_record(plain_dice(ask, extras, table.rng)))
    return await make_check(table, character, ask, extras, call=part_of)


async def roll_from_sheet(table: GameTable, number: int, checksum: int) -> Rolled:
    """Roll the skill that a sheet's button stands for."""
    character = await roster.playing(table, number)
    skill = repertoire.by_checksum(character.game.skills(character.sheet, table.house), checksum)
    if skill is None:
        raise RuleError(
            _("{name} no longer has that skill. /sheet shows the ones they have.").format(name=character.name)
        )
    return await make_check(table, character, Ask(skill), Extras())


async def odds(table: GameTable, name: str | None, ask: Ask) -> Odds:
    """Prepare the check that `ask.skill` describes with each permitted pool, without rolling."""
    character = await roster.find(table, await fights.acting(table, name))
    sheet, names = _placed(table, character), typed_rolls.names_of(table, character)
    try:
        line, *more = roll_line.read(ask.skill, names, as_options(ask, Extras()))
    except roll_line.UnknownName as unknown:
        raise _no_such_skill(table, character, unknown) from None
    if more:
        raise RuleError(_("This takes one roll at a time. Leave out the semicolon and what follows it."))
    if not line.skill:
        raise RuleError(_("/odds needs a skill check. Name a skill, as in melee vs 12."))
    return Odds(character.name, checks.options(sheet, as_asked(line, ask, Extras())[0], table.house))
