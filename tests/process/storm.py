"""Write load from several servers, and a check that all of it that was confirmed is stored whole."""

import asyncio
import itertools
import os
import signal
from collections import Counter

from tests.storage.game import assert_sound, contents

SERVERS = 4


class Storm:
    """Each GM in turn awards the party of two, rolls, and burns XP on the roll."""

    def __init__(self, host):
        self.host, self.tags = host, (f"tag {n}" for n in itertools.count())
        self.sent = []
        host.join(SERVERS)

    async def prepare(self):
        for server in range(SERVERS):
            gm = await self.host.gm(server).begin()
            await gm.run("character pregen", template="pilot", name="Rook")

    async def _send(self, kind, tag, payload):
        exchange = await self.host.discord.deliver(payload)
        self.sent.append((kind, tag, exchange))
        assert not (await exchange.result()).private, exchange.text
        return exchange

    async def _play(self, gm):
        for tag in self.tags:
            await self._send("award", tag, gm.command("award xp", amount=1, reason=tag))
            roll = await self._send("roll", tag, gm.command("roll", skill="Shoot", note=tag))
            await self._send("burn", tag, gm.press(roll, "+1"))

    async def during(self, work):
        """Keep two actions under way in each server until `work` is done."""
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self._play(self.host.gm(n % SERVERS))) for n in range(2 * SERVERS)]
            result = await work
            for player in players:
                player.cancel()
        return result

    def confirmed(self):
        return {(kind, tag) for kind, tag, exchange in self.sent if exchange.shown}

    async def under_way(self, actions=5 * SERVERS):
        """Wait until some more actions have been sent, each of which follows an answer."""
        enough = len(self.sent) + actions
        while len(self.sent) < enough:  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    async def kill(self, pid, rng):
        async def strike():
            await self.under_way(rng.randint(2 * SERVERS + 1, 6 * SERVERS))
            await asyncio.sleep(rng.uniform(0, 0.05))
            os.kill(pid, signal.SIGKILL)

        await self.during(strike())

    async def check(self, url, confirmed):
        """Give the actions that are stored, which must include the confirmed ones."""
        assert_sound(rows := await contents(url))
        changes = Counter((change["campaign_id"], change["entry"]) for change in rows["changes"])
        awards = [entry for entry in rows["entries"] if entry["reason"]]
        burns = [entry for entry in rows["entries"] if entry["account"] == "burnt"]
        # An award changes two characters; a burn, a character and a roll.
        assert all(changes[entry["campaign_id"], entry["number"]] == 2 for entry in awards + burns)
        rolls = [record["data"] for record in rows["records"]]
        found = Counter(("award", entry["reason"]) for entry in awards)
        found.update(("roll", roll["note"]) for roll in rolls)
        found.update(("burn", roll["note"]) for roll in rolls for _ in range(roll["check"]["plus_ones"]))
        assert sum(roll["check"]["plus_ones"] for roll in rolls) == len(burns)
        assert set(found.values()) == {1}
        assert confirmed <= found.keys()
        return set(found)


async def kill_repeatedly(host, times, rng):
    """Kill the bot under load, and check the database at each next start."""
    storm, host.forks = Storm(host), True
    process = await host.start()
    await storm.prepare()
    for _ in range(times):
        await storm.kill(process.pid, rng)
        assert await process.ended() == -signal.SIGKILL, process.output
        process = await host.start()
        stored = await storm.check(host.database_url, storm.confirmed())
    return storm, stored
