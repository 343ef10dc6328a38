"""Solving for the number of cards seen."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.engine.counter import Counter, chance
from calc.methods.mulligan import mulligan_chance
from calc.methods.mulligan.rules import most_seen
from calc.methods.solve.scan import BEYOND, Solution, scan
from calc.model.problem import Problem
from calc.model.terms import NOW, Count, Match, Node, Some, When, whens_of

_FIRST_BLOCK = 24
_LONGEST_SCAN = 200


def solve_seen(problem: Problem, target: Fraction | None, floor: int | None, budget: Budget) -> Solution[int]:
    """With a `floor`, the player mulligans."""
    if NOW not in whens_of(problem.asked, problem.given):
        raise QuestionError("Every term has its own deadline, so seeing more changes nothing. Drop one, or use “?”.")
    if floor is not None:
        problem.check(When(problem.opener))
        draws = range(problem.opener, most_seen(problem) + 1)
        return scan(((seen, mulligan_chance(problem, When(seen), budget, floor)) for seen in draws), target)
    draws = range(max(1, problem.hand_size), problem.most_seen() + 1)
    if len(draws) > _LONGEST_SCAN and (rising := _rising(problem, draws, budget)):
        best = chance(problem, When(rising[-1]), budget)
        goal = min(target or best, best)
        first = bisect_left(rising, True, key=lambda seen: chance(problem, When(seen), budget) >= goal)
        draws, target = draws[max(0, first - BEYOND) : first + BEYOND], goal
    return scan(_chances(problem, draws, budget), target)


def _chances(problem: Problem, draws: range, budget: Budget) -> Iterator[tuple[int, Fraction]]:
    """In growing blocks, each one pass of the engine, since the answer usually comes early."""
    length = _FIRST_BLOCK
    while draws:
        block, draws, length = draws[:length], draws[length:], 2 * length
        odds = Counter(problem, [When(seen) for seen in block], budget).odds(problem.counts)
        for seen, (ways, total) in zip(block, odds, strict=True):
            budget.spend(30 + total.bit_length() ** 2 // 10_000)
            if total:
                yield seen, Fraction(ways, total)


def _rising(problem: Problem, draws: range, budget: Budget) -> range | None:
    """The draws up to the best chance, where the question's form makes it certain that the chance rises that far."""
    asked = problem.asked
    if problem.given or problem.basics is not None:
        return None
    if _has_no_upper_bound(asked):
        return draws
    if not isinstance(asked, Count) or problem.hand_size:
        return None

    def is_past_peak(seen: int) -> bool:
        """A range of one set has one peak: each draw is ever likelier to leave the range than to enter it."""
        return seen >= asked.low and chance(problem, When(seen + 1), budget) <= chance(problem, When(seen), budget)

    return draws[: bisect_left(draws[:-1], True, key=is_past_peak) + 1]


def _has_no_upper_bound(node: Node) -> bool:
    if isinstance(node, Match):
        return True
    return node.high is None and (not isinstance(node, Some) or all(map(_has_no_upper_bound, node.parts)))
