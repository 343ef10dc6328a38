import asyncio

import pytest

from bot.large import LARGE_BYTES, make_room
from bot.scope import Caller, Scope
from bot.workers import admission
from bot.workers.admission import Admission
from bot.workers.process import ClosedError
from bot.workers.shares import BusyError


class Commands:
    """Each runs until `done` is set, and notes the lane that it asked for."""

    def __init__(self):
        self.admission = Admission()
        self.done = asyncio.Event()
        self.running = []

    async def run(self, caller, job, *, slow=False):
        self.running.append((caller.scope.id, caller.user_id, slow))
        await self.done.wait()

    async def send(self, server, person, size=0):
        async def command():
            caller = Caller(Scope("server", server), person)
            async with self.admission.admit(caller, self) as workers:
                await asyncio.gather(make_room(size), make_room(size))
                await workers.run(caller, id)

        task = asyncio.create_task(command())
        for _ in range(10):
            await asyncio.sleep(0)
        return task

    async def finish(self, *tasks):
        self.done.set()
        await asyncio.wait_for(asyncio.gather(*tasks), 60)


async def test_a_person_waits_for_their_own_commands_and_nobody_elses():
    commands = Commands()
    sent = [await commands.send(1, person) for person in [1] * 20 + [2]]
    assert commands.running == [(1, 1, False)] * admission.PERSON_COMMANDS_AT_ONCE + [(1, 2, False)]
    await commands.finish(*sent)
    assert len(commands.running) == 21


async def test_a_server_holds_one_large_deck_and_all_servers_two():
    commands = Commands()
    sent = [await commands.send(*who, LARGE_BYTES) for who in [(1, 1), (1, 2), (2, 3), (3, 4)]]
    sent.append(await commands.send(1, 1))
    assert commands.running == [(1, 1, True), (2, 3, True), (1, 1, False)]
    await commands.finish(*sent)
    assert commands.running[3:] == [(3, 4, True), (1, 2, True)]


async def test_a_full_queue_refuses_its_own_server_until_it_has_room():
    commands = Commands()
    sent = [await commands.send(1, person, LARGE_BYTES) for person in range(admission.SERVER_LARGE_QUEUE)]
    with pytest.raises(BusyError, match="very large decks"):
        await (await commands.send(1, 99, LARGE_BYTES))
    sent.pop().cancel()
    await commands.finish(*sent, await commands.send(2, 98, LARGE_BYTES), await commands.send(1, 99, LARGE_BYTES))
    assert {(2, 98, True), (1, 99, True)} <= set(commands.running)


async def test_at_shutdown_those_that_wait_are_told_and_do_not_start():
    commands = Commands()
    first, *waiting = [await commands.send(1, 1, LARGE_BYTES) for _ in range(10)]
    commands.admission.close()
    await commands.finish(first)
    assert {type(error) for error in await asyncio.gather(*waiting, return_exceptions=True)} == {ClosedError}
    assert len(commands.running) == 1
