"""The bot as `starhand run` has it: what a host's machine and the real Discord call for."""

import asyncio
import logging
import ssl
from datetime import UTC, datetime

import aiohttp
import discord
import truststore
import yarl
from discord.gateway import ReconnectWebSocket

from bot.app import Starhand
from bot.settings import SettingError, Settings
from bot.storage import ownership
from bot.storage.backups import Backups
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)
# Seconds between looks at whether a backup is due, and between tries after a failure.
_LOOK_EVERY, _RETRY_AFTER = 30, 60 * 60


def connector() -> aiohttp.TCPConnector:
    """Trust the system's own certificates. Python from python.org has none on macOS."""
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def backups_of(database: Database, settings: Settings) -> Backups | None:
    """Give a database's daily backups, unless it is PostgreSQL or they are turned off."""
    if not (database.file and settings.backup_days):
        return None
    folder = settings.backup_dir or database.file.parent / "backups"
    return Backups(database.file, folder.expanduser().absolute(), settings.backup_days)


def another_application(database: Database, owner: int, application: int) -> SettingError:
    """Word the refusal of a token that is not the database's own."""
    return SettingError(
        f"{database.location} belongs to Discord application {owner}, and DISCORD_TOKEN is for "
        f"{application}. Use the right token, or another database. To give these campaigns to the new "
        f"application, run: starhand adopt {application}"
    )


async def _back_up_daily(backups: Backups) -> None:
    while True:
        try:
            if made := await asyncio.to_thread(backups.make_if_due, datetime.now(UTC).date()):
                log.info("Backed up to %s", made)
        except StorageError as error:
            log.error("The daily backup failed, and is tried again in an hour. %s", error)
            await asyncio.sleep(_RETRY_AFTER)
        await asyncio.sleep(_LOOK_EVERY)


class Hosted(Starhand):
    """It keeps to its own database, backs it up, and outlasts an outage."""

    claims_database = True
    _backing_up: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        """Log in, over a connection that trusts what the system does."""
        self.http.connector = connector()
        await super().login(token)

    async def setup_hook(self) -> None:
        """Refuse another application's database before anything is registered or deleted."""
        assert self.application_id
        if (owner := await ownership.owner(self.database)) not in (None, self.application_id):
            raise another_application(self.database, owner or 0, self.application_id)
        await super().setup_hook()
        # Of several processes, the one with the first shard does it.
        if (backups := backups_of(self.database, self.settings)) and 0 in (self.shard_ids or [0]):
            self._backing_up = asyncio.create_task(_back_up_daily(backups))

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """Connect a shard, which then also backs off and tries again if the gateway closes before HELLO."""
        await super().launch_shard(gateway, shard_id, initial=initial)
        # discord.py 2.7 takes that for a fatal error while it reconnects, and has no setting for it.
        shard: discord.shard.Shard = self.shards[shard_id]._parent
        shard._handled_exceptions += (ReconnectWebSocket,)

    async def close(self) -> None:
        """Start no more backups, and disconnect."""
        if self._backing_up:
            self._backing_up.cancel()
        await super().close()
