"""Turns in the bot's own process.

Reading a deck and writing its reply happen there, in about a millisecond. For 10,000 different cards they take a
tenth of a second or more, and forty such commands at once would hold up every server.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.commands.context import Workers
from bot.scope import Caller
from bot.workers.shares import PERSON_READING, SERVER_READING, Share
from calc.budget import Budget

T = TypeVar("T")


class Turns:
    """A person's commands and suggestions run one at a time, apart from their waits for a worker."""

    def __init__(self) -> None:
        self._share = Share("the bot's time", PERSON_READING, SERVER_READING)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, caller: Caller, workers: Workers) -> AsyncIterator[Workers]:
        """Gives the workers to use during the turn. Raises `BusyError` when the caller's share is used up."""
        turn = _Turn(caller, workers, self._locks.setdefault(caller.user_id, asyncio.Lock()), self._share)
        await turn.resume()
        try:
            self._share.check(caller)
            yield turn
        finally:
            turn.pause()


class _Turn:
    def __init__(self, caller: Caller, workers: Workers, lock: asyncio.Lock, share: Share) -> None:
        self._caller = caller
        self._workers = workers
        self._lock = lock
        self._share = share
        # A command may wait for several jobs at once.
        self._resuming = asyncio.Lock()
        # In processor time, so that a wait for the disk costs nothing. None while paused.
        self._since: float | None = None

    async def run(self, caller: Caller, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        self.pause()
        try:
            return await self._workers.run(caller, job, slow=slow)
        finally:
            await self.resume()

    async def resume(self) -> None:
        async with self._resuming:
            if self._since is None:
                await self._lock.acquire()
                self._since = time.process_time()

    def pause(self) -> None:
        if self._since is not None:
            self._share.charge(self._caller, time.process_time() - self._since)
            self._since = None
            self._lock.release()
