"""Several processes, each with its own shards, on one database."""

import asyncio
import time

from bot.services.privacy import retention
from tests.process import payloads, standin
from tests.process.host import hosting, until
from tests.process.payloads import server_id
from tests.storage.game import assert_sound, contents, opened

QUICKLY_READY = {"STANDIN_READY_AFTER": 0.2}


async def test_two_processes_migrate_once_and_race_for_one_campaign(host):
    host.join(2)
    gateway = host.discord.gateway
    processes = await asyncio.gather(*(host.start(SHARD_COUNT=2, SHARD_IDS=n) for n in range(2)))
    assert sorted(each["shard"] for each in gateway.identifies) == [[0, 2], [1, 2]]
    gm, other = [await host.gm(server).begin(xp=1 + server) for server in range(2)]
    assert sum("Migrated" in process.output for process in processes) == 1

    async def race(*payloads):
        """Deliver to both processes, as happens while an old one and its successor overlap."""
        sent = [await host.discord.deliver(each, shard=n % 2) for n, each in enumerate(payloads)]
        return await asyncio.gather(*(exchange.result() for exchange in sent))

    await race(*[gm.press(await gm.miss(), "+1") for _ in range(6)])
    assert (await gm.sheet())["xp"] == 0
    await race(*(gm.command("award xp", amount=1, character="Bram") for _ in range(40)))
    await race(*[gm.command("award xp", amount=100, character="Bram")] * 2)
    await until(lambda: any("came twice" in process.output for process in processes))
    assert ((await gm.sheet())["xp"], (await other.sheet())["xp"]) == (140, 2)
    assert_sound(rows := await contents(host.database_url))
    assert sum(roll["data"]["check"]["plus_ones"] for roll in rows["records"]) == 1


async def test_data_goes_30_days_after_a_removal_but_never_for_an_outage(database_url, tmp_path):
    present, gone, in_outage, missed, elsewhere = map(server_id, (0, 2, 4, 6, 1))
    async with opened(database_url) as game:
        for server in (present, gone, in_outage, missed, elsewhere):
            await game.begin(server)
        for server in (gone, in_outage, elsewhere):
            await retention.departed(game.database, server, int(time.time()) - 31 * 86_400)

    async def departures_are(*servers):
        return {row["guild_id"] for row in (await contents(database_url))["departures"]} == set(servers)

    async def campaigns_are(*servers):
        return {row["guild_id"] for row in (await contents(database_url))["campaigns"]} == set(servers)

    async with hosting(database_url, tmp_path) as host:
        gateway = host.discord.gateway
        gateway.servers, gateway.unavailable = {present, in_outage}, {in_outage}
        await host.start(SHARD_COUNT=2, SHARD_IDS=0, **QUICKLY_READY)
        await until(lambda: departures_are(missed, elsewhere))
        # The rows of a deleted campaign go a page at a time, just after its departure does.
        await until(lambda: campaigns_are(present, in_outage, missed, elsewhere))

        await gateway.remove_from(present, outage=True)
        await gateway.add_to(missed)
        await until(lambda: departures_are(elsewhere))
        await gateway.remove_from(missed)
        await until(lambda: departures_are(missed, elsewhere))


async def test_a_server_that_has_only_the_commands_keeps_its_data(database_url, tmp_path):
    idle, counted_down, unknown, gone = servers = [server_id(n) for n in range(1, 5)]
    async with opened(database_url) as game:
        for server in servers:
            await game.begin(server)
        for server in (counted_down, unknown, gone):
            await retention.departed(game.database, server, int(time.time()) - 31 * 86_400)
    async with hosting(database_url, tmp_path) as host:
        host.discord.commands_only = {idle, counted_down}
        host.discord.faults.append((f"/guilds/{unknown}/", standin.error(400, 0, "Bad Request")))
        process = await host.start(**QUICKLY_READY)
        await until(lambda: f"Deleted the data of server {gone}" in process.output)
    rows = await contents(database_url)
    assert {row["guild_id"] for row in rows["campaigns"]} == {idle, counted_down, unknown}
    assert [row["guild_id"] for row in rows["departures"]] == [unknown]


async def test_another_applications_token_deletes_nothing(host, starhand):
    servers = [server_id(n) for n in range(1, 4)]
    async with opened(host.database_url) as game:
        for server in servers:
            await game.begin(server)
        # As 1.1 leaves it, having been started with the wrong token a month ago. It names no application.
        await retention.departed(game.database, servers[0], int(time.time()) - 31 * 86_400)
    before, gateway = await contents(host.database_url), host.discord.gateway
    wrong = payloads.APPLICATION + 1

    host.discord.portal["id"], gateway.servers = str(wrong), {servers[1]}
    process = await host.start(**QUICKLY_READY)
    await until(lambda: f"starhand adopt {wrong}" in process.output)
    assert await process.stop() == 0
    assert await contents(host.database_url) == before

    async def is_claimed():
        return (await contents(host.database_url))["application"]

    host.discord.portal["id"], gateway.servers = str(payloads.APPLICATION), set(servers)
    process = await host.start(**QUICKLY_READY)
    assert await until(is_claimed) == [{"id": 1, "application_id": payloads.APPLICATION}]
    await process.kill()

    host.discord.portal["id"], host.discord.commands = str(wrong), {}
    status, output = await host.finish("run")
    assert (status, host.discord.commands) == (78, {})
    assert output.endswith(f"starhand adopt {wrong}")
    assert (await starhand("adopt", wrong))[0] == 0
    rows = await contents(host.database_url)
    assert (rows["application"][0]["application_id"], rows["departures"], len(rows["campaigns"])) == (
        wrong,
        [],
        3,
    )
