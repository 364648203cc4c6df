"""Pictures. Each has its own dark ground, so it reads the same in both themes, and no member's text."""

import io
from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from rules.faith import cards
from rules.odds import Tally

WIDTH = 800
_GROUND, _GRID, _INK, _PAPER = "#1b2033", "#3c4463", "#eef1fa", "#f8f6f0"
_SUITS = {"Urban": "#b3261e", "Wilderness": "#1b6b36", "Space": "#283593", "OS": "#9a4d00", None: "#6a1b9a"}
# Each series has a shape as well as a colour: a polygon of this many sides.
_SERIES = (("#6fb1ff", 20), ("#ffc857", 4), ("#7ee0a3", 3))
_LEFT, _RIGHT = 120, WIDTH - 40


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class _Canvas(ImageDraw.ImageDraw):
    def __init__(self, height: int) -> None:
        self.picture = Image.new("RGB", (WIDTH, height), _GROUND)
        super().__init__(self.picture)

    def write(
        self, x: float, y: float, words: object, size: int = 34, fill: str = _INK, anchor: str = "mm"
    ) -> None:
        self.text((x, y), str(words), fill, _font(size), anchor)

    def png(self) -> bytes:
        self.picture.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()


def hand(held: Sequence[int]) -> bytes:
    """Draw cards, four to a row."""
    wide, tall = 194, 150
    canvas = _Canvas(ceil(len(held) / 4) * tall + 24)
    for at, card in enumerate(held):
        x, y, suit = 12 + at % 4 * wide, 12 + at // 4 * tall, cards.suit(card)
        canvas.rounded_rectangle((x + 6, y + 6, x + wide - 6, y + tall - 6), 16, _PAPER, _SUITS[suit], 6)
        canvas.write(x + wide / 2, y + 58, cards.value(card) or "J", 76, _SUITS[suit])
        canvas.write(x + wide / 2, y + 115, suit or "Joker", 30, _SUITS[suit])
    return canvas.png()


def odds(chances: Mapping[str, Mapping[int, float]], asked: int | None) -> bytes:
    """Draw each pool's chance against each TN, and mark the one that was asked for."""
    canvas, top, bottom = _Canvas(560), 110, 456
    tns = list(next(iter(chances.values())))
    xs = {tn: _LEFT + (_RIGHT - _LEFT) * at / (len(tns) - 1) for at, tn in enumerate(tns)}
    for percent in range(0, 101, 25):
        y = bottom - (bottom - top) * percent / 100
        canvas.line((_LEFT, y, _RIGHT, y), _GRID, 2)
        canvas.write(_LEFT - 16, y, f"{percent}%", anchor="rm")
    for tn in tns[:: max(2, len(str(tns[-1])))]:
        canvas.write(xs[tn], bottom + 28, tn)
    canvas.write(WIDTH / 2, bottom + 72, "Chance of success against each TN")
    if asked in xs:
        canvas.line((xs[asked], top - 10, xs[asked], bottom), _INK, 3)
        canvas.write(min(xs[asked], WIDTH - 80), top - 26, f"TN {asked}")
    for at, ((pool, chance), (colour, sides)) in enumerate(zip(chances.items(), _SERIES, strict=False)):
        points = [(xs[tn], bottom - (bottom - top) * chance[tn]) for tn in tns]
        canvas.line(points, colour, 4, "curve")
        for point in [*points, (_LEFT + at * 150, 30)]:
            canvas.regular_polygon((*point, 11 if sides < 5 else 8), sides, fill=colour)
        canvas.write(_LEFT + at * 150 + 22, 30, pool, 36, colour, "lm")
    return canvas.png()


def faces(tallies: Sequence[Tally]) -> bytes:
    """Draw the faces seen as bars, and the number expected as a line."""
    canvas = _Canvas(280 * len(tallies))
    for row, tally in enumerate(tallies):
        top, bottom = 280 * row + 90, 280 * row + 230
        step, scale = (_RIGHT - 40) / tally.sides, (bottom - top) / max(tally.seen)
        heading = f"d{tally.sides}: bars seen, line expected ({tally.expected:.1f})"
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
