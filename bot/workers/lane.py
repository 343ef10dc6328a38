"""A queue in front of some workers, which serves first whoever has had the least."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.scope import Caller
from bot.workers.process import ClosedError, Role, Worker
from bot.workers.shares import Share

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(eq=False)
class _Waiter:
    caller: Caller
    turn: asyncio.Future[Worker]


class Lane:
    """One person never holds two of its workers."""

    def __init__(self, role: Role, size: int, share: Share) -> None:
        self._role = role
        self._share = share
        self._workers = [Worker(role) for _ in range(size)]
        self._idle: list[Worker] = []
        self._running: dict[Worker, Caller] = {}
        self._waiting: list[_Waiter] = []
        self._warming: set[asyncio.Task[None]] = set()

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def callers(self) -> list[Caller]:
        """The owner of each job that is running or waiting."""
        return [*self._running.values(), *(waiter.caller for waiter in self._waiting)]

    def start(self) -> None:
        for worker in self._workers:
            self._renew(worker)

    async def warmed(self) -> None:
        if self._warming:
            await asyncio.wait(self._warming)

    async def run(self, caller: Caller, job: Callable[[], T]) -> T:
        worker = await self._take_turn(caller)
        began = time.monotonic()
        try:
            return await worker.run(job)
        finally:
            self._share.charge(caller, time.monotonic() - began)
            self._release(worker)

    async def close(self) -> None:
        """Jobs that are running or waiting end with `ClosedError`."""
        await asyncio.gather(*(worker.close() for worker in self._workers))
        await self.warmed()

    async def _take_turn(self, caller: Caller) -> Worker:
        waiter = _Waiter(caller, asyncio.get_running_loop().create_future())
        self._waiting.append(waiter)
        self._serve()
        try:
            return await asyncio.shield(waiter.turn)
        except asyncio.CancelledError:
            if waiter.turn.done():
                self._release(waiter.turn.result())
            else:
                self._waiting.remove(waiter)
            raise

    def _serve(self) -> None:
        while self._idle:
            served = {caller.user_id for caller in self._running.values()}
            eligible = [waiter for waiter in self._waiting if waiter.caller.user_id not in served]
            if not eligible:
                return
            waiter = min(eligible, key=lambda waiter: self._share.used(waiter.caller))
            self._waiting.remove(waiter)
            worker = self._idle.pop()
            self._running[worker] = waiter.caller
            waiter.turn.set_result(worker)

    def _release(self, worker: Worker) -> None:
        del self._running[worker]
        if worker.alive:
            self._idle.append(worker)
        else:
            self._renew(worker)
        self._serve()

    def _renew(self, worker: Worker) -> None:
        task = asyncio.create_task(self._warm(worker))
        self._warming.add(task)
        task.add_done_callback(self._warming.discard)

    async def _warm(self, worker: Worker) -> None:
        try:
            await worker.start()
        except ClosedError:
            pass
        except Exception:
            log.exception("The %s worker did not start. Its next job will try again.", self._role.name)
        self._idle.append(worker)
        self._serve()
