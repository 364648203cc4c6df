"""How odds and statistics look. The text says all that the picture does."""

from functools import partial

from bot.services.rbf.checks import Odds
from bot.services.rbf.stats import Stats
from cogs.ui.markup import Md, join, labelled, lines, md, small
from cogs.ui.message import Message, Picture, private
from cogs.views import pictures
from cogs.views.rbf import rolls
from rules import text
from rules.odds import Tally, percent

_USUAL_TNS = (8, 10, 12, 14, 16)
_SIZES = 3


def odds(found: Odds) -> Message:
    """Show the exact chances of each permitted pool."""
    best = found.checks[0]
    tns = range(best.modifier + 2, best.modifier + 20)
    chances = {check.pool: {tn: float(check.chance(tn)) for tn in tns} for check in found.checks}
    if tn := best.tn:
        heading = md("## {} with {}", percent(best.chance(tn)), best.pool)
        rows = [labelled(c.pool, f"{percent(c.chance(tn))} ({c.chance(tn)})") for c in found.checks]
    else:
        heading = Md()
        rows = [
            labelled(c.pool, *(f"TN {n}: {percent(c.chance(n))}" for n in _USUAL_TNS)) for c in found.checks
        ]
    asked = md(
        "**{}**: {} {}{}", found.name, best.skill, f"{best.modifier:+,}", f" against TN {tn:,}" if tn else ""
    )
    alt = f"The chance of success against TN {tns[0]} to {tns[-1]}, with {text.listing(chances)}."
    words = lines(heading, join([asked, rolls.edge(best)]), *rows)
    return private(words, Picture(partial(pictures.odds, dict(chances.items()), tn), alt))


def _fairness(tally: Tally) -> Md:
    if (p := tally.p_value) is None:
        verdict = f"Too few to judge; that takes {5 * tally.sides:,}." * (tally.sides > 1)
    else:
        reading = "Nothing unusual" if p >= 0.05 else "Uneven, as happens" if p >= 0.001 else "Very uneven"
        verdict = f"{reading}: fair dice stray this far or further {percent(p)} of the time."
    counts = f"Faces 1 to {tally.sides} came up {text.listing(map(str, tally.seen), most=20)} times"
    return lines(
        md("**d{}**, {}. {}", tally.sides, text.count(sum(tally.seen), "throw"), verdict),
        small(counts * (tally.sides <= 20), f"{tally.expected:,.1f} of each expected"),
    )


def stats(found: Stats) -> Message:
    """Show the faces seen against the faces expected, for the dice most thrown."""
    tallies = found.tallies[:_SIZES]
    heading = md(
        "**{}**: the last {}, dropped dice included", found.whose, text.count(found.rolls, "open roll")
    )
    alt = f"Faces seen against faces expected, for {text.listing(f'd{t.sides}' for t in tallies)}."
    return private(lines(heading, *map(_fairness, tallies)), Picture(partial(pictures.faces, tallies), alt))
