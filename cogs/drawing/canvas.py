"""What pictures are drawn on. The dark background reads the same in both themes."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH = 800
GROUND, GRID, INK = "#1b2033", "#3c4463", "#eef1fa"
_FONT = Path(__file__).with_name("font") / "DejaVuSansCondensed-Bold.ttf"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Give the bundled font, which has the Latin, Greek and Cyrillic letters."""
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


class Canvas(ImageDraw.ImageDraw):
    """A picture of our usual width. Draw no member's text on it."""

    def __init__(self, height: int) -> None:
        self.picture = Image.new("RGB", (WIDTH, height), GROUND)
        super().__init__(self.picture)

    def write(
        self, x: float, y: float, words: object, size: int = 32, fill: str = INK, anchor: str = "mm"
    ) -> None:
        """Write text, centred unless `anchor` says otherwise."""
        self.text((x, y), str(words), fill, font(size), anchor)

    def png(self) -> bytes:
        """Give the picture as a file."""
        self.picture.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()
