"""Deleting for good: on request, and when a server has gone."""

# Table names and conditions here are constants; every value is bound.
# ruff: noqa: S608

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from bot.scope import Scope
from bot.store import limits
from bot.store.database import Database, Transaction, Value
from bot.store.encoding import decode_scope, now
from bot.store.quotas import OWNERS
from bot.store.records import Holdings

# With their owners, in the order of the fields of `Holdings`. Versions and moves go with their deck or pool.
_TABLES = {
    "decks": "owner_id",
    "turn_tables": "owner_id",
    "pools": "ifnull(starter_id, 0)",
    "settings": "NULL",
    "buttons": "owner_id",
}
_Selection = list[tuple[str, tuple[Value, ...]]]


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Until then, a server that is marked as gone may have added the bot again while it was offline.
        self.reconciled = asyncio.Event()
        # True at first, as an earlier run may have stopped before its next purge.
        self._rebuild_due = True

    async def count_person(self, user_id: int) -> Holdings:
        """Like every count here but `usage`, it includes the deleted decks that could still be restored."""
        async with self._database.snapshot() as transaction:
            return await _count(transaction, _of_person(user_id))

    async def count_scope(self, scope: Scope, member_id: int | None = None) -> Holdings:
        async with self._database.snapshot() as transaction:
            return await _count(transaction, _of_scope(scope, member_id))

    async def usage(self, scope: Scope) -> dict[int, Holdings]:
        """What counts against each member's quota, by their id. Whoever has the most comes first."""
        counts = defaultdict[int, dict[str, int]](dict)
        async with self._database.snapshot() as transaction:
            for kind, owners in OWNERS.items():
                for member_id, held in await transaction.run(f"SELECT *, count(*) FROM ({owners}) GROUP BY 1", scope):
                    counts[member_id][f"{kind}s"] = held
        ranked = sorted(counts, key=lambda member_id: -sum(counts[member_id].values()))
        return {member_id: Holdings(**counts[member_id]) for member_id in ranked}

    async def forget_person(self, user_id: int) -> Holdings:
        """Their own scope, what they own in any server, and their id wherever else it is."""
        async with self._database.write() as transaction:
            deleted = await _delete(transaction, _of_person(user_id))
            await transaction.run("UPDATE deck_versions SET author_id = NULL WHERE author_id = ?", user_id)
            await transaction.run("UPDATE pools SET starter_id = NULL WHERE starter_id = ?", user_id)
            await transaction.run("DELETE FROM last_decks WHERE user_id = ?", user_id)
        self._rebuild_due = True
        await self._database.empty_log()
        return deleted

    async def forget_scope(self, scope: Scope, member_id: int | None = None) -> Holdings:
        """All of it, or one member's part. The caller checks for Manage Server."""
        async with self._database.write() as transaction:
            deleted = await _delete(transaction, _of_scope(scope, member_id))
            await transaction.run("DELETE FROM last_decks WHERE scope = ? AND user_id = ?", scope, member_id)
        self._rebuild_due = True
        await self._database.empty_log()
        return deleted

    async def mark_left(self, server_id: int) -> None:
        async with self._database.write() as transaction:
            await _mark_removed(transaction, Scope("server", server_id))

    async def mark_joined(self, server_id: int) -> None:
        async with self._database.write() as transaction:
            await _mark_joined(transaction, Scope("server", server_id))

    async def mark_used(self, scope: Scope) -> None:
        """For a server without the bot user. Its disuse counts again from the next `reconcile`."""
        marks = "SELECT 1 FROM departures WHERE scope = ?1 UNION SELECT 1 FROM memberships WHERE scope = ?1"
        if await self._database.read(marks, scope):
            async with self._database.write() as transaction:
                await transaction.run("DELETE FROM departures WHERE scope = ?", scope)
                await transaction.run("DELETE FROM memberships WHERE scope = ?", scope)

    async def reconcile(self, present_server_ids: Iterable[int]) -> None:
        """Takes the servers that the bot user is in: those of all shards, and those in an outage."""
        present = {Scope("server", server_id) for server_id in present_server_ids}
        async with self._database.write() as transaction:
            joined = await _servers(transaction, ["memberships"])
            for scope in joined - present:
                await _mark_removed(transaction, scope)
            for scope in present - joined:
                await _mark_joined(transaction, scope)
            for scope in await _servers(transaction, _TABLES) - present - await _servers(transaction, ["departures"]):
                await transaction.run("INSERT INTO departures (scope, left_at) VALUES (?, ?)", scope, now())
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
                """DELETE FROM departures
                WHERE scope = (SELECT scope FROM departures WHERE left_at <= iif(removed, ?, ?)) RETURNING scope""",
                int((now - limits.DEPARTED_SERVER_LIFE).timestamp()),
                int((now - limits.UNUSED_SERVER_LIFE).timestamp()),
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


async def _mark_removed(transaction: Transaction, scope: Scope) -> None:
    await transaction.run("DELETE FROM memberships WHERE scope = ?", scope)
    await transaction.run("INSERT OR REPLACE INTO departures (scope, left_at, removed) VALUES (?, ?, 1)", scope, now())


async def _mark_joined(transaction: Transaction, scope: Scope) -> None:
    await transaction.run("DELETE FROM departures WHERE scope = ?", scope)
    await transaction.run("INSERT OR IGNORE INTO memberships (scope) VALUES (?)", scope)


def _of_scope(scope: Scope, member_id: int | None = None) -> _Selection:
    if member_id is None:
        return [(f"{table} WHERE scope = ?", (scope,)) for table in _TABLES]
    return [(f"{table} WHERE scope = ? AND {owner} = ?", (scope, member_id)) for table, owner in _TABLES.items()]


def _of_person(user_id: int) -> _Selection:
    """A pool that they started in a server is its channel's, and stays."""
    return [
        (f"{rows} OR owner_id = ?", (*values, user_id)) if _TABLES[table] == "owner_id" else (rows, values)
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
