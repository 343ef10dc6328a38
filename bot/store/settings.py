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

    async def plays_effects(self, scope: Scope) -> bool:
        return bool(await self._database.read("SELECT 1 FROM settings WHERE scope = ? AND plays_effects", scope))

    async def set_plays_effects(self, scope: Scope, plays: bool) -> None:
        sql = "INSERT INTO settings (scope, plays_effects) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET plays_effects = ?2"
        await self._database.run(sql, scope, plays)


class Meta:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> str | None:
        return await self._database.text("SELECT value FROM meta WHERE key = ?", key)

    async def set(self, key: str, value: str) -> None:
        await self._database.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", key, value)
