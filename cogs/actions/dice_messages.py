"""How dice look."""

import re

from bot.services.actions.record_types import DiceRoll
from cogs.ui.markup import Md, bold, join, lines, md, member, quoted, small
from cogs.ui.message import Message, Tone
from rules.language import _, figure
from rules.rolls.dice import THROW, PlainRoll, Throw

_OPERATORS = {"-": "−", "*": "\xd7", "/": "\xf7"}


def show_faces(throw: Throw) -> Md:
    """Show each die, with the dropped ones struck out."""
    faces = (md("{}" if kept else "~~{}~~", face) for face, kept in zip(throw.faces, throw.kept, strict=True))
    return md("({})", join(faces, ", "))


def signed(value: int) -> str:
    """Write a number with its sign."""
    return f"{'−' if value < 0 else '+'} {figure(abs(value))}"


def tone_of(success: bool | None) -> Tone:
    """Give the colour of a result."""
    return Tone.PLAIN if success is None else Tone.GOOD if success else Tone.BAD


def _thrown(throw: Throw) -> Md:
    return md("{} {}", f"{len(throw.faces)}d{throw.sides}", show_faces(throw))


def working(dice: PlainRoll) -> Md:
    """Show every die, and what was done with it."""
    if dice.working:
        throws = map(_thrown, dice.throws)
        parts = re.findall(r"\d+|.", dice.working)
        terms = [next(throws, "") if part == THROW else _OPERATORS.get(part, part) for part in parts]
    else:
        terms = [
            join(["−" if each.negative else "+" if at else "", _thrown(each)], " ")
            for at, each in enumerate(dice.throws)
        ]
    return join([*terms, signed(dice.constant) if dice.constant else ""], " ")


def _result(dice: PlainRoll) -> Md:
    return join([figure(dice.total), {None: "", True: _("Success"), False: _("Failure")}[dice.success]])


def _asked(roll: DiceRoll) -> Md:
    dice = roll.plain
    return join([dice.expression, dice.tn and _("TN {tn:,}").format(tn=dice.tn), quoted(roll.note)])


def plain(roll: DiceRoll, roller: int | None) -> Message:
    """Show plain dice."""
    words = lines(md("## {}", _result(roll.plain)), working(roll.plain), small(member(roller), _asked(roll)))
    return Message([words], tone_of(roll.plain.success), private=roll.secret)


def row(roll: DiceRoll) -> Md:
    """Show plain dice as one of several rolls."""
    return lines(join([bold(_result(roll.plain)), _asked(roll)]), small(working(roll.plain)))


def unstored(rolls: list[DiceRoll], roller: int) -> Message:
    """Show the rolls of one line in a direct message."""
    if len(rolls) == 1:
        return plain(rolls[0], roller)
    return Message([lines(*map(row, rolls), small(member(roller)))], private=rolls[0].secret)
