"""A line of one or more rolls. Several share a message."""

from dataclasses import dataclass, replace
from random import Random

from bot.services.actions import uses
from bot.services.actions.record_types import DiceRoll, RollSet, Use
from bot.services.core import references, visibility
from bot.services.core.entities import Character, Record
from bot.services.core.finding import targets
from bot.services.core.game_table import GameTable, Stale
from bot.services.rbf import checks, posted_rolls, typed_rolls
from bot.services.rbf.checks import Extras
from bot.services.rbf.posted_rolls import Rolled
from bot.services.rbf.record_types import CheckRoll
from rules import text
from rules.actions import roll_line, roll_words
from rules.actions.action import Action
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.language import _
from rules.rbf.checks import Ask

# In words.
_LONGEST_NAME = 8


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


async def _against(
    table: GameTable, line: roll_line.ParsedRoll
) -> tuple[roll_line.ParsedRoll, tuple[int, ...] | None]:
    """Find the NPCs that `vs Voss` names. Words that name nobody, as in `vs the door`, stay a note."""
    words = line.against.split()
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        try:
            found = await targets.named(table, " ".join(words[:count]))
        except RuleError:
            continue
        whole = count == len(words) or text.exact(" ".join(words[:count]), (each.name for each in found))
        if whole and all(each.is_npc for each in found):
            note = " ".join([*words[count:], line.note.partition(line.against)[2].lstrip(", ")]).strip()
            return replace(line, note=note), tuple(each.number for each in found)
    # In `vs poison 12` the number may be the TN.
    if line.tn is None and words[-1].isdigit():
        raise roll_words.not_a_note(line.against)
    return line, None


async def _one(
    table: GameTable,
    character: Character | None,
    line: roll_line.ParsedRoll,
    ask: Ask,
    extras: Extras,
    part_of: int | None = None,
) -> object:
    """Make one roll of a line. An action, or a roll against an NPC, goes the way of every action."""
    line, foes = await _against(table, line) if line.against and (line.skill or line.macro) else (line, None)
    if character is None or not (line.macro or foes) or (line.dice and not line.skill):
        return await checks.make_roll(table, character, line, ask, extras, part_of)
    use = uses.saved(character, line.macro) if line.macro else Use(Action(line.skill))
    numbers = {key: getattr(line, key) for key in ("bonus", "advantage", "disadvantage", "energy", "note")}
    action = checked(Action, dump(use.action) | numbers | {"tn": line.tn or 0})
    given = {
        "dice": typed_rolls.pool(line, ask.pool),
        "feature": ask.feature,
        "secret": extras.secret,
        "part_of": part_of,
    }
    if foes is None and action.aim == "enemies" and not table.fight:
        foes = ()
    use = replace(
        use, action=action, targets=foes, options={key: value for key, value in given.items() if value}
    )
    return await uses.use(table, character, use)


async def roll(table: GameTable, name: str | None, ask: Ask, extras: Extras) -> object:
    """Make every roll that `ask.skill` describes or, if one is refused, none."""
    character, lines = await checks.read(table, name, ask, extras)
    if len(lines) == 1:
        return await _one(table, character, lines[0], ask, extras)
    if ask.feature or extras.energy:
        raise RuleError(_("Energy and features go with one roll at a time. Make that roll on its own."))
    record, made = table.add_record(RollSet()), []
    for line in lines:
        rolled = await _one(table, character, line, ask, extras, record.number)
        if not isinstance(rolled, Rolled) or getattr(rolled.record.value, "against", None):
            raise RuleError(_("An action with a target, or with no roll, needs a command of its own."))
        made.append(rolled)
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
    if not any(each.record.value.secret for each in several.rolls):
        raise Stale(_("Those rolls are revealed already."), number)
    for each in several.rolls:
        posted_rolls.unveil(table, each.record)
    table.stale.add(several.record.reference)
