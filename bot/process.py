"""The life of `starhand run`: its log, its start, and its stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from random import SystemRandom

import aiohttp
import discord

from bot import hosted
from bot.app import Starhand
from bot.settings import SettingError, Settings
from bot.storage import files, in_use
from bot.storage.database import Database

log = logging.getLogger(__name__)
# Seconds that actions under way get to finish and answer, once the bot is told to stop.
GRACE = 20
# Seconds that a thread waits before it demands the interpreter's lock. At the default 5 ms, a long job slows
# every roll, and a busy event loop, which lets go and takes it back more often than that, starves a commit.
_SWITCH_INTERVAL = 0.0002
_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the developer portal."
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT.",
}


class Unreachable(Exception):
    """Discord cannot be used just now. The message is one line, for the host."""


class _Redacting(logging.Formatter):
    """Works on the finished text, so that a traceback cannot carry the token either."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _in_one_line(record: logging.LogRecord) -> bool:
    """Log why the gateway was lost without a traceback, since an outage is no fault of the bot's."""
    if record.exc_info:
        record.msg, record.args = "%s: %s", (record.getMessage(), repr(record.exc_info[1])[:200])
        record.exc_info = None
    return True


def quieten_discord() -> None:
    """Keep discord.py from warning a one-off command's reader of things that do not matter to it."""
    logging.getLogger("discord").addHandler(logging.NullHandler())
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _start_log(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # aiosqlite would log every stored value, and Alembic its own set-up.
    for name in ("aiosqlite", "alembic"):
        logging.getLogger(name).setLevel(logging.ERROR)
    logging.getLogger("discord.shard").addFilter(_in_one_line)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def talking_to_discord(token: str) -> Iterator[None]:
    """Turn Discord's refusals, and its absence, into one line for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise SettingError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise SettingError(_CLOSE_CODES.get(error.code, f"Discord closed the gateway: {error}")) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        said = str(error).replace(token, "[token]") if token else str(error)
        said = " ".join(said.split())[:300] or "it did not answer in time"
        raise Unreachable(f"Cannot use Discord: {said}") from None


def _note_database(database: Database) -> None:
    """Keep a `starhand backup` that lacks DATABASE_URL from saving a file that is no longer played."""
    if database.file:
        in_use.forget_move(database.file)
    elif (usual := Database(Settings.model_fields["database_url"].default).file) and usual.exists():
        in_use.note_move(usual, database.location)


def _make_private(paths: list[Path]) -> None:
    """Close the game's files to other users. Only their owner can, so any other is pointed out."""
    for path in paths:
        try:
            files.make_private(path)
        except OSError as error:
            log.warning("Every user may read %s, and I cannot change that: %s", path, error.strerror)


async def _play(bot: Starhand, token: str) -> None:
    # Before the login, so that a bot with no usable database never comes online.
    if (file := bot.database.file) and file.exists():
        await asyncio.to_thread(files.require_sound, file)
        daily = hosted.backups_of(bot.database, bot.settings)
        _make_private([*files.with_companions(file), *(daily.made() if daily else ())])
    await bot.migrate()
    with talking_to_discord(token):
        await bot.login(token)
        _note_database(bot.database)
        # What is loaded by now lasts for good. Left to the collector, it would stall every burst.
        gc.freeze()
        # An interaction refers to itself, so one that was kept for a while goes only in a full collection.
        gc.set_threshold(10_000, 10, 1)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        print(f"Database: {bot.database.location}\nInvite:   {bot.invite}", flush=True)
        await bot.connect()


async def clear_commands(settings: Settings, server: int) -> None:
    """Remove the commands that were registered in one server alone."""
    token = settings.require_token()
    quieten_discord()
    async with discord.Client(intents=discord.Intents(guilds=True), connector=hosted.connector()) as client:
        with talking_to_discord(token):
            await client.login(token)
            try:
                await discord.app_commands.CommandTree(client).sync(guild=discord.Object(server))
            except (discord.Forbidden, discord.NotFound):
                raise SettingError(f"{server} is not the id of a server that has the bot.") from None


async def _wind_down(bot: Starhand) -> None:
    """Take no more interactions, and let those under way finish."""
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    busy = list(bot.actions)
    log.info("Stopping, with %d actions to finish", len(busy))
    if busy:
        for task in (await asyncio.wait(busy, timeout=GRACE))[1]:
            task.cancel()


async def serve(settings: Settings) -> None:
    """Play until SIGTERM or Ctrl-C."""
    token = settings.require_token()
    _start_log(settings.log_level, token)
    async with AsyncExitStack() as stack:
        bot = hosted.Hosted(settings, SystemRandom())
        if bot.database.file:
            stack.enter_context(in_use.playing(bot.database.file))
        await stack.enter_async_context(bot)
        playing = asyncio.create_task(_play(bot, token))
        for number in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers; there, Ctrl-C cancels this task, and so that one.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, playing.cancel)
        with suppress(asyncio.CancelledError):
            await playing
        await _wind_down(bot)
