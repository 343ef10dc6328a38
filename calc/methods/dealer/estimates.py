"""Estimates for questions that are too wide to count. The same question always gets the same figures."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np

from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.dealer.dealer import Dealer, HandDealer, MulliganDealer
from calc.methods.dealer.learned_choices import LearnedChoices
from calc.methods.dealer.mulligans import Mulligans
from calc.methods.dealer.refusals import too_rare, too_wide_to_deal
from calc.methods.dealer.run import Step
from calc.methods.mulligan.best import Advice
from calc.model.figures import Estimate, Figure
from calc.model.problem import Problem
from calc.model.zones import Point

WORK = 15_000_000
_SEED = 0
_MOST_DEALS = 1_000_000
_FEWEST_DEALS = 100


def estimate(problem: Problem, points: Sequence[Point], work: int = WORK) -> list[Estimate]:
    """Every point is judged on the same shuffles."""
    return _tally(Dealer(problem, points), len(points), work)[0]


def estimate_mulligans(
    problem: Problem, point: Point, looks: list[int], work: int = WORK
) -> tuple[Estimate, list[Fraction]]:
    """From a fresh deal. Also how often play ends at each look, or swaps each number of cards."""
    games = Mulligans(problem, point)
    (tally,), endings = _tally(MulliganDealer(games, learn(games, looks, work // 2)), 1, work // 2)
    count = max(endings) + 1 if games.is_swap else len(looks)
    return tally, [Fraction(endings[ending], endings.total()) for ending in range(count)]


def learned_keeps(problem: Problem, point: Point, looks: list[int], hands: Sequence[Sequence[int]]) -> list[list[bool]]:
    """For each look but the last, whether `estimate_mulligans` keeps each of these lists of entries."""
    games = Mulligans(problem, point)
    choices, firsts = learn(games, looks), np.searchsorted(games.numbered.entries, hands)
    copies = [[hand[:place].count(entry) for place, entry in enumerate(hand)] for hand in hands]
    openers = (firsts + copies).T.astype(np.int16)
    return [choices.kept(look, openers, Budget()).tolist() for look in range(len(looks) - 1)]


def estimate_advice(problem: Problem, point: Point, looks: list[int], taken: int, work: int = WORK) -> Advice:
    games = Mulligans(problem, point)
    choices = learn(games, looks, work // 2)
    hand = games.numbered.cards[: games.opener, None]
    leaving = choices.leaving(taken, hand, Budget())

    def figure(dealer: Dealer) -> Figure:
        return Figure.estimated(_tally(dealer, 1, work // 4)[0][0])

    put_back = list(Counter(1 << int(entry) for entry in games.numbered.entries[hand[leaving]]).items())
    played_on = figure(HandDealer(games, choices, leaving))
    if games.is_swap:
        return Advice(figure(HandDealer(games, choices, np.zeros_like(leaving))), played_on, put_back)
    is_last = taken == len(looks) - 1
    return Advice(played_on, None if is_last else figure(MulliganDealer(games, choices, taken + 1)), put_back)


def learn(games: Mulligans, looks: list[int], work: int = WORK // 2) -> LearnedChoices:
    try:
        return LearnedChoices(games, looks, work, Budget())
    except TooWideError:
        raise too_wide_to_deal() from None


def _tally(dealer: Dealer, points: int, work: int) -> tuple[list[Estimate], Counter[int]]:
    step, budget = Step(), Budget()
    tallies, endings = [Estimate(0, 0)] * points, Counter[int]()
    with suppress(TooWideError):
        while budget.spent < work and any(tally.deals < _MOST_DEALS for tally in tallies):
            batch = dealer.deal(_SEED, step, budget)
            step = batch.following
            endings.update(dict(enumerate(np.bincount(batch.endings).tolist())))
            for row, tally in enumerate(tallies):
                hits = batch.hits[row][: _MOST_DEALS - tally.deals]
                tallies[row] = Estimate(tally.hits + int(hits.sum()), tally.deals + len(hits))
    if not endings:
        raise too_wide_to_deal()
    if (fewest := min(tally.deals for tally in tallies)) < _FEWEST_DEALS:
        raise too_rare(fewest, endings.total())
    return tallies, endings
