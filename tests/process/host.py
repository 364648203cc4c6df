"""Starts and stops real `starhand` processes beside a stand-in, as a host would."""

import asyncio
import json
import os
import resource
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import make_url

from bot.settings import Settings
from tests.process import forking, standin
from tests.process.exchange import PATIENCE
from tests.process.members import Member
from tests.process.payloads import server_id

ROOT = Path(__file__).parents[2]
# Without these capabilities root obeys file modes like anyone else.
_DROPPED = "-dac_override,-dac_read_search"
UNPRIVILEGED = ("setpriv", f"--bounding-set={_DROPPED}", f"--inh-caps={_DROPPED}") * (os.geteuid() == 0)


async def until(condition):
    """Wait for a function, plain or async, to give something true."""
    async with asyncio.timeout(PATIENCE):
        while True:
            found = condition()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            await asyncio.sleep(0.02)


def _addresses(database_url):
    url = make_url(database_url)
    if not url.host:
        return []
    port = url.port or 5432
    return [(url.host, port), *(found[4][:2] for found in socket.getaddrinfo(url.host, port))]


class Process:
    def __init__(self, child):
        self.child, self.pid, self.lines = child, child.pid, []
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.child.stdout:
            self.lines.append(line.decode().rstrip())

    @property
    def output(self):
        return "\n".join(self.lines)

    async def ended(self):
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return await self.child.wait()

    @property
    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def limit(self, kind, value):
        """Change a soft resource limit of the running process."""
        resource.prlimit(self.pid, kind, (value, resource.getrlimit(kind)[1]))

    async def stop(self):
        self.child.terminate()
        return await self.ended()

    async def kill(self):
        if self.child.returncode is None:
            with suppress(ProcessLookupError):
                self.child.kill()
        await self.ended()


class Host:
    # Whether a plain start may be a fork. That is quicker, but no measure of a start's time or memory.
    forks = False

    def __init__(self, discord, database_url, folder):
        self.discord, self.database_url, self.folder = discord, database_url, folder
        self.processes, self.source = [], ROOT

    def member(self, number=100, server=0, **more):
        return Member(self.discord, number, server_id(server), **more)

    def gm(self, server=0):
        return self.member(server=server, gm=True)

    async def new_table(self):
        """Add the running bot to a new server. Give its GM, who plays Bram, with 5 XP."""
        gm = self.gm(len(self.discord.gateway.servers))
        await self.discord.gateway.add_to(gm.server)
        return await gm.begin()

    def join(self, servers):
        self.discord.gateway.servers = {server_id(number) for number in range(servers)}

    async def spawn(self, *arguments, prefix=(), sets=None, **settings):
        """Start `starhand`, with settings named as in the environment, and constants as in `sets`."""
        theirs = {name.upper() for name in Settings.model_fields}
        environment = {name: value for name, value in os.environ.items() if name not in theirs} | {
            "PYTHONPATH": str(self.source),
            "STANDIN_PORT": self.discord.port,
            "STANDIN_ALLOWS": json.dumps(_addresses(self.database_url)),
            "STANDIN_SETS": json.dumps(sets or {}),
            "DISCORD_TOKEN": standin.TOKEN,
            "DATABASE_URL": self.database_url,
            "RATE_LIMIT": 0,
            **settings,
        }
        environment = {name: str(value) for name, value in environment.items() if value is not None}
        if self.forks and not prefix:
            child = await forking.start(arguments, environment, self.folder)
        else:
            child = await asyncio.create_subprocess_exec(
                *(*prefix, sys.executable, "-m", "tests.process.confined", *arguments),
                env=environment,
                cwd=self.folder,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                limit=1 << 24,
            )
        self.processes.append(Process(child))
        return self.processes[-1]

    async def start(self, **settings):
        """Start `starhand run`, and wait until its first shard has identified."""
        gateway, shard = self.discord.gateway, int(str(settings.get("SHARD_IDS", 0)).split(",")[0])
        gateway.sessions.pop(shard, None)
        process = await self.spawn("run", **settings)
        await until(lambda: shard in gateway.sessions or process.child.returncode is not None)
        assert shard in gateway.sessions, process.output
        return process

    async def settle(self, *processes, shards=1):
        """Wait until every shard has taken in its servers."""
        await until(lambda: sum(process.output.count(" is ready, in ") for process in processes) == shards)

    async def finish(self, *arguments, **settings):
        """Run `starhand` to its end, and give its status and output."""
        process = await self.spawn(*arguments, **settings)
        return await process.ended(), process.output


@asynccontextmanager
async def hosting(database_url, folder):
    async with standin.serving() as discord:
        host = Host(discord, database_url, folder)
        try:
            yield host
        finally:
            for process in host.processes:
                await process.kill()
    for process in host.processes:
        assert "GUARD" not in process.output, process.output
        assert "Traceback" not in process.output, process.output
        assert standin.TOKEN not in process.output
