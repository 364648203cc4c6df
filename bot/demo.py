"""The demo: a short scene of each game through the real cogs, then the same table in a browser."""

import asyncio
import sys
import textwrap
import webbrowser
from collections.abc import Sequence
from random import Random
from tempfile import TemporaryDirectory

from bot.simulator.server import Member, Step, simulate

# The scenes are written for the dice and cards that this gives.
SEED = 7


def _print(step: Step, members: Sequence[Member]) -> None:
    print(f"\n{step.member.name}: {step.deed}")
    for message in step.reply.messages:
        said = message.text + "\n" * bool(message.buttons) + " ".join(f"[{each}]" for each in message.buttons)
        for member in members:
            said = said.replace(f"<@{member.id}>", f"@{member.name}")
        print(textwrap.indent(f"(private)\n{said}" if message.private else said, "  | "), end="\n  |\n")


async def _rbf(gm: Member, player: Member) -> None:
    await player.run("character pregen", template="blade")
    await gm.run("award xp", amount=3, reason="Got the freighter home")
    await player.run("roll", skill="athletics", tn=14, note="across the gantry")
    await player.click("Reroll")
    await gm.run("fight start", enemies="2 pirates, TN 10, 10 HP, 4 damage")
    attack = await player.click("Attack Pirate 1")
    hit = any(label.startswith("Apply") for label in attack.buttons)
    enemies_turn = await player.click("Apply" if hit else "End turn")
    (victims,) = enemies_turn.messages[-1].menus.values()
    await gm.pick(victims["options"][0]["value"])
    if "Take the hit" in (await player.click("Defend")).buttons:
        await player.click("Take the hit")
    await gm.run("fight end")
    await player.run("sheet")


async def _faith(gm: Member, player: Member) -> None:
    await player.run("character pregen", template="hacker")
    await gm.run("scene next", ambience="OS")
    await player.run("confront", skill="hacking", attribute="link", note="the dock's firewall")
    await gm.click("Confront")
    for member in (player, gm):
        hand = await member.run("hand")
        await member.click(next(iter(hand.messages[0].buttons)))
    await player.click("Pass")
    await gm.click("Pass")
    await player.run("damage", amount=2, type="neural")
    await gm.run("maintenance")
    await gm.click("Next round")


async def main(*, serve: bool) -> None:
    """Play both scenes on a throw-away database, then serve the table until interrupted."""
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    rng = Random(SEED)
    with TemporaryDirectory(prefix="starhand-demo-") as folder:
        async with simulate(f"sqlite+aiosqlite:///{folder}/demo.db", rng) as server:
            gm, first, second = members = [
                server.join("GM", gm=True),
                server.join("Player 1"),
                server.join("Player 2"),
            ]
            server.watchers.append(lambda step: _print(step, members))
            print("=== RBF ===")
            await _rbf(gm, first)
            print("\n=== FAITH ===")
            await _faith(gm, second)
            if not serve:
                return
            rng.seed()
            async with server.serve([first, second, gm]) as page:
                print(f"\nThe table is yours at {page.url}")
                print("Switch between the GM and the players there, and start with /help. Ctrl+C ends it.")
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
