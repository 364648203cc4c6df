"""The browser table, driven in the system's Chromium as a person would drive it."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
# Nothing but the loopback page may be fetched.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
PHONE = {"width": 390, "height": 844}


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list .component-container")

    async def settle(self):
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
        )

    async def _act(self, action):
        """Do something that reaches the bot, and wait until its answer is drawn."""
        await self.settle()
        async with self.page.expect_response(
            lambda r: (
                r.url.endswith("/action") and not re.search("autocomplete|browse", r.request.post_data or "")
            )
        ):
            await action()
        await self.settle()

    async def become(self, name):
        picker = self.page.locator("#viewer-picker")
        if await picker.locator("option:checked").inner_text() != name:
            await self._act(lambda: picker.select_option(label=name))

    async def run(self, command, /, **options):
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator(".command-entry-title").get_by_text(f"/{command}", exact=True).click()
        for option, value in options.items():
            field = self.page.locator(f'.command-option-input[data-option="{option}"]')
            if not await field.count():
                await self.page.locator(".command-ghost").click()
                await self.page.locator(".command-popup").get_by_text(option, exact=True).click()
            await field.fill(str(value))
            # Suggestions that arrive later would redraw what is about to be clicked.
            await self.page.wait_for_function(
                "() => simcordPreview.commandPicker.autocomplete.state !== 'loading'"
            )
        await self.page.keyboard.press("Escape")
        await self._act(self.page.locator("#send-message").click)

    async def click(self, label):
        """Click the newest button whose label starts so."""
        buttons = self.page.locator("button.component-button", has_text=re.compile(f"^{re.escape(label)}"))
        await self._act(buttons.last.click)

    async def pick(self, menu, *labels):
        """Pick from the newest menu whose title starts so."""
        select = self.page.locator(".preview-select", has_text=menu).last
        await select.locator(".select-trigger").click()
        options = [self.page.locator(".select-option:visible", has_text=label).first for label in labels]
        apply = self.page.locator(".select-apply:visible")
        if not await apply.count():
            await self._act(options[0].click)
            return
        for option in options:
            await option.click()
        await self._act(apply.click)

    async def shot(self, path, of=None):
        """Take a picture of the foot of the channel, or of one message."""
        await self.settle()
        await self.page.locator("#channel-timeline").evaluate("list => list.scrollTop = list.scrollHeight")
        await self.page.mouse.move(0, 0)
        await (of or self.page.locator("#channel-layout")).screenshot(path=path)


@asynccontextmanager
async def opened(url, viewport=PHONE):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        page = await browser.new_page(viewport=viewport, device_scale_factor=1.5)
        page.set_default_timeout(60_000)
        await page.goto(url)
        await (table := Page(page)).settle()
        yield table
        await browser.close()
