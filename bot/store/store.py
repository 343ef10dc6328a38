"""The store's parts, on one database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from bot.errors import StartError, UserError
from bot.store.backups import back_up_daily
from bot.store.buttons import Buttons
from bot.store.database import Database
from bot.store.decks import Decks
from bot.store.last_decks import LastDecks
from bot.store.pools import Pools
from bot.store.privacy import Privacy
from bot.store.settings import Meta, ScopeSettings
from bot.store.tables import Tables

log = logging.getLogger(__name__)
UPKEEP_SECONDS = 3600.0


class Store:
    """Refusals and a failing disk or file raise `UserError`, and change nothing."""

    def __init__(self, folder: Path, database: Database) -> None:
        self._folder = folder
        self._database = database
        self.decks = Decks(database)
        self.last_decks = LastDecks(database)
        self.tables = Tables(database)
        self.pools = Pools(database)
        self.settings = ScopeSettings(database)
        self.buttons = Buttons(database)
        self.meta = Meta(database)
        self.privacy = Privacy(database)

    @classmethod
    async def open(cls, folder: Path) -> Self:
        """Raises `StartError`. An open store must be closed, or its threads keep the process alive."""
        return cls(folder, await Database.open(folder))

    async def close(self) -> None:
        await self._database.close()

    async def upkeep(self) -> None:
        """Runs until cancelled: the daily backup and, once `privacy.reconcile` has run, the purge."""
        await asyncio.gather(_repeat("daily backup", self._back_up), _repeat("purge", self._purge))

    async def _back_up(self) -> None:
        await asyncio.to_thread(back_up_daily, self._folder, datetime.now(UTC))

    async def _purge(self) -> None:
        await self.privacy.reconciled.wait()
        await self.privacy.purge(datetime.now(UTC))


async def _repeat(name: str, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Exception as error:
            expected = isinstance(error, StartError | UserError)
            log.error("The %s failed, and will be tried again. %s", name, error, exc_info=not expected)
        await asyncio.sleep(UPKEEP_SECONDS)
