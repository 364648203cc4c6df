"""Bringing a database up to this version's schema."""

import asyncio
import sqlite3
import time
from contextlib import aclosing, closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select, text

from bot.storage.copies import backup
from bot.storage.database import LOCK_WAIT, Database, StorageError, cause, is_outage
from bot.storage.files import create_private

SCRIPTS = Path(str(files("migrations")))
_ADVISORY_LOCK = int.from_bytes(b"starhand")


def _revisions(scripts: Path) -> list[str]:
    """List the migrations, the newest first."""
    return [script.revision for script in ScriptDirectory(str(scripts)).walk_revisions()]


def _newer(where: object) -> StorageError:
    return StorageError(f"{where} was written by a newer Starhand. Upgrade; it was not touched.")


def require_known(file: Path, name: Path) -> None:
    """Refuse a SQLite file that a newer version wrote. `name` is what the host knows it by."""
    with closing(sqlite3.connect(file)) as connection:
        (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if revision not in _revisions(SCRIPTS):
        raise _newer(name)


def _revision(connection: Connection, database: Database, scripts: Path) -> tuple[str | None, bool]:
    """Give a database's revision, and say whether that is the newest. Refuse a newer version's."""
    current, known = MigrationContext.configure(connection).get_current_revision(), _revisions(scripts)
    if current not in (None, *known):
        raise _newer(database.location)
    return current, current == known[0]


async def survey(database: Database) -> tuple[bool, list[str]]:
    """Say whether a database needs no migration, and list its tables. Refuse a newer version's."""

    def look(connection: Connection) -> tuple[bool, list[str]]:
        _current, is_newest = _revision(connection, database, SCRIPTS)
        return is_newest, inspect(connection).get_table_names()

    async with database.read() as session:
        return await (await session.connection()).run_sync(look)


def configuration(connection: Connection, scripts: Path = SCRIPTS) -> Config:
    """Tell Alembic where the migrations are, and which connection to run them on."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def _upgrade(connection: Connection, database: Database, scripts: Path) -> bool:
    current, is_newest = _revision(connection, database, scripts)
    if is_newest:
        # Writing nothing still proves that writing is allowed.
        connection.execute(text("UPDATE departures SET at = at WHERE guild_id < 0"))
        return False
    if current and database.file:
        # One name for each version, so that restarts after a failed migration cannot fill the disk.
        backup(database.file, database.file.with_name(f"{database.file.name}.{current}.bak"), replace=True)
    try:
        command.upgrade(configuration(connection, scripts), "head")
        if database.file and connection.execute(text("PRAGMA foreign_key_check")).first():
            raise ValueError("it left rows that belong to no campaign")
    except Exception as error:
        if is_outage(error) and current is None:
            raise
        raise StorageError(
            f"A migration failed, and {database.location} is as it was: {cause(error)}"
        ) from error
    return True


def _pragma(file: Path, pragma: str) -> None:
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            with closing(sqlite3.connect(file, timeout=LOCK_WAIT)) as connection:
                connection.execute(f"PRAGMA {pragma}")
            return
        except sqlite3.Error as error:
            # A change of journal does not wait for another process's write, whatever the timeout.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise StorageError(f"Cannot use the database at {file}: {error}") from error
            time.sleep(0.05)


async def upgrade(database: Database, scripts: Path = SCRIPTS) -> bool:
    """Run the migrations that are due, all or none, and say whether there were any.

    The write lock is taken first, so of two processes that start together only one migrates.
    """
    if database.file:
        create_private(database.file)
        # Failing to open a file, aiosqlite leaves a thread that prints a traceback as the process ends.
        await asyncio.to_thread(_pragma, database.file, "schema_version")
    async with aclosing(Database(database.url, migrating=True)) as own, own.write() as session:
        connection = await session.connection()
        if not database.file:
            await connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        migrated = await connection.run_sync(_upgrade, database, scripts)
    if database.file:
        await asyncio.to_thread(_pragma, database.file, "journal_mode=WAL")
    return migrated
