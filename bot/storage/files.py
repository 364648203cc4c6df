"""Whether a SQLite file is whole, and who may read it."""

import glob
import sqlite3
import stat
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from bot.storage.database import LOCK_WAIT, StorageError

# What SQLite keeps beside a database.
BESIDE = ("-wal", "-shm", "-journal")
_BROKEN = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def create_private(file: Path) -> None:
    """Make a missing file, for its owner alone. SQLite gives the files that it keeps beside it that mode."""
    # SQLite words any other trouble when it opens the file.
    with suppress(OSError):
        file.touch(0o600, exist_ok=False)


def with_companions(file: Path) -> list[Path]:
    """List a database, what SQLite keeps beside it, and the copies that were made before migrations."""
    beside = (Path(f"{file.resolve()}{ending}") for ending in BESIDE)
    return [file, *beside, *file.parent.glob(f"{glob.escape(file.name)}.*.bak")]


def make_private(file: Path) -> None:
    """Leave a file that is open to every user to its owner alone. One shared with just a group stays so."""
    with suppress(FileNotFoundError):
        if (mode := file.stat().st_mode) & stat.S_IRWXO:
            file.chmod(mode & stat.S_IRWXU)


def damage(connection: sqlite3.Connection, check: str = "quick_check") -> str:
    """Say what is broken in a database; nothing if it is whole."""
    try:
        (found,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in _BROKEN:
            raise
        found = str(error)
    return "" if found == "ok" else f"it is corrupt ({found.splitlines()[-1]}). Restore a backup."


def emptiness(connection: sqlite3.Connection) -> str:
    """Say so if a database was never a game's."""
    found = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns'").fetchone()
    return "" if found else "it is empty, or is not Starhand's."


def nearest_folder(path: Path) -> Path:
    """Give a folder or, if it has not been made yet, the one that it would be made in."""
    return next(each for each in (path, *path.parents) if each.exists())


def at_rest(file: Path) -> str:
    """Give the URI that reads a database which no bot is using, even where nothing can be written."""
    has_log = Path(f"{file}-wal").exists()
    return file.absolute().as_uri() + ("" if has_log else "?immutable=1")


def is_whole_backup(file: Path) -> bool:
    """Say whether a backup could be restored."""
    try:
        with closing(sqlite3.connect(at_rest(file), uri=True)) as connection:
            return not (damage(connection) or emptiness(connection))
    except sqlite3.Error:
        return False


def was_played(file: Path) -> bool:
    """Say whether a database has ever held a campaign."""
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=LOCK_WAIT)) as connection:
            last_id = "SELECT seq FROM sqlite_sequence WHERE name = 'campaigns' AND seq > 0"
            return not emptiness(connection) and bool(connection.execute(last_id).fetchone())
    except sqlite3.Error as error:
        raise StorageError(f"Cannot use the database at {file}: {error}") from error


def _require(file: Path, look: Callable[[sqlite3.Connection], str]) -> None:
    try:
        with closing(sqlite3.connect(file, timeout=LOCK_WAIT)) as connection:
            fault = look(connection)
    except sqlite3.Error as error:
        fault = str(error)
    if fault:
        raise StorageError(f"Cannot use the database at {file}: {fault}")


def require_sound(file: Path) -> None:
    """Read a whole file, and refuse it if it is corrupt."""
    _require(file, damage)


def require_game(file: Path) -> None:
    """Refuse a file that Starhand did not write."""
    _require(file, emptiness)
