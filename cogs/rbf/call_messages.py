"""How a GM's call for a check looks."""

from dataclasses import replace

from bot.services.rbf.group_checks import Called
from bot.services.rbf.posted_rolls import OUTCOMES
from bot.services.rbf.record_types import Call
from cogs.drawing import advantages
from cogs.rbf import call_commands, roll_messages
from cogs.ui.markup import Md, join, lines, md, quoted, small
from cogs.ui.message import Button, Message, Part, Ping, Post, Tone
from rules import text
from rules.language import _, figure, term
from rules.rbf.checks import Check

# More characters than this leave no room for the dice.
_WITH_DICE = 12


def _result(name: str, check: Check | None, *, called: Called, hidden: bool) -> Md:
    if check is None or hidden:
        state = _("rolled") if check else _("to roll") if called.may_roll else _("did not roll")
        return md("**{}**: {}", text.clip(name, 32), state)
    skill, dice = term(check.skill) if called.record.value.others else "", len(called.results) <= _WITH_DICE
    said = join([skill, figure(check.total), check.outcome and _(OUTCOMES[check.outcome])])
    return lines(
        md("**{}**: {}", text.clip(name, 32), said),
        small(roll_messages.working(check), *roll_messages.edges(check)) if dice else "",
    )


def _heading(called: Called, *, secrets: bool) -> str:
    call = called.record.value
    if called.secret and not secrets:
        words = _("Roll {skill}, for the GM’s eyes") if called.waiting else _("{skill}, for the GM’s eyes")
    elif called.waiting:
        words = _("Roll {skill} against TN {tn:,}") if call.tn else _("Roll {skill}")
    elif not call.tn:
        return called.skills
    elif called.results:
        words = _("{skill} against TN {tn:,}: {successes} of {total} succeeded")
    else:
        words = _("{skill} against TN {tn:,}")
    successes = sum(check.succeeded for _name, check in called.results if check)
    return words.format(skill=called.skills, tn=call.tn, successes=successes, total=len(called.results))


def _terms(call: Call) -> Md:
    """Say what the GM added to the skill and the TN."""
    edge = call.advantage - call.disadvantage
    return small(call.bonus and f"{call.bonus:+,}", advantages.label(edge), quoted(call.note))


def finished(called: Called) -> list[Ping]:
    """Tell the GM who made a call that its last roll is in, where the table plays by post."""
    words = md(_("Everyone has rolled. {result}."), result=_heading(called, secrets=False))
    return [] if called.waiting else [Ping([called.record.member_id], words, hand_off=True)]


def next_steps(called: Called) -> list[Button]:
    """Give the buttons that answer or close a call. They work from any message."""
    number = called.record.number
    close = Button(_("Close (GM)"), call_commands.CloseCall(number))
    if called.may_roll:
        rest = Button(_("Roll for the rest (GM)"), call_commands.AnswerCall(number, None))
        skills = called.record.value.skills
        labels = (
            [_("Roll {skill}").format(skill=term(each)) for each in skills] if skills[1:] else [_("Roll")]
        )
        rolls = (
            Button(each, call_commands.AnswerCall(number, at), "primary")
            for at, each in enumerate(labels)
            if skills[at] in called.listed
        )
        return [*rolls, rest, close]
    return [close] if called.may_close else []


def _message(called: Called, buttons: list[Button], *, secrets: bool) -> Message:
    results = [
        _result(name, check, called=called, hidden=name in called.hidden and not secrets)
        for name, check in called.results
    ]
    heading = md("### {}", _heading(called, secrets=secrets))
    terms = _terms(called.record.value) if secrets or not called.secret else ""
    words = lines(heading, terms, *results, "" if results else _("Nobody rolled."))
    steps = next_steps(called) if called.waiting else []
    return Message(
        [words, steps, buttons if called.secret else []], Tone.WAITING if called.waiting else Tone.PLAIN
    )


def _reveal(called: Called) -> Button:
    return Button(_("Reveal (GM)"), call_commands.RevealCall(called.record.number))


def show(called: Called) -> Message:
    """Show everyone the results that are not secret, and the buttons while any are missing."""
    peek = Button(_("Results (GM)"), call_commands.PeekAtCall(called.record.number))
    message = _message(called, [peek, _reveal(called)], secrets=False)
    return replace(message, pings=called.players if called.may_roll else ())


def in_full(called: Called) -> Message:
    """Show a call in private, with its secret results if that is for a GM."""
    message = _message(called, [_reveal(called)], secrets=called.for_gm)
    return replace(message, private=True, subject=called.record.reference)


def made(called: Called) -> list[Part]:
    """Post a new call, say who was left out, and give the GM a place to watch secret results."""
    left_out = _("Left out, as they are not playing: {names}.").format(names=text.listing(called.left_out))
    return [
        # First, since a public first reply shows everyone the options that were typed.
        *([in_full(called)] if called.secret else []),
        Post(called.record.number),
        *([Message([small(left_out)])] if called.left_out else []),
    ]
