"""The readers under a worker's caps: running past its deadline or its memory raises, as any crash does."""

import os
from functools import partial

from bot.workers.process import Role, Worker
from tests.bot.workers import hostile


async def test_lists_and_questions_are_read_or_refused_within_a_workers_time_and_memory():
    worker = Worker(Role("test", deadline=60, niceness=0, warm=os.getpid))
    try:
        assert await worker.run(partial(hostile.read_lists, seed=1, rounds=60, size=15_000))
        assert await worker.run(partial(hostile.read_questions, seed=1, rounds=100))
        assert await worker.run(partial(hostile.read_plain_questions, seed=1, rounds=60))
    finally:
        await worker.close()
