"""The server and its members. Every step is checked as Discord would check it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.settings import Settings
from bot.simulator import checks
from bot.simulator.shown import Json, Reply, Shown, walk

# Seconds for one step, which only a hang should reach.
_PATIENCE = 60
# Seconds between looks at whether a step is over. With simcord's own 0.05, the tests spend a third idle.
_POLL = 0.003
# Seconds after which a step may be waiting on purpose, which only simcord can tell.
_USUAL_STEP = 0.2


class _Env(simcord.Env):
    # The bot's tasks that were asleep when the last step was over.
    _asleep: frozenset[asyncio.Task[Any]] = frozenset()
    # While a person is playing, the real time at which Discord's clock last moved.
    live_since: float | None = None

    def _begin_operation(self, label: str) -> None:
        """Move Discord's clock on by the time that a person took, which tells a new tap from a double one."""
        super()._begin_operation(label)
        if self.live_since is not None and label == "preview.action":
            was, self.live_since = self.live_since, time.perf_counter()
            self.backend.advance_clock(self.live_since - was)

    async def _settle_internal(self, **options: Any) -> None:
        """Wait for an interaction's own tasks before simcord begins to look, since each look is costly."""
        if options.get("dispatch") == "INTERACTION_CREATE" and (
            new := self._work.tasks.keys() - self._asleep
        ):
            await asyncio.wait(new, timeout=_USUAL_STEP)
        options["idle"] = _POLL
        await super()._settle_internal(**options)
        self._asleep = frozenset(self._work.tasks)


@dataclass(frozen=True)
class MemberAction:
    """What a member did, in words, with the command's name or the component's id, and the reply."""

    member: "Member"
    deed: str
    target: str
    reply: Reply


class Server:
    """One server with one channel and a role named GM, played by the real cogs."""

    def __init__(self, env: _Env, complaints: checks.Complaints, name: str = "Starhand") -> None:
        self.env, self.complaints = env, complaints
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("table")
        self.gm_role = self.guild.create_role("GM")
        self.watchers: list[Callable[[MemberAction], object]] = []
        self._shown: dict[int, tuple[object, Shown]] = {}

    @property
    def bot(self) -> Any:
        """The bot that is running now."""
        return self.env.bot

    def join(self, name: str, *, gm: bool = False) -> "Member":
        """Seat a member."""
        actor = self.guild.add_member(self.env.create_user(name), roles=[self.gm_role] if gm else [])
        return Member(self, name, actor, self.channel)

    def neighbour(self) -> "Server":
        """Add another server to the same bot."""
        other = Server(self.env, self.complaints, "Elsewhere")
        other.watchers = self.watchers
        return other

    async def restart(self) -> None:
        """Stop the bot, and start a new one on the same database."""
        old = self.bot
        await self.env.restart_bot(create_bot(old.settings, old.tables.rng))
        await old.close()

    def _stored(self) -> dict[int, Any]:
        return {each.id: each for channel in self.env.backend.messages.values() for each in channel.values()}

    def show(self, stored: Any) -> Shown:
        """Read one of simcord's messages. An edit gives it a new list of components."""
        if stored.id not in self._shown or self._shown[stored.id][0] is not stored.components:
            self._shown[stored.id] = stored.components, self._read(stored)
        return self._shown[stored.id][1]

    def _read(self, stored: Any) -> Shown:
        files = {
            each["filename"]: self.env.backend.cdn.get(each["url"]) or b"" for each in stored.attachments
        }
        pings = [
            # An edit notifies nobody.
            *(() if stored.edited_timestamp else stored.ping_user_ids),
            *stored.ping_role_ids,
            *[self.guild.id] * stored.mention_everyone,
        ]
        hidden = stored.is_ephemeral
        viewer = next(filter(stored.visible_to, self.env.backend.users), None) if hidden else None
        return Shown(stored.id, stored.channel_id, hidden, deepcopy(stored.components), pings, files, viewer)

    def message(self, channel_id: int, message_id: int) -> Shown | None:
        """Give a message as it stands now, unless it is gone."""
        stored = self.env.backend.messages.get(channel_id, {}).get(message_id)
        return self.show(stored) if stored else None

    async def wait(self, seconds: float) -> None:
        """Let time pass on Discord's clock."""
        await self.env.advance_time(seconds)

    def forget(self, keep: int) -> None:
        """Drop the record of requests, and each channel's older messages, so that long play stays quick."""
        backend = self.env.backend
        backend.http_requests.clear()
        backend.transcript.clear()
        for channel in backend.messages.values():
            for number in sorted(channel)[:-keep]:
                del channel[number]
                self._shown.pop(number, None)

    async def step(
        self, action: Awaitable[simcord.InteractionResult]
    ) -> tuple[simcord.InteractionResult, Reply]:
        """Run one interaction, and check all that came of it."""
        stopwatch: Any = self.env.backend.http_requests
        before = {number: each.components for number, each in self._stored().items()}
        stopwatch.start()
        result = await action
        self.complaints.check()
        stopwatch.check()
        now = self._stored()
        numbers = sorted(number for number, each in now.items() if before.get(number) is not each.components)
        changed = [self.show(now[number]) for number in numbers]
        for each in changed:
            checks.message(each)
        checks.menus((result.modal or {}).get("components", ()))
        checks.require(changed or result.modal or len(now) < len(before), "The member got no reply")
        return result, Reply(changed, result.modal)

    @asynccontextmanager
    async def serve(self, members: Sequence["Member"]) -> AsyncIterator[simcord.Preview]:
        """Serve the channel on loopback, for a browser to play as any of these members."""
        async with self.env.preview(
            self.channel, viewers=[m.actor for m in members], layout="channel"
        ) as page:
            self.env.live_since = time.perf_counter()
            yield page


@dataclass
class Member:
    """Someone in a channel. A click goes to the newest message that has such a button."""

    server: Server
    name: str
    actor: Any
    channel: simcord.ChannelHandle
    _form: Any = field(default=None, repr=False)

    @property
    def id(self) -> int:
        """Their id."""
        return int(self.actor.id)

    def at(self, channel: simcord.ChannelHandle) -> "Member":
        """Give the same member in another channel."""
        return Member(self.server, self.name, self.actor, channel)

    def visit(self, server: Server, *, gm: bool = False) -> "Member":
        """Seat the same member in another server."""
        actor = server.guild.add_member(self.actor.user, roles=[server.gm_role] if gm else [])
        return Member(server, self.name, actor, server.channel)

    def set_locale(self, locale: discord.Locale) -> None:
        """Set the language of their Discord, which is American English until then."""

        def stamp(event: str, payload: Any) -> None:
            if event == "INTERACTION_CREATE" and int(payload.get("member", payload)["user"]["id"]) == self.id:
                payload["locale"] = locale.value

        # simcord has no setting for it. Its last subscriber hands each event to the bot.
        self.server.env.backend.subscribers.insert(-1, stamp)

    def _visible(self) -> list[Any]:
        stored = self.server.env.backend.messages.get(self.channel.id, {})
        return [stored[number] for number in sorted(stored) if stored[number].visible_to(self.id)]

    @property
    def seen(self) -> list[Shown]:
        """The channel as they see it, the oldest message first."""
        return [self.server.show(each) for each in self._visible()]

    async def _do(self, deed: str, target: str, action: Awaitable[simcord.InteractionResult]) -> Reply:
        result, reply = await self.server.step(action)
        self._form = result if reply.form else self._form
        for watcher in self.server.watchers:
            watcher(MemberAction(self, deed, target, reply))
        return reply

    async def run(self, command: str, /, **options: Any) -> Reply:
        """Type a command. A file is its name and its bytes."""
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        options = {key: value.actor if isinstance(value, Member) else value for key, value in options.items()}
        # An amount is text, since it may be dice, and Discord sends it as that whatever is typed.
        options |= {key: str(options[key]) for key in self._text_options(command) & options.keys()}
        return await self._do(typed, f"/{command}", self.actor.slash(self.channel, command, **options))

    def _text_options(self, command: str) -> set[str]:
        found = next(
            (each for each in self.server.bot.tree.walk_commands() if each.qualified_name == command), None
        )
        text = discord.AppCommandOptionType.string
        return {each.display_name for each in getattr(found, "parameters", ()) if each.type is text}

    async def say(self, words: str) -> Shown:
        """Write in the chat, which the bot cannot read."""
        await self.actor.send(self.channel, words)
        return self.seen[-1]

    async def menu(self, command: str, on: "Member | Shown") -> Reply:
        """Use a command from the Apps menu of a member or a message."""
        env = self.server.env
        target = (
            on.actor
            if isinstance(on, Member)
            else simcord.ResponseMessage(env, env.backend.get_message(on.channel_id, on.id))
        )
        action = self.actor.context_menu(self.channel, command, target)
        return await self._do(f"▸ Apps ▸ {command}", f"/{command}", action)

    async def whisper(self, command: str, /, **options: Any) -> Reply:
        """Type a command in a direct message to the bot."""
        return await self._do(f"/{command}", f"/{command}", self.actor.user.slash(command, **options))

    async def suggest(self, command: str, option: str, typed: str = "", /, **filled: Any) -> dict[str, str]:
        """Give the suggestions for an option: each value, and its label."""
        choices: list[Json] = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        self.server.complaints.check()
        checks.suggestions(choices)
        return {each["value"]: each["name"] for each in choices}

    def _find(
        self, on: Reply | Shown | None, what: str, find: Callable[[Shown], str | None]
    ) -> tuple[Any, str]:
        """Find a component in the messages as they stand now."""
        among = on.messages if isinstance(on, Reply) else [on] if on else None
        for stored in reversed(self._visible()):
            wanted = among is None or any(each.id == stored.id for each in among)
            if wanted and (target := find(self.server.show(stored))):
                return simcord.ResponseMessage(self.server.env, stored), target
        raise checks.Fault(f"{self.name} sees no {what}")

    async def click(self, label: str, on: Reply | Shown | None = None) -> Reply:
        """Click a button by its label, or the start of it."""
        message, target = self._find(on, f"button “{label}”", lambda shown: shown.button(label))
        return await self._do(f"▸ [{label}]", target, self.actor.click(message, custom_id=target))

    async def click_late(self, label: str, on: Shown) -> Reply:
        """Click a button as `on` had it, as a member does whose screen is behind."""
        target = on.button(label)
        checks.require(target, f"{self.name} sees no button “{label}”")
        return await self.use(on, next(each for each in on.controls if each["custom_id"] == target))

    async def use(self, on: Shown, control: Json, *values: str) -> Reply:
        """Click one of `on.controls`, or pick these values from it, even if the message has changed since."""
        backend, target = self.server.env.backend, control["custom_id"]
        stored = backend.get_message(on.channel_id, on.id)
        message, current = simcord.ResponseMessage(self.server.env, stored), stored.components

        def catch_up(event: str, payload: Any) -> None:
            """Discord sends the message as it is, whatever the member's screen shows."""
            if event == "INTERACTION_CREATE":
                stored.components, payload["message"]["components"] = current, deepcopy(current)

        async def action() -> simcord.InteractionResult:
            # simcord lets a member use only what the message has.
            stored.components = list(on.components)
            backend.subscribers.insert(0, catch_up)
            try:
                result: simcord.InteractionResult = await (
                    self.actor.select(message, values, custom_id=target)
                    if "options" in control
                    else self.actor.click(message, custom_id=target)
                )
            finally:
                backend.subscribers.remove(catch_up)
            return result

        deed = f"▸ {', '.join(values)}" if "options" in control else f"▸ [{control['label']}]"
        return await self._do(deed, target, action())

    async def pick(self, *values: str, menu: str = "", on: Reply | Shown | None = None) -> Reply:
        """Pick from a menu, which its title or the start of that can name."""
        message, target = self._find(on, f"menu with {values}", lambda shown: shown.menu(values, menu))
        deed = f"▸ {', '.join(values)}"
        return await self._do(deed, target, self.actor.select(message, values, custom_id=target))

    async def fill(self, **values: str | Sequence[str]) -> Reply:
        """Send the form that was opened last."""
        target = self._form.modal["custom_id"]
        deed = "fills in " + ", ".join(map(str, values.values()))
        menus = {each["custom_id"] for each in walk(self._form.modal["components"]) if "options" in each}
        picks = {key: [value] if isinstance(value, str) else list(value) for key, value in values.items()}
        entered = {key: picks[key] if key in menus else value for key, value in values.items()}
        return await self._do(deed, target, self.actor.submit_modal(self._form, entered))

    async def delete(self, message: Shown) -> None:
        """Delete a message, which takes Manage Messages."""
        stored = self.server.env.backend.get_message(message.channel_id, message.id)
        await self.actor.delete(simcord.ResponseMessage(self.server.env, stored))


@asynccontextmanager
async def simulate(database_url: str, rng: Random, **settings: Any) -> AsyncIterator[Server]:
    """Run the bot in a simulated server. The host's own settings are left out."""
    chosen: dict[str, Any] = {"database_url": database_url, "rate_limit": 0, **settings}
    env = _Env(create_bot(Settings.model_construct(**chosen), rng), settle_timeout=_PATIENCE)
    env.backend.bot_user.name = "Starhand"
    complaints = checks.Complaints()
    async with AsyncExitStack() as stack:
        logging.getLogger().addHandler(complaints)
        stack.callback(logging.getLogger().removeHandler, complaints)
        # Whichever bot is running by then: a restart replaces it.
        stack.push_async_callback(lambda: env.bot.close())
        await env.start()
        stack.push_async_callback(env.shutdown)
        env.backend.http_requests = checks.Stopwatch()
        server = Server(env, complaints)
        checks.tree([command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()])
        yield server
        complaints.check()
        env.raise_errors()
