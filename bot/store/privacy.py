"""Deleting for good: on request, and when a server has removed the bot."""

# Table names and conditions here are constants; every value is bound.
# ruff: noqa: S608

import asyncio
from collections.abc import Iterable
from datetime import datetime

from bot.scope import Scope
from bot.store import limits
from bot.store.database import Database, Transaction, Value
from bot.store.encoding import decode_scope, now
from bot.store.records import Holdings

# In the order of the fields of `Holdings`. Versions and moves go with their deck or pool.
_TABLES = ("decks", "turn_tables", "pools", "settings", "buttons")
_OWNED = ("decks", "turn_tables", "buttons")
_Selection = list[tuple[str, tuple[Value, ...]]]
_MARK_LEFT = "INSERT OR IGNORE INTO departures (scope, left_at) VALUES (?, ?)"
_UNMARK = "DELETE FROM departures WHERE scope = ?"


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Until then, a server that is marked as gone may have added the bot again while it was offline.
        self.reconciled = asyncio.Event()
        # True at first, as an earlier run may have stopped before its next purge.
        self._rebuild_due = True

    async def count_person(self, user_id: int) -> Holdings:
        async with self._database.snapshot() as transaction:
            return await _count(transaction, _of_person(user_id))

    async def count_scope(self, scope: Scope) -> Holdings:
        async with self._database.snapshot() as transaction:
            return await _count(transaction, _of_scope(scope))

    async def forget_person(self, user_id: int) -> Holdings:
        """Their own scope, what they own in any server, and their id wherever else it is."""
        async with self._database.write() as transaction:
            deleted = await _delete(transaction, _of_person(user_id))
            await transaction.run("UPDATE deck_versions SET author_id = NULL WHERE author_id = ?", user_id)
            await transaction.run("UPDATE pools SET starter_id = NULL WHERE starter_id = ?", user_id)
        self._rebuild_due = True
        await self._database.empty_log()
        return deleted

    async def forget_scope(self, scope: Scope) -> Holdings:
        """The caller checks for Manage Server."""
        async with self._database.write() as transaction:
            deleted = await _delete(transaction, _of_scope(scope))
        self._rebuild_due = True
        await self._database.empty_log()
        return deleted

    async def mark_left(self, server_id: int) -> None:
        async with self._database.write() as transaction:
            await transaction.run(_MARK_LEFT, Scope("server", server_id), now())

    async def mark_joined(self, server_id: int) -> None:
        async with self._database.write() as transaction:
            await transaction.run(_UNMARK, Scope("server", server_id))

    async def reconcile(self, present_server_ids: Iterable[int]) -> None:
        """Takes the servers of all shards, those in an outage included."""
        present = {Scope("server", server_id) for server_id in present_server_ids}
        async with self._database.write() as transaction:
            stored = await _servers(transaction, _TABLES)
            departed = await _servers(transaction, ["departures"])
            for scope in stored - present - departed:
                await transaction.run(_MARK_LEFT, scope, now())
            for scope in departed & present:
                await transaction.run(_UNMARK, scope)
        self.reconciled.set()

    async def purge(self, now: datetime) -> None:
        """Deletes servers that have been gone too long, and old button state, in short transactions."""
        while await self._purge_some(now):
            pass
        if self._rebuild_due:
            await self._database.rebuild()
            self._rebuild_due = False
        await self._database.empty_log()

    async def _purge_some(self, now: datetime) -> bool:
        async with self._database.write() as transaction:
            gone = await transaction.one(
                """DELETE FROM departures WHERE scope = (SELECT scope FROM departures WHERE left_at <= ?)
                RETURNING scope""",
                int((now - limits.DEPARTED_SERVER_LIFE).timestamp()),
            )
            if gone:
                await _delete(transaction, _of_scope(decode_scope(gone["scope"])))
                self._rebuild_due = True
            buttons = await transaction.run(
                """DELETE FROM buttons WHERE rowid IN (SELECT rowid FROM buttons WHERE saved_at <= ? LIMIT 500)
                RETURNING 1""",
                int((now - limits.BUTTON_LIFE).timestamp()),
            )
        return bool(gone or buttons)


def _of_scope(scope: Scope) -> _Selection:
    return [(f"{table} WHERE scope = ?", (scope,)) for table in _TABLES]


def _of_person(user_id: int) -> _Selection:
    return [
        (f"{rows} OR owner_id = ?", (*values, user_id)) if table in _OWNED else (rows, values)
        for table, (rows, values) in zip(_TABLES, _of_scope(Scope("person", user_id)), strict=True)
    ]


async def _count(transaction: Transaction, selection: _Selection) -> Holdings:
    return Holdings(*[await transaction.number(f"SELECT count(*) FROM {rows}", *values) for rows, values in selection])


async def _delete(transaction: Transaction, selection: _Selection) -> Holdings:
    held = await _count(transaction, selection)
    for rows, values in selection:
        await transaction.run(f"DELETE FROM {rows}", *values)
    return held


async def _servers(transaction: Transaction, tables: Iterable[str]) -> set[Scope]:
    rows = await transaction.run(
        " UNION ".join(f"SELECT DISTINCT scope FROM {table} WHERE scope GLOB 'server:*'" for table in tables)
    )
    return {decode_scope(row["scope"]) for row in rows}
