"""Noticing that a SQLite file was deleted or replaced while in use, after which writes would be lost."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from bot.storage.errors import StorageError


class Replaced(StorageError):
    """The file that is open is no longer the one on disk."""

    def __init__(self, file: Path) -> None:
        super().__init__(
            f"{file} was deleted or replaced while in use, so nothing more is saved. "
            "Stop the bot, and run: starhand restore BACKUP"
        )


def _stat(file: Path) -> os.stat_result | None:
    try:
        return file.stat()
    except FileNotFoundError:
        return None


def _same(one: os.stat_result, other: os.stat_result | None) -> bool:
    return other is not None and os.path.samestat(one, other)


class Watch:
    """Remembers a file as it was first seen."""

    def __init__(self, file: Path) -> None:
        self._file, self._log = file, Path(f"{file.resolve()}-wal")
        self._seen: os.stat_result | None = None
        self._mark: int | None = None

    def _copied_over(self) -> bool:
        """Each backup has a mark of its own, which tells one that was copied into the same file."""
        # Another process may be half-way through writing the file. It is looked at again at its next change.
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{self._file.as_uri()}?immutable=1", uri=True)) as alone,
        ):
            (mark,) = alone.execute("PRAGMA user_version").fetchone()
            if self._mark not in (None, mark):
                return True
            self._mark = mark
        return False

    def check(self) -> None:
        """Refuse a file that is not the one first seen."""
        now, seen = _stat(self._file), self._seen
        if seen and not _same(seen, now):
            raise Replaced(self._file)
        if now and (not seen or seen.st_mtime_ns != now.st_mtime_ns) and self._copied_over():
            raise Replaced(self._file)
        self._seen = now

    def check_log(self, notes: dict[Any, Any]) -> None:
        """Refuse a write-ahead log other than the one that a connection, whose notes these are, opened."""
        now, seen = _stat(self._log), notes.get("log")
        if seen and not _same(seen, now):
            raise Replaced(self._log)
        notes["log"] = now
