"""Connections and transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import UserError
from bot.scope import Scope
from bot.store import limits
from bot.store.encoding import encode_scope
from bot.store.faults import BUSY, LOCKED, advice, told_to_host
from bot.store.files import DATABASE, IN_USE, make_private_folder
from bot.store.schema import migrations, prepare

log = logging.getLogger(__name__)
Value = Scope | str | int | None


class Transaction:
    """One connection, for as long as its lock is held."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: Value) -> list[sqlite3.Row]:
        bound = [encode_scope(value) if isinstance(value, Scope) else value for value in values]
        return list(await self._connection.execute_fetchall(sql, bound))

    async def one(self, sql: str, *values: Value) -> sqlite3.Row | None:
        return next(iter(await self.run(sql, *values)), None)

    async def number(self, sql: str, *values: Value) -> int:
        return int((await self.run(sql, *values))[0][0])


class _LockedConnection:
    """A connection that one task uses at a time."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.lock = asyncio.Lock()
        # Whether the queue is held up by another program, and not by our own work.
        self._locked_out = False

    @asynccontextmanager
    async def use(self, begin: str = "") -> AsyncIterator[Transaction]:
        try:
            async with asyncio.timeout(limits.QUEUE_SECONDS):
                await self.lock.acquire()
        except TimeoutError:
            raise UserError(LOCKED if self._locked_out else BUSY) from None
        try:
            try:
                if begin:
                    await self.connection.execute_fetchall(begin)
                self._locked_out = False
                yield Transaction(self.connection)
                if begin:
                    await self.connection.commit()
            except BaseException:
                # The connection's thread works in order, so this precedes the next user even if we are cancelled again.
                await self.connection.rollback()
                raise
        except sqlite3.Error as error:
            if (message := advice(error)) is None:
                raise
            self._locked_out = message == LOCKED
            log.error("%s (SQLite: %s)", message, error)
            raise UserError(f"{message} Nothing was changed.") from error
        except UnicodeEncodeError as error:
            raise UserError("That text holds a broken character. Type it again.") from error
        finally:
            self.lock.release()


class Database:
    """One connection writes and one reads, so that a slow disk or another program's lock holds up no question."""

    def __init__(self, writer: _LockedConnection, reader: _LockedConnection, closers: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._closers = closers

    @classmethod
    async def open(cls, folder: Path) -> Self:
        path = folder / DATABASE
        async with AsyncExitStack() as closers:

            async def connect(file: Path, script: str) -> aiosqlite.Connection:
                connection = aiosqlite.connect(file, timeout=limits.LOCK_SECONDS, isolation_level=None)
                await closers.enter_async_context(connection)
                connection.row_factory = sqlite3.Row
                await connection.executescript(script)
                return connection

            with told_to_host("open", path):
                make_private_folder(folder)
                await connect(folder / IN_USE, "BEGIN; SELECT * FROM sqlite_master")
                await asyncio.to_thread(prepare, path)
                writer = await connect(
                    path,
                    "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                    "PRAGMA journal_size_limit = 16000000; PRAGMA temp_store = MEMORY",
                )
                reader = await connect(path, "PRAGMA query_only = ON")
            return cls(_LockedConnection(writer), _LockedConnection(reader), closers.pop_all())

    async def close(self) -> None:
        async with self._writer.lock, self._reader.lock:
            await self._closers.aclose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """On the disk when the block ends; rolled back if it raises or is cancelled."""
        async with self._writer.use("BEGIN IMMEDIATE") as transaction:
            if await transaction.number("PRAGMA user_version") != len(migrations()):
                raise UserError("Another release of deckodds has changed the database. The host must restart the bot.")
            yield transaction

    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """For several reads that must agree."""
        return self._reader.use("BEGIN")

    async def read(self, sql: str, *values: Value) -> list[sqlite3.Row]:
        async with self._reader.use() as transaction:
            return await transaction.run(sql, *values)

    async def text(self, sql: str, *values: Value) -> str | None:
        """The one value that the query selects, if there is a row."""
        return next((row[0] for row in await self.read(sql, *values)), None)

    async def run(self, sql: str, *values: Value) -> None:
        """A write of one statement."""
        async with self.write() as transaction:
            await transaction.run(sql, *values)

    async def rebuild(self) -> None:
        """`secure_delete` misses the stray bytes that a row leaves behind when SQLite moves it to another page."""
        async with self._writer.use() as transaction:
            size = await transaction.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            if size <= limits.MAX_REBUILD_BYTES:
                await transaction.run("VACUUM")

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied. If that fails, the next purge does it."""
        with suppress(UserError):
            async with self._writer.use() as transaction:
                try:
                    # Long enough for a query to finish. Waiting for a backup would hold up every save.
                    await transaction.run("PRAGMA busy_timeout = 100")
                    await transaction.run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await transaction.run(f"PRAGMA busy_timeout = {limits.LOCK_SECONDS * 1000:.0f}")
