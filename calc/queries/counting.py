"""The one choice between counting exactly and estimating. Every query goes through here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from calc.binding.situation import Situation
from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.engine.counter import chances
from calc.methods.mulligan.best import mulligan_chance
from calc.methods.mulligan.rules import DEFAULT_FLOOR, check_mulligans, looks_of
from calc.model.figures import Figure
from calc.model.problem import Problem
from calc.model.zones import Point

T = TypeVar("T")
# The figures beside an answer share this much work, so that they never hold it up.
SIDE_WORK = 400_000
_MOST_MULLIGAN_ESTIMATES = 24


def if_affordable(exact: Callable[[], T]) -> T | None:
    with suppress(TooWideError):
        return exact()
    return None


def floor_of(situation: Situation) -> int | None:
    """None without mulligans."""
    return (situation.floor or DEFAULT_FLOOR) if situation.has_mulligans else None


def figures(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    """Exact if the budget allows. Points at which the condition cannot hold are left out, but never all of them."""
    found = if_affordable(lambda: counted(problem, points, floor, budget))
    if found == {}:
        raise problem.impossible_condition()
    return found or estimated(problem, points, floor)


def counted(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    if floor is None:
        return {point: Figure(chance) for point, chance in chances(problem, points, budget).items()}
    for point in points:
        check_mulligans(problem, point)
    return {point: Figure(mulligan_chance(problem, point, floor, budget)) for point in points}


def estimated(problem: Problem, points: Sequence[Point], floor: int | None, share: int = 1) -> dict[Point, Figure]:
    """With a `share` of n, it takes an nth of the usual work."""
    from calc.methods.dealer.estimates import WORK, estimate, estimate_advice, estimate_mulligans

    if floor is None:
        return dict(zip(points, map(Figure.estimated, estimate(problem, points, WORK // share)), strict=True))
    if len(points) > _MOST_MULLIGAN_ESTIMATES:
        raise TooWideError("That is too many turns to play out with mulligans. Ask for fewer.")
    looks, work = looks_of(problem, floor), WORK // share // len(points)
    if problem.hand_size:
        return {point: estimate_advice(problem, point, looks, 0, work).best for point in points}
    return {point: Figure.estimated(estimate_mulligans(problem, point, looks, work)[0]) for point in points}


def side_chances(problem: Problem, points: Sequence[Point], side: Budget) -> dict[Point, Fraction]:
    """The exact chance at each point that can be asked about, or nothing once the side budget is spent."""
    return if_affordable(lambda: chances(problem, problem.reachable(points), side)) or {}
