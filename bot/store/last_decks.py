"""The deck that each person used last in a scope."""

from bot.scope import Caller
from bot.store.database import Database

_OWN = "FROM last_decks JOIN decks ON id = deck_id WHERE last_decks.scope = ? AND user_id = ?"


class LastDecks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def name(self, caller: Caller) -> str | None:
        return await self._database.text(f"SELECT name {_OWN} AND NOT deleted", caller.scope, caller.user_id)

    async def note(self, caller: Caller, deck_id: int) -> None:
        """Most questions are about the same deck as the one before, and so write nothing."""
        values = caller.scope, caller.user_id, deck_id
        if not await self._database.read(f"SELECT 1 {_OWN} AND id = ?", *values):
            sql = "INSERT OR REPLACE INTO last_decks SELECT scope, ?2, id FROM decks WHERE scope = ?1 AND id = ?3"
            await self._database.run(sql, *values)
