"""A scope's settings, and the bot's own notes."""

from bot.scope import Scope
from bot.store.database import Database


class ScopeSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def default_game(self, scope: Scope) -> str | None:
        return await self._database.text("SELECT default_game FROM settings WHERE scope = ?", scope)

    async def set_default_game(self, scope: Scope, game: str | None) -> None:
        sql = "INSERT INTO settings (scope, default_game) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET default_game = ?2"
        await self._database.run(sql, scope, game)


class Meta:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> str | None:
        return await self._database.text("SELECT value FROM meta WHERE key = ?", key)

    async def set(self, key: str, value: str) -> None:
        await self._database.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", key, value)
