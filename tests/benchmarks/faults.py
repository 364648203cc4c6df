"""The faults that take too long for a test, or whose point is a time."""

import asyncio
import gc
import os
import time
from collections import Counter
from random import Random

from tests.benchmarks.measure import hosted, ms, verdict
from tests.process.storm import kill_repeatedly
from tests.storage.game import holding

_KILLS_FOR_ONE_FILE = 50


async def kills(count=None):
    """SIGKILL at random moments under write load, with the database checked at each next start."""
    count, rng, total = count or int(os.environ.get("KILLS", "100")), Random(1), Counter()
    began = time.perf_counter()
    # Each check reads the whole database, so a new one is begun before that gets slow.
    for done in range(0, count, _KILLS_FOR_ONE_FILE):
        async with hosted() as host:
            storm, stored = await kill_repeatedly(host, min(_KILLS_FOR_ONE_FILE, count - done), rng)
        confirmed = storm.confirmed()
        total.update(sent=len(storm.sent), confirmed=len(confirmed))
        total.update(lost=len(confirmed - stored), unseen=len(stored - confirmed))
        gc.collect()
    print(f"{count:,} kills in {time.perf_counter() - began:.0f} s (KILLS sets how many)")
    print(f"{total['confirmed']:,} actions confirmed, {total['lost']} of them lost")
    print(f"{total['sent'] - total['confirmed']:,} cut off, {total['unseen']:,} of them stored whole")


async def stall():
    """A burn while the database is locked for 4 s, and for longer than the bot will wait."""
    async with hosted() as host:
        host.join(1)
        await host.start()
        gm = await host.gm().begin()
        for seconds in (4, 12):
            roll = await gm.miss()
            async with holding(host.database_url, gm.server):
                burn = await host.discord.deliver(gm.press(roll, "+1"))
                await asyncio.sleep(seconds)
            await burn.result()
            print(
                f"Locked {seconds} s: acknowledged in {ms(burn.acknowledged_in)} "
                f"(within 3 s: {verdict(burn.acknowledged_in < 3)}), "
                f"{'refused' if burn.private else 'done'} in {ms(burn.answered_in)}, "
                f"{(await gm.sheet())['xp']} of 5 XP left"
            )
