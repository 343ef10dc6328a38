"""The one choice between counting, playing the cards and estimating. Every query goes through here."""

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
from calc.methods.play import estimates as pilot
from calc.methods.play import exact as solver
from calc.model.figures import Figure
from calc.model.played import PlayedProblem, as_played
from calc.model.problem import Problem
from calc.model.zones import Point

T = TypeVar("T")
# The figures beside an answer share this much work, so that they never hold it up.
SIDE_WORK = 400_000
_MOST_MULLIGAN_ESTIMATES = 24
# A rough figure may take this much work to count, and then this share of an estimate's.
_ROUGH_WORK, _ROUGH_SHARE = 2_000_000, 10


def if_affordable(exact: Callable[[], T]) -> T | None:
    with suppress(TooWideError):
        return exact()
    return None


def floor_of(situation: Situation) -> int | None:
    """None without mulligans."""
    return (situation.floor or DEFAULT_FLOOR) if situation.has_mulligans else None


def figures(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    """Exact if the budget allows. Points at which the condition cannot hold are left out, but never all of them."""
    if problem.played:
        return _played(problem, points, floor, budget)
    found = if_affordable(lambda: counted(problem, points, floor, budget))
    if found == {}:
        raise problem.impossible_condition()
    return found or estimated(problem, points, floor)


def rough_figure(problem: Problem, point: Point, floor: int | None, budget: Budget) -> Figure:
    """For one of many questions. The figure does not depend on the budget, so it can be had again on its own."""
    with budget.part(_ROUGH_WORK) as part:
        found = if_affordable(lambda: counted(problem, [point], floor, part))
    if found == {}:
        raise problem.impossible_condition()
    if not found:
        budget.spend(pilot.PILOT_WORK // _ROUGH_SHARE)
    return (found or estimated(problem, [point], floor, _ROUGH_SHARE))[point]


def counted(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    for point in points if floor else ():
        check_mulligans(problem, point)
    if points and (played := as_played(problem, points[0])):
        return {point: _best_play(played, point, floor, budget) for point in points}
    if floor is None:
        return {point: Figure(chance) for point, chance in chances(problem, points, budget).items()}
    return {point: Figure(mulligan_chance(problem, point, floor, budget)) for point in points}


def estimated(problem: Problem, points: Sequence[Point], floor: int | None, share: int = 1) -> dict[Point, Figure]:
    """With a `share` of n, it takes an nth of the usual work."""
    from calc.methods.dealer.estimates import WORK, estimate, estimate_advice, estimate_mulligans

    if points and (played := as_played(problem, points[0])):
        return {point: _piloted(played, point, floor, pilot.PILOT_WORK // share // len(points)) for point in points}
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
    found = if_affordable(lambda: counted(problem, problem.reachable(points), None, side)) or {}
    return {point: figure.value for point, figure in found.items()}


def best_or_piloted(best: Callable[[], T], piloted: Callable[[], T], budget: Budget) -> T:
    """For cards that are played: the solver's answer if the budget allows, else the pilot's."""
    if (found := if_affordable(best)) is not None:
        return found
    give_up(budget)
    return piloted()


def give_up(budget: Budget) -> None:
    """The solver can refuse at a glance. What follows is slow all the same, and whoever waits must hear of that."""
    if_affordable(lambda: budget.spend(max(0, budget.limit - budget.spent) + 1))


def _played(problem: Problem, points: Sequence[Point], floor: int | None, budget: Budget) -> dict[Point, Figure]:
    """Each point is a game of its own, and a longer one costs more: the early ones may be exact, and the rest not."""
    if not problem.is_open and len(points) > 1:
        return dict.fromkeys(points, _played(problem, points[:1], floor, budget)[points[0]])
    found: dict[Point, Figure] = {}
    with suppress(TooWideError):
        for point in points:
            found |= counted(problem, [point], floor, budget)
    if rest := points[len(found) :]:
        give_up(budget)
        found |= estimated(problem, rest, floor)
    return found


def _best_play(played: PlayedProblem, point: Point, floor: int | None, budget: Budget) -> Figure:
    if floor is None:
        return Figure(solver.exact_chance(played, point, budget))
    if played.problem.hand_size:
        return solver.exact_advice(played, point, floor, 0, budget).best
    return solver.exact_mulligans(played, point, floor, budget).figure


def _piloted(played: PlayedProblem, point: Point, floor: int | None, work: int) -> Figure:
    if floor is None:
        return Figure.estimated(pilot.estimate_chance(played, point, work))
    if played.problem.hand_size:
        return pilot.estimate_advice(played, point, floor, 0, work).best
    return pilot.estimate_mulligans(played, point, floor, work).figure
