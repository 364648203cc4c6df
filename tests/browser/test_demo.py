"""The real `starhand demo` in real Chromium. SCREENSHOTS=docs/pictures remakes the docs' pictures."""

import asyncio
import os
import re
import signal
import sys
from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.page import CHROMIUM, opened

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
SCREENSHOTS = os.environ.get("SCREENSHOTS") and Path(os.environ["SCREENSHOTS"]).resolve()


@pytest.fixture
async def demo_url():
    # A shell's background job ignores SIGINT, and the demo would inherit that and never stop.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", stdout=asyncio.subprocess.PIPE, preexec_fn=heed_ctrl_c
    )
    try:
        async for line in demo.stdout:
            if found := re.search(r"http://(127\.0\.0\.1|localhost)\S+", line.decode()):
                yield found[0]
                break
    finally:
        demo.send_signal(signal.SIGINT)
        await demo.communicate()


async def test_an_evening_of_each_game(demo_url, tmp_path):
    folder = SCREENSHOTS or tmp_path
    async with opened(demo_url, {"width": 390, "height": 1100}) as table:
        newest = table.messages.last
        await table.become("GM")
        await table.run("character pregen", template="guard", name="Bram")
        await table.run("objective add", name="Free the hostages", count=3)
        await table.click("+1")
        await table.shot(folder / "objective.png", of=newest)
        enemies = "Captain Voss at K2; 2 raiders at G4:G5, TN 6, 20 HP, 5 damage"
        await table.run("fight start", enemies=enemies, game="rbf")
        await table.run("map", walls="F1:F3, F6:F8, I6:K6", cover="D6, H7, K2", start="C4")
        await table.run("move", to="D6", character="Bram")
        await table.become("Player 1")
        await expect(table.page.get_by_role("img", name=re.compile("Sable C4, Bram D6")).last).to_be_visible()
        await table.run("fight show")
        await table.shot(folder / "fight.png")
        await table.pick("Attack", "Move and attack Raider 1")
        await expect(newest).to_contain_text("attacks Raider 1")
        await table.shot(folder / "attack.png", of=newest)
        await table.click(re.search(r"Apply \d+", await newest.inner_text())[0])
        await table.become("GM")
        await table.click("End turn")
        await expect(newest).to_contain_text("Captain Voss’s turn")
        await table.click("GM tools")
        await table.shot(folder / "gm-tools.png", of=newest)
        await table.pick("Pistol", "Sable")
        await table.become("Player 1")
        await expect(newest).to_contain_text("Defend Sable from Pistol")

        await table.run("sheet")
        await expect(newest).to_contain_text("Blink")
        await table.shot(folder / "sheet.png")
        await table.click("Roll Melee")
        # Any sooner, it would be a double tap.
        await asyncio.sleep(2)
        await table.click("Roll Melee")
        await expect(table.messages.filter(has_text="Sable rolls Melee")).to_have_count(2)

        await table.become("Player 2")
        await expect(table.messages.filter(has_text="Movement")).to_have_count(0)
        await table.run("confront", skill="hacking", attribute="link")
        await table.become("GM")
        await table.click("Confront")
        await table.become("Player 2")
        await expect(newest.get_by_role("img", name=re.compile("Cards: "))).to_be_visible()
        await expect(newest).to_contain_text("Nyx to play")
        await table.shot(folder / "hand.png")

        await table.run("recap")
        await expect(newest).to_contain_text("Free the hostages")
        await table.shot(folder / "recap.png", of=newest)
