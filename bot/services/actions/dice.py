"""Plain dice, which belong to no game and need no character."""

from random import Random

from bot.services.actions.record_types import DiceRoll
from rules import text
from rules.actions.roll_line import ParsedRoll
from rules.language import _
from rules.rolls import dice


def roll(line: ParsedRoll, rng: Random, *, secret: bool) -> DiceRoll:
    """Roll a line's dice. It needs no table, so it also serves a direct message."""
    note = text.short(_("A note"), line.note)
    return DiceRoll(dice.roll_plain(line.dice, rng, line.bonus, line.tn), note, secret)
