"""Which commands may run in the bot's own process. One that waits here holds no decoded deck."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import large
from bot.commands.context import Workers
from bot.scope import Caller, Scope
from bot.workers.process import ClosedError
from bot.workers.scheduler import PERSON_SLOW_JOBS
from bot.workers.shares import BusyError
from calc.budget import Budget

T = TypeVar("T")

# So a person's quick questions are answered beside their long calculations.
PERSON_COMMANDS_AT_ONCE = PERSON_SLOW_JOBS + 1
# Commands that hold something large: one for each server, and this many in all.
LARGE_AT_ONCE = 2
# Those that may wait for that room, or hold it.
SERVER_LARGE_QUEUE = 8
ALL_LARGE_QUEUE = 24


class Admission:
    def __init__(self) -> None:
        self._people: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._servers: WeakValueDictionary[Scope, asyncio.Lock] = WeakValueDictionary()
        self._room = asyncio.Semaphore(LARGE_AT_ONCE)
        self._queued = Counter[Scope]()
        self._closed = False

    def close(self) -> None:
        """Commands that are waiting end with `ClosedError`."""
        self._closed = True

    @asynccontextmanager
    async def admit(self, caller: Caller, workers: Workers) -> AsyncIterator[Workers]:
        """Waits behind the caller's own earlier commands, and gives the workers for this one."""
        places = self._people.setdefault(caller.user_id, asyncio.Semaphore(PERSON_COMMANDS_AT_ONCE))
        async with places, AsyncExitStack() as held:
            self._check_open()
            command = _Admitted(workers, lambda: held.enter_async_context(self._room_for(caller.scope)))
            held.callback(large.wait_for_room.reset, large.wait_for_room.set(command.wait_for_room))
            yield command

    @asynccontextmanager
    async def _room_for(self, scope: Scope) -> AsyncIterator[None]:
        if self._queued[scope] >= SERVER_LARGE_QUEUE or self._queued.total() >= ALL_LARGE_QUEUE:
            raise BusyError("Several commands on very large decks are waiting already.", SERVER_LARGE_QUEUE)
        self._queued += Counter([scope])
        try:
            async with self._servers.setdefault(scope, asyncio.Lock()), self._room:
                self._check_open()
                yield
        finally:
            self._queued -= Counter([scope])

    def _check_open(self) -> None:
        if self._closed:
            raise ClosedError


class _Admitted:
    """Once a command holds something large, it keeps its room to the end, and stays out of the quick lane."""

    def __init__(self, workers: Workers, take_room: Callable[[], Awaitable[None]]) -> None:
        self._workers = workers
        self._take_room = take_room
        self._asking = asyncio.Lock()
        self._large = False

    async def wait_for_room(self) -> None:
        async with self._asking:
            if not self._large:
                await self._take_room()
                self._large = True

    async def run(self, caller: Caller, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        return await self._workers.run(caller, job, slow=slow or self._large)
