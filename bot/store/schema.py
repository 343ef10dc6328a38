"""Recognising our database, and bringing it up to this release's format."""

import sqlite3
import time
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

from bot.errors import StartError
from bot.store import limits
from bot.store.faults import is_lock
from bot.store.files import BACKUPS, connect, copy_database, new_copy_path
from bot.store.keys import name_key

APPLICATION_ID = int.from_bytes(b"odds")
_OLDEST_SQLITE = (3, 37)  # STRICT tables


@cache
def migrations() -> tuple[str, ...]:
    """The nth script turns format n - 1 into format n."""
    scripts = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Refuses another program's database and a newer release's, and writes nothing."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise StartError(f"{path} is not a deckodds database. Check the path, or move that file away.")
    if version > len(migrations()):
        raise StartError(
            f"{path} is from a newer release of deckodds (format {version}; this one reads up to {len(migrations())}). "
            "Upgrade deckodds, or restore an older backup."
        )
    return int(version)


def prepare(path: Path) -> None:
    """Makes the live database, or upgrades it after a backup."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StartError(f"This Python has SQLite {sqlite3.sqlite_version}. Install one with SQLite 3.37 or later.")
    with connect(path) as connection:
        version = format_of(connection, path)
        _use_wal(connection)
        if version < len(migrations()):
            migrate(connection, path, back_up=True)


def migrate(connection: sqlite3.Connection, path: Path, *, back_up: bool) -> None:
    """All the missing migrations commit together, so a failure leaves a file that the old release still opens."""
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    connection.create_function("name_key", 1, name_key)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have got here first.
        version = format_of(connection, path)
        if back_up and 0 < version < len(migrations()):
            copy_database(path, new_copy_path(path.parent / BACKUPS, "before-upgrade"))
        for number, script in enumerate(migrations()[version:], version + 1):
            try:
                for statement in _statements(script):
                    connection.execute(statement)
            except sqlite3.Error as error:
                raise StartError(
                    f"Cannot upgrade {path} to format {number} ({error}). It is unchanged: "
                    "mend the cause, or go back to the previous release."
                ) from error
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(migrations())}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the open transaction first."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _use_wal(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock, and two first starts can race for it.
    deadline = time.monotonic() + limits.LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.Error as error:
            if not is_lock(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
