"""One interaction at a time, from the gateway's dispatch until its answer reaches the stand-in."""

from collections import defaultdict
from random import Random
from statistics import median

from tests.benchmarks.measure import REQUESTS, anyone, hosted, ms, percentile, timed, verdict
from tests.benchmarks.release import released

WARM_UP = 200


async def in_turn(hosts, requests, rounds, who=anyone):
    """Time each request on each host, in shuffled turns, so that all meet the same machine."""
    rng, times = Random(1), defaultdict(list)
    turns = [(host, name) for host in hosts for name in requests]
    for _ in range(WARM_UP + rounds):
        for host, name in rng.sample(turns, len(turns)):
            member = who(host, rng)
            times[host, name].append(await timed(member, requests[name](member)))
    return {turn: seen[WARM_UP:] for turn, seen in times.items()}


async def roll(rounds=2_000):
    """/roll with a TN, beside a bare transaction and a command that does nothing, now and in 1.1."""
    requests = {
        "nothing": lambda member: member.command("nothing"),
        "bare transaction": lambda member: member.command("bare"),
        "/roll": REQUESTS["/roll"],
    }
    async with hosted(100) as new, released(100) as old:
        hosts = {"1.1": old, "Now": new}
        for host in hosts.values():
            await host.settle(await host.start(STANDIN_RUNS="tests.benchmarks.yardsticks"))
        times = await in_turn(hosts.values(), requests, rounds)
    for version, host in hosts.items():
        for name in requests:
            seen = times[host, name]
            print(f"{version}, {name}: median {ms(median(seen))}, p99 {ms(percentile(seen, 99))}")

    def over(host, name):
        return median(times[new, "/roll"]) / median(times[host, name])

    ratio = over(new, "bare transaction")
    print(f"/roll takes {ratio:.2f}× the bare transaction (at most 1.2: {verdict(ratio <= 1.2)})")
    ratio = over(old, "/roll")
    print(f"/roll takes {ratio:.2f}× its time in 1.1 (at most 1.1: {verdict(ratio <= 1.1)})")


async def scale():
    """2,500 servers, 25,000 characters and 1,000,000 log entries, beside a tenth of that."""
    async with hosted(250) as small, hosted(2_500) as large:
        for host in (small, large):
            await host.settle(await host.start())
        times = await in_turn([small, large], REQUESTS, 1_000)
        print(f"The large file has {(large.folder / 'game.db').stat().st_size / 1e6:,.0f} MB")
    for name in REQUESTS:
        few, many = median(times[small, name]), median(times[large, name])
        ratio = many / few
        print(f"{name}: {ms(few)} and {ms(many)}, {ratio:.2f}× (at most 1.2: {verdict(ratio <= 1.2)})")
