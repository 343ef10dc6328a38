"""One worker process, which is replaced when it dies, overruns or runs out of memory."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.child_process import prepare
from bot.errors import UserError

log = logging.getLogger(__name__)
T = TypeVar("T")

MEMORY_CAP = 512 * 2**20
WARMING_SECONDS = 120


class WorkerError(UserError):
    """A job was lost with its worker."""


class OverdueError(WorkerError):
    """A job ran past its deadline."""


class ClosedError(WorkerError):
    def __init__(self) -> None:
        super().__init__("deckodds is restarting. Try again in a minute.")


@dataclass(frozen=True)
class Role:
    name: str
    # In seconds, for one job.
    deadline: float
    niceness: int
    warm: Callable[[], None]


class Worker:
    """Runs one job at a time.

    It has a pebble pool to itself, because a pool breaks for good when one of its processes dies while idle.
    """

    def __init__(self, role: Role) -> None:
        self._role = role
        self._pool: ProcessPool | None = None
        self._closed = asyncio.Event()

    @property
    def alive(self) -> bool:
        return self._pool is not None and self._pool.active

    async def start(self) -> None:
        """Put a fresh process in place, and wait until it has loaded what its jobs need."""
        await self._discard()
        if self._closed.is_set():
            raise ClosedError
        self._pool = ProcessPool(
            max_workers=1,
            initializer=prepare,
            initargs=(self._role.niceness, MEMORY_CAP),
            context=multiprocessing.get_context("spawn"),
        )
        await self._call(self._role.warm, WARMING_SECONDS)

    async def run(self, job: Callable[[], T]) -> T:
        try:
            try:
                if self.alive:
                    return await self._call(job, self._role.deadline)
            except BrokenProcessPool:
                log.warning("The %s worker died while idle.", self._role.name)
            await self.start()
            return await self._call(job, self._role.deadline)
        except (TimeoutError, MemoryError, ProcessExpired, BrokenProcessPool) as error:
            log.warning("The %s worker lost a job (%r) and will be replaced.", self._role.name, error)
            if self._pool:
                _stop(self._pool)
            raise self._explain(error) from error

    async def close(self) -> None:
        self._closed.set()
        await self._discard()

    async def _call(self, job: Callable[[], T], deadline: float) -> T:
        if self._pool is None:
            raise ClosedError
        outcome = asyncio.wrap_future(self._pool.schedule(job, timeout=deadline))
        # A stopped pool never settles its futures.
        closed = asyncio.create_task(self._closed.wait())
        try:
            either: list[asyncio.Future[Any]] = [outcome, closed]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not outcome.done():
                raise ClosedError
            return outcome.result()
        finally:
            closed.cancel()
            outcome.cancel()

    async def _discard(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            _stop(pool)
            await asyncio.to_thread(pool.join)

    def _explain(self, error: Exception) -> WorkerError:
        if isinstance(error, TimeoutError):
            seconds = f"{self._role.deadline:g} seconds"
            return OverdueError(f"That took over {seconds}, so it was stopped. Try a smaller question.")
        if isinstance(error, MemoryError):
            return WorkerError("That needs more memory than one question may use. Try a smaller question.")
        return WorkerError("The process working on that stopped unexpectedly. It has been replaced: try again.")


def _stop(pool: ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
