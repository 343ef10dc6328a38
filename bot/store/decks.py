"""Saved decks. A change only ever adds a version, so anything can be undone."""

# The SQL here is built from constants; every value is bound.
# ruff: noqa: S608

import sqlite3
from collections.abc import Callable, Sequence
from itertools import count

from bot.errors import UserError
from bot.large import off_loop
from bot.scope import Caller, Scope
from bot.store import limits
from bot.store.database import Database, Transaction
from bot.store.encoding import decode_all, decode_deck, decode_one, decode_time, encode_deck, now
from bot.store.keys import name_key, named, named_id
from bot.store.names import checked_deck_name
from bot.store.permissions import check_may_change
from bot.store.quotas import check_room
from bot.store.records import Action, DeckSummary, DeckVersion, SavedDeck
from calc.model.deck import Deck, fold

_NEWEST = """
    SELECT decks.*, saved_at, body FROM decks
    JOIN deck_versions ON deck_id = id AND deck_versions.version = decks.version
"""
_ID = named_id("decks")
_NAMED = f"{_NEWEST} WHERE id = {_ID}"
_HISTORY = "SELECT sum(deleted), sum(bytes) FROM decks WHERE owner_id = ? AND scope = ?"
_LARGEST_INTEGER = 2**63 - 1


class Decks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, scope: Scope, name: str, version: int | None = None) -> SavedDeck | None:
        """A deleted deck is found only by version. Any version comes under the deck's present name."""
        if version is None:
            rows = await self._database.read(_NAMED + " AND NOT deleted", *named(scope, name))
        else:
            rows = await self._database.read(
                f"""SELECT id, decks.name, owner_id, deck_versions.version, saved_at, body FROM decks
                JOIN deck_versions ON deck_id = id WHERE id = {_ID} AND deck_versions.version = ?4""",
                *named(scope, name),
                _storable(version),
            )
        return next(iter(await decode_all(_saved, rows)), None)

    async def summary(self, scope: Scope, deck_id: int) -> DeckSummary | None:
        """Of a deleted deck too."""
        rows = await self._database.read("SELECT * FROM decks WHERE scope = ? AND id = ?", scope, deck_id)
        return next(map(_summary, rows), None)

    async def count_once_named(self, scope: Scope, name: str, version: int) -> int:
        """How many decks had this name at that version."""
        rows = await self._database.read(
            """SELECT deck_versions.name FROM decks JOIN deck_versions ON deck_id = id
            WHERE scope = ? AND deck_versions.version = ?""",
            scope,
            version,
        )
        return sum(name_key(row["name"]) == name_key(name) for row in rows)

    async def list(self, scope: Scope, *, deleted: bool = False) -> Sequence[DeckSummary]:
        """In order of name; with `deleted`, the deleted ones too."""
        rows = await self._database.read("SELECT * FROM decks WHERE scope = ? AND deleted <= ?", scope, deleted)
        return sorted(map(_summary, rows), key=lambda deck: fold(deck.name))

    async def names(self, scope: Scope, typed: str = "", limit: int = 25, *, deleted: bool = False) -> Sequence[str]:
        """Names that hold `typed`, those that begin with it first; with `deleted`, the deleted ones too."""
        rows = await self._database.read(
            """SELECT name FROM decks WHERE scope = ?1 AND instr(key, ?2) AND deleted <= ?3
            ORDER BY instr(key, ?2) > 1, key LIMIT ?4""",
            scope,
            name_key(typed),
            deleted,
            limit,
        )
        return [row["name"] for row in rows]

    async def of_game(self, game: str) -> Sequence[Deck]:
        """Across all scopes: for the host, never for a reply."""
        rows = await self._database.read(_NEWEST + " WHERE game = ? AND NOT deleted ORDER BY id", game)
        return [_deck(row) for row in rows]

    async def history(self, scope: Scope, name: str) -> Sequence[DeckVersion]:
        """Newest first, of a deleted deck too. Empty if there is no such deck."""
        rows = await self._database.read(
            f"""SELECT version, name, size, action, note, author_id, saved_at FROM deck_versions
            WHERE deck_id = {_ID} ORDER BY version DESC""",
            *named(scope, name),
        )
        return [
            DeckVersion(version, name, size, action, note, author_id, decode_time(saved_at))
            for version, name, size, action, note, author_id, saved_at in rows
        ]

    async def save(
        self, caller: Caller, name: str, change: Callable[[Deck | None], Deck], note: str = ""
    ) -> tuple[SavedDeck | None, SavedDeck]:
        """The deck before and after `change`, which gets None for a new deck. An equal deck makes no version.

        Saving onto one's own deleted deck continues its history. Someone else's is moved out of the way.
        """
        async with self._database.write() as transaction:
            row = await transaction.one(_NAMED, *named(caller.scope, name))
            if row and not row["deleted"]:
                check_may_change(caller, row["owner_id"], "deck", row["name"])
                before = await decode_one(_saved, row)
                deck = change(before.deck)
                if deck == before.deck:
                    return before, before
                return before, await _add_version(transaction, caller, row, "save", row["name"], deck, note)
            name = checked_deck_name(name)
            deck = change(None)
            await check_room(transaction, "deck", caller.scope, caller.user_id)
            if not row or row["owner_id"] != caller.user_id:
                await _free_name(transaction, caller, name)
                row = await _create(transaction, caller, name)
            return None, await _add_version(transaction, caller, row, "save", name, deck, note)

    async def rename(self, caller: Caller, name: str, new_name: str) -> SavedDeck:
        new_name = checked_deck_name(new_name)
        async with self._database.write() as transaction:
            row = await _live_to_change(transaction, caller, name)
            saved = await decode_one(_saved, row)
            if new_name == saved.name:
                return saved
            await _free_name(transaction, caller, new_name, row["id"])
            return await _add_version(transaction, caller, row, "rename", new_name, saved.deck, f"was {saved.name}")

    async def delete(self, caller: Caller, name: str) -> SavedDeck:
        """The deck as it last was. `restore` brings it back."""
        async with self._database.write() as transaction:
            row = await _live_to_change(transaction, caller, name)
            saved = await decode_one(_saved, row)
            await _add_version(transaction, caller, row, "delete", saved.name, saved.deck)
            return saved

    async def restore(
        self, caller: Caller, name: str, version: int | None = None
    ) -> tuple[SavedDeck | None, SavedDeck]:
        """The deck before (None if it was deleted) and after. By default, undoes the last change or the deletion.

        A version gives back its cards; if the deck has those already, it gives back its name.
        """
        async with self._database.write() as transaction:
            row = await _existing(transaction, caller.scope, name)
            hint = await _moved_deck_hint(transaction, caller, name)
            check_may_change(caller, row["owner_id"], "deck", row["name"], hint)
            old = await _version_to_restore(transaction, row, version)
            deck, name = await decode_one(_deck, old), row["name"]
            before = None if row["deleted"] else await decode_one(_saved, row)
            if before is None:
                await check_room(transaction, "deck", caller.scope, None if row["before_quotas"] else row["owner_id"])
            elif deck == before.deck:
                if old["name"] == name:
                    return before, before
                name = old["name"]
                await _free_name(transaction, caller, name, row["id"])
            await _check_room_to_restore(transaction, caller.scope, row, old["version"])
            note = f"back to version {old['version']}"
            return before, await _add_version(transaction, caller, row, "restore", name, deck, note)


def _deck(row: sqlite3.Row) -> Deck:
    return decode_deck(row["body"])


def _saved(row: sqlite3.Row) -> SavedDeck:
    return SavedDeck(row["name"], _deck(row), row["version"], row["owner_id"], decode_time(row["saved_at"]), row["id"])


def _summary(row: sqlite3.Row) -> DeckSummary:
    return DeckSummary(row["name"], row["size"], row["game"], row["version"], row["owner_id"], bool(row["deleted"]))


def _storable(version: int) -> int:
    return max(0, min(version, _LARGEST_INTEGER))


async def _existing(transaction: Transaction, scope: Scope, name: str) -> sqlite3.Row:
    if row := await transaction.one(_NAMED, *named(scope, name)):
        return row
    raise UserError(f"There is no saved deck called “{name[: limits.MAX_NAME_LENGTH]}”.", "/deck list")


async def _live_to_change(transaction: Transaction, caller: Caller, name: str) -> sqlite3.Row:
    row = await _existing(transaction, caller.scope, name)
    if row["deleted"]:
        raise UserError(f"The deck “{row['name']}” was deleted.", f"/deck restore name:{row['name']}")
    check_may_change(caller, row["owner_id"], "deck", row["name"])
    return row


async def _version_to_restore(transaction: Transaction, row: sqlite3.Row, version: int | None) -> sqlite3.Row:
    versions = "SELECT * FROM deck_versions WHERE deck_id = ? AND "
    if version is not None:
        old = await transaction.one(versions + "version = ?", row["id"], _storable(version))
        missing = f"“{row['name']}” has no such version: its newest is {row['version']}."
    else:
        old = await transaction.one(
            versions + "action != 'delete' AND (? OR body != ? OR name != ?) ORDER BY version DESC LIMIT 1",
            row["id"],
            row["deleted"],
            row["body"],
            row["name"],
        )
        missing = f"“{row['name']}” has not changed since it was first saved, so there is nothing to undo."
    if old is None:
        raise UserError(missing, f"/deck history name:{row['name']}")
    return old


async def _check_history_room(transaction: Transaction, scope: Scope, owner_id: int, added: int) -> None:
    ((deleted, used),) = await transaction.run(_HISTORY, owner_id, scope)
    if deleted > limits.MAX_DELETED_DECKS or used + added > limits.MAX_HISTORY_BYTES:
        raise UserError(
            f"One person's deck history here can hold {limits.MAX_HISTORY_BYTES:,} bytes and "
            f"{limits.MAX_DELETED_DECKS:,} deleted decks, and it is full. To start afresh, restore each deleted deck "
            "that you want, take a copy of them all with /deck export, and only then clear yours with /storage."
        )


async def _check_room_to_restore(transaction: Transaction, scope: Scope, row: sqlite3.Row, version: int) -> None:
    ((_, used),) = await transaction.run(_HISTORY, row["owner_id"], scope)
    if used > limits.MAX_HISTORY_BYTES_TO_RESTORE:
        raise UserError(
            f"The history of this owner's decks is too full to restore “{row['name']}”. "
            f"Version {version} is still kept, and you can export it by its number.",
            f"/deck export name:{row['name']} version:{version}",
        )


async def _create(transaction: Transaction, caller: Caller, name: str) -> sqlite3.Row:
    (row,) = await transaction.run(
        """INSERT INTO decks (scope, key, owner_id, name, version, size, deleted, bytes)
        VALUES (?, ?, ?, ?, 0, 0, 0, 0) RETURNING *""",
        caller.scope,
        name_key(name),
        caller.user_id,
        name,
    )
    return row


async def _free_name(transaction: Transaction, caller: Caller, name: str, for_id: int | None = None) -> None:
    """A deleted deck that holds the name becomes `Name (deleted)`, with its history and its owner."""
    while (holder := await transaction.one(_NAMED, *named(caller.scope, name))) and holder["id"] != for_id:
        if not holder["deleted"]:
            raise UserError(f"There is already a deck called “{holder['name']}”. Rename or delete that one first.")
        stem = holder["name"][: limits.MAX_NAME_LENGTH]
        taken = {row["key"] for row in await transaction.run("SELECT key FROM decks WHERE scope = ?", caller.scope)}
        names = (f"{stem} (deleted{f' {n}' if n > 1 else ''})" for n in count(1))
        moved = next(name for name in names if taken.isdisjoint([fold(name), name_key(name)]))
        note = f"another deck took the name {holder['name']}"
        await _add_version(transaction, caller, holder, "delete", moved, await decode_one(_deck, holder), note)


async def _moved_deck_hint(transaction: Transaction, caller: Caller, name: str) -> str:
    moved = await transaction.one(
        "SELECT name FROM decks WHERE owner_id = ? AND scope = ? AND deleted AND instr(key, ?) = 1 ORDER BY id DESC",
        caller.user_id,
        caller.scope,
        f"{name_key(name)} (deleted",
    )
    return f"Your deleted deck of that name is now “{moved['name']}”: restore that." if moved else ""


async def _add_version(
    transaction: Transaction, caller: Caller, row: sqlite3.Row, action: Action, name: str, deck: Deck, note: str = ""
) -> SavedDeck:
    body, version, saved_at = await off_loop(deck, lambda: encode_deck(deck)), row["version"] + 1, now()
    if len(note) > limits.MAX_NOTE_LENGTH:
        note = note[: limits.MAX_NOTE_LENGTH - 1] + "…"
    added = len(body) + len(name) + len(note)
    if action in ("save", "rename"):
        await _check_history_room(transaction, caller.scope, row["owner_id"], added)
    await transaction.run(
        """INSERT INTO deck_versions (deck_id, version, name, size, action, note, author_id, saved_at, body)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(row["id"], version, name, deck.size, action, note, caller.user_id, saved_at, body),
    )
    key = row["key"] if row["key"] == fold(name) else name_key(name)
    await transaction.run(
        "UPDATE decks SET key = ?, name = ?, version = ?, size = ?, game = ?, deleted = ?, bytes = ? WHERE id = ?",
        *(key, name, version, deck.size, deck.game, action == "delete", row["bytes"] + added, row["id"]),
    )
    return SavedDeck(name, deck, version, row["owner_id"], decode_time(saved_at), row["id"])
