"""The picture of a map. On a phone a square is about 20 pixels wide, so everything is bold and fills it."""

import io
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, sqrt

from PIL import Image, ImageDraw, ImageStat

from cogs.drawing.canvas import GROUND, INK
from cogs.maps import pieces
from cogs.maps.pieces import GOLD
from rules.maps import backgrounds, squares
from rules.maps.board import Side
from rules.maps.grid import Grid
from rules.maps.squares import Square

MOST_BYTES = 290_000
_FLOOR, _DARK = "#262d44", "#0c0f1a"
# How bright a background may be on average, out of 255, so that what stands on it is brighter.
_BRIGHTNESS = 80
# The share of its colour that a background keeps.
_COLOUR = 0.7
_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Token:
    """Someone on the map."""

    square: Square
    label: str
    side: Side
    down: bool = False
    on_turn: bool = False


@dataclass(frozen=True)
class Scene:
    """All that a picture shows, but its background. `reach` is where the one on turn can go."""

    grid: Grid
    tokens: tuple[Token, ...] = ()
    reach: tuple[Square, ...] = ()


def _toned(background: bytes, size: tuple[int, int]) -> Image.Image:
    """Stretch a background over the grid, darker and paler than what stands on it."""
    with Image.open(io.BytesIO(background), formats=("JPEG",)) as stored:
        stored.draft("RGB", (size[0] * 3 // 4, size[1] * 3 // 4))
        picture = stored.convert("RGB")
    mean = ImageStat.Stat(picture.resize((32, 32), Image.Resampling.NEAREST).convert("L")).mean[0]
    gain = min(0.7, (_BRIGHTNESS - 14) / max(mean, 1))
    grey = [gain * (1 - _COLOUR) * share for share in (0.3, 0.59, 0.11)]
    rows = ([*(grey[of] + (gain * _COLOUR if of == band else 0) for of in range(3)), 14] for band in range(3))
    toned = picture.convert("RGB", tuple(number for row in rows for number in row))
    return toned.resize(size, Image.Resampling.BILINEAR)


class _Board:
    """A map while it is being drawn."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        longer = max(grid.columns, grid.rows)
        self.cell = min(96, max(36, 768 // longer))
        # Letters and numbers are sized by the picture, which is what a screen scales.
        self.lettering = min(round(self.cell * 0.7), 36)
        self.top, self.left = (
            round(self.lettering * 1.3),
            round(self.lettering * (1.5 if grid.rows > 9 else 1.15)),
        )
        self.right, self.bottom = self.left + grid.columns * self.cell, self.top + grid.rows * self.cell
        self.picture = Image.new("RGB", (self.right + 10, self.bottom + 10), GROUND)
        self.pen = ImageDraw.Draw(self.picture, "RGBA")

    def box(self, square: Square) -> _Box:
        column, row = squares.place(square)
        x, y = self.left + column * self.cell, self.top + row * self.cell
        return x, y, x + self.cell - 1, y + self.cell - 1

    def put(self, piece: Image.Image, x: float, y: float, colour: str | None = None) -> None:
        """Lay a piece with its centre at a point. With a colour, the piece is a stencil."""
        corner = round(x - piece.width / 2), round(y - piece.height / 2)
        self.picture.paste(colour or piece, corner, piece)

    def centre(self, square: Square) -> tuple[float, float]:
        x, y, _right, _bottom = self.box(square)
        return x + self.cell / 2, y + self.cell / 2

    def floor(self, background: bytes | None) -> None:
        self.pen.rectangle((self.left, self.top, self.right, self.bottom), _FLOOR)
        if background:
            # A damaged one, from a campaign file, leaves the floor plain.
            with suppress(*backgrounds.UNREADABLE):
                size = self.right - self.left, self.bottom - self.top
                self.picture.paste(_toned(background, size), (self.left, self.top))

    def rule(self, *, bold: bool) -> None:
        """Draw the lines between squares. Bold ones, light on dark, show over any background."""
        strokes = [((0, 0, 0, 130), 3), ((255, 255, 255, 150), 1)] if bold else [((190, 205, 255, 70), 1)]
        for fill, half in strokes:
            for x in range(self.left, self.right + 1, self.cell):
                self.pen.rectangle((x - half, self.top, x + half - 1, self.bottom), fill)
            for y in range(self.top, self.bottom + 1, self.cell):
                self.pen.rectangle((self.left, y - half, self.right, y + half - 1), fill)

    def _edges(self, region: Collection[Square], joined: Collection[Square] = ()) -> Iterator[_Box]:
        inside = set(map(squares.place, (*region, *joined)))
        for square in region:
            (column, row), (x, y, _right, _bottom) = squares.place(square), self.box(square)
            right, bottom = x + self.cell, y + self.cell
            sides = {
                (column - 1, row): (x, y, x, bottom),
                (column + 1, row): (right, y, right, bottom),
                (column, row - 1): (x, y, right, y),
                (column, row + 1): (x, bottom, right, bottom),
            }
            yield from (edge for beyond, edge in sides.items() if beyond not in inside)

    def outline(self, edges: Collection[_Box], colour: str, half: int) -> None:
        for x, y, right, bottom in edges:
            self.pen.rectangle((x - half, y - half, right + half - 1, bottom + half - 1), colour)

    def light(self, region: Collection[Square]) -> None:
        for square in region:
            self.pen.rectangle(self.box(square), (120, 165, 255, 60))

    def fence(self, region: Collection[Square]) -> None:
        edges, half = list(self._edges(region, self.grid.walls)), max(2, self.cell // 22)
        self.outline(edges, _DARK, half + 2)
        self.outline(edges, GOLD, half)

    def terrain(self) -> None:
        for square in self.grid.cover:
            self.put(pieces.cover(self.cell), *self.centre(square))
        for square in self.grid.walls:
            self.picture.paste(pieces.wall(self.cell), self.box(square)[:2])
        self.outline(list(self._edges(self.grid.walls)), _DARK, 2)

    def margins(self, marked: Collection[Square]) -> None:
        """Write the letters and numbers. Those of the one on turn are gold."""
        for column in range(self.grid.columns):
            letter = squares.at(column, 0)[0]
            colour = GOLD if any(square[0] == letter for square in marked) else INK
            x = self.left + (column + 0.5) * self.cell
            self.put(pieces.lettering(letter, self.lettering), x, self.top / 2, colour)
        for row in range(self.grid.rows):
            colour = GOLD if any(square[1:] == str(row + 1) for square in marked) else INK
            y = self.top + (row + 0.5) * self.cell
            self.put(pieces.lettering(str(row + 1), self.lettering), self.left / 2, y, colour)

    def tokens(self, square: Square, here: list[Token]) -> None:
        """Draw those on one square, side by side. Anyone who stands hides those who are down."""
        shown = [each for each in here if not each.down] or here
        x, y = self.centre(square)
        across = ceil(sqrt(len(shown)))
        room = round(self.cell * (0.9 if square in self.grid.cover else 1))
        size = room if across == 1 else round(room * 1.3 / across)
        step = (room - size) / max(1, across - 1)
        for number, each in enumerate(shown):
            column, row = (number, number) if len(shown) == 2 else (number % across, number // across)
            piece = pieces.token(each.label, each.side, size, each.down)
            start = (size - room) / 2
            self.put(piece, x + start + column * step, y + start + row * step)


def draw(scene: Scene, background: bytes | None = None) -> bytes:
    """Draw a map as a JPEG."""
    board = _Board(scene.grid)
    board.floor(background)
    board.light(scene.reach)
    board.rule(bold=bool(background))
    board.fence(scene.reach)
    board.terrain()
    on_turn = [each.square for each in scene.tokens if each.on_turn]
    board.margins(on_turn if len(on_turn) == 1 else ())
    for square in on_turn:
        board.put(pieces.turn(round(board.cell * 1.18)), *board.centre(square))
    sharing: dict[Square, list[Token]] = defaultdict(list)
    for each in scene.tokens:
        sharing[each.square].append(each)
    for square, here in sharing.items():
        board.tokens(square, here)
    large = board.picture.width * board.picture.height > 600_000
    qualities = (70, 50, 30, 10) if large and background else (88, 70, 50, 30)
    return backgrounds.jpeg_within(board.picture, MOST_BYTES, qualities, sharp=not large)
