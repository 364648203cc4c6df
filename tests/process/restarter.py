"""Starts `starhand` again each time that it ends, from a process that has already done its imports."""

import ctypes
import gc
import os
import signal
from importlib import import_module

from bot import cli

_PR_SET_PDEATHSIG = 1

if __name__ == "__main__":
    for name in ("cogs.setup", "sqlalchemy.dialects.sqlite.aiosqlite"):
        import_module(name)
    gc.freeze()
    while child := os.fork():
        print(f"Started {child}", flush=True)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            raise SystemExit("It ended without being killed")
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    raise SystemExit(cli.main())
