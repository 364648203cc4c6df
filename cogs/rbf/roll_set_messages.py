"""How several rolls look in one message. A check's own buttons are one tap away."""

from bot.services.rbf.posted_rolls import OUTCOMES, Rolled
from bot.services.rbf.record_types import CheckRoll
from bot.services.rbf.roll_sets import SeveralRolls
from cogs.actions import dice_messages
from cogs.drawing import advantages
from cogs.rbf import roll_commands, roll_messages
from cogs.ui.markup import Md, bold, join, lines, member, quoted, small
from cogs.ui.message import Aside, Block, Button, Message
from rules.language import _, figure, term


def _cost(rolled: Rolled) -> Md:
    return small(*(change for line in rolled.cost.lines for change in line.changes)) if rolled.cost else Md()


def _check(rolled: Rolled, roll: CheckRoll) -> Block:
    check = roll.check
    result = join([figure(check.total), check.outcome and _(OUTCOMES[check.outcome])])
    tn = rolled.known_tn and _("TN {tn:,}").format(tn=rolled.known_tn)
    words = lines(
        join([bold(result), term(check.skill), tn, quoted(roll.note)]),
        small(roll_messages.working(check), advantages.label(check.edge), *roll_messages.edges(check)),
        _cost(rolled),
    )
    return Aside(words, Button(_("Open"), roll_commands.Peek(rolled.record.number)))


def _row(rolled: Rolled, *, secrets: bool) -> Block:
    roll = rolled.record.value
    if rolled.void:
        return _("This roll was taken back, with its cost.")
    if roll.secret and not secrets:
        return lines(_("A secret roll"), _cost(rolled))
    return _check(rolled, roll) if isinstance(roll, CheckRoll) else dice_messages.row(roll)


def _message(several: SeveralRolls, buttons: list[Button], *, private: bool) -> Message:
    rows = [_row(each, secrets=private and several.may_see) for each in several.rolls]
    who = small(member(several.record.member_id), *dict.fromkeys(each.name for each in several.rolls))
    # Rows share a block where they can, as a message has room for only so many.
    blocks: list[Block] = []
    for block in [*rows, who]:
        if blocks and isinstance(block, str) and isinstance(blocks[-1], str):
            blocks[-1] = lines(blocks[-1], block)
        else:
            blocks.append(block)
    return Message(
        [*blocks, buttons if several.secret else []], private=private, subject=several.record.reference
    )


def _reveal(several: SeveralRolls) -> Button:
    return Button(_("Reveal"), roll_commands.RevealSet(several.record.number))


def public(several: SeveralRolls) -> Message:
    """Show the rolls to everyone, without the results of secret ones."""
    peek = Button(_("Show me"), roll_commands.PeekAtSet(several.record.number))
    return _message(several, [peek, _reveal(several)], private=False)


def in_full(several: SeveralRolls) -> Message:
    """Show the rolls in private."""
    return _message(several, [_reveal(several)], private=True)


def made(several: SeveralRolls) -> list[Message]:
    """Show new rolls."""
    return [in_full(several), public(several)] if several.secret else [public(several)]
