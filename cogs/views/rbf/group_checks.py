"""How a GM's call for a check looks."""

from bot.services.core.record_types import waits
from bot.services.rbf.group_checks import Called
from cogs.ui.markup import Md, join, lines, md, small
from cogs.ui.message import Button, Message, Tone
from cogs.views.rbf import rolls
from rules import text
from rules.language import _
from rules.rbf.checks import Check

# More characters than this leave no room for the dice.
_WITH_DICE = 12


def _result(name: str, check: Check | None, *, dice: bool) -> Md:
    said = join([f"{check.total:,}", check.outcome]) if check else "to roll"
    return lines(md("**{}**: {}", text.clip(name, 32), said), small(dice and check and rolls.working(check)))


def _awaited(called: Called) -> bool:
    return any(check is None for _name, check in called.results)


def next_steps(called: Called) -> list[Button]:
    """Give the buttons that answer or close a call. They work from any message."""
    number = called.record.number
    close = Button(_("Close (GM)"), ("call_close", number))
    if called.current and _awaited(called):
        rest = Button(_("Roll for the rest (GM)"), ("call", number, 1))
        return [Button(_("Roll"), ("call", number, 0), "primary"), rest, close]
    return [close] if waits(called.record.value) else []


def show(called: Called) -> Message:
    """Show the results so far, and the buttons while any are missing."""
    call, waiting = called.record.value, _awaited(called)
    results = [_result(name, check, dice=len(called.results) <= _WITH_DICE) for name, check in called.results]
    asked = call.skill + (f" against TN {call.tn:,}" if call.tn else "")
    successes = sum(check.succeeded for _name, check in called.results if check)
    tally = f": {successes} of {len(called.results)} succeeded" if call.tn and results else ""
    heading = md("### {}", f"Everyone, roll {asked}" if waiting else asked + tally)
    words = lines(heading, *results, "" if results else _("Nobody rolled."))
    return Message([words, next_steps(called) if waiting else []], Tone.WAITING if waiting else Tone.PLAIN)
