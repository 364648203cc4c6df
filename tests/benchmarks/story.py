"""What a long history costs the commands that look back."""

from statistics import median

from tests.benchmarks.latency import in_turn
from tests.benchmarks.measure import hosted, ms, verdict

FIVE_YEARS = 260
_ASKED = {
    "/recap": lambda member: member.command("recap"),
    "/npc list": lambda member: member.command("npc list"),
}


async def _sessions(host, count):
    """Save 20 NPCs, and play weekly sessions of 20 rolls, 4 notes, a fight and two awards."""
    gm = host.gm()
    for number in range(20):
        await gm.run("npc save", name=f"Guard {chr(ord('A') + number)}", stats="TN 12, 20 HP, 6 damage")
    for _ in range(count):
        await gm.run("session start")
        for turn in range(20):
            await host.member(100 + turn % 5).run("roll", skill="Shoot", tn=12)
        for number in range(4):
            await host.member().run("note add", text=f"The Guard tells us of relic {number}")
        await gm.run("fight start", enemies="Guard A, 2 thugs, TN 12, 5 HP, 8 damage")
        await gm.run("fight end")
        await gm.run("award money", amount=50)
        await gm.run("award xp", amount=2, reason="the heist")
    assert "The party fought" in (await gm.run("recap")).text


async def journal():
    """/recap and /npc list after five years of weekly sessions, beside a tenth of that."""
    async with hosted(1, entries=10) as short, hosted(1, entries=10) as long:
        for host, count in ((short, FIVE_YEARS // 10), (long, FIVE_YEARS)):
            await host.settle(await host.start())
            await _sessions(host, count)
        times = await in_turn([short, long], _ASKED, 300, lambda host, _rng: host.gm())
    for name in _ASKED:
        few, many = median(times[short, name]), median(times[long, name])
        ratio = many / few
        print(f"{name}: {ms(few)} and {ms(many)}, {ratio:.2f}× (at most 1.2: {verdict(ratio <= 1.2)})")
