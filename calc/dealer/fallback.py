"""An estimate for a question that is too wide to count."""

from collections.abc import Sequence

from calc.binding.problem import Problem
from calc.binding.tree import When
from calc.budget import Budget
from calc.dealer.interval import Estimate
from calc.errors import QuestionError, TooWideError

_SEED = 0
_MOST_DEALS = 1_000_000
_FEWEST_DEALS = 100
_WORK = 15_000_000


def estimate(problem: Problem, points: Sequence[When]) -> list[Estimate]:
    """Every point is judged on the same shuffles, and the same question always gets the same figures."""
    from calc.dealer.dealer import Dealer, Turn

    dealer, turn, budget = Dealer(problem, points, _SEED), Turn(), Budget()
    tallies, shuffles = [Estimate(0, 0)] * len(points), 0
    while budget.spent < _WORK and any(tally.deals < _MOST_DEALS for tally in tallies):
        try:
            batch = dealer.deal(turn, budget)
        except TooWideError:
            break
        shuffles, turn = shuffles + turn.shuffles, batch.following
        for row, tally in enumerate(tallies):
            hits = batch.hits[row][: _MOST_DEALS - tally.deals]
            tallies[row] = Estimate(tally.hits + int(hits.sum()), tally.deals + len(hits))
    if not shuffles:
        raise too_wide_to_deal()
    if (fewest := min(tally.deals for tally in tallies)) < _FEWEST_DEALS:
        raise too_rare(fewest, shuffles)
    return tallies


def too_wide_to_deal() -> TooWideError:
    return TooWideError("This question is too wide even to simulate. Ask about fewer groups, cards or turns.")


def too_rare(accepted: int, shuffles: int) -> QuestionError:
    return QuestionError(
        f"The condition is too rare to simulate: {accepted:,} of {shuffles:,} shuffles met it. "
        "Loosen it, or name the very cards that you hold with hand:."
    )
