"""One interaction, and all that the bot did in answer."""

import asyncio
import time

from tests.process import payloads

# Only a hung bot takes this long.
PATIENCE = 90


class Exchange:
    def __init__(self, payload):
        self.payload, self.sent_at = payload, time.perf_counter()
        # The message that the answer is in; until then, the one that was clicked.
        self.message = payload.get("message")
        self.original = self.message
        self.callback = self.data = self.acknowledged_in = self.answered_in = None
        self.files, self.shown, self.pings = {}, [], []
        # Set when a first response comes too late.
        self.expired, self._settled = asyncio.Event(), asyncio.Event()
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()

    @property
    def age(self):
        return time.perf_counter() - self.sent_at

    def acknowledge(self, callback):
        self.callback, self.acknowledged_in = callback, time.perf_counter() - self.sent_at
        self.acknowledged.set()
        self._settled.set()

    def answer(self, message=None):
        if message:
            self.message = message
            self.shown.append(message)
        if not self.answered.is_set():
            self.answered_in = time.perf_counter() - self.sent_at
            self.answered.set()

    def expire(self):
        self.expired.set()
        self._settled.set()

    async def acknowledgement(self):
        async with asyncio.timeout(PATIENCE):
            await self._settled.wait()
        if not self.callback:
            raise TimeoutError("The interaction was not acknowledged within 3 s")
        return self.callback

    async def result(self):
        await self.acknowledgement()
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self

    @property
    def text(self):
        """The words of every message that was sent or edited in answer."""
        return "\n".join(map(payloads.words, self.shown))

    @property
    def last(self):
        return payloads.words(self.message)

    @property
    def private(self):
        return bool(self.message["flags"] & payloads.EPHEMERAL)

    def control(self, label):
        """Find the button or menu whose label begins so."""
        named = {
            part.get("label") or part.get("placeholder") or "": part
            for part in payloads.parts(self.message)
            if "custom_id" in part
        }
        found = [part for name, part in named.items() if name.startswith(label)]
        assert found, f"No {label!r} among {list(named)} in: {self.text}"
        return found[0]
