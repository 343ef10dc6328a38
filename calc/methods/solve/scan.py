"""Trying candidates in order. Nothing here assumes that the chance rises along them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from calc.errors import QuestionError

T = TypeVar("T")

# How far past the answer to look, for the table and the chart.
BEYOND = 8


@dataclass(frozen=True)
class Solution(Generic[T]):
    best: T
    # The answer and the candidates around it, in order.
    chances: dict[T, Fraction]

    @property
    def chance(self) -> Fraction:
        return self.chances[self.best]


def scan(tried: Iterable[tuple[T, Fraction]], target: Fraction | None) -> Solution[T]:
    """The first to reach the target; failing that, the first of the best."""
    chances: dict[T, Fraction] = {}
    enough = target or 1
    found: list[T] = []
    for candidate, chance in tried:
        chances[candidate] = chance
        if found or chance >= enough:
            found.append(candidate)
            if len(found) > BEYOND:
                break
    if not chances:
        raise QuestionError("No number fits: with each one, the deck overflows or cannot deal what is taken as known.")
    return Solution(found[0] if found else max(chances, key=chances.__getitem__), chances)
