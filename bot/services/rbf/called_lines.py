"""Reading what a GM calls for: a roll line, which may begin with a choice of skills."""

import re

from bot.services.core.game_table import GameTable
from bot.services.rbf import typed_rolls
from bot.services.rbf.record_types import Call
from rules import limits, text
from rules.actions import roll_line, roll_words
from rules.actions.roll_line import Names, ParsedRoll
from rules.errors import RuleError
from rules.language import _
from rules.rbf.checks import POOLS, Ask


def _choices(typed: str, names: Names) -> tuple[list[str], str]:
    """Take the skills before the last one off the start of a line."""
    word = text.pattern(roll_words.OR)
    between = re.compile(rf"(?P<word>,? {word} | ?/ ?)|, ?", re.IGNORECASE)
    skills: list[str] = []
    while not text.spelt(typed, names.skills) and (gap := between.search(typed)):
        first, rest = typed[: gap.start()], typed[gap.end() :]
        # After a comma alone, the rest may be a note.
        goes_on = gap["word"] or text.spelt(between.split(rest)[0], names.skills) or between.search(rest)
        if not (goes_on and (skill := text.match(first, names.skills))):
            break
        skills, typed = [*skills, skill], rest
    return skills, typed


def read(table: GameTable, typed: str, tn: int | None) -> Call:
    """Give the call that a line asks for, with nobody in it yet."""
    book = table.house.book
    names = Names(book.spellings, pools=list(POOLS))
    skills, rest = _choices(text.one_line(typed), names)
    try:
        line, *more = roll_line.read(rest, names, ParsedRoll(tn=tn))
    except roll_line.UnknownName as unknown:
        book.skill(unknown.typed)
        raise
    if more or not line.skill:
        raise RuleError(
            _("A call is one check. Name its skills first, like this: Piloting or Athletics vs 12")
        )
    if line.energy or typed_rolls.pool(line, None):
        raise RuleError(
            _("A call cannot set dice or energy. Each character rolls their best dice, for free.")
        )
    first, *others = dict.fromkeys([*skills, line.skill])
    limits.within(_("The number of skills"), 1 + len(others), 1, limits.CALLED_SKILLS)
    ask = Ask(first, line.tn, line.advantage, line.disadvantage, line.bonus)
    return Call(
        first, ask.tn, {}, False, tuple(others), ask.advantage, ask.disadvantage, ask.bonus, line.note
    )
