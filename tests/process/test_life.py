"""`starhand run`, from login to a clean stop."""

from tests.process import payloads, standin
from tests.process.host import until
from tests.storage.game import contents, holding

GUILDS_INTENT = 1
QUICK_TO_RECONNECT = {"discord.backoff.ExponentialBackoff.__init__.__defaults__": [0.01]}


async def test_a_start_a_game_a_stop_and_another_start(host):
    discord = host.discord
    first = await host.start(LOG_LEVEL="DEBUG")
    (identify,) = discord.gateway.identifies
    assert (identify["intents"], identify["shard"]) == (GUILDS_INTENT, [0, 1])
    assert discord.syncs == [""]
    gm = await host.gm().begin()
    roll = await gm.miss()
    assert "Bram" in roll.text
    assert not roll.private

    assert await first.stop() == 0
    await until(lambda: discord.gateway.close_codes)
    assert discord.gateway.close_codes == [1000]
    assert f"client_id={payloads.APPLICATION}" in first.output
    assert f"permissions={standin.OPEN}" in first.output
    assert "Database: " in first.output
    assert "INTERACTION_CREATE" in first.output
    assert standin.TOKEN not in first.output
    assert not list(host.folder.glob("*-wal"))
    assert (await contents(host.database_url))["application"][0]["application_id"] == payloads.APPLICATION

    await host.start()
    assert discord.syncs == [""]
    await gm.click(roll, "+1")
    assert (await gm.sheet())["xp"] == 4


async def test_rate_limits_a_dropped_connection_and_an_outage_are_all_outlasted(host):
    discord, gateway = host.discord, host.discord.gateway
    discord.faults.append(("/commands", standin.too_many_requests()))
    process = await host.start(sets=QUICK_TO_RECONNECT)
    gm = await host.gm().begin(xp=3)
    discord.faults.append(("/callback", standin.too_many_requests()))
    award = await gm.run("award xp", amount=2)
    assert (award.private, discord.faults) == (False, [])

    # The session is resumed, with what it missed.
    gateway.drop()
    await gm.run("award xp", amount=2)
    await until(lambda: gateway.resumes)
    assert (len(gateway.identifies), len(gateway.resumes)) == (1, 1)
    assert (await gm.sheet())["xp"] == 7

    gateway.outage = [503, None, None, 502]
    gateway.drop()
    await until(lambda: len(gateway.identifies) == 2 or process.child.returncode is not None)
    assert process.output.count("Attempting a reconnect") == 4
    assert (await gm.sheet())["xp"] == 7


async def test_sigterm_lets_a_command_and_a_click_finish(host):
    process = await host.start()
    gm = await host.gm().begin()
    roll = await gm.miss()
    async with holding(host.database_url, gm.server):
        award = await host.discord.deliver(gm.command("award xp", amount=3))
        burn = await host.discord.deliver(gm.press(roll, "+1"))
        await award.acknowledgement()
        await burn.acknowledgement()
        process.child.terminate()
        await until(lambda: "2 actions to finish" in process.output)
    assert await process.ended() == 0
    assert "Award of 3 XP" in award.text
    assert "Burnt 1 XP" in burn.text
    assert (await contents(host.database_url))["characters"][0]["sheet"]["xp"] == 7


async def test_the_rate_limit_binds_one_member_for_10_seconds(host):
    await host.start(RATE_LIMIT=None)
    hasty, other, start = host.member(), host.member(200), payloads.snowflake()

    async def roll(member, milliseconds):
        # The bot goes by the time in an interaction's id.
        return await member.send(
            member.command("roll", skill="d6") | {"id": str(start + (milliseconds << 22))}
        )

    assert not any([(await roll(hasty, n)).private for n in range(30)])
    refusal = await roll(hasty, 9_000)
    assert refusal.private
    assert "30 actions in 10 seconds" in refusal.text
    assert not (await roll(other, 9_001)).private
    assert not (await roll(hasty, 10_100)).private
