"""The files of the data folder, and whole copies of a database."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.store import limits

DATABASE = "deckodds.sqlite3"
# Every open store holds a shared lock on this empty file. SQLite's locks work on every system and die with the process.
IN_USE = "in-use.lock"
BACKUPS = "backups"
# A database file, and those that SQLite keeps beside it.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=limits.LOCK_SECONDS, isolation_level=None))


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def new_copy_path(folder: Path, kind: str) -> Path:
    """An unused path in `folder`; the names of one kind sort by age."""
    make_private_folder(folder)
    stem = f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A temporary, self-contained snapshot in `folder`. Raises SQLite's error for damage if it is not sound."""
    handle, name = tempfile.mkstemp(prefix="unfinished-", suffix=".sqlite3", dir=folder)
    os.close(handle)
    try:
        with connect(source) as original, connect(Path(name)) as copy:
            overwrite(copy, original)
            copy.execute("PRAGMA journal_mode = DELETE")
            if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise _error(sqlite3.SQLITE_CORRUPT, verdict)
        yield Path(name)
    finally:
        for suffix in SUFFIXES:
            Path(name + suffix).unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> Path:
    """`target` appears whole and sound, or not at all."""
    with checked_copy(source, target.parent) as copy:
        return copy.replace(target)


def overwrite(target: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """SQLite's backup API, in one transaction."""

    def give_up_on_lock(status: int, _remaining: int, _total: int) -> None:
        # Python would try again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise _error(status, "database is locked")

    source.backup(target, progress=give_up_on_lock)


def _error(code: int, message: str) -> sqlite3.Error:
    error = sqlite3.DatabaseError(message)
    error.sqlite_errorcode = code
    return error
