"""What a battle map costs to draw, and what it costs other servers."""

import asyncio
import io
import time
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image, ImageDraw

from cogs.maps.drawing import Scene, Token, draw
from rules.maps import backgrounds, grid, paths, squares
from tests.benchmarks.measure import REQUESTS, hosted, megabytes, ms, timed, verdict
from tests.process.host import until
from tests.process.standin import OPEN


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


async def _fight(host, server, size, enemies, picture):
    gm = host.member(server=server, gm=True)
    host.discord.rights[int(gm.command("move", to="A1")["channel_id"])] = OPEN
    await gm.run("character pregen", template="guard", name="Bram")
    await gm.run("fight start", enemies=f"{enemies} thugs, TN 12, 20 HP")
    made = await gm.run("map", size=size, walls="F1:F3, F6:F8", cover="C6", picture=("floor.png", picture))
    await until(lambda: "Map added" in made.text)
    return gm


async def moving(servers=20, rounds=5):
    """Twenty servers move at once, each on a map with a background, while a member of another rolls."""
    picture = busy_picture()
    for size, enemies in (("12x8", 6), ("26x26", 39)):
        async with hosted() as host:
            host.join(servers + 1)
            await host.settle(process := await host.start())
            gms = [await _fight(host, server + 1, size, enemies, picture) for server in range(servers)]
            neighbour, waits, took = await host.member(gm=True).begin(), [], []
            await neighbour.run("character edit", name="Guard")
            quiet = median([await timed(neighbour, REQUESTS["/roll"](neighbour)) for _ in range(20)])
            # This starts the count of peak memory afresh.
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # noqa: ASYNC240
            cpu = process.cpu_seconds
            for row in range(1, rounds + 1):
                began = time.perf_counter()
                for gm in gms:
                    await host.discord.deliver(gm.command("move", to=f"C{row}"))
                while not all(any(f"Bram C{row}" in str(each) for each in gm.sees()) for gm in gms):
                    assert time.perf_counter() - began < 60, "Some maps were never drawn again"
                    waits.append(await timed(neighbour, REQUESTS["/roll"](neighbour)))
                    await asyncio.sleep(0.02)
                took.append(time.perf_counter() - began)
            cpu = (process.cpu_seconds - cpu) / rounds
            delay, peak = max(waits) - quiet, megabytes(process.pid, "VmHWM")
        print(
            f"{size}, {enemies + 1} tokens: all redrawn in {ms(median(took))}, {ms(cpu)} of CPU\n"
            f"  Worst delay of {len(waits)} rolls: {ms(delay)} (under 0.25 s: {verdict(delay < 0.25)})\n"
            f"  Peak memory {peak:.0f} MB (under 300: {verdict(peak < 300)})"
        )
