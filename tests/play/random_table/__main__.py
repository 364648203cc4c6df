"""Play for longer: python -m tests.play.random_table --seeds 0:200 --moves 1000"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections import Counter

from tests.play.random_table.run import play


def _arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="TMPDIR=/dev/shm keeps the database in memory."
    )
    parser.add_argument(
        "--seeds", default="0:5", help="A:B is from A up to but not including B; A is one seed"
    )
    parser.add_argument("--moves", type=int, default=1000, help="for each seed")
    parser.add_argument("--story", type=int, default=12, help="how many steps to print before a fault")
    parser.add_argument("--past-faults", action="store_true", help="play on after a fault")
    parser.add_argument("--tally", action="store_true", help="also count each command and button that worked")
    return parser.parse_args()


def main():
    asked = _arguments()
    first, _, last = asked.seeds.partition(":")
    moves, faults, tally = 0, 0, Counter()
    # The collector would spend a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)
    for seed in range(int(first), int(last or int(first) + 1)):
        with tempfile.TemporaryDirectory() as folder:
            url = f"sqlite:///{folder}/game.db"
            table = asyncio.run(
                play(url, seed, asked.moves, past_faults=asked.past_faults, story=asked.story)
            )
        print(
            f"Seed {seed}: {table.moves} moves, {len(table.faults)} faults",
            *table.faults,
            sep="\n",
            flush=True,
        )
        moves, faults = moves + table.moves, faults + len(table.faults)
        tally.update(table.tally)
    print(", ".join(f"{key}: {n}" for key, n in sorted(tally.items()) if asked.tally or key[0] not in "/["))
    print(f"{moves:,} moves, {faults} faults, {time.process_time() / moves * 1000:.1f} ms of CPU for a move")
    return bool(faults)


sys.exit(main())
