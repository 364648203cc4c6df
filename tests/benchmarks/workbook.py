"""A workbook with every list full: what its import costs, and what play costs afterwards."""

import asyncio
import time
from statistics import median

from rules import limits
from rules.workbook import writing
from tests.benchmarks.latency import in_turn
from tests.benchmarks.measure import REQUESTS, hosted, ms, verdict

PLAIN, FULL, EMPTY = range(3)
_WORDS = ("Storm", "Relic", "Signal", "Beacon", "Tunnel", "Reactor", "Cargo", "Drone")


def full_workbook():
    def rows(kind, make):
        names = (f"{_WORDS[n % len(_WORDS)]} {kind} {chr(97 + n % 26)}{n}" for n in range(limits.HOMEBREW))
        return [{"name": name, **make(n)} for n, name in enumerate(names)]

    def note(n):
        return {"note": f"What entry {n} does, in about as many words as a book would give it."}

    skills = rows("Craft", lambda n: {"category": "Professional"})
    npcs = rows("Raider", lambda n: {"stats": f"TN {9 + n % 6}, {5 + n} HP, 4 damage", **note(n)})
    return writing.write(
        {
            "skills": skills,
            "talents": rows(
                "Knack", lambda n: {"skill": skills[n]["name"], "level": 1, "bonus": 1, **note(n)}
            ),
            "upgrades": rows(
                "Implant", lambda n: {"kind": "tech", "skill": "Hacking", "bonus": 1, **note(n)}
            ),
            "prices": rows("Tool", lambda n: {"price": n, "damage": 4, "skill": "Shoot", **note(n)}),
            "actions": rows("Spell", lambda n: {"skill": "Shoot", "damage": "2d6+1", "energy": 2, **note(n)}),
            "conditions": rows("Curse", lambda n: {"bonus": -1, "until": "scene", **note(n)}),
            "npcs": npcs,
            "encounters": rows(
                "Ambush", lambda n: {"enemies": f"{npcs[n]['name']}; 3 thugs, TN 9, {5 + n} HP, 2 damage"}
            ),
        }
    )


async def _beside(host, title, payload, words):
    """Do something long while a member of another server rolls without a pause. Give its answer and time."""
    neighbour, waits, began = host.member(server=PLAIN), [], time.perf_counter()
    exchange = await host.discord.deliver(payload)
    async with asyncio.timeout(120):
        while words not in exchange.text:
            assert not exchange.shown or "ahead of yours" in exchange.text or "imported" in exchange.text, (
                exchange.text
            )
            waits.append((await neighbour.send(REQUESTS["/roll"](neighbour))).answered_in)
            await asyncio.sleep(0.05)
    took, slowest = time.perf_counter() - began, max(waits)
    print(f"{title}: {took:.1f} s. Others wait up to {ms(slowest)} (0.25 s: {verdict(slowest <= 0.25)})")
    return exchange, took


def _typing(command, option, typed, **more):
    return lambda member: member.command(command, option, **{option: typed}, **more)


async def workbook():
    """1,000 entries of each kind, beside a campaign with none."""
    file = ("book.xlsx", full_workbook())
    async with hosted() as host:
        host.join(EMPTY + 1)
        await host.settle(process := await host.start())
        for server in (PLAIN, FULL):
            await host.member(server=server).run("character pregen", template="guard", name="Guard 100")
        await host.gm(PLAIN).run("homebrew item", name="Stim", price=5)
        gm, other = host.gm(FULL), host.gm(EMPTY)
        cpu = process.cpu_seconds
        preview, read = await _beside(
            host, "Preview", gm.command("homebrew import", file=file), "would change"
        )
        assert "Left out" not in preview.text, preview.text
        _done, saved = await _beside(host, "Confirm", gm.press(preview, "Confirm"), "Homebrew imported")
        print(f"The import takes {read + saved:.1f} s in all (under 5: {verdict(read + saved < 5)})")
        print(f"That was {process.cpu_seconds - cpu:.1f} s of CPU, with the other server's rolls")
        await _beside(host, "Undo", gm.command("undo"), "Undo of")
        await _beside(host, "Redo", gm.command("undo", entry=3), "Redo of")
        book, _took = await _beside(host, "/homebrew export", gm.command("homebrew export"), "The lists")
        (again,) = book.files.items()
        await _beside(host, "That file again", gm.command("homebrew import", file=again), "changes nothing")
        whole, _took = await _beside(host, "/campaign export", gm.command("campaign export"), "whole")
        (campaign,) = whole.files.items()
        await _beside(host, "/campaign import", other.command("campaign import", file=campaign), "plays it")
        requests = {
            "/roll": REQUESTS["/roll"],
            "/roll, a whole line": lambda member: member.command("roll", skill="shoot +1 vs 12"),
            "Suggesting skills": REQUESTS["autocomplete"],
            "Suggesting items": _typing("item add", "name", "st"),
            "Suggesting purchases": _typing("xp spend", "buy", "s"),
            "Suggesting targets to a GM": _typing("damage", "character", "g"),
        }

        def who(server, _rng):
            return host.member(server=server, gm=True)

        times = await in_turn([PLAIN, FULL], requests, 300, who)
    for name in requests:
        none, full = median(times[PLAIN, name]), median(times[FULL, name])
        print(f"{name}: {ms(none)} and {ms(full)}, {full / none:.2f}× ({verdict(full <= 1.2 * none)})")
