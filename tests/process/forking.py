"""Starts `starhand` as a fork of a process that has done the imports, which are most of a start's time."""

import asyncio
import multiprocessing
import os
import sys
from unittest.mock import patch

from tests.process import confined

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.process.preloaded"])


def _become(arguments, environment, folder, output):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    output.close()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv[1:] = arguments
    confined.main()


class Fork:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, process, stdout):
        self._process, self.stdout = process, stdout
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


async def start(arguments, environment, folder):
    ours, theirs = _FORKS.Pipe(duplex=False)
    process = _FORKS.Process(target=_become, args=(arguments, environment, folder, theirs))
    with theirs, patch.dict(os.environ, PYTHONPATH=environment["PYTHONPATH"]):
        process.start()
    stdout = asyncio.StreamReader(limit=1 << 24)
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), ours)
    return Fork(process, stdout)
