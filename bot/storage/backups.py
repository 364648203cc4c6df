"""The daily backups of a SQLite file, and putting a backup back."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from bot.storage import copies, files, in_use, schema
from bot.storage.errors import StorageError

# Bytes that a backup leaves free, beyond room for the database to double.
SPARE = 100 << 20


@dataclass(frozen=True)
class Backups:
    """One database's backups, such as `starhand-2026-01-31.db`. Other files in the folder are left alone."""

    source: Path
    folder: Path
    days: int

    def _of(self, day: date) -> Path:
        return self.folder / f"{self.source.stem}-{day}{self.source.suffix}"

    def _dated(self, ending: str = "") -> dict[date, Path]:
        stem, suffix = re.escape(self.source.stem), re.escape(self.source.suffix + ending)
        found = {}
        for file in sorted(self.folder.glob("*"), reverse=True):
            if named := re.fullmatch(rf"{stem}-(\d{{4}}-\d\d-\d\d){suffix}", file.name):
                with suppress(ValueError):
                    found[date.fromisoformat(named[1])] = file
        return found

    def made(self) -> list[Path]:
        """List the backups, the newest first."""
        return list(self._dated().values())

    def latest(self) -> Path | None:
        """Give the newest backup."""
        return next(iter(self.made()), None)

    def require_room(self) -> None:
        """Refuse if another backup would leave too little of the disk free."""
        parts = (Path(f"{self.source.resolve()}{ending}") for ending in ("", "-wal"))
        needed = 2 * sum(part.stat().st_size for part in parts if part.exists()) + SPARE
        if (free := shutil.disk_usage(files.nearest_folder(self.folder)).free) < needed:
            raise StorageError(
                f"{self.folder} has {free >> 20:,} MiB free, and a backup needs {needed >> 20:,} MiB. "
                "Free some space, or set BACKUP_DIR to another disk."
            )

    def _drop_old(self, today: date) -> None:
        """Delete the backups whose time is up, but never the newest that is whole."""
        dated, last_to_go = self._dated(), today - timedelta(days=self.days)
        if old := [file for day, file in dated.items() if day <= last_to_go]:
            last_good = next(filter(files.is_whole_backup, dated.values()), None)
            for file in old:
                if file != last_good:
                    file.unlink()
        # A process that was killed leaves these.
        for file in self._dated(".partial").values():
            file.unlink()

    def make_if_due(self, today: date) -> Path | None:
        """Make today's backup unless there is one, and give it.

        A database that never had a campaign is not backed up: one that a restart made in place of a lost
        one must not push out the backups that could bring it back.
        """
        try:
            if (target := self._of(today)).exists() or not files.was_played(self.source):
                return None
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self._drop_old(today)
            self.require_room()
            copies.backup(self.source, target)
            self._drop_old(today)
        except OSError as error:
            raise StorageError(f"Cannot back up {self.source} to {self.folder}: {error}") from error
        return target


def _set_aside(file: Path) -> Path | None:
    # Left in place, what is beside a database would be played into the restored one.
    present = [each for ending in ("", *files.BESIDE) if (each := Path(f"{file}{ending}")).exists()]
    if not present:
        return None
    folder = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now():%Y-%m-%d}-", dir=file.parent))
    for each in present:
        each.rename(folder / each.name)
    return folder


def restore(backup: Path, file: Path) -> Path | None:
    """Put a checked copy of a backup in a database's place, and give the folder that holds what was there."""
    copies.require_file(backup)
    file = file.resolve()
    if file.exists() and file.samefile(backup):
        raise StorageError(f"{backup} is the database itself. Name a backup.")
    staged = file.with_name(f"{file.name}.restoring")
    try:
        with in_use.alone(file):
            try:
                copies.checked_copy(files.at_rest(backup), staged)
                schema.require_known(staged, backup)
                aside = _set_aside(file)
                staged.rename(file)
            finally:
                staged.unlink(missing_ok=True)
    except in_use.InUse:
        raise StorageError(f"The bot is running on {file}. Stop it, and run this again.") from None
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Cannot restore {backup}: {error}") from error
    return aside
