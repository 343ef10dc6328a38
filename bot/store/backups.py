"""Backups, by hand and daily, and restoring one. Failures are `StartError`s; every function here blocks."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import StartError
from bot.store import limits
from bot.store.faults import is_damage, is_lock, told_to_host
from bot.store.files import (
    BACKUPS,
    DATABASE,
    IN_USE,
    SUFFIXES,
    checked_copy,
    connect,
    copy_database,
    make_private_folder,
    new_copy_path,
    overwrite,
)
from bot.store.schema import format_of, migrate

_AUTOMATIC = ("daily-", "before-upgrade-", "before-restore-", "damaged-", "unfinished-")


def backup(folder: Path, target: Path | None = None, *, is_folder: bool = False) -> Path:
    """Copies the database to `target` (a new file, or a folder), or else among the backups. Returns the copy."""
    live = folder / DATABASE
    with told_to_host("back up", live):
        if not live.is_file():
            raise StartError(f"There is no database to back up at {live}. Check DECKODDS_DATA.")
        if target is None:
            target = new_copy_path(folder / BACKUPS, "manual")
        elif is_folder or target.is_dir():
            target = new_copy_path(target, "deckodds")
        elif target.exists():
            raise StartError(f"{target} already exists. Name a new file, or a folder.")
    with told_to_host(f"back up {live} to", target):
        make_private_folder(target.parent)
        return copy_database(live, target)


def back_up_daily(folder: Path, now: datetime) -> None:
    """Makes today's backup if it is missing. Old copies go only once there is a sound new one."""
    today = folder / BACKUPS / f"daily-{now.astimezone(UTC):%Y-%m-%d}.sqlite3"
    if today.exists():
        return
    backup(folder, today)
    with told_to_host("rotate the backups in", today.parent):
        earlier = sorted((path for path in today.parent.glob("daily-*.sqlite3") if path != today), reverse=True)
        for path in earlier[limits.DAILY_BACKUPS - 1 :]:
            path.unlink()
        expiry = (now - limits.AUTOMATIC_COPY_LIFE).timestamp()
        for path in today.parent.glob("*.sqlite3*"):
            if path != today and path.name.startswith(_AUTOMATIC) and path.stat().st_mtime < expiry:
                path.unlink()


def restore(folder: Path, source: Path) -> Path:
    """Replaces the database with `source`. Returns the copy of what it replaced, or the database if there was none."""
    live = folder / DATABASE
    with told_to_host("restore", live):
        if not source.is_file():
            raise StartError(f"There is no file at {source}. The automatic backups are in {folder / BACKUPS}.")
        if live.exists() and source.samefile(live):
            raise StartError(f"{source} is the live database. Name a backup, such as one in {folder / BACKUPS}.")
        make_private_folder(folder)
        make_private_folder(folder / BACKUPS)
        try:
            with checked_copy(source, folder / BACKUPS) as staged:
                _make_current(staged, source)
                return _install(staged, folder)
        except sqlite3.Error as error:
            if is_damage(error):
                raise StartError(f"{source} is damaged, or is not a database. Try another backup.") from error
            raise


def _make_current(staged: Path, source: Path) -> None:
    """A running bot must find the format that it expects."""
    with connect(staged) as connection:
        if not format_of(connection, source):
            raise StartError(f"{source} is empty. Try another backup.")
        migrate(connection, source, back_up=False)
        connection.execute("DELETE FROM meta")


def _install(staged: Path, folder: Path) -> Path:
    live = folder / DATABASE
    if not live.exists() or not live.stat().st_size:
        return _swap_files(staged, folder)
    try:
        kept = copy_database(live, new_copy_path(folder / BACKUPS, "before-restore"))
    except sqlite3.Error as error:
        if is_damage(error):
            return _swap_files(staged, folder)
        raise
    with connect(staged) as source, connect(live) as target:
        target.execute("PRAGMA synchronous = FULL")
        overwrite(target, source)
    return kept


def _swap_files(staged: Path, folder: Path) -> Path:
    """For a database that SQLite cannot write into. A process that had the old file open would go on using it."""
    live, kept = folder / DATABASE, new_copy_path(folder / BACKUPS, "damaged")
    with connect(folder / IN_USE) as lock:
        try:
            lock.execute("PRAGMA busy_timeout = 0")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if is_lock(error):
                raise StartError(
                    f"{live} is damaged and still in use. Stop the bot and any console, then restore again."
                ) from error
            raise
        for suffix in SUFFIXES:
            if (part := live.with_name(live.name + suffix)).exists():
                part.replace(kept.with_name(kept.name + suffix)).touch()
        staged.replace(live)
    return kept if kept.exists() else live
