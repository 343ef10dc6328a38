import asyncio
from types import SimpleNamespace

import pytest

from bot.commands.context import InlineWorkers
from bot.scope import Caller, Scope
from bot.workers import turns as turns_module
from bot.workers.shares import PERSON_READING, BusyError
from bot.workers.turns import Turns

ANN, BOB = (Caller(Scope("server", 1), person) for person in (1, 2))


class HeldWorkers:
    def __init__(self):
        self.done = asyncio.Event()

    async def run(self, caller, job, *, slow=False):
        await self.done.wait()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def visit(turns, caller):
    async with turns.take(caller, InlineWorkers()):
        pass


async def test_a_person_waits_for_their_own_command_and_nobody_elses():
    turns = Turns()
    async with turns.take(ANN, InlineWorkers()):
        own, cancelled, other = (asyncio.create_task(visit(turns, caller)) for caller in (ANN, ANN, BOB))
        await settle()
        assert (own.done(), other.done()) == (False, True)
        cancelled.cancel()
    await own
    await asyncio.wait_for(visit(turns, ANN), 60)


async def test_a_wait_for_workers_frees_the_turn():
    turns, workers = Turns(), HeldWorkers()

    async def count():
        async with turns.take(ANN, workers) as lent:
            await asyncio.gather(lent.run(ANN, id), lent.run(ANN, id))

    counting = asyncio.create_task(count())
    await settle()
    async with asyncio.timeout(60):
        async with turns.take(ANN, workers):
            workers.done.set()
            await settle()
            assert not counting.done()
        await counting


async def test_commands_that_were_queued_are_refused_once_the_share_is_used(monkeypatch):
    clock = SimpleNamespace(process_time=lambda: 0)
    monkeypatch.setattr(turns_module, "time", clock)
    turns = Turns()
    async with turns.take(ANN, InlineWorkers()):
        queued = asyncio.create_task(visit(turns, ANN))
        await settle()
        clock.process_time = lambda: 2 * PERSON_READING.burst
    with pytest.raises(BusyError, match="try again"):
        await queued
    await visit(turns, BOB)
