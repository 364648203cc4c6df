"""The charts of odds and of dice thrown."""

from collections.abc import Mapping, Sequence
from math import ceil

from cogs.drawing.canvas import GRID, INK, WIDTH, Canvas
from rules.language import _
from rules.rolls.odds import Tally

# Each series has a shape as well as a colour: a polygon of this many sides.
_SERIES = (("#6fb1ff", 20), ("#ffc857", 4), ("#7ee0a3", 3))
_LEFT, _RIGHT = 120, WIDTH - 40


def odds(chances: Mapping[str, Mapping[int, float]], asked: int | None) -> bytes:
    """Draw each pool's chance against each TN, and mark the one that was asked for."""
    canvas, top, bottom = Canvas(560), 110, 456
    tns = list(next(iter(chances.values())))
    xs = {tn: _LEFT + (_RIGHT - _LEFT) * at / (len(tns) - 1) for at, tn in enumerate(tns)}
    for percent in range(0, 101, 25):
        y = bottom - (bottom - top) * percent / 100
        canvas.line((_LEFT, y, _RIGHT, y), GRID, 2)
        canvas.write(_LEFT - 16, y, f"{percent}%", anchor="rm")
    for tn in tns[:: max(2, len(str(tns[-1])))]:
        canvas.write(xs[tn], bottom + 28, tn)
    canvas.write(WIDTH / 2, bottom + 72, _("Chance of success against each TN"))
    if asked in xs:
        canvas.line((xs[asked], top - 10, xs[asked], bottom), INK, 3)
        canvas.write(min(xs[asked], WIDTH - 80), top - 26, _("TN {tn}").format(tn=asked))
    for at, ((pool, chance), (colour, sides)) in enumerate(zip(chances.items(), _SERIES, strict=False)):
        points = [(xs[tn], bottom - (bottom - top) * chance[tn]) for tn in tns]
        canvas.line(points, colour, 4, "curve")
        for point in [*points, (_LEFT + at * 150, 30)]:
            canvas.regular_polygon((*point, 11 if sides < 5 else 8), sides, fill=colour)
        canvas.write(_LEFT + at * 150 + 22, 30, pool, 36, colour, "lm")
    return canvas.png()


def faces(tallies: Sequence[Tally]) -> bytes:
    """Draw the faces seen as bars, and the number expected as a line."""
    canvas = Canvas(280 * len(tallies))
    for row, tally in enumerate(tallies):
        top, bottom = 280 * row + 90, 280 * row + 230
        step, scale = (_RIGHT - 40) / tally.sides, (bottom - top) / max(tally.seen)
        heading = _("d{sides}: bars rolled, line expected ({expected:.1f})").format(
            sides=tally.sides, expected=tally.expected
        )
        canvas.write(40, top - 60, heading, anchor="lm")
        for at, seen in enumerate(tally.seen):
            x = 40 + step * (at + 0.5)
            canvas.rectangle((x - step * 0.4, bottom - seen * scale, x + step * 0.4, bottom), _SERIES[0][0])
            if at % ceil(tally.sides / 12) == 0:
                canvas.write(x, bottom + 22, at + 1)
            if tally.sides <= 12:
                canvas.write(x, top - 20, seen, 30, _SERIES[0][0])
        canvas.line(
            (40, bottom - tally.expected * scale, _RIGHT, bottom - tally.expected * scale), _SERIES[1][0], 4
        )
    return canvas.png()
