"""How odds and statistics look. The text says all that the picture does."""

from functools import partial

from bot.services.rbf.checks import Odds
from bot.services.rbf.stats import Stats
from cogs.drawing import advantages
from cogs.rbf import pictures
from cogs.ui.markup import Md, join, labelled, lines, md, small
from cogs.ui.message import Message, Picture, private
from rules import text
from rules.language import _, ngettext, term
from rules.rolls.odds import Tally, percent

_USUAL_TNS = (8, 10, 12, 14, 16)
_SIZES = 3


def odds(found: Odds) -> Message:
    """Show the exact chances of each permitted pool."""
    best = found.checks[0]
    tns = range(best.modifier + 2, best.modifier + 20)
    chances = {str(check.pool): {tn: float(check.chance(tn)) for tn in tns} for check in found.checks}
    if tn := best.tn:
        heading = md(_("## {chance} with {dice}"), chance=percent(best.chance(tn)), dice=best.pool)
        rows = [labelled(c.pool, f"{percent(c.chance(tn))} ({c.chance(tn)})") for c in found.checks]
    else:
        heading = Md()
        rows = [
            labelled(
                c.pool,
                *(_("TN {tn}: {chance}").format(tn=n, chance=percent(c.chance(n))) for n in _USUAL_TNS),
            )
            for c in found.checks
        ]
    title = (
        _("**{name}**: {skill} {bonus:+,} against TN {tn:,}") if tn else _("**{name}**: {skill} {bonus:+,}")
    )
    asked = md(title, name=found.name, skill=term(best.skill), bonus=best.modifier, tn=tn)
    alt = _("The chance of success against TN {lowest} to {highest}, with {dice}.").format(
        lowest=tns[0], highest=tns[-1], dice=text.listing(chances)
    )
    words = lines(heading, join([asked, advantages.label(best.edge)]), *rows)
    return private(words, Picture(partial(pictures.odds, chances, tn), alt))


def _verdict(tally: Tally) -> str:
    if (p := tally.p_value) is None:
        words = _("Too few to judge; that takes {throws:,}.")
        return words.format(throws=5 * tally.sides) if tally.sides > 1 else ""
    if p >= 0.05:
        words = _("Nothing unusual: fair dice are at least this uneven {chance} of the time.")
    elif p >= 0.001:
        words = _("Uneven, as happens: fair dice are at least this uneven {chance} of the time.")
    else:
        words = _("Very uneven: fair dice are at least this uneven {chance} of the time.")
    return words.format(chance=percent(p))


def _fairness(tally: Tally) -> Md:
    throws = sum(tally.seen)
    heading = ngettext("**d{sides}**, {count:,} throw.", "**d{sides}**, {count:,} throws.", throws)
    counts = _("Faces 1 to {sides} came up {counts} times").format(
        sides=tally.sides, counts=text.listing(map(str, tally.seen), most=20)
    )
    return lines(
        join([md(heading, sides=tally.sides, count=throws), _verdict(tally)], " "),
        small(
            counts if tally.sides <= 20 else "",
            _("{count:,.1f} of each expected").format(count=tally.expected),
        ),
    )


def stats(found: Stats) -> Message:
    """Show the faces seen against the faces expected, for the dice most thrown."""
    tallies = found.tallies[:_SIZES]
    words = ngettext(
        "**{name}**: the last {count:,} open roll, dropped dice included",
        "**{name}**: the last {count:,} open rolls, dropped dice included",
        found.rolls,
    )
    heading = md(words, name=found.whose, count=found.rolls)
    dice = text.listing(f"d{tally.sides}" for tally in tallies)
    alt = _("Faces seen against faces expected, for {dice}.").format(dice=dice)
    return private(lines(heading, *map(_fairness, tallies)), Picture(partial(pictures.faces, tallies), alt))
