"""One game's cards in a SQLite file. A live file is never written: its successor is built apart and swapped in."""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from bot.cards.services.entries import Entry
from calc.cardtext.facts import Facts

# Raise this when cards are read differently. An older file answers until it has been fetched again.
_FORMAT = 2
_SCHEMA = f"""
    CREATE TABLE cards (id TEXT PRIMARY KEY, facts TEXT NOT NULL, is_card INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE keys (key TEXT, id TEXT, rank INTEGER NOT NULL, PRIMARY KEY (key, id)) WITHOUT ROWID;
    CREATE TABLE origin (checked REAL NOT NULL, downloaded INTEGER NOT NULL, version TEXT NOT NULL);
    PRAGMA user_version = {_FORMAT};
"""
_ADD = """
    INSERT INTO cards VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET facts = excluded.facts WHERE ? OR length(excluded.facts) > length(facts)
"""
_FIND = """
    SELECT key, rank, facts FROM keys JOIN cards USING (id)
    WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key, rank, id
"""


class NoDataError(Exception):
    """The file is absent, damaged or of a newer format."""


@dataclass(frozen=True)
class Origin:
    # When the service was last asked for everything, or else when the first file was imported.
    checked: float
    downloaded: bool = False
    version: str = ""
    is_outdated: bool = False


class Cache:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def find(self, keys: Iterable[str]) -> dict[str, list[Facts]]:
        """The best-ranked cards for each key that has any."""
        found: dict[str, list[Facts]] = {}
        best: dict[str, int] = {}
        for key, rank, facts in self._connection.execute(_FIND, (json.dumps(list(keys)),)):
            if best.setdefault(key, rank) == rank:
                found.setdefault(key, []).append(_decode(facts))
        return found

    def count(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM cards WHERE is_card").fetchone()[0])

    def origin(self) -> Origin:
        row = self._connection.execute("SELECT checked, downloaded, version FROM origin").fetchone()
        if row is None:
            raise NoDataError
        return Origin(row[0], bool(row[1]), row[2], is_outdated=_format(self._connection) < _FORMAT)

    def verify(self) -> None:
        if self._connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise NoDataError
        for (facts,) in self._connection.execute("SELECT facts FROM cards"):
            _decode(facts)


class CacheWriter(Cache):
    """The next version of a cache."""

    def add(self, entry: Entry) -> None:
        facts = json.dumps({name: value for name, value in vars(entry.facts).items() if value}, separators=(",", ":"))
        self._connection.execute(_ADD, (entry.id, facts, entry.is_card, not entry.is_brief))
        keys = [(key, entry.id, rank) for key, rank in entry.keys.items()]
        self._connection.executemany("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", keys)

    def clear(self) -> None:
        self._connection.executescript("DELETE FROM cards; DELETE FROM keys")

    def mark_current(self) -> None:
        self._connection.execute(f"PRAGMA user_version = {_FORMAT}")

    def set_origin(self, origin: Origin) -> None:
        self._connection.execute("DELETE FROM origin")
        row = (origin.checked, origin.downloaded, origin.version)
        self._connection.execute("INSERT INTO origin VALUES (?, ?, ?)", row)


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


@lru_cache(maxsize=4096)
def _decode(text: str) -> Facts:
    try:
        return Facts(**json.loads(text))
    except (ValueError, TypeError) as error:
        raise NoDataError from error


def cache_path(folder: Path, game: str) -> Path:
    return folder / f"{game}.sqlite3"


@contextmanager
def reading(path: Path) -> Iterator[Cache]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True)) as connection:
            if not 1 <= _format(connection) <= _FORMAT:
                raise NoDataError
            yield Cache(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise NoDataError from error


@contextmanager
def revising(path: Path, scratch: Path) -> Iterator[CacheWriter]:
    """A copy of the cache (or an empty one, if it is unsound) that replaces it unless the block raises."""
    copy = scratch / path.name
    try:
        with reading(path) as cache:
            cache.verify()
            cache.origin()
    except NoDataError:
        sound = False
    else:
        sound = True
        shutil.copyfile(path, copy)
    with closing(sqlite3.connect(copy)) as connection:
        writer = CacheWriter(connection)
        if not sound:
            connection.executescript(_SCHEMA)
            writer.set_origin(Origin(time.time()))
        yield writer
        connection.commit()
    # Windows will not replace a file during the moment that a question is reading it.
    for _ in range(20):
        with suppress(PermissionError):
            copy.replace(path)
            return
        time.sleep(0.05)
    copy.replace(path)
