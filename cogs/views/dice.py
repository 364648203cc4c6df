"""How dice look."""

from bot.services.core.record_types import DiceRoll
from cogs.ui.markup import Md, join, lines, md, member, quoted, small
from cogs.ui.message import Message, Tone
from rules.dice import Throw
from rules.language import _


def show_faces(throw: Throw) -> Md:
    """Show each die, with the dropped ones struck out."""
    faces = (md("{}" if kept else "~~{}~~", face) for face, kept in zip(throw.faces, throw.kept, strict=True))
    return md("({})", join(faces, ", "))


def signed(value: int) -> str:
    """Write a number with its sign."""
    return f"{'−' if value < 0 else '+'} {abs(value):,}"


def tone_of(success: bool | None) -> Tone:
    """Give the colour of a result."""
    return Tone.PLAIN if success is None else Tone.GOOD if success else Tone.BAD


def plain(roll: DiceRoll, roller: int | None) -> Message:
    """Show plain dice."""
    dice = roll.plain
    outcome = {None: "", True: _("Success"), False: _("Failure")}[dice.success]
    terms = [
        md(
            "{} {}",
            f"{'−' if t.negative else '+' if at else ''} {len(t.faces)}d{t.sides}".strip(),
            show_faces(t),
        )
        for at, t in enumerate(dice.throws)
    ]
    words = lines(
        md("## {}", join([f"{dice.total:,}", outcome])),
        join([*terms, signed(dice.constant) if dice.constant else ""], " "),
        small(
            member(roller), dice.expression, dice.tn and _("TN {tn:,}").format(tn=dice.tn), quoted(roll.note)
        ),
    )
    return Message([words], tone_of(dice.success), private=roll.secret)
