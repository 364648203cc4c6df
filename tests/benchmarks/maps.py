"""What a battle map costs to draw."""

import io
import time
from random import Random
from statistics import median

from PIL import Image, ImageDraw

from cogs.maps.drawing import Scene, Token, draw
from rules.maps import backgrounds, grid, paths, squares
from tests.benchmarks.measure import ms, verdict


def busy_picture():
    """Give a PNG of 3,000 small shapes in random colours, which compresses badly."""
    rng, picture = Random(1), Image.new("RGB", (1_600, 1_600), "white")
    for _ in range(3_000):
        x, y = rng.randrange(1_600), rng.randrange(1_600)
        box = x, y, x + rng.randrange(120), y + rng.randrange(120)
        ImageDraw.Draw(picture).ellipse(box, tuple(rng.randbytes(3)), "black", 2)
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _scene(rng, size, number):
    ground = grid.painted(grid.Grid(*size), squares.read_many("F1:F3, F6:F8"), squares.read_many("C6, H2:I2"))
    spots = rng.sample(paths.open_squares(ground), number)
    tokens = [
        Token(at, f"T{n}", "foe" if n > 3 else "party", n % 9 == 8, n == 0) for n, at in enumerate(spots)
    ]
    return Scene(ground, tuple(tokens), tuple(paths.distances(ground, spots[0], 6)))


async def drawing(rounds=50):
    """A usual map and the largest, over a busy background, with everyone on new squares each time."""
    background, rng = backgrounds.take_in(busy_picture()).data, Random(1)
    for title, size, number, most in (
        ("12x8, 7 tokens", (12, 8), 7, 0.03),
        ("26x26, 40 tokens", (26, 26), 40, 0.1),
    ):
        times, sizes = [], []
        for _ in range(rounds):
            scene, began = _scene(rng, size, number), time.thread_time()
            sizes.append(len(draw(scene, background)))
            times.append(time.thread_time() - began)
        print(
            f"{title}: median {ms(median(times))} of CPU, the first {ms(times[0])} "
            f"(under {ms(most)}: {verdict(median(times) < most)}), "
            f"at most {max(sizes) / 1000:.0f} KB (under 300: {verdict(max(sizes) < 300_000)})"
        )
