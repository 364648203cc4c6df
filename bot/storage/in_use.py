"""Whether a SQLite file is the one being played: a running bot's lock, and the mark of a move."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.storage import files
from bot.storage.errors import StorageError

# Seconds that a start waits for a restore to end.
_START_WAIT = 10


class InUse(StorageError):
    """A bot is running on the file."""


def _beside(file: Path, ending: str) -> Path:
    return Path(f"{file.resolve()}.{ending}")


@contextmanager
def _locked(file: Path, script: str, wait: float) -> Iterator[None]:
    """Lock an empty database beside the file. SQLite's locks work everywhere, and end with the process."""
    files.create_private(lock := _beside(file, "lock"))
    with ExitStack() as stack:
        try:
            stack.enter_context(closing(sqlite3.connect(lock, timeout=wait))).executescript(script)
        except sqlite3.Error as error:
            kind = InUse if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else StorageError
            raise kind(f"Cannot use the database at {file}: {error}") from error
        yield


def playing(file: Path) -> AbstractContextManager[None]:
    """Show that a bot runs on this file. Several can at once."""
    return _locked(file, "BEGIN; SELECT 1 FROM sqlite_master;", _START_WAIT)


def alone(file: Path) -> AbstractContextManager[None]:
    """Keep any bot from starting on this file, or raise `InUse` if one has."""
    return _locked(file, "BEGIN EXCLUSIVE;", 0)


def note_move(file: Path, location: str) -> None:
    """Mark a file as left behind for the database at this location."""
    # A folder that cannot be written to is no place where a bot has been playing.
    with suppress(OSError):
        _beside(file, "moved").write_text(f"{location}\n", "utf-8")


def forget_move(file: Path) -> None:
    """Take the mark away, since the file is played again."""
    with suppress(OSError):
        _beside(file, "moved").unlink()


def require_current(file: Path) -> None:
    """Refuse a file that was left behind, unless a bot runs on it after all."""
    if (mark := _beside(file, "moved")).exists():
        with suppress(InUse), alone(file):
            raise StorageError(
                f"The game has moved to {mark.read_text('utf-8').strip()}, so {file} is out of date. "
                f"Back up PostgreSQL with pg_dump. To back up this file anyway, delete {mark.name}."
            )
