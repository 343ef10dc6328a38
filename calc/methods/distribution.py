"""How many cards of one set are seen: the whole distribution."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm

from calc.budget import Budget
from calc.methods.engine.counter import chance
from calc.model.card_sets import Mask, size_of
from calc.model.problem import Problem
from calc.model.terms import Count, Total
from calc.model.zones import DRAWS, Point, Zone

_NONE = Fraction(0)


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
    length = (point.seen if problem.replaces and copies else min(copies, point.seen)) + 1
    if problem.condition(point):
        questions = [replace(problem, asked=replace(count, low=number, high=number)) for number in range(length)]
        chances = [chance(exactly, point, budget) for exactly in questions]
        total = lcm(*(each.denominator for each in chances))
        return Spread([int(each * total) for each in chances], total)
    held = size_of(count.mask, problem.hand) if problem.hand else 0
    drawn = point.seen - problem.hand_size
    if problem.replaces:
        budget.spend(drawn * drawn)
        ways = [
            comb(drawn, hits) * copies**hits * (problem.size - copies) ** (drawn - hits) for hits in range(drawn + 1)
        ]
    else:
        ways = _hypergeometric(problem.size - problem.hand_size, copies - held, drawn, budget)
    return Spread(([0] * held + ways + [0] * length)[:length], sum(ways))


def mean_of(problem: Problem, term: Count | Total, point: Point, budget: Budget) -> Fraction:
    """What a count or a total comes to on average, whatever its amount."""
    weights = term.weights if isinstance(term, Total) else ((term.mask, 1),)
    start = term.start if isinstance(term, Total) else 0
    return start + sum(
        (weight * _mean_count(problem, mask, term.zone, point, budget) for mask, weight in weights), _NONE
    )


def _mean_count(problem: Problem, mask: Mask, zone: Zone, point: Point, budget: Budget) -> Fraction:
    copies, places = size_of(mask, problem.counts), zone.size_at(point.seen)
    if problem.condition(point):
        most = places if problem.replaces else min(places, copies)
        tails = (problem.asking(Count(mask, low, None, zone, ""), point) for low in range(1, most + 1))
        return sum((chance(tail, point, budget) for tail in tails), _NONE)
    known = problem.hand_size if problem.hand else 0
    own = (stretch for stretch in zone.at(point).stretches if stretch.pile == DRAWS)
    held = sum(size_of(mask, cards) for _, start, stop in own if (cards := problem.held(start, stop)))
    if not (unknown := zone.after(known).size_at(point.seen)):
        return Fraction(held)
    if known and not problem.replaces:
        return held + Fraction(unknown * (copies - size_of(mask, problem.hand)), problem.size - known)
    return held + Fraction(unknown * copies, problem.size)


def _hypergeometric(cards: int, copies: int, drawn: int, budget: Budget) -> list[int]:
    others = cards - copies
    fewest, most = max(0, drawn - others), min(copies, drawn)
    ways = [0] * fewest + [comb(copies, fewest) * comb(others, drawn - fewest)]
    budget.spend((most - fewest) * (10 + min(drawn, cards - drawn) // 2))
    for hits in range(fewest, most):
        ways.append(ways[-1] * (copies - hits) * (drawn - hits) // ((hits + 1) * (others - drawn + hits + 1)))
    return ways
