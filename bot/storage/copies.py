"""Copies of a whole database: a backup, and a move to another engine."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import delete, func, insert, select, text

from bot.storage import files
from bot.storage.database import LOCK_WAIT, Database, StorageError
from bot.storage.models import Base, CampaignRow

_BATCH = 2_000


def require_file(source: Path) -> None:
    """Refuse a missing file, which SQLite would create."""
    if not source.is_file():
        raise StorageError(f"There is no database at {source}.")


def checked_copy(source_uri: str, target: Path) -> None:
    """Write a copy of a SQLite file that may be in use, and check it. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        files.create_private(partial)
        with (
            closing(sqlite3.connect(source_uri, timeout=LOCK_WAIT, uri=True)) as live,
            closing(sqlite3.connect(partial)) as copy,
        ):
            live.backup(copy)
            # By this mark a running bot notices a backup that is copied over its file.
            copy.execute(f"PRAGMA user_version = {secrets.randbits(31)}")
            if fault := files.damage(copy, "integrity_check") or files.emptiness(copy):
                raise sqlite3.DatabaseError(fault)
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def backup(source: Path, target: Path, *, replace: bool = False) -> None:
    """Write a checked copy of a database."""
    require_file(source)
    if target.exists() and not replace:
        raise StorageError(f"{target} exists already. Choose another name.")
    try:
        checked_copy(source.absolute().as_uri(), target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Cannot back up {source} to {target}: {error}") from error


async def copy_rows(source: Database, target: Database) -> int:
    """Copy every row of SQLite into an empty PostgreSQL of one schema, all or nothing, and count them."""
    copied = 0
    async with source.read() as old, target.write() as new:
        if await new.scalar(select(func.count()).select_from(CampaignRow)):
            raise StorageError(f"{target.location} already holds campaigns. Copy into an empty database.")
        for table in Base.metadata.sorted_tables:
            await new.execute(delete(table))
            async for rows in (await old.stream(select(table))).mappings().partitions(_BATCH):
                await new.execute(insert(table), [dict(row) for row in rows])
                copied += len(rows)
        # Not the highest id present: a deleted campaign's buttons must not reach a new one.
        if last := await old.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'")):
            await new.execute(text("SELECT setval('campaigns_id_seq', :last)"), {"last": last})
    return copied
