"""An estimate for a question that is too wide to count."""

from collections.abc import Sequence

from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.dealer.interval import Estimate
from calc.methods.dealer.refusals import too_rare, too_wide_to_deal
from calc.methods.dealer.run import Step
from calc.model.problem import Problem
from calc.model.terms import When

_SEED = 0
_MOST_DEALS = 1_000_000
_FEWEST_DEALS = 100
_WORK = 15_000_000


def estimate(problem: Problem, points: Sequence[When]) -> list[Estimate]:
    """Every point is judged on the same shuffles, and the same question always gets the same figures."""
    from calc.methods.dealer.dealer import Dealer

    dealer, step, budget = Dealer(problem, points), Step(), Budget()
    tallies, shuffles = [Estimate(0, 0)] * len(points), 0
    while budget.spent < _WORK and any(tally.deals < _MOST_DEALS for tally in tallies):
        try:
            batch = dealer.deal(_SEED, step, budget)
        except TooWideError:
            break
        shuffles, step = shuffles + step.shuffles, batch.following
        for row, tally in enumerate(tallies):
            hits = batch.hits[row][: _MOST_DEALS - tally.deals]
            tallies[row] = Estimate(tally.hits + int(hits.sum()), tally.deals + len(hits))
    if not shuffles:
        raise too_wide_to_deal()
    if (fewest := min(tally.deals for tally in tallies)) < _FEWEST_DEALS:
        raise too_rare(fewest, shuffles)
    return tallies
