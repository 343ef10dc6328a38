import asyncio
import os
from dataclasses import replace
from functools import partial

import psutil
import pytest
import pytest_asyncio

from bot.charts.spec import Bars
from bot.scope import Caller, Scope
from bot.workers import scheduler as scheduler_module
from bot.workers.lane import Lane
from bot.workers.process import ClosedError, OverdueError, Role, WorkerError
from bot.workers.scheduler import CHART_BACKLOG, PERSON_SLOW_JOBS, QUICK_WORK, SLOW, Scheduler
from bot.workers.shares import PERSON_WORK, SERVER_WORK, Allowance, BusyError, Share
from calc.budget import FULL_WORK
from calc.errors import QuestionError, TooWideError
from tests.bot.workers import jobs
from tests.platforms import linux_only, unix_only
from tests.standin.server import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

CHART = Bars("Copies seen", "copies", ["0", "1"], [0.6, 0.4])
BARE = Role("test", deadline=30, niceness=0, warm=os.getpid)


def member(person, server=1):
    return Caller(Scope("server", server), person)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scheduler():
    scheduler = Scheduler()
    await scheduler.start()
    yield scheduler
    await scheduler.close()


@pytest_asyncio.fixture(loop_scope="module")
async def make_lane():
    lanes = []

    def make(role=BARE, size=1):
        share = Share("work", PERSON_WORK, SERVER_WORK)
        lanes.append(Lane(role, size, share))
        lanes[-1].start()
        return lanes[-1], share

    yield make
    for lane in lanes:
        await lane.close()


async def hold(run, gate):
    task = asyncio.create_task(run(partial(jobs.wait_for, gate)))
    await eventually(gate.with_suffix(".begun").exists, "the job to begin")
    return task


def on(lane, caller):
    return lambda job: lane.run(caller, partial(job, None))


@unix_only
async def test_a_costly_job_starts_again_at_low_priority(scheduler):
    run = partial(scheduler.for_command().run, member(1))
    assert await run(partial(jobs.spend, QUICK_WORK)) == os.nice(0)
    assert await run(partial(jobs.spend, QUICK_WORK + 1)) == min(19, os.nice(0) + SLOW.niceness)
    with pytest.raises(TooWideError):
        await run(partial(jobs.spend, FULL_WORK + 1))


async def test_calc_errors_arrive_whole(scheduler):
    with pytest.raises(QuestionError) as caught:
        await scheduler.for_command().run(member(1), jobs.misread)
    error = caught.value
    assert (error.message, error.text, error.span, error.example) == ("No such card.", "A and Bolt", (6, 10), "A=4")


async def test_workers_do_not_load_discord(scheduler):
    assert not await scheduler.for_command().run(member(1), jobs.has_discord)


async def test_cheap_jobs_pass_a_full_slow_lane_and_more_costly_ones_are_refused(scheduler, tmp_path):
    def slowly(job, person=2):
        return scheduler.for_command().run(member(person), job, slow=True)

    simulation = scheduler.for_command()
    await simulation.run(member(2), jobs.process_id, slow=True)
    held = [await hold(slowly, tmp_path / "gate")]
    held += [asyncio.create_task(slowly(jobs.process_id)) for _ in range(PERSON_SLOW_JOBS - 1)]
    assert await scheduler.for_command().run(member(2), jobs.process_id) != os.getpid()
    with pytest.raises(BusyError, match=r"You have 3 long calculations under way. Please try again in \d+ seconds"):
        await slowly(jobs.process_id)
    held.append(asyncio.create_task(slowly(jobs.process_id, person=3)))
    held.append(asyncio.create_task(simulation.run(member(2), jobs.process_id, slow=True)))
    await asyncio.sleep(0)
    (tmp_path / "gate").touch()
    assert len(set((await asyncio.gather(*held))[1:])) == 1


async def test_a_command_is_not_cut_off_when_it_uses_up_the_share(monkeypatch):
    monkeypatch.setattr(scheduler_module, "PERSON_WORK", Allowance(burst=0, per_second=1e-6))
    monkeypatch.setattr(scheduler_module, "CHARTS", BARE)
    scheduler = Scheduler()
    await scheduler.start()
    try:
        simulation = scheduler.for_command()
        assert len({await simulation.run(member(1), jobs.process_id, slow=True) for _ in range(40)}) == 1
        with pytest.raises(BusyError, match="You have used your share of long calculations"):
            await scheduler.for_command().run(member(1), jobs.process_id, slow=True)
        assert await scheduler.for_command().run(member(1), jobs.process_id)
    finally:
        await scheduler.close()


async def test_charts_are_drawn_until_too_many_wait(scheduler):
    pictures = await asyncio.gather(*(scheduler.draw(member(person), CHART) for person in range(CHART_BACKLOG + 3)))
    assert pictures[0].startswith(b"\x89PNG")
    assert pictures[-1] is None


@pytest.mark.parametrize(
    ("job", "message"), [(jobs.die, "stopped unexpectedly"), pytest.param(jobs.hoard, "more memory", marks=linux_only)]
)
async def test_a_lost_worker_is_explained_and_replaced(make_lane, job, message):
    run = on(make_lane()[0], member(1))
    before = await run(jobs.process_id)
    with pytest.raises(WorkerError, match=message):
        await run(job)
    assert await run(jobs.process_id) != before


@pytest.mark.parametrize("pause", [0, 0.3])
async def test_a_worker_killed_while_idle_costs_no_job(make_lane, pause):
    run = on(make_lane()[0], member(1))
    before = await run(jobs.process_id)
    psutil.Process(before).kill()
    await asyncio.sleep(pause)
    assert await run(jobs.process_id) != before


async def test_a_job_past_its_deadline_is_stopped(make_lane, tmp_path):
    run = on(make_lane(replace(BARE, deadline=0.2))[0], member(1))
    with pytest.raises(OverdueError, match=r"over 0\.2 seconds"):
        await run(partial(jobs.wait_for, tmp_path / "never"))


async def test_whoever_has_had_least_goes_first(make_lane, tmp_path):
    lane, share = make_lane()
    heavy, neighbour, stranger = member(1), member(2), member(3, server=2)
    share.charge(heavy, 20)
    held = await hold(on(lane, heavy), tmp_path / "gate")
    order = []

    async def note(caller):
        await lane.run(caller, os.getpid)
        order.append(caller)

    queued = asyncio.gather(*map(note, [heavy, neighbour, stranger]))
    await eventually(lambda: lane.backlog == 3, "the jobs to queue")
    (tmp_path / "gate").touch()
    await asyncio.gather(held, queued)
    assert order == [stranger, neighbour, heavy]


async def test_one_person_never_holds_two_workers_and_closing_ends_every_job(make_lane, tmp_path):
    lane, _ = make_lane(size=2)
    first = await hold(on(lane, member(1)), tmp_path / "never")
    second = asyncio.create_task(lane.run(member(1), os.getpid))
    await asyncio.sleep(0)
    assert await lane.run(member(2), os.getpid)
    assert lane.backlog == 1
    await lane.close()
    assert [type(end) for end in await asyncio.gather(first, second, return_exceptions=True)] == [ClosedError] * 2


async def test_a_cancelled_waiter_gives_up_its_place(make_lane, tmp_path):
    lane, _ = make_lane()
    held = await hold(on(lane, member(1)), tmp_path / "gate")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(lane.run(member(2), os.getpid), 0.01)
    (tmp_path / "gate").touch()
    await held
    assert await lane.run(member(3), os.getpid)
    assert lane.callers() == []
