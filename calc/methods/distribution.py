"""How many cards of one set are seen: the whole distribution."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm

from calc.budget import Budget
from calc.methods.engine.counter import chance
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import Count
from calc.model.zones import Point


@dataclass(frozen=True)
class Spread:
    """`ways[k]` of `total` draws hold k copies. The list ends at the copies or the cards seen, whichever is fewer."""

    ways: list[int]
    total: int

    def between(self, low: int, high: int | None) -> Fraction:
        return Fraction(sum(self.ways[low : None if high is None else high + 1]), self.total)

    def at_most(self) -> list[int]:
        return list(accumulate(self.ways))

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    def _moment(self, power: int) -> Fraction:
        return Fraction(sum(copies**power * ways for copies, ways in enumerate(self.ways)), self.total)


def spread(problem: Problem, count: Count, point: Point, budget: Budget) -> Spread:
    """For the set that `count` is about, whatever its amount."""
    copies = size_of(count.mask, problem.counts)
    length = min(copies, point.seen) + 1
    if problem.condition(point):
        questions = [replace(problem, asked=replace(count, low=number, high=number)) for number in range(length)]
        chances = [chance(exactly, point, budget) for exactly in questions]
        total = lcm(*(each.denominator for each in chances))
        return Spread([int(each * total) for each in chances], total)
    held = size_of(count.mask, problem.hand) if problem.hand else 0
    ways = _hypergeometric(problem.size - problem.hand_size, copies - held, point.seen - problem.hand_size, budget)
    return Spread(([0] * held + ways + [0] * length)[:length], sum(ways))


def _hypergeometric(cards: int, copies: int, drawn: int, budget: Budget) -> list[int]:
    others = cards - copies
    fewest, most = max(0, drawn - others), min(copies, drawn)
    ways = [0] * fewest + [comb(copies, fewest) * comb(others, drawn - fewest)]
    budget.spend((most - fewest) * (10 + min(drawn, cards - drawn) // 2))
    for hits in range(fewest, most):
        ways.append(ways[-1] * (copies - hits) * (drawn - hits) // ((hits + 1) * (others - drawn + hits + 1)))
    return ways
