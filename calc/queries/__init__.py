"""What can be asked. A query is frozen and picklable, and its `answer(budget)` gives a typed result."""

from typing import Protocol, TypeVar

from calc.budget import Budget

Result_co = TypeVar("Result_co", covariant=True)


class Query(Protocol[Result_co]):
    def answer(self, budget: Budget) -> Result_co: ...
