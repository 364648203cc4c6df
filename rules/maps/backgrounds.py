"""Turning an uploaded picture into a background that is small enough to store."""

import io
from dataclasses import dataclass

from PIL import Image, ImageOps

from rules import limits
from rules.errors import RuleError
from rules.language import _
from rules.maps.grid import USUAL_SIZE
from rules.maps.squares import SMALLEST

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# What shows through where a picture is transparent.
_BENEATH = "#39425f"
# What Pillow raises for a file that is cut short or damaged.
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
_STRIP = 64


@dataclass(frozen=True)
class Background:
    """A JPEG with no metadata, the right way up."""

    data: bytes
    width: int
    height: int

    @property
    def fitting_size(self) -> tuple[int, int]:
        """The columns and rows of a map of the usual length that has this picture's shape."""
        scale = max(USUAL_SIZE) / max(self.width, self.height)
        return max(SMALLEST, round(self.width * scale)), max(SMALLEST, round(self.height * scale))


def _too_many_pixels(most: int) -> RuleError:
    said = _("That picture has more than {millions} million pixels. Shrink it, and send it again.")
    return RuleError(said.format(millions=most // 1_000_000))


def _flattened(picture: Image.Image, factor: int) -> Image.Image:
    """Make a picture opaque and smaller, strip by strip, so that a large one is never in memory twice."""
    flat = Image.new("RGB", (-(-picture.width // factor), -(-picture.height // factor)), _BENEATH)
    for top in range(0, picture.height, _STRIP * factor):
        strip = picture.crop((0, top, picture.width, min(picture.height, top + _STRIP * factor)))
        if strip.mode.startswith("I"):
            # Converting 16-bit greys would clip them to white.
            strip = strip.convert("I").point(lambda grey: grey / 256)
        strip = strip.convert("RGBA").reduce(factor)
        flat.paste(strip, (0, top // factor), strip)
    return flat


def _upright(data: bytes) -> Image.Image:
    side = limits.BACKGROUND_SIDE
    with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
        most = limits.WEBP_PIXELS if picture.format == "WEBP" else limits.PICTURE_PIXELS
        if picture.width * picture.height > most:
            raise _too_many_pixels(most)
        scale = side / max(picture.size)
        picture.draft("RGB", (int(picture.width * scale) or 1, int(picture.height * scale) or 1))
        flat = _flattened(picture, max(1, max(picture.size) // side))
        flat.getexif().update({0x0112: picture.getexif().get(0x0112, 1)})
    flat.thumbnail((side, side))
    ImageOps.exif_transpose(flat, in_place=True)
    return flat


def jpeg_within(picture: Image.Image, most: int, qualities: tuple[int, ...], *, sharp: bool = False) -> bytes:
    """Save at the best quality that fits in so many bytes, or else the last. `sharp` keeps colours crisp."""
    for quality in qualities:
        picture.save(file := io.BytesIO(), "JPEG", quality=quality, subsampling=0 if sharp else 2)
        if file.tell() <= most:
            break
    return file.getvalue()


def take_in(data: bytes) -> Background:
    """Shrink an upload and strip it of everything but its pixels. Limits come before decoding."""
    limits.file_size(len(data), limits.PICTURE_FILE)
    try:
        picture = _upright(data)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(limits.PICTURE_PIXELS) from None
    except UNREADABLE:
        raise RuleError(
            _("That file is not a picture that I can read. Send a JPEG, PNG, WebP or GIF.")
        ) from None
    while len(small := jpeg_within(picture, limits.BACKGROUND_FILE, (85, 70, 55))) > limits.BACKGROUND_FILE:
        picture.thumbnail((max(picture.size) * 3 // 4,) * 2)
    return Background(small, *picture.size)


def is_stored_form(data: bytes) -> bool:
    """Say whether bytes from a campaign file are a JPEG within the limits, without decoding them."""
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG",)) as picture:
            return len(data) <= limits.BACKGROUND_FILE and max(picture.size) <= limits.BACKGROUND_SIDE
    except (*UNREADABLE, Image.DecompressionBombError):
        return False
