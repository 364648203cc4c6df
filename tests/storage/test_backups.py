"""The daily backups, and `starhand restore`."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot import hosted
from bot.settings import Settings
from bot.storage import backups, in_use
from bot.storage.database import Database, StorageError
from tests.storage.game import contents, corrupt, opened

FIRST = date(2026, 1, 1)


@pytest.fixture
async def daily(sqlite_url):
    async with opened(sqlite_url) as game:
        await game.begin()
    return hosted.backups_of(Database(sqlite_url), Settings())


def on(daily, day):
    return daily.make_if_due(FIRST + timedelta(days=day - 1))


def kept(daily):
    return sorted(
        file.name.removeprefix("game-2026-01-").removesuffix(".db") for file in daily.folder.iterdir()
    )


async def test_one_is_made_each_day_and_kept_for_seven(daily, sqlite_url, tmp_path):
    first = on(daily, 1)
    assert first == tmp_path / "backups/game-2026-01-01.db"
    assert (first.stat().st_mode & 0o777, daily.folder.stat().st_mode & 0o777) == (0o600, 0o700)
    assert await contents(f"sqlite:///{first}") == await contents(sqlite_url)
    assert on(daily, 1) is None
    for name in ("mine.db", "game-2026-01-01.db.partial"):
        (daily.folder / name).touch()
    for day in range(2, 10):
        on(daily, day)
    assert kept(daily) == ["03", "04", "05", "06", "07", "08", "09", "mine"]
    on(daily, 31)
    assert kept(daily) == ["31", "mine"]


def test_the_settings_move_them_or_turn_them_off(sqlite_url, tmp_path):
    database = Database(sqlite_url)
    moved = hosted.backups_of(database, Settings(backup_dir="away", backup_days=2))
    assert (moved.folder, moved.days) == (tmp_path / "away", 2)
    assert hosted.backups_of(database, Settings(backup_days=0)) is None
    assert hosted.backups_of(Database("postgresql://127.0.0.1/game"), Settings()) is None


def test_the_last_good_one_outlasts_a_corrupt_database(daily):
    on(daily, 1), on(daily, 2)
    corrupt(on(daily, 3))
    corrupt(daily.source)
    with pytest.raises(StorageError, match="is corrupt"):
        on(daily, 20)
    assert kept(daily) == ["02"]


async def test_a_new_database_in_place_of_a_lost_one_pushes_none_out(daily, sqlite_url):
    on(daily, 1)
    daily.source.unlink()
    async with opened(sqlite_url):
        assert (on(daily, 20), kept(daily)) == (None, ["01"])


def test_none_is_made_on_a_disk_that_it_might_fill(daily, monkeypatch):
    on(daily, 1)
    monkeypatch.setattr(backups, "SPARE", 2 * shutil.disk_usage(daily.folder).total)
    with pytest.raises(StorageError, match="Free some space"):
        on(daily, 20)
    assert kept(daily) == ["01"]


async def test_a_restore_sets_the_database_and_its_log_aside(daily, sqlite_url, starhand, tmp_path):
    backup, before = on(daily, 1), await contents(sqlite_url)
    async with opened(sqlite_url) as game:
        await game.award(1)
        later = await contents(sqlite_url)
        crashed = {file: file.read_bytes() for file in tmp_path.glob("game.db*")}
    for file, data in crashed.items():
        file.write_bytes(data)

    status, said = await starhand(sqlite_url, "restore", backup)
    assert (status, "run /privacy erase again" in said) == (0, True)
    assert await contents(sqlite_url) == before
    assert daily.source.stat().st_mode & 0o777 == 0o600
    (aside,) = tmp_path.glob("replaced-*/game.db")
    assert (await starhand(sqlite_url, "restore", aside))[0] == 0
    assert await contents(sqlite_url) == later


def run_sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (corrupt, "is corrupt"),
        (Path.unlink, "There is no database"),
        (lambda file: file.write_text("Not a database\n" * 100), "not a database"),
        (run_sql("DROP TABLE campaigns"), "is not Starhand's"),
        (run_sql("UPDATE alembic_version SET version_num = '9999'"), "newer Starhand"),
        (lambda file: file.unlink() or file.symlink_to(Path("game.db").absolute()), "the database itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_backup_is_refused_and_nothing_moves(daily, sqlite_url, starhand, tmp_path, spoil, words):
    spoil(backup := on(daily, 1))
    before = daily.source.read_bytes()
    status, said = await starhand(sqlite_url, "restore", backup)
    assert (status, len(said.splitlines()), daily.source.read_bytes() == before) == (1, 1, True)
    assert words in said
    assert {file.name for file in tmp_path.iterdir()} <= {"backups", "game.db", "game.db.lock"}


async def test_a_restore_needs_sqlite_and_a_stopped_bot(daily, sqlite_url, starhand):
    backup = on(daily, 1)
    assert "pg_restore" in (await starhand("postgresql://127.0.0.1/game", "restore", backup))[1]
    with in_use.playing(daily.source), in_use.playing(daily.source):
        status, said = await starhand(sqlite_url, "restore", backup)
    assert (status, "Stop it" in said) == (1, True)
