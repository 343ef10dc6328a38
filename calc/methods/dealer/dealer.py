"""Deals a problem in batches. A batch depends on nothing but the seed and its own place in the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from calc.budget import Budget
from calc.methods.dealer.judge import Judge
from calc.methods.dealer.layout import Layout
from calc.methods.dealer.mulligans import Choices, Mulligans
from calc.methods.dealer.numbered import NumberedCards
from calc.methods.dealer.run import Sample, Step
from calc.methods.dealer.shuffle import Cards, Verdicts, batch_size, fresh_decks, shuffle
from calc.model.problem import Problem
from calc.model.zones import Point

# Batches double in size until one takes this much work.
_GROWS_BELOW_WORK = 1_500_000


@dataclass(frozen=True)
class Batch:
    dealt: Cards
    # The look that each deal kept, or the cards that it swapped.
    endings: Cards
    # For each point: the shuffles that meet the condition, and whether each of those is a hit.
    accepted: list[Verdicts]
    hits: list[Verdicts]
    work: int
    following: Step


class Dealer:
    def __init__(self, problem: Problem, points: Sequence[Point]) -> None:
        self._numbered = NumberedCards(problem)
        self._layout = Layout(problem, points, problem.hand_size)
        self._asked = problem.asked
        self._conditions = [(point, problem.condition(point)) for point in points]

    def deal(self, seed: int, step: Step, budget: Budget) -> Batch:
        before = budget.spent
        budget.spend(1_000)
        dealt, endings = self._shuffled(step.shuffles, np.random.default_rng([step.batch, seed]), budget)
        judge = Judge(self._numbered, self._layout, dealt, budget)
        accepted, hits = [], []
        for point, condition in self._conditions:
            budget.spend(100 + step.shuffles // 50)
            accepted.append(judge.holds(condition, point) if condition else np.ones(step.shuffles, np.bool_))
            hits.append(judge.holds(self._asked, point)[accepted[-1]])
        work = budget.spent - before
        shuffles = min(step.shuffles * (2 if work < _GROWS_BELOW_WORK else 1), batch_size(self._numbered.size))
        return Batch(dealt, endings, accepted, hits, work, Step(step.batch + 1, shuffles))

    def sample(self, batch: Batch, nth: int) -> Sample:
        """One of the deals that were accepted at the first point."""
        column = np.flatnonzero(batch.accepted[0])[nth]

        def entries(start: int, stop: int) -> list[int]:
            cards = batch.dealt[start:stop, column]
            return [int(entry) for entry in self._numbered.entries[cards[cards != self._numbered.no_card]]]

        stretches = [entries(*ends) for ends in pairwise(self._layout.cuts)]
        apart = {pile: entries(*ends) for pile, ends in self._layout.apart.items()}
        return Sample(stretches, apart, int(batch.endings[column]), bool(batch.hits[0][nth]))

    def _shuffled(self, shuffles: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        decks = fresh_decks(self._numbered.cards, shuffles, budget)
        shuffle(decks, self._numbered.known, self._layout.depth, rng, budget)
        return decks[: self._layout.depth], np.zeros(shuffles, np.int16)


class MulliganDealer(Dealer):
    """Plays from `first_look` on, with a fresh hand."""

    def __init__(self, games: Mulligans, choices: Choices, first_look: int = 0) -> None:
        self._numbered, self._layout, self._asked = games.numbered, games.layout, games.problem.asked
        self._conditions = [(games.point, None)]
        self._games = games
        self._choices = choices
        self._first_look = first_look

    def _shuffled(self, shuffles: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        return self._games.play(self._choices, shuffles, rng, budget, self._first_look)


class HandDealer(MulliganDealer):
    """Plays on from the problem's hand, less the cards that are `leaving`."""

    def __init__(self, games: Mulligans, choices: Choices, leaving: Verdicts) -> None:
        super().__init__(games, choices)
        self._leaving = leaving

    def _shuffled(self, shuffles: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        decks = self._games.shuffled(shuffles, rng, budget, with_hand=True)
        return self._games.going_on(decks, self._leaving.repeat(shuffles, 1), rng, budget), np.zeros(shuffles, np.int16)
