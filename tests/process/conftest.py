import asyncio
import sys
from contextlib import nullcontext

import discord
import pytest
import pytest_asyncio

from bot import cli
from tests.process import standin
from tests.storage.scratch import POSTGRES, scratch_postgres

if sys.platform == "linux":
    from tests.process.host import Host, hosting

    Host.forks = True
else:
    # These tests set limits on a running process, which only Linux can.
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
async def host(database_url, tmp_path):
    """A host with nothing started. A module may pin `database_url` to one engine."""
    async with hosting(database_url, tmp_path) as host:
        yield host
    print(*(process.output[-4000:] for process in host.processes), sep="\n")


@pytest.fixture
def starhand(host, monkeypatch, capsys):
    """Run a command that opens no gateway in this process, for speed. Give its status and output."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{host.discord.port}/api/v10")

    async def run(*arguments, **settings):
        with monkeypatch.context() as patch:
            usual = {"DISCORD_TOKEN": standin.TOKEN, "DATABASE_URL": host.database_url}
            for name, value in (usual | settings).items():
                patch.setenv(name, str(value))
            status = await asyncio.to_thread(cli.main, list(map(str, arguments)))
        output = "".join(capsys.readouterr())
        assert standin.TOKEN not in output
        return status, output

    return run


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(request, tmp_path_factory):
    """A host whose one process serves all the tests of a module, with the constants that its SETS names."""
    folder = tmp_path_factory.mktemp("host")
    database = scratch_postgres() if POSTGRES else nullcontext(f"sqlite:///{folder / 'game.db'}")
    async with database as url, hosting(url, folder) as host:
        await host.start(sets=getattr(request.module, "SETS", None))
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def gm(running):
    return await running.new_table()
