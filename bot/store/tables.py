"""Saved per-turn tables."""

import asyncio
import json
import sqlite3
from collections.abc import Sequence

from bot.errors import UserError
from bot.scope import Caller, Scope
from bot.store import limits
from bot.store.database import Database
from bot.store.encoding import decode_all, decode_one, decode_rows, decode_time, encode_rows, now, to_json
from bot.store.keys import name_key, named, named_id
from bot.store.names import checked_name
from bot.store.permissions import check_may_change
from bot.store.quotas import check_room
from bot.store.records import SavedDeck, SavedTable, TableOptions, TableSummary
from calc.model.figures import TurnRow

_SUMMARY = "SELECT t.id, t.name, t.owner_id, options, decks.name AS deck_name, deleted, deck_version, saved_at"
_IN_SCOPE = " FROM turn_tables AS t LEFT JOIN decks ON decks.id = deck_id WHERE t.scope = ?1"
_WHOLE = _SUMMARY + ", t.key, turn_rows, reading, first_version" + _IN_SCOPE
_NAMED = f"{_WHOLE} AND t.id = {named_id('turn_tables')}"
_OF_DECK = f"{_WHOLE} AND decks.id = {named_id('decks')} ORDER BY t.key"


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, scope: Scope, name: str) -> SavedTable | None:
        rows = await self._database.read(_NAMED, *named(scope, name))
        return next(iter(await decode_all(_saved, rows)), None)

    async def list(self, scope: Scope) -> Sequence[TableSummary]:
        return await decode_all(_summary, await self._database.read(_SUMMARY + _IN_SCOPE + " ORDER BY t.key", scope))

    async def names(self, scope: Scope, typed: str = "", limit: int = 25) -> Sequence[str]:
        """Names that hold `typed`, those that begin with it first."""
        rows = await self._database.read(
            """SELECT name FROM turn_tables WHERE scope = ?1 AND instr(key, ?2)
            ORDER BY instr(key, ?2) > 1, key LIMIT ?3""",
            scope,
            name_key(typed),
            limit,
        )
        return [row["name"] for row in rows]

    async def for_deck(self, scope: Scope, deck_name: str) -> Sequence[SavedTable]:
        rows = await self._database.read(_OF_DECK, *named(scope, deck_name))
        return await decode_all(_saved, rows)

    async def save(
        self,
        caller: Caller,
        name: str,
        options: TableOptions,
        rows: Sequence[TurnRow],
        reading: Sequence[str] = (),
        deck: SavedDeck | None = None,
    ) -> SavedTable | None:
        """Returns the table that it replaced, whose owner stays. `deck` is the one that the rows were computed for."""
        name = checked_name(name, "table")
        stored = _checked_size(to_json(dict(options)), to_json(reading), await asyncio.to_thread(encode_rows, rows))
        async with self._database.write() as transaction:
            old = await transaction.one(_NAMED, *named(caller.scope, name))
            if old:
                check_may_change(caller, old["owner_id"], "table", old["name"])
                # A new id, so that rows still being computed for the old question never land on this one.
                await transaction.run("DELETE FROM turn_tables WHERE id = ?", old["id"])
            else:
                await check_room(transaction, "table", caller.scope, caller.user_id)
            key, owner_id = (old["key"], old["owner_id"]) if old else (name_key(name), caller.user_id)
            await transaction.run(
                """INSERT INTO turn_tables (scope, key, name, owner_id,
                deck_id, deck_version, first_version, saved_at, options, reading, turn_rows)
                VALUES
                (?1, ?2, ?3, ?4, (SELECT id FROM decks WHERE scope = ?1 AND id = ?5), ?6, ?6, ?7, ?8, ?9, ?10)""",
                *(caller.scope, key, name, owner_id),
                *((deck.id, deck.version) if deck else (None, None)),
                now(),
                *stored,
            )
        return await decode_one(_saved, old) if old else None

    async def update_rows(
        self, scope: Scope, table: TableSummary, deck: SavedDeck, rows: Sequence[TurnRow], reading: Sequence[str]
    ) -> bool:
        """False, and no change, if the table has since been replaced, deleted or computed for a newer version."""
        stored = _checked_size(to_json(reading), await asyncio.to_thread(encode_rows, rows))
        async with self._database.write() as transaction:
            updated = await transaction.run(
                """UPDATE turn_tables SET reading = ?1, turn_rows = ?2, deck_version = ?3
                WHERE scope = ?4 AND id = ?5 AND deck_id = ?6 AND deck_version <= ?3 RETURNING id""",
                *stored,
                *(deck.version, scope, table.id, deck.id),
            )
        return bool(updated)

    async def delete(self, caller: Caller, name: str) -> SavedTable:
        async with self._database.write() as transaction:
            row = await transaction.one(_NAMED, *named(caller.scope, name))
            if row is None:
                raise UserError(f"There is no saved table called “{name[: limits.MAX_NAME_LENGTH]}”.", "/table list")
            check_may_change(caller, row["owner_id"], "table", row["name"])
            await transaction.run("DELETE FROM turn_tables WHERE id = ?", row["id"])
        return await decode_one(_saved, row)


def _checked_size(*texts: str) -> tuple[str, ...]:
    if sum(map(len, texts)) > limits.MAX_TABLE_BYTES:
        raise UserError(
            f"That table is too large to keep (over {limits.MAX_TABLE_BYTES:,} bytes). Ask for fewer turns."
        )
    return texts


def _summary(row: sqlite3.Row) -> TableSummary:
    return TableSummary(
        name=row["name"],
        owner_id=row["owner_id"],
        options=json.loads(row["options"]) | ({"deck": row["deck_name"]} if row["deck_name"] else {}),
        deck_name=row["deck_name"],
        deck_deleted=row["deck_version"] is not None and row["deleted"] != 0,
        deck_version=row["deck_version"],
        saved_at=decode_time(row["saved_at"]),
        id=row["id"],
    )


def _saved(row: sqlite3.Row) -> SavedTable:
    rows, reading = decode_rows(row["turn_rows"]), tuple(json.loads(row["reading"]))
    return SavedTable(**vars(_summary(row)), rows=rows, reading=reading, first_version=row["first_version"])
