"""Measures the real `starhand run` against the loopback stand-in. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import os

from tests.benchmarks import faults, fuzz, latency, load, maps, neighbours, story, workbook

ALL = (latency.roll, load.burst, latency.scale, load.memory, load.processes, faults.stall, faults.kills)
ALL += (neighbours.files, neighbours.crowds, neighbours.years, neighbours.growth, story.journal)
ALL += (maps.drawing, maps.moving)
ALL += (workbook.workbook, fuzz.fuzz)
NAMED = {benchmark.__name__: benchmark for benchmark in ALL}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMED)}; all by default")
names = parser.parse_args().names or NAMED
if unknown := set(names) - NAMED.keys():
    parser.error(f"no benchmark is called {', '.join(unknown)}")
# The stand-in keeps every exchange, and its pauses to collect would be counted against the bot.
gc.disable()
for name in names:
    print(f"\n== {name}: {NAMED[name].__doc__} (load average {os.getloadavg()[0]:.1f})", flush=True)
    asyncio.run(NAMED[name]())
    gc.collect()
