"""What one server's heaviest work costs another, and how a campaign grows."""

import asyncio
import gzip
import json
import time
from pathlib import Path

from bot.services.campaigns import packing
from rules import limits
from tests.benchmarks import world
from tests.benchmarks.measure import REQUESTS, hosted, megabytes, ms, verdict
from tests.storage.game import contents

# The neighbour is server 0.
MODEL, BUSY, CROWDED, OLD, TENTH, EMPTY, ALSO_EMPTY = range(1, 8)
FIVE_YEARS = 100_000


async def _started(host):
    host.join(ALSO_EMPTY + 1)
    await host.settle(process := await host.start())
    for request in ("/roll", "autocomplete"):
        await host.member().send(REQUESTS[request](host.member()))
    return process


async def _until(exchange, words):
    """Wait for the result, past any word that the job is queued."""
    async with asyncio.timeout(600):
        while not exchange.shown or "ahead of yours" in exchange.last:
            if exchange.expired.is_set():
                print("The next command was acknowledged too late, and so was not done: MISSED")
                return exchange
            await asyncio.sleep(0.02)
    assert words in exchange.text, exchange.text
    return exchange


async def _beside(host, process, title, member, payloads, words):
    """Send heavy commands, while a member of another server rolls, types and pays. Give answers and time."""
    neighbour = host.member()
    requests = {name: REQUESTS[name] for name in ("/roll", "autocomplete")}
    requests["payment"] = lambda member: member.command("money", change=1)
    sent, money = {name: [] for name in requests}, (await neighbour.sheet())["money"]
    # This starts the count of peak memory afresh.
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # noqa: ASYNC240
    began, cpu = time.perf_counter(), process.cpu_seconds
    work = asyncio.gather(*[_until(await member.discord.deliver(each), words) for each in payloads])
    while not work.done():
        for name, request in requests.items():
            sent[name].append(await host.discord.deliver(request(neighbour)))
        await asyncio.wait([work], timeout=0.25)
    took, cpu = time.perf_counter() - began, process.cpu_seconds - cpu
    everything = [each for exchanges in sent.values() for each in exchanges]
    await asyncio.gather(*(each.result() for each in everything), return_exceptions=True)
    slowest = {name: max(each.answered_in or float("inf") for each in sent[name]) for name in sent}
    shown = sum("→" in each.text for each in sent["payment"])
    charged, peak = (await neighbour.sheet())["money"] - money, megabytes(process.pid, "VmHWM")
    quick = max(slowest["/roll"], slowest["autocomplete"]) < 0.5
    print(
        f"{title}: {took:.1f} s, {cpu:.1f} s of CPU\n"
        f"  Slowest /roll {ms(slowest['/roll'])}, autocomplete {ms(slowest['autocomplete'])} "
        f"(under 0.5 s: {verdict(quick)})\n"
        f"  Charged and never shown: {charged - shown} of {len(sent['payment'])} "
        f"({verdict(charged == shown)}). "
        f"Peak {peak:.0f} MB (under 300: {verdict(peak < 300)})",
        flush=True,
    )
    return work.result(), took


async def _largest_object(host):
    """A file of one object, which has to be parsed whole, near its limits of bytes and of values."""
    process = await _started(host)
    (pages,) = (await _until(await host.gm(BUSY).run("campaign export"), "whole")).files.values()
    await process.stop()
    document, *pages = map(json.loads, gzip.decompress(pages).splitlines())
    for ((table, columns),) in map(dict.items, pages):
        rows = zip(*columns.values(), strict=True)
        document.setdefault(table, []).extend(dict(zip(columns, row, strict=True)) for row in rows)
    while packing.count_values(packing.encode(document)) > limits.CAMPAIGN_VALUES:
        del document["records"][-100:]
    spare = (limits.CAMPAIGN_UNPACKED - len(packing.encode(document))) // len(document["entries"])
    for entry in document["entries"]:
        entry["headline"] += "." * spare
    return "largest.json.gz", gzip.compress(packing.encode(document), 1)


async def _cases(host, cases):
    process = await _started(host)
    for title, server, times, command, options, words in cases:
        gm = host.gm(server)
        await _beside(host, process, title, gm, [gm.command(command, **options) for _ in range(times)], words)


async def files():
    """Another server's play during 12 exports, the largest import and 25 /stats."""
    async with hosted(1, entries=10) as host:
        await world.long_campaigns(host.database_url, {BUSY: 15_000}, MODEL)
        largest = await _largest_object(host)
        cases = [
            ("12 exports of 15,000 rolls and entries", BUSY, 12, "campaign export", {}, "whole"),
            (
                "The largest import of one object",
                EMPTY,
                1,
                "campaign import",
                {"file": largest},
                "is imported",
            ),
            ("25 /stats", BUSY, 25, "stats", {}, "open rolls"),
        ]
        await _cases(host, cases)


async def crowds():
    """Another server's play during actions for 500 characters of 95 items, and a refused /undo."""
    async with hosted(1, entries=10) as host:
        await world.long_campaigns(host.database_url, {OLD: 93_000}, MODEL)
        await world.crowd(host.database_url, CROWDED, 500, 95)
        cases = [
            ("/maintenance rounds:100", CROWDED, 1, "maintenance", {"rounds": 100}, "entry"),
            ("/award item", CROWDED, 1, "award item", {"name": "Flare"}, "gains Flare"),
            ("A refused /undo under 93,000 entries", OLD, 1, "undo", {"entry": 6}, "cannot"),
        ]
        await _cases(host, cases)


async def _move(host, process, title, source, target):
    gm = host.gm(source)
    (answer,), out = await _beside(
        host, process, f"Export of {title}", gm, [gm.command("campaign export")], "whole"
    )
    (file,) = answer.files.items()
    print(f"  {file[0]}: {len(file[1]) / 2**20:.2f} MiB (within 10: {verdict(len(file[1]) <= 10 << 20)})")
    gm = host.gm(target)
    _, back = await _beside(
        host, process, f"Import of {title}", gm, [gm.command("campaign import", file=file)], "is imported"
    )
    return out + back


async def years():
    """Five years of play exported, imported and erased from, beside a tenth of it."""
    async with hosted(1, entries=10) as host:
        await world.long_campaigns(host.database_url, {OLD: FIVE_YEARS, TENTH: FIVE_YEARS // 10}, MODEL)
        process = await _started(host)
        tenth = await _move(host, process, "a tenth", TENTH, EMPTY)
        whole = await _move(host, process, "five years", OLD, ALSO_EMPTY)
        print(
            f"Five years: {whole / tenth:.1f}× a tenth's time (at most 12×: {verdict(whole <= 12 * tenth)})"
        )
        gm = host.gm(OLD)
        await _beside(host, process, "/privacy export", gm, [gm.command("privacy export")], "All that I keep")
        click = gm.press(await gm.run("privacy erase"), "Confirm")
        await _beside(host, process, "/privacy erase", gm, [click], "Erased")
        # The second command waits in the queue until the rows are gone.
        await gm.click(await gm.run("campaign delete"), "Confirm")
        await asyncio.sleep(0.5)
        await _beside(
            host, process, "/campaign delete", gm, [gm.command("privacy export")], "All that I keep"
        )


async def growth():
    """The bytes that the log stores for one /item add, with 60 items carried."""
    async with hosted() as host:
        await world.crowd(host.database_url, 0, 1, 60)
        host.join(1)
        await host.settle(process := await host.start())
        assert "Rope" in (await host.gm().run("item add", name="Rope")).text
        await process.stop()
        rows = await contents(host.database_url)
    entry = rows["entries"][-1]
    stored = [entry, *(change for change in rows["changes"] if change["entry"] == entry["number"])]
    size = sum(len(str(value)) for row in stored for value in row.values())
    print(f"{size:,} bytes (under 2,000: {verdict(size < 2_000)})")
