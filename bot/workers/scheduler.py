"""All the workers: a quick lane for cheap jobs, a slow lane for costly ones, and one for charts."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.charts.spec import Chart
from bot.commands.context import Workers
from bot.scope import Caller
from bot.workers import child
from bot.workers.lane import Lane
from bot.workers.process import OverdueError, Role, WorkerError
from bot.workers.shares import PERSON_WORK, SERVER_WORK, BusyError, Share
from calc.budget import Budget, PausedError

T = TypeVar("T")

# About 60 ms. The quick lane's deadline is only for a job that does not count its work.
QUICK_WORK = 600_000
QUICK = Role("quick", deadline=3, niceness=0, warm=child.warm_counting)
SLOW = Role("slow", deadline=30, niceness=10, warm=child.warm_counting)
CHARTS = Role("chart", deadline=30, niceness=15, warm=child.warm_drawing)

# Jobs in the slow lane at one time.
PERSON_SLOW_JOBS = 3
SERVER_SLOW_JOBS = 10
ALL_SLOW_JOBS = 50
_SECONDS_PER_SLOW_JOB = 3

# Charts are dropped when this many jobs wait for a chart, or for the quick lane.
CHART_BACKLOG = 5


class Scheduler:
    def __init__(self) -> None:
        self._share = Share("long calculations", PERSON_WORK, SERVER_WORK)
        self._quick = Lane(QUICK, 2, self._share)
        self._slow = Lane(SLOW, 1, self._share)
        self._charts = Lane(CHARTS, 1, self._share)
        self._lanes = (self._quick, self._slow, self._charts)

    async def start(self) -> None:
        """Returns when cheap jobs can run; the other lanes may still be loading."""
        for lane in self._lanes:
            lane.start()
        await self._quick.warmed()

    async def close(self) -> None:
        await asyncio.gather(*(lane.close() for lane in self._lanes))

    def for_command(self) -> Workers:
        return _CommandWorkers(self._quick, self._slow, self._admit)

    async def draw(self, caller: Caller, chart: Chart) -> bytes | None:
        """The chart as a PNG, or nothing when the bot is too busy for pictures."""
        if max(self._charts.backlog, self._quick.backlog) < CHART_BACKLOG:
            with suppress(WorkerError):
                return await self._charts.run(caller, partial(child.draw, chart))
        return None

    def _admit(self, caller: Caller) -> None:
        self._share.check(caller)
        owners = self._slow.callers()
        for jobs, limit, who in (
            (sum(owner.user_id == caller.user_id for owner in owners), PERSON_SLOW_JOBS, "You have"),
            (sum(owner.scope == caller.scope for owner in owners), SERVER_SLOW_JOBS, "This server has"),
            (len(owners), ALL_SLOW_JOBS, "deckodds has"),
        ):
            if jobs >= limit:
                raise BusyError(f"{who} {jobs} long calculations under way.", jobs * _SECONDS_PER_SLOW_JOB)


class _CommandWorkers:
    """The workers as one command sees them. Once let into the slow lane, it is never cut off midway."""

    def __init__(self, quick: Lane, slow: Lane, admit: Callable[[Caller], None]) -> None:
        self._quick = quick
        self._slow = slow
        self._admit = admit
        self._admitted = False

    async def run(self, caller: Caller, job: Callable[[Budget], T], *, slow: bool = False) -> T:
        if not slow:
            with suppress(PausedError, OverdueError):
                return await self._quick.run(caller, partial(child.count, job, QUICK_WORK))
        if not self._admitted:
            self._admit(caller)
            self._admitted = True
        return await self._slow.run(caller, partial(child.count, job, None))
