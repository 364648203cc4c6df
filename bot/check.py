"""`starhand check`: tries an installation, and says how to fix whatever fails. It changes no game."""

import asyncio
import io
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from random import SystemRandom

import aiohttp
import discord
from PIL import Image

from bot import hosted, process
from bot.app import Starhand
from bot.settings import SettingError, Settings
from bot.storage import files, ownership, schema
from bot.storage.database import StorageError
from cogs import setup
from cogs.ui import layout
from cogs.ui.message import Aside, Block, Button, Download, Message, Picture, Select
from cogs.ui.respond import Cancel

# Seconds: that the clock may be out, and that the database may have changed since its last backup.
_CLOCK_ERROR, _BACKUP_AGE = 30, 2 * 24 * 60 * 60
_PORTAL = "In the developer portal"


class _Failed(Exception):
    """A test failed. The message says what is wrong, and how to fix it."""


class _Visitor(Starhand):
    """Logs in with the commands loaded, but migrates nothing and never opens the gateway."""

    async def setup_hook(self) -> None:
        await setup.install(self)


def _picture() -> bytes:
    Image.new("RGB", (240, 80), "royalblue").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _samples(portrait: str) -> dict[str, list[Block]]:
    button = Button("Button", Cancel())
    return {
        "Text and a button": [[button]],
        "A menu": [Select("Menu", Cancel(), {"one": ("One", "The first"), "two": ("Two", "")})],
        "A portrait": [Aside("Beside a portrait", portrait), Aside("Beside a button", button)],
        "A picture": [Picture(_picture, "A blue bar")],
        "A file": [Download("sample.txt", b"A sample.\n")],
    }


def _last_change(file: Path) -> float:
    return max(each.stat().st_mtime for each in (file, Path(f"{file}-wal")) if each.exists())


class _Checks:
    """Each test gives a few words on what it found, or raises an error that says how to fix it."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.passed = settings, True
        self._token = self._date = ""
        self._heard_at = 0.0
        self._owner: int | None = None
        self.bot = _Visitor(settings, SystemRandom())
        self.bot.http.http_trace = aiohttp.TraceConfig()
        self.bot.http.http_trace.on_request_end.append(self._note_date)

    async def _note_date(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._date, self._heard_at = end.response.headers.get("Date", ""), time.time()

    async def test(self, name: str, work: Callable[[], Awaitable[str]]) -> bool:
        """Run one test, and print its line."""
        try:
            with process.talking_to_discord(self._token):
                said, passed = await work(), True
        except (_Failed, SettingError, StorageError, process.Unreachable) as error:
            said, passed = str(error), False
        self.passed &= passed
        said = said.replace(self._token, "[token]") if self._token else said
        print(f"{'ok  ' if passed else 'FAIL'}  {name}: {said}", flush=True)
        return passed

    async def token(self) -> str:
        self._token = self.settings.require_token()
        self.bot.http.connector = hosted.connector()
        await self.bot.login(self._token)
        return f"it is for {self._application.name}, application {self._application.id}"

    @property
    def _application(self) -> discord.AppInfo:
        assert self.bot.application
        return self.bot.application

    async def clock(self) -> str:
        try:
            ahead = self._heard_at - parsedate_to_datetime(self._date).timestamp()
        except ValueError:
            raise _Failed(
                "Discord's answer had no date. Check any proxy between it and this machine."
            ) from None
        if abs(ahead) > _CLOCK_ERROR:
            way = "ahead of" if ahead > 0 else "behind"
            raise _Failed(
                f"it is {abs(ahead):,.0f} s {way} Discord's. Set this machine's time automatically."
            )
        return f"within {_CLOCK_ERROR} s of Discord's"

    async def endpoint(self) -> str:
        if self._application.interactions_endpoint_url:
            raise _Failed(
                "one is set, so no command would reach the bot. "
                f"{_PORTAL}, clear Interactions Endpoint URL on General Information."
            )
        return "none is set"

    async def code_grant(self) -> str:
        if self._application.bot_require_code_grant:
            raise _Failed(
                "it is required, so the invite link would not add the bot. "
                f"{_PORTAL}, turn off Requires OAuth2 Code Grant on the Bot page."
            )
        return "not required"

    async def privacy(self) -> str:
        if not (address := self._application.privacy_policy_url):
            raise _Failed(
                f"it has no address. {_PORTAL}, on General Information, set Privacy Policy URL to "
                "your copy of docs/privacy.md."
            )
        return address

    async def database(self) -> str:
        database = self.bot.database
        if file := database.file:
            if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
                raise _Failed(
                    f"this user cannot write to {file}. Check DATABASE_URL, and who owns the folder."
                )
            if not file.exists():
                return f"{file} will be made at the first start"
            await asyncio.to_thread(files.require_sound, file)
        is_current, tables = await schema.survey(database)
        self._owner = (
            await ownership.owner(database) if ownership.ApplicationRow.__tablename__ in tables else None
        )
        if self._belongs_to_another():
            raise hosted.another_application(database, self._owner or 0, self._application.id)
        return database.location + ("" if is_current else " will be migrated at the next start")

    def _belongs_to_another(self) -> bool:
        return bool(self._owner and self.bot.application and self._owner != self.bot.application.id)

    async def commands(self) -> str:
        if self._belongs_to_another():
            raise _Failed("not registered, since the token is not this database's. Fix that first.")
        await self.bot.register_commands()
        if differing := await self.bot.differing_commands():
            raise _Failed(
                f"Discord gives back other definitions of {', '.join(differing)}. "
                "Stop any other program that uses this token, and try again."
            )
        return f"all {len(self.bot.tree.get_commands())} are registered, and read back equal"

    async def backup(self) -> str:
        if not (backups := hosted.backups_of(self.bot.database, self.settings)):
            return "turned off by BACKUP_DAYS" if self.bot.database.file else "use pg_dump for PostgreSQL"
        if not os.access(files.nearest_folder(backups.folder), os.W_OK) or backups.folder.is_file():
            raise _Failed(
                f"this user cannot write to {backups.folder}. Set BACKUP_DIR to a folder where it can."
            )
        backups.require_room()
        played, latest = files.was_played(backups.source), backups.latest()
        advice = "Start the bot, and look in its log for the reason if none appears within a minute."
        if latest is None:
            if played:
                raise _Failed(f"there is no backup in {backups.folder}. {advice}")
            return f"the first goes in {backups.folder} once there is a campaign"
        if not await asyncio.to_thread(files.is_whole_backup, latest):
            raise _Failed(f"{latest} is damaged. Delete it, and check the disk.")
        if not played:
            raise _Failed(
                "the database is new, but there are backups. "
                f"To go on with the game, run: starhand restore {latest}"
            )
        made = latest.stat().st_mtime
        if _last_change(backups.source) - made > _BACKUP_AGE:
            raise _Failed(f"the last is from {datetime.fromtimestamp(made, UTC):%Y-%m-%d}. {advice}")
        return f"{latest} is whole"

    async def sample(self, channel: int, blocks: list[Block]) -> str:
        nobody, posted = discord.AllowedMentions.none(), None
        try:
            view, attached = await layout.view(Message(["A test by starhand check.", *blocks]), 0)
            place = self.bot.get_partial_messageable(channel)
            posted = await place.send(view=view, files=attached, allowed_mentions=nobody)
            view, attached = await layout.view(Message(["Edited.", *blocks]), 0)
            await posted.edit(view=view, attachments=attached, allowed_mentions=nobody)
            await posted.delete()
            posted = None
        except discord.NotFound:
            raise _Failed(
                f"Discord has no channel {channel}. With Developer Mode on, right-click one and copy its id."
            ) from None
        except discord.Forbidden:
            raise _Failed(
                "the bot may not do that there. Invite it to the server, and in the channel allow it "
                "View Channel, Send Messages, Send Messages in Threads and Attach Files."
            ) from None
        finally:
            if posted:
                with suppress(discord.HTTPException):
                    await posted.delete()
        return "posted, edited and deleted"


async def run(settings: Settings, channel: int | None) -> bool:
    """Print a line for each test, and say whether all passed."""
    process.quieten_discord()
    checks = _Checks(settings)
    async with checks.bot as bot:
        if logged_in := await checks.test("Token", checks.token):
            await checks.test("Clock", checks.clock)
            await checks.test("Interactions endpoint", checks.endpoint)
            await checks.test("Code grant", checks.code_grant)
            await checks.test("Privacy policy", checks.privacy)
        if await checks.test("Database", checks.database):
            await checks.test("Backups", checks.backup)
        if logged_in:
            await checks.test("Commands", checks.commands)
            assert bot.user
            for name, blocks in _samples(bot.user.display_avatar.url).items() if channel else ():
                await checks.test(name, partial(checks.sample, channel or 0, blocks))
            print(f"Invite: {bot.invite}")
    print("All passed." if checks.passed else "Fix each line that says FAIL, and run this again.")
    return checks.passed
