"""Release 1.1, taken from git's history, to measure against in the same run."""

import asyncio
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.process.host import ROOT, hosting

COMMIT = "33a1e05"
_POPULATE = """
import asyncio, sys
from tests.benchmarks import world
asyncio.run(world.populate(sys.argv[1], *map(int, sys.argv[2:])))
"""


def _prepare(folder, url, servers, entries):
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-c", _POPULATE, url, str(servers), str(entries)], cwd=folder, check=True)
    os.sync()


@asynccontextmanager
async def released(servers, entries=400):
    """Give a host that runs 1.1, with a database of that many servers which 1.1 made."""
    with tempfile.TemporaryDirectory() as folder:
        url, source = f"sqlite:///{folder}/game.db", Path(folder, "release")
        await asyncio.to_thread(_prepare, source, url, servers, entries)
        async with hosting(url, Path(folder)) as host:
            host.source = source
            host.join(servers)
            yield host
