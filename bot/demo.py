"""The demo: a short scene of each game through the real cogs, then the same table in a browser."""

import asyncio
import sys
import textwrap
import webbrowser
from collections.abc import Sequence
from random import Random
from tempfile import TemporaryDirectory

from bot.simulator.server import Member, MemberAction, simulate
from bot.simulator.shown import Reply
from rules import language
from rules.language import _, term

# The scenes are written for the dice and cards that this gives.
SEED = 7


def _print(step: MemberAction, members: Sequence[Member]) -> None:
    print(f"\n{step.member.name}: {step.deed}")
    seen = {each.id for each in step.member.seen}
    for message in (each for each in step.reply.messages if each.id in seen):
        said = message.text + "\n" * bool(message.buttons) + " ".join(f"[{each}]" for each in message.buttons)
        for member in members:
            said = said.replace(f"<@{member.id}>", f"@{member.name}")
        print(
            textwrap.indent(_("(private)") + f"\n{said}" if message.private else said, "  | "), end="\n  |\n"
        )


async def _press(member: Member, route: str) -> Reply | None:
    """Click the newest button that leads to a route, whatever its label is in this language."""
    for message in reversed(member.seen):
        for label, target in message.buttons.items():
            if target.split(":")[1] == route:
                return await member.click(label, message)
    return None


async def _pick(member: Member, menu: int) -> None:
    """Pick the first option of one of the menus on the member's newest message."""
    title, found = list(member.seen[-1].menus.items())[menu]
    await member.pick(found["options"][0]["value"], menu=title, on=member.seen[-1])


async def _prepare(gm: Member, player: Member) -> None:
    """Give the duellist gear and a spell, and save a villain with two attacks."""
    boss, hasted = _("Captain Voss"), _("hasted")
    await player.run("character pregen", template="blade")
    await gm.run("award item", name=term("Medkit"), heal="1d6+2", single_use=True)
    await gm.run("award item", name=term("Grenade"), damage="2d6", skill=term("Athletics"), single_use=True)
    await gm.run("homebrew condition", name=hasted, advantage=1)
    await player.run("macro save", name=_("Haste"), target="self", condition=hasted, rounds=2, energy=1)
    await gm.run("npc save", name=boss, stats=_("TN 14, 20 HP"))
    await gm.run("macro save", character=boss, name=_("Sabre"), damage="4")
    await gm.run("macro save", character=boss, name=_("Pistol"), damage="1d6+2", uses=2, per="reload")


async def _rbf(gm: Member, player: Member) -> None:
    await _prepare(gm, player)
    await gm.run("award xp", amount=3, reason=_("Got the freighter home"))
    await player.run("roll", skill=_("athletics vs 14 across the gantry"))
    await _press(player, "burn")
    await gm.run("fight start", enemies=_("Captain Voss") + "; " + _("2 pirates, TN 10, 6 HP, 4 damage"))
    await gm.run("map", size="12x8", walls="E1:E3, E6:E8, I4:I5", cover="C3, G6, H2")
    await player.run("move", to="D4")
    await player.run("use", action=_("Haste"))
    await player.run("use", action=term("Grenade"), target=_("pirates"))
    await _press(player, "roll_damage")
    await _press(player, "turn")
    await _press(gm, "gm_tools")
    await _pick(gm, menu=1)
    await _press(player, "defend")
    await _press(player, "roll_damage")
    await player.run("use", action=term("Medkit"))
    await gm.run("fight end")
    await player.run("sheet")


async def _faith(gm: Member, player: Member) -> None:
    action = {"skill": term("Hacking"), "attribute": term("Link"), "note": _("the dock's firewall")}
    await player.run("character pregen", template="hacker")
    await gm.run("scene next", ambience="OS")
    await player.run("confront", **action)
    await _press(gm, "answer_now")
    for route in ("card", "hand_pass"):
        for member in (player, gm):
            await _press(member, route)
    await _press(player, "keep")
    await player.run("damage", amount="2", type="neural")
    await gm.run("maintenance")
    await _press(gm, "maintenance")


async def main(*, serve: bool, code: str = language.ENGLISH) -> None:
    """Play both scenes on a throw-away database, then serve the table until interrupted."""
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    rng = Random(SEED)
    language.use(code)
    with TemporaryDirectory(prefix="starhand-demo-") as folder:
        async with simulate(f"sqlite+aiosqlite:///{folder}/demo.db", rng) as server:
            gm, first, second = members = [
                server.join(_("GM"), gm=True),
                server.join(_("Player {number}").format(number=1)),
                server.join(_("Player {number}").format(number=2)),
            ]
            if code != language.ENGLISH:
                await gm.run("campaign settings", language=code)
            server.watchers.append(lambda step: _print(step, members))
            print("=== RBF ===")
            await _rbf(gm, first)
            print("\n=== FAITH ===")
            await _faith(gm, second)
            if not serve:
                return
            rng.seed()
            async with server.serve([first, second, gm]) as page:
                print("\n" + _("The table is yours at {url}").format(url=page.url))
                print(_("Switch between the GM and the players there, and start with /help. Ctrl+C ends it."))
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
