"""Statistics on the dice that have been rolled."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from bot.services.actions.record_types import DiceRoll
from bot.services.core import roster
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.rbf.record_types import CheckRoll
from bot.storage import bulk
from rules.errors import RuleError
from rules.fields import load
from rules.language import _
from rules.rolls import odds
from rules.rolls.odds import Tally

# Of checks, and as many again of plain dice.
LATEST_ROLLS = 2_000


@dataclass(frozen=True)
class Stats:
    """The faces seen in some rolls, by size of die."""

    whose: str
    rolls: int
    tallies: list[Tally]


def _count(whose: str, stored_checks: list[str], stored_dice: list[str]) -> Stats:
    checks = [roll for data in stored_checks if not (roll := load(CheckRoll, json.loads(data))).secret]
    plain = [dice for data in stored_dice if not (dice := load(DiceRoll, json.loads(data))).secret]

    def thrown() -> Iterator[tuple[int, int]]:
        yield from ((roll.check.throw.sides, face) for roll in checks for face in roll.thrown)
        yield from ((t.sides, face) for roll in plain for t in roll.plain.throws for face in t.faces)

    if not (tallies := odds.tallies(thrown())):
        raise RuleError(_("No dice have been thrown in the open yet. Try /roll."))
    return Stats(whose, len(checks) + len(plain), tallies)


async def stats(table: GameTable, name: str | None) -> Stats:
    """Count every die of the latest open rolls, dropped and rerolled ones too."""
    character = await roster.find_in_play(table, name) if name else None
    where = {"character": character.number} if character else {}
    checks, plain = [
        await bulk.latest_data(table.session, table.id, LATEST_ROLLS, kind=kind, **where)
        for kind in ("check", "dice")
    ]
    return await off_loop(_count, character.name if character else _("This campaign"), checks, plain)
