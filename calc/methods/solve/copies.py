"""Solving for `?`: the copies of one group, or the split between several."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import comb

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.engine.counter import Counter
from calc.methods.mulligan import mulligan_chance
from calc.methods.solve.scan import Solution, scan
from calc.methods.solve.trades import Trades
from calc.model.problem import Problem
from calc.model.terms import When

Sizes = tuple[int, ...]
_Trials = Callable[[Iterable[Sizes]], Iterator[tuple[Sizes, Fraction]]]


def solve_copies(
    problem: Problem, now: When, target: Fraction | None, floor: int | None, budget: Budget
) -> Solution[Sizes]:
    """With a `floor`, the player mulligans."""
    trials = _trials(problem, now, floor, budget)
    return scan(trials((copies,) for copies in range(problem.pile.size + 1)), target)


def solve_split(
    problem: Problem, now: When, slots: int | None, target: Fraction | None, floor: int | None, budget: Budget
) -> Solution[Sizes]:
    """The best split of the slots. Without slots, of the fewest that reach the target."""
    trials, groups = _trials(problem, now, floor, budget), len(problem.open_sets)
    best: tuple[Sizes, Fraction] | None = None
    for total in range(problem.pile.size + 1) if slots is None else [slots]:
        budget.spend(20 * comb(total + groups - 1, total))
        for tried in trials(_splits(total, groups)):
            if best is None or tried[1] > best[1]:
                best = tried
        if best and target and best[1] >= target:
            break
    if best is None:
        raise QuestionError(f"The {problem.game.pile} has no room for that many slots beside the other cards.")
    return Solution(best[0], dict([best, *trials(_moves(best[0]))]))


def _trials(problem: Problem, now: When, floor: int | None, budget: Budget) -> _Trials:
    problem.check(now)
    trades, counter = Trades(problem), Counter(problem, [now], budget)

    def trials(candidates: Iterable[Sizes]) -> Iterator[tuple[Sizes, Fraction]]:
        for sizes in candidates:
            budget.spend(60 + 3 * len(problem.counts))
            if (counts := trades.counts(sizes)) is None:
                continue
            if floor is not None:
                budget.spend(3_000)
                yield sizes, mulligan_chance(replace(problem, counts=counts), now, budget, floor)
                continue
            ((ways, total),) = counter.odds(counts)
            budget.spend(30 + total.bit_length() ** 2 // 50_000)
            if total:
                yield sizes, Fraction(ways, total)

    return trials


def _splits(total: int, groups: int) -> Iterator[Sizes]:
    """Those that give the first group the fewest come first."""
    if groups == 1:
        yield (total,)
        return
    for first in range(total + 1):
        for rest in _splits(total - first, groups - 1):
            yield first, *rest


def _moves(sizes: Sizes) -> Iterator[Sizes]:
    """The splits nearby: one card moved, or up to three when there are only two groups."""
    for cards in range(1, 4 if len(sizes) == 2 else 2):
        for source, goal in permutations(range(len(sizes)), 2):
            if sizes[source] >= cards:
                yield tuple(size + cards * ((index == goal) - (index == source)) for index, size in enumerate(sizes))
