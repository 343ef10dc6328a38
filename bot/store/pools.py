"""Each channel's live pool: a starting deck and a log of moves."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace

from bot.errors import UserError
from bot.large import off_loop
from bot.scope import Caller, Scope
from bot.store import limits
from bot.store.database import Database, Transaction
from bot.store.encoding import decode_all, decode_deck, decode_one, encode_deck, to_json
from bot.store.quotas import check_room
from bot.store.records import Move, Pool, PoolSummary
from calc.model.deck import Deck

_POOL = """
    SELECT *, (SELECT group_concat('[' || number || ',' || changes || ']') FROM pool_moves WHERE pool_id = id) AS log
    FROM pools WHERE scope = ? AND channel_id = ?
"""
_SUMMARY = "SELECT id, is_private FROM pools WHERE scope = ? AND channel_id = ?"
_DELETE = "DELETE FROM pools WHERE scope = ? AND channel_id = ?"

# Sees the pool inside the write that is about to change it, and may raise to stop that.
Guard = Callable[[Pool], None]


class Pools:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, scope: Scope, channel_id: int) -> Pool | None:
        return next(iter(await decode_all(_pool, await self._database.read(_POOL, scope, channel_id))), None)

    async def summary(self, scope: Scope, channel_id: int) -> PoolSummary | None:
        rows = await self._database.read(_SUMMARY, scope, channel_id)
        return next((PoolSummary(scope, row["id"], bool(row["is_private"])) for row in rows), None)

    async def start(
        self,
        caller: Caller,
        deck: Deck,
        game: str | None,
        label: str,
        guard: Guard | None = None,
        *,
        is_private: bool = False,
        hidden: int = 0,
        total: str = "",
    ) -> Pool:
        """Replaces the pool of the caller's channel, if it has one."""
        body = await off_loop(deck, lambda: encode_deck(deck))
        async with self._database.write() as transaction:
            if guard and (old := await _find(transaction, caller.scope, caller.channel_id)):
                guard(old)
            if not await transaction.run(f"{_DELETE} RETURNING id", caller.scope, caller.channel_id):
                await check_room(transaction, "pool", caller.scope, caller.user_id)
            pool_id = await transaction.number(
                """INSERT INTO pools (scope, channel_id, starter_id, game, label, body, is_private, hidden, total)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                *(caller.scope, caller.channel_id, caller.user_id, game, label, body, is_private, hidden, total),
            )
        return Pool(deck, game, label, caller.user_id, id=pool_id, is_private=is_private, hidden=hidden, total=total)

    async def adjust(self, scope: Scope, channel_id: int, change: Callable[[Pool], Pool]) -> Pool:
        """Keeps the `hidden` and `total` of what `change` gives."""
        async with self._database.write() as transaction:
            pool = change(_existing(await _find(transaction, scope, channel_id)))
            await transaction.run(
                "UPDATE pools SET hidden = ?, total = ? WHERE id = ?", pool.hidden, pool.total, pool.id
            )
        return pool

    async def move(self, scope: Scope, channel_id: int, decide: Callable[[Pool], Move]) -> Pool:
        """The pool after the move, which is then `moves[-1]`. `decide` sees every earlier move, and may raise."""
        async with self._database.write() as transaction:
            pool = _existing(await _find(transaction, scope, channel_id))
            move = await off_loop(pool.start, lambda: _checked(pool, decide(pool)))
            await transaction.run(
                "INSERT INTO pool_moves (pool_id, number, changes) VALUES (?, ?, ?)",
                *(pool.id, len(pool.moves) + 1, to_json(list(move.items()))),
            )
        return replace(pool, moves=(*pool.moves, move))

    async def undo(self, scope: Scope, channel_id: int, guard: Guard | None = None) -> tuple[Pool, Move]:
        """The pool without its last move, and that move."""
        async with self._database.write() as transaction:
            pool = _existing(await _find(transaction, scope, channel_id))
            if guard:
                guard(pool)
            if not pool.moves:
                raise UserError("There is nothing to undo: the pool is as it started.")
            await transaction.run("DELETE FROM pool_moves WHERE pool_id = ? AND number = ?", pool.id, len(pool.moves))
        return replace(pool, moves=pool.moves[:-1]), pool.moves[-1]

    async def end(self, scope: Scope, channel_id: int, guard: Guard | None = None) -> Pool:
        """The pool as it last was."""
        async with self._database.write() as transaction:
            pool = _existing(await _find(transaction, scope, channel_id))
            if guard:
                guard(pool)
            await transaction.run(_DELETE, scope, channel_id)
        return pool


def _pool(row: sqlite3.Row) -> Pool:
    log = sorted(json.loads(f"[{row['log'] or ''}]"))
    moves = tuple(dict(changes) for _, changes in log)
    rules = bool(row["is_private"]), row["hidden"], row["total"]
    return Pool(decode_deck(row["body"]), row["game"], row["label"], row["starter_id"], moves, row["id"], *rules)


async def _find(transaction: Transaction, scope: Scope, channel_id: int) -> Pool | None:
    row = await transaction.one(_POOL, scope, channel_id)
    return await decode_one(_pool, row) if row else None


def _existing(pool: Pool | None) -> Pool:
    if pool is None:
        raise UserError("This channel has no pool. Start one first.", "/pool start game:scrabble")
    return pool


def _checked(pool: Pool, move: Move) -> Move:
    move = {position: change for position, change in move.items() if change}
    if not move:
        raise UserError("That would change nothing in the pool.")
    if len(pool.moves) >= limits.MAX_POOL_MOVES:
        raise UserError(f"This pool has had {limits.MAX_POOL_MOVES:,} moves, which is the limit. Start a new one.")
    if sum(map(len, (*pool.moves, move))) > limits.MAX_POOL_NAMES_MOVED:
        raise UserError(f"A pool's moves can name {limits.MAX_POOL_NAMES_MOVED:,} cards in all. Start a new one.")
    for position, change in move.items():
        if position not in range(len(pool.start.cards)):
            raise IndexError(f"The pool has no entry {position!r}")
        card = pool.left.cards[position]
        out = pool.start.cards[position].count - card.count
        if -change > card.count:
            raise UserError(f"Cannot draw {-change} × {card.name}: the pool has {card.count or 'none'} left.")
        if change > out:
            raise UserError(f"Cannot return {change} × {card.name}: {out or 'none'} had left the pool.")
    return move
