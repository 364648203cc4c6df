"""Many interactions at once."""

import asyncio
import os
import time
from random import Random
from statistics import median

from tests.benchmarks import world
from tests.benchmarks.measure import (
    REQUESTS,
    anyone,
    assert_served,
    hosted,
    megabytes,
    ms,
    percentile,
    timed,
    verdict,
)
from tests.benchmarks.release import released
from tests.process.exchange import PATIENCE
from tests.process.host import until
from tests.process.payloads import server_id
from tests.process.standin import OPEN
from tests.storage.game import contents
from tests.storage.scratch import POSTGRES, scratch_postgres


async def _burst(host, rng):
    """Send 500 rolls, and an autocomplete every 20 ms until the last is answered."""
    members = [host.member(player, server) for player in world.PLAYERS[:5] for server in range(100)]
    payloads, began = [REQUESTS["/roll"](member) for member in members], time.perf_counter()
    rolls, typing = [await host.discord.deliver(payload) for payload in payloads], []
    while not all(roll.answered.is_set() or roll.expired.is_set() for roll in rolls):
        assert time.perf_counter() - began < PATIENCE, "Some rolls were never answered"
        typing.append(await host.discord.deliver(REQUESTS["autocomplete"](anyone(host, rng))))
        await asyncio.sleep(0.02)
    await until(lambda: all(each.answered.is_set() or each.expired.is_set() for each in typing))
    expired = sum(each.expired.is_set() for each in rolls + typing)
    rolls, typing = ([each for each in sent if each.callback] for sent in (rolls, typing))
    for roll in rolls:
        assert_served(roll)
    # An autocomplete that runs out of time is answered with nothing, and counts with the time that it took.
    assert any(each.data["choices"] for each in typing)
    acknowledged = max(roll.sent_at + roll.acknowledged_in for roll in rolls) - began
    answered = max(roll.sent_at + roll.answered_in for roll in rolls) - began
    return acknowledged, answered, [each.answered_in for each in typing], expired, len(rolls)


async def burst(times=5):
    """500 rolls at once from 100 servers on SQLite, with autocomplete meanwhile, in turns with 1.1."""
    rng, now, before = Random(1), [], []
    async with hosted(100, entries=10) as host, released(100, entries=10) as old:
        await host.settle(process := await host.start())
        await old.settle(old_process := await old.start())
        idle = process.cpu_seconds, old_process.cpu_seconds
        for _ in range(times):
            before.append(await _burst(old, rng))
            now.append(await _burst(host, rng))
        used = (process.cpu_seconds - idle[0]) / times, (old_process.cpu_seconds - idle[1]) / times
        await process.kill()
        stored = len((await contents(host.database_url))["records"])
    acknowledged, answered, typing, expired, shown = zip(*now, strict=True)
    _, before, _, expired_before, _ = zip(*before, strict=True)
    ratio = median(answered) / median(before)
    waits = [wait for each in typing for wait in each]
    in_time = verdict(max(acknowledged) < 2.5)
    print(f"Last acknowledged: {', '.join(map(ms, acknowledged))} (within 2.5 s: {in_time})")
    print(f"Expired: {sum(expired)}, and {sum(expired_before)} in 1.1 (none: {verdict(not any(expired))})")
    print(f"Last result: {', '.join(map(ms, answered))}")
    print(f"In 1.1: {', '.join(map(ms, before))}")
    print(f"The medians: {ratio:.2f}× 1.1's time (at most 1.1: {verdict(ratio <= 1.1)})")
    print(f"The bot's CPU time for one burst: {ms(used[0])}, and {ms(used[1])} in 1.1")
    print(f"Stored after SIGKILL: {stored:,} of {sum(shown):,} shown (all: {verdict(stored == sum(shown))})")
    p99 = percentile(waits, 99)
    print(
        f"{len(waits)} autocompletes: median {ms(median(waits))}, worst {ms(max(waits))}, "
        f"p99 {ms(p99)} (under 300 ms: {verdict(p99 < 0.3)})"
    )


async def _play(host, rng, requests, count, at_once):
    turns = iter(range(count))

    async def player():
        for _ in turns:
            member = anyone(host, rng)
            await timed(member, rng.choice(requests)(member))

    await asyncio.gather(*(player() for _ in range(at_once)))


async def memory():
    """The bot's resident memory with 2,500 servers, over 60,000 commands."""
    rng, seen = Random(1), []
    commands = [request for name, request in REQUESTS.items() if name.startswith("/")]
    async with hosted(2_500) as host:
        # Where it lacks its permissions, the bot keeps each reply's interaction in order to edit with it.
        host.discord.rights |= {server_id(n) + 1: OPEN for n in range(2_500) if n % 5}
        await host.settle(process := await host.start(RATE_LIMIT=100_000))
        idle = megabytes(process.pid)
        for _ in range(6):
            await _play(host, rng, commands, 10_000, 8)
            seen.append(megabytes(process.pid))
        peak = megabytes(process.pid, "VmHWM")
    print(f"Idle {idle:.1f} MB; after each 10,000 commands: {', '.join(f'{each:.1f}' for each in seen)}")
    print(f"Peak {peak:.1f} MB (under 200: {verdict(peak < 200)})")
    print(f"Growth over the last 20,000 commands: {seen[-1] - seen[-3]:+.1f} MB")


def _machine_seconds():
    with open("/proc/stat") as stat:
        user, nice, system, _idle, _waiting, irq, softirq = map(int, stat.readline().split()[1:8])
    return (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK")


async def _throughput(host, shards):
    processes = [await host.start(SHARD_COUNT=2, SHARD_IDS=each) for each in shards]
    await host.settle(*processes, shards=2)
    rng, rolls, count = Random(1), [REQUESTS["/roll"]], 4_000
    await _play(host, rng, rolls, 500, 32)

    def clocks():
        bots = sum(process.cpu_seconds for process in processes)
        return time.perf_counter(), bots, time.process_time(), _machine_seconds()

    before = clocks()
    await _play(host, rng, rolls, count, 32)
    wall, bots, standin, machine = (now - then for now, then in zip(clocks(), before, strict=True))
    busy = {"bot": bots, "stand-in": standin, "PostgreSQL and all else": machine - bots - standin}
    cores = ", ".join(f"{name} {seconds / wall:.2f}" for name, seconds in busy.items())
    print(f"{len(shards)} running: {count / wall:.0f} rolls/s. Cores busy, of {os.cpu_count()}: {cores}")
    for process in processes:
        await process.stop()
    return count / wall


async def processes():
    """Two processes on PostgreSQL beside one, with 32 rolls under way at all times."""
    if not POSTGRES:
        print("Skipped: run this under .ci/postgres")
        return
    async with scratch_postgres() as url, hosted(100, url=url) as host:
        ratios = [await _throughput(host, ["0", "1"]) / await _throughput(host, ["0,1"]) for _ in range(3)]
    print(f"Two processes carry {median(ratios):.2f}× what one does (median of {len(ratios)})")
