"""Work is counted, not timed, so that one question behaves the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from calc.errors import TooWideError

# A unit is roughly a tenth of a microsecond of counting.
FULL_WORK = 40_000_000


class PausedError(Exception):
    """The work passed `pause_at`: the caller wants to start it again somewhere it holds nobody up."""


class Budget:
    """The work left for one request."""

    __slots__ = ("_pauses", "_stop", "limit", "spent")

    def __init__(self, limit: int = FULL_WORK, pause_at: int | None = None) -> None:
        self.limit = limit
        self.spent = 0
        self._stop = limit if pause_at is None else min(limit, pause_at)
        self._pauses = self._stop < limit

    def spend(self, units: int) -> None:
        """Call before the work, so that a single huge step is never started."""
        self.spent += units
        if self.spent > self._stop:
            raise PausedError if self._pauses else TooWideError

    @contextmanager
    def at_most(self, spent: int) -> Iterator[None]:
        """Meanwhile, the question is too wide as soon as that much has been spent in all."""
        before = self._stop, self._pauses
        if spent < self._stop:
            self._stop, self._pauses = spent, False
        try:
            yield
        finally:
            self._stop, self._pauses = before

    @contextmanager
    def part(self, limit: int) -> Iterator["Budget"]:
        """A smaller budget, whose work is this one's too."""
        part = Budget(limit, self._stop - self.spent if self._pauses else None)
        try:
            yield part
        finally:
            self.spent += min(part.spent, limit)
