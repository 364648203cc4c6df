"""What a turn of an RBF fight offers, and when it is over."""

from dataclasses import dataclass

from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.fights import fights
from bot.services.rbf.record_types import CheckRoll
from rules import limits, text
from rules.rbf.sheet import Sheet

# How many of the latest checks are searched.
_LATEST = 2 * limits.COMBATANTS
_OWN_LATEST = 10


@dataclass(frozen=True)
class Choices:
    """The macros that a character can attack with, and their last attack if it was a macro or a spell."""

    macros: list[str]
    last: Record[CheckRoll] | None


async def choices(table: GameTable, character: Character) -> Choices | None:
    """Gather what a player character's turn offers besides the plain attacks."""
    if not isinstance(sheet := character.sheet, Sheet):
        return None
    skills = [name for name, category in sheet.book(table.house).skills.items() if category != "Defense"]
    usable = [name for name, macro in sheet.macros.items() if text.spelt(macro.skill, skills)]
    fight = f"{fights.current(table).number}."
    for record in await table.search(CheckRoll, _OWN_LATEST, character=character.number):
        roll = record.value
        if roll.check.role == "attack" and roll.turn.startswith(fight) and not roll.void:
            return Choices(usable, record if roll.made_with or roll.macro in usable else None)
    return Choices(usable, None)


async def _defenses(table: GameTable) -> list[Record[CheckRoll]]:
    turn = fights.turn_token(table)
    return [
        record
        for record in await table.search(CheckRoll, _LATEST)
        if (record.value.turn, record.value.check.role) == (turn, "defense") and not record.value.void
    ]


async def undefended(table: GameTable) -> list[tuple[int, int]]:
    """List the attacks that have had no defense roll, by enemies who are still standing."""
    fight = fights.current(table)
    made = {(record.value.foe, record.character) for record in await _defenses(table)}
    foes = await table.numbered(fight.acting)
    return [pair for pair in fight.attacks if pair not in made and foes[pair[0]].able]


async def _enemies_are_done(table: GameTable) -> bool:
    if not fights.current(table).attacks or await undefended(table):
        return False
    return not any(record.owes_damage for record in await _defenses(table))


async def end_if_done(table: GameTable, record: Record[CheckRoll]) -> Receipt | None:
    """End the turn if this action finished it, with an attack's damage or the last of the defenses."""
    roll = record.value
    if not (record.changed and fights.is_on(table, roll.turn)):
        return None
    fights.require_turn(table, roll.turn)
    if not (await _enemies_are_done(table) if roll.check.role == "defense" else roll.ends_turn):
        return None
    entry = table.campaign.row.entries
    news = await fights.pass_turn(table)
    # A bare /undo means what the member did, and not the end of the turn that came of it.
    if record.new:
        table.did("record", record.number)
    else:
        table.did("entry", entry)
    return news
