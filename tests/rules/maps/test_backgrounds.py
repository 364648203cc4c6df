import io
import struct
import zlib
from random import Random

import pytest
from PIL import Image

from rules import limits
from rules.errors import RuleError
from rules.maps.backgrounds import is_stored_form, take_in


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def stored(data):
    return Image.open(io.BytesIO(take_in(data).data))


def red_on_the_left(mode="RGB", right="blue"):
    picture = Image.new(mode, (120, 80), right)
    picture.paste("red", (0, 0, 60, 80))
    return picture


def is_near(pixel, wanted):
    return all(abs(a - b) < 25 for a, b in zip(pixel, wanted, strict=True))


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "SecretPhone"})
    photo = saved(red_on_the_left(), "JPEG", exif=exif, comment="SecretPlace", xmp=b"SecretName")
    picture = stored(photo)
    assert picture.size == (80, 120)
    assert is_near(picture.getpixel((40, 10)), (255, 0, 0))
    assert not picture.getexif()
    assert b"Secret" not in take_in(photo).data
    assert take_in(photo).fitting_size == (8, 12)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_what_is_transparent_shows_the_floor_and_an_animation_its_first_frame(kind):
    frames = {"save_all": kind != "WEBP", "append_images": [Image.new("RGBA", (120, 80), "lime")]}
    picture = stored(saved(red_on_the_left("RGBA", (255, 255, 255, 0)), kind, **frames))
    assert is_near(picture.getpixel((10, 40)), (255, 0, 0))
    assert is_near(picture.getpixel((110, 40)), (57, 66, 95))


def test_other_kinds_of_colour_keep_their_look():
    assert is_near(stored(saved(red_on_the_left().convert("CMYK"), "JPEG")).getpixel((5, 5)), (255, 0, 0))
    assert is_near(stored(saved(Image.new("I;16", (9, 9), 0x8000), "PNG")).getpixel((5, 5)), (128, 128, 128))


def test_even_noise_is_shrunk_to_the_limits():
    noise = Image.frombytes("L", (1_700, 1_000), Random(1).randbytes(1_700_000))
    assert is_stored_form(take_in(saved(noise, "BMP")).data)
    assert stored(saved(Image.new("1", (5_000, 3)), "PNG")).size == (1_600, 1)
    assert not is_stored_form(saved(Image.new("L", (1_601, 1)), "JPEG"))


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [7_100, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    small = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    with pytest.raises(RuleError, match="more than 50 million pixels"):
        take_in(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


def test_a_webp_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(limits, "WEBP_PIXELS", 120 * 80 - 1)
    assert take_in(saved(red_on_the_left(), "PNG")).width == 120
    with pytest.raises(RuleError, match="pixels"):
        take_in(saved(red_on_the_left(), "WEBP"))


def test_what_is_no_picture_or_is_damaged_is_refused():
    with pytest.raises(RuleError, match="limit is 10 MiB"):
        take_in(bytes(limits.PICTURE_FILE + 1))
    whole = [saved(red_on_the_left(), kind) for kind in ("JPEG", "PNG", "WEBP", "GIF")]
    for data in (b"", b"<svg/>", b"%!PS-Adobe-3.0", *(each[: len(each) // 2] for each in whole)):
        with pytest.raises(RuleError, match="not a picture"):
            take_in(data)
