"""Each person's and each server's fair share of the bot."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.errors import UserError
from bot.scope import Caller, Scope
from calc.wording.numbers import plural

_SWEEP_SECONDS = 60


@dataclass(frozen=True)
class Allowance:
    """So much may be used at once, and comes back at a steady rate."""

    burst: float
    per_second: float


PERSON_COMMANDS = Allowance(burst=120, per_second=2)
SERVER_COMMANDS = Allowance(burst=600, per_second=10)
# Seconds of a worker's time.
PERSON_WORK = Allowance(burst=45, per_second=0.25)
SERVER_WORK = Allowance(burst=120, per_second=0.5)


class BusyError(UserError):
    def __init__(self, cause: str, seconds: float) -> None:
        whole = max(1, math.ceil(seconds))
        super().__init__(f"{cause} Please try again in {plural(whole, 'second')}.")


class Share:
    """What everyone has used of one resource lately."""

    def __init__(
        self, what: str, person: Allowance, server: Allowance, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._what = what
        self._person = person
        self._server = server
        self._clock = clock
        # When each account will have its whole allowance back. One that has it needs no entry.
        self._rested_at: dict[int | Scope, float] = {}
        self._swept_at = clock()

    def used(self, caller: Caller) -> tuple[float, float]:
        """By the caller's server, then by the caller: whoever sorts first is served first."""
        return self._used(caller.scope, self._server), self._used(caller.user_id, self._person)

    def check(self, caller: Caller) -> None:
        by_server, by_person = self.used(caller)
        wait, who = max(
            ((by_person - self._person.burst) / self._person.per_second, "You have used your"),
            ((by_server - self._server.burst) / self._server.per_second, "This server has used its"),
        )
        if wait > 0:
            raise BusyError(f"{who} share of {self._what} for the moment.", wait)

    def charge(self, caller: Caller, amount: float) -> None:
        now = self._clock()
        for account, allowance in ((caller.user_id, self._person), (caller.scope, self._server)):
            self._rested_at[account] = max(now, self._rested_at.get(account, now)) + amount / allowance.per_second
        if now - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = now
            self._rested_at = {account: when for account, when in self._rested_at.items() if when > now}

    def _used(self, account: int | Scope, allowance: Allowance) -> float:
        now = self._clock()
        return max(0.0, self._rested_at.get(account, now) - now) * allowance.per_second
