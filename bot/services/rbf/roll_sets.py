"""A line of one or more rolls. Several share a message."""

from dataclasses import dataclass
from random import Random

from bot.services.actions.record_types import DiceRoll, RollSet
from bot.services.core import references, visibility
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from bot.services.rbf import checks, posted_rolls
from bot.services.rbf.checks import CardSkill, Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from rules import roll_line
from rules.errors import RuleError
from rules.language import _
from rules.rbf.checks import Ask


@dataclass(frozen=True)
class SeveralRolls:
    """The rolls of one message, and whether the caller may see the secret ones."""

    record: Record[RollSet]
    rolls: list[Rolled]
    may_see: bool

    @property
    def secret(self) -> bool:
        """Whether any of them is still secret."""
        return any(each.may_reveal for each in self.rolls)


@references.state_of(RollSet)
async def view(table: GameTable, record: Record[RollSet]) -> SeveralRolls:
    """Gather the rolls as they are now. Erased ones are left out."""
    found = [await table.any_record(number) for number in record.value.rolls]
    rolls = [each for each in found if each and isinstance(each.value, CheckRoll | DiceRoll)]
    may_see = all(visibility.sees_record(table, each) for each in rolls)
    return SeveralRolls(record, [await posted_rolls.view(table, each) for each in rolls], may_see)


async def roll(
    table: GameTable, name: str | None, ask: Ask, extras: Extras
) -> Rolled | CardSkill | SeveralRolls:
    """Make every roll that `ask.skill` describes or, if one is refused, none."""
    character, lines = await checks.read(table, name, ask, extras)
    if len(lines) == 1:
        return await checks.roll_alone(table, character, lines[0], ask, extras)
    if ask.feature or extras.energy:
        raise RuleError(_("Energy and features go with one roll at a time. Make that roll on its own."))
    record = table.add_record(RollSet())
    made = [await checks.make_roll(table, character, line, ask, extras, call=record.number) for line in lines]
    record.value = RollSet(tuple(each.record.number for each in made))
    paid = [each.receipt.id for each in made if each.receipt]
    table.did("entry" if paid else "record", paid[-1] if paid else record.number)
    return SeveralRolls(record, made, may_see=True)


def roll_without_table(ask: Ask, extras: Extras, rng: Random) -> list[DiceRoll]:
    """Roll a line of plain dice where there is no campaign, and nothing is stored."""
    try:
        lines = roll_line.read(ask.skill, roll_line.Names(), checks.as_options(ask, extras))
    except roll_line.UnknownName:
        words = _("In a direct message I roll only plain dice, such as 2d6+1. Skills need a server.")
        raise RuleError(words) from None
    return [checks.plain_dice(*checks.as_asked(line, ask, extras), rng) for line in lines]


async def show(table: GameTable, number: int) -> SeveralRolls:
    """Look at secret rolls."""
    several = await view(table, await table.load_record(number, RollSet))
    if not several.may_see:
        raise RuleError(_("Those rolls are secret. Only their roller and the GMs can see them."))
    return several


async def reveal(table: GameTable, number: int) -> None:
    """Make secret rolls public."""
    several = await show(table, number)
    for each in several.rolls:
        posted_rolls.unveil(table, each.record)
    table.stale.add(several.record.reference)
