from types import SimpleNamespace

import pytest

from bot.scope import Caller, Scope
from bot.workers.shares import Allowance, BusyError, Share

FIRST, SECOND = Caller(Scope("server", 1), 1), Caller(Scope("server", 1), 2)
ELSEWHERE = Caller(Scope("server", 2), 3)


@pytest.fixture
def clock():
    return SimpleNamespace(now=1000.0)


@pytest.fixture
def share(clock):
    return Share("work", Allowance(10, 0.5), Allowance(30, 1), lambda: clock.now)


def test_the_stated_wait_is_just_enough(share, clock):
    share.charge(FIRST, 14)
    with pytest.raises(BusyError, match=r"You have used your share of work .* try again in 8 seconds\."):
        share.check(FIRST)
    share.check(SECOND)
    clock.now += 7.5
    with pytest.raises(BusyError, match=r"in 1 second\."):
        share.check(FIRST)
    clock.now += 0.5
    share.check(FIRST)


def test_a_person_takes_their_use_to_other_servers(share):
    share.charge(FIRST, 14)
    with pytest.raises(BusyError):
        share.check(Caller(Scope("server", 2), FIRST.user_id))


def test_a_server_has_a_share_of_its_own(share):
    for person in range(10, 14):
        share.charge(Caller(FIRST.scope, person), 9)
    with pytest.raises(BusyError, match=r"This server has used its share .* 6 seconds"):
        share.check(SECOND)
    share.check(ELSEWHERE)


def test_rested_accounts_are_forgotten(share, clock):
    for person in range(100):
        share.charge(Caller(Scope("person", person), person), 1)
    clock.now += 100
    share.charge(FIRST, 1)
    assert set(share._rested_at) == {FIRST.user_id, FIRST.scope}
