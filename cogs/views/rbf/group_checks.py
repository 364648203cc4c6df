"""How a GM's call for a check looks."""

from bot.services.rbf.checks import OUTCOMES
from bot.services.rbf.group_checks import Called
from cogs.ui.markup import Md, join, lines, md, small
from cogs.ui.message import Button, Message, Tone
from cogs.views.rbf import rolls
from rules import text
from rules.language import _, term
from rules.rbf.checks import Check

# More characters than this leave no room for the dice.
_WITH_DICE = 12


def _result(name: str, check: Check | None, *, dice: bool) -> Md:
    said = join([f"{check.total:,}", check.outcome and _(OUTCOMES[check.outcome])]) if check else _("to roll")
    return lines(md("**{}**: {}", text.clip(name, 32), said), small(dice and check and rolls.working(check)))


def _heading(called: Called) -> str:
    call = called.record.value
    if called.waiting:
        words = _("Everyone, roll {skill} against TN {tn:,}") if call.tn else _("Everyone, roll {skill}")
    elif not call.tn:
        return term(call.skill)
    elif called.results:
        words = _("{skill} against TN {tn:,}: {successes} of {total} succeeded")
    else:
        words = _("{skill} against TN {tn:,}")
    successes = sum(check.succeeded for _name, check in called.results if check)
    return words.format(skill=term(call.skill), tn=call.tn, successes=successes, total=len(called.results))


def next_steps(called: Called) -> list[Button]:
    """Give the buttons that answer or close a call. They work from any message."""
    number = called.record.number
    close = Button(_("Close (GM)"), ("call_close", number))
    if called.may_roll:
        rest = Button(_("Roll for the rest (GM)"), ("call", number, 1))
        return [Button(_("Roll"), ("call", number, 0), "primary"), rest, close]
    return [close] if called.may_close else []


def show(called: Called) -> Message:
    """Show the results so far, and the buttons while any are missing."""
    results = [_result(name, check, dice=len(called.results) <= _WITH_DICE) for name, check in called.results]
    words = lines(md("### {}", _heading(called)), *results, "" if results else _("Nobody rolled."))
    return Message([words, next_steps(called)], Tone.WAITING) if called.waiting else Message([words, []])
