"""SQLite's and the disk's failures, as sentences that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import StartError

LOCKED = (
    "The database is locked by another program. Try again in a moment; if it lasts, the host must close that program."
)
BUSY = "deckodds is very busy just now. Try again in a moment."
_FULL = "The bot's disk is full. The host must free some space."
_DAMAGED = "The database is damaged. The host must stop the bot and run “deckodds restore” with a backup."
_FORBIDDEN = "The database cannot be opened for writing. The host must check the data folder's permissions."
_ADVICE = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: _FORBIDDEN,
    sqlite3.SQLITE_PERM: _FORBIDDEN,
    sqlite3.SQLITE_IOERR: "The bot's disk failed or is full. The host must check it.",
}


def advice(error: sqlite3.Error) -> str | None:
    """None when the fault is ours, not the file's."""
    return _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def is_damage(error: sqlite3.Error) -> bool:
    return advice(error) == _DAMAGED


def is_lock(error: sqlite3.Error) -> bool:
    return advice(error) == LOCKED


@contextmanager
def told_to_host(action: str, path: Path) -> Iterator[None]:
    """Turns a failure into a `StartError` of one line."""
    try:
        yield
    except sqlite3.Error as error:
        raise StartError(f"Cannot {action} {path}. {advice(error) or f'SQLite says: {error}.'}") from error
    except OSError as error:
        cause = _FULL if error.errno == errno.ENOSPC else f"{error.strerror}: check the path and its permissions."
        raise StartError(f"Cannot {action} {path}. {cause}") from error
