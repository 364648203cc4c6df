"""The small pictures that a map is made of. Each is drawn large and shrunk, for smooth edges, and is kept."""

from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.drawing.canvas import font
from rules.maps.board import Side

GOLD = "#ffd43b"
_DARK, _WHITE, _GREY, _GREEN = "#0c0f1a", "#ffffff", "#aab1c4", "#4cd98a"
# Shapes are laid out on a square of this many units.
_UNITS = 200
# Each side's fill, and the colour of its letters.
_COLOURS = {"party": ("#8fd0ff", _DARK), "ally": ("#e3c8ff", _DARK), "foe": ("#d3222f", _WHITE)}
_CORNERS = {
    "ally": [(-1, 0), (-0.55, -0.92), (0.55, -0.92), (1, 0), (0.55, 0.92), (-0.55, 0.92)],
    "foe": [(-0.94, -0.92), (0.94, -0.92), (0.94, 0.42), (0, 1.02), (-0.94, 0.42)],
}


def _blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    piece = Image.new("RGBA", (_UNITS, _UNITS))
    return piece, ImageDraw.Draw(piece)


def _shape(pen: ImageDraw.ImageDraw, side: Side, radius: int, fill: str) -> None:
    """Draw a disc for the party, a hexagon for an ally and a shield for an enemy."""
    middle = _UNITS // 2
    if side in _CORNERS:
        pen.polygon([(middle + x * radius, middle + y * radius) for x, y in _CORNERS[side]], fill)
    else:
        pen.circle((middle, middle), radius, fill)


@lru_cache(64)
def _body(side: Side, size: int, down: bool) -> Image.Image:
    piece, pen = _blank()
    if down:
        _shape(pen, side, 88, _DARK)
        _shape(pen, side, 81, "#7c849b")
        _shape(pen, side, 73, "#2a2f42")
    else:
        _shape(pen, side, 99, _DARK)
        _shape(pen, side, 91, _WHITE if side == "foe" else _COLOURS[side][0])
        _shape(pen, side, 85, _COLOURS[side][0])
    return piece.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(8)
def _stroke(size: int) -> Image.Image:
    piece, pen = _blank()
    pen.line((24, 176, 176, 24), "#ff5c66", 11)
    return piece.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(512)
def token(label: str, side: Side, size: int, down: bool) -> Image.Image:
    """Draw a token, with its label as large as fits. One who is down is dark, and struck through."""
    piece = _body(side, size, down).copy()
    if down:
        piece.alpha_composite(_stroke(size))
    height = round(size * (0.5 if down else 0.66 if len(label) == 1 else 0.58))
    room = size * (0.64 if down else 0.74)
    height = min(height, int(height * room / max(1, font(height).getlength(label))))
    middle = (size / 2, size * (0.45 if side == "foe" else 0.5) + height * 0.365)
    ImageDraw.Draw(piece).text(middle, label, _GREY if down else _COLOURS[side][1], font(height), "ms")
    return piece


@lru_cache(16)
def turn(size: int) -> Image.Image:
    """Draw the gold plate under whoever has the turn."""
    piece, pen = _blank()
    pen.rounded_rectangle((0, 0, 199, 199), 40, _DARK)
    pen.rounded_rectangle((6, 6, 193, 193), 34, GOLD)
    return piece.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(16)
def cover(size: int) -> Image.Image:
    """Draw cover as a crate, whose corners still show under a token."""
    piece, pen = _blank()
    pen.rounded_rectangle((0, 0, 199, 199), 16, _DARK)
    pen.rounded_rectangle((7, 7, 192, 192), 12, "#17603c", _GREEN, 15)
    pen.line((18, 18, 181, 181), _GREEN, 11)
    pen.line((18, 181, 181, 18), _GREEN, 11)
    return piece.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(16)
def wall(size: int) -> Image.Image:
    """Draw a wall as hatching, which runs on into the next square."""
    piece = Image.new("RGB", (_UNITS, _UNITS), "#9aa2b8")
    for start in range(0, 2 * _UNITS + 1, _UNITS // 2):
        ImageDraw.Draw(piece).line((start + 20, -20, -20, start + 20), "#737c96", 22)
    return piece.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(256)
def lettering(words: str, height: int) -> Image.Image:
    """Draw a column's letter or a row's number, as a mask with the text at its centre."""
    mask = Image.new("L", (2 * height, 2 * height))
    ImageDraw.Draw(mask).text((height, height * 1.365), words, 255, font(height), "ms")
    return mask
