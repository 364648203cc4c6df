"""A file that is deleted or swapped while in use."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import pytest

from bot.services.sessions import awards
from bot.storage import copies
from bot.storage.database import StorageError
from tests.storage.game import opened

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
GAME, SAVED = Path("game.db"), Path("saved.db")
MISHAPS = {
    "deleted": GAME.unlink,
    "moved over": lambda: SAVED.replace(GAME),
    "copied over": lambda: shutil.copyfile(SAVED, GAME),
    "its log deleted": Path("game.db-wal").unlink,
}


@pytest.fixture(params=MISHAPS)
def mishap(request, sqlite_game):
    copies.backup(GAME, SAVED)
    return MISHAPS[request.param]


async def test_nothing_is_confirmed_afterwards(sqlite_game, mishap):
    mishap()
    for _ in range(3):
        with pytest.raises(StorageError, match="deleted or replaced while in use"):
            await sqlite_game.award(1)


async def test_nor_is_the_action_that_was_under_way(sqlite_game, mishap):
    async def award(table):
        await awards.xp(table, None, 1, None)
        mishap()

    with pytest.raises(StorageError, match="deleted or replaced while in use"):
        await sqlite_game.act(award)


async def test_a_file_that_is_put_back_plays_on(sqlite_game):
    shutil.move(GAME, SAVED)
    with pytest.raises(StorageError):
        await sqlite_game.award(1)
    shutil.move(SAVED, GAME)
    await sqlite_game.award(2)
    assert await sqlite_game.xp() == 7


async def test_backups_and_other_writers_raise_no_alarm(sqlite_game, sqlite_url):
    await asyncio.to_thread(copies.backup, GAME, SAVED)
    async with opened(sqlite_url) as other:
        await other.award(1)
    os.utime(GAME)
    await sqlite_game.award(2)
    assert await sqlite_game.xp() == 8


async def test_every_file_is_for_its_owner_alone(sqlite_game, tmp_path):
    copies.backup(GAME, SAVED)
    modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["game.db", "game.db-wal", "game.db-shm", "saved.db"], 0o600)
