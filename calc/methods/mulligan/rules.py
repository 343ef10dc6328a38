"""Which mulligan a game has, and which questions can be asked with it."""

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.mulligan.london import London
from calc.methods.mulligan.outlook import Outlook
from calc.methods.mulligan.strategy import Strategy
from calc.methods.mulligan.swap import Swap
from calc.model.problem import Problem
from calc.model.terms import NOW, When, whens_of

DEFAULT_FLOOR = 5


def find_strategy(problem: Problem, now: When, budget: Budget, floor: int = DEFAULT_FLOOR) -> Strategy:
    """The strategy for a fresh deal, played out."""
    strategy = unplayed_strategy(problem, now, budget, floor)
    strategy.chance  # noqa: B018 - a question that is too wide must say so here
    return strategy


def unplayed_strategy(problem: Problem, now: When, budget: Budget, floor: int) -> London | Swap:
    _check(problem, now)
    rule, outlook = problem.game.mulligan, Outlook(problem, now, budget)
    if rule.kind == "swap":
        return Swap(outlook, rule)
    if rule.kind == "redraw":
        return London(outlook, [0, 0])
    return London(outlook, [0] * rule.free + list(range(max(0, problem.opener - floor) + 1)))


def check_choice(problem: Problem) -> None:
    game = problem.game
    if game.mulligan.kind == "none":
        raise QuestionError(f"{game.name} has no mulligan. /combo gives the chance without one.")
    if game.mulligan.kind == "forced":
        raise QuestionError(
            f"{game.name}'s mulligan is forced, so there is nothing to choose: leave out keep and floor. "
            "Every answer already counts it when the deck has “basics”."
        )
    if problem.given:
        raise QuestionError(
            "“given” has no single meaning with mulligans: it could be about the first hand or the one you keep, "
            "and your choices would change it. Use hand for known cards, or keep for your own rule."
        )


def most_seen(problem: Problem) -> int:
    """The deck, less the swapped cards that may never return."""
    rule = problem.game.mulligan
    return problem.size - (0 if rule.shuffled_back else rule.most or problem.opener)


def _check(problem: Problem, now: When) -> None:
    check_choice(problem)
    problem.check(When(problem.opener))
    problem.check(now)
    seen = [(now if when == NOW else when).cards for when in whens_of(problem.asked)]
    if min(seen) < problem.opener:
        raise QuestionError(f"With mulligans, count at least the opener: {problem.opener} cards, not {min(seen)}.")
    if max(seen) > most_seen(problem):
        raise QuestionError(f"Swapped cards never return, so the deck could run out before {max(seen):,} are seen.")
