"""What pictures are drawn on. The dark background reads the same in both themes. Draw no member's text."""

import io
import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH = 800
_GROUND, GRID, INK = "#1b2033", "#3c4463", "#eef1fa"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class Canvas(ImageDraw.ImageDraw):
    """A picture of our usual width."""

    def __init__(self, height: int) -> None:
        self.picture = Image.new("RGB", (WIDTH, height), _GROUND)
        super().__init__(self.picture)

    def write(
        self, x: float, y: float, words: object, size: int = 34, fill: str = INK, anchor: str = "mm"
    ) -> None:
        """Write text, centred unless `anchor` says otherwise. Pillow's font has no accents, so they go."""
        letters = (c for c in unicodedata.normalize("NFD", str(words)) if not unicodedata.combining(c))
        self.text((x, y), "".join(letters), fill, _font(size), anchor)

    def png(self) -> bytes:
        """Give the picture as a file."""
        self.picture.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()
