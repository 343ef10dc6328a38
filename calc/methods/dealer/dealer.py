"""Deals a problem in batches. A batch depends on nothing but the seed and its own place in the run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from calc.budget import Budget
from calc.methods.dealer.judge import Judge
from calc.methods.dealer.mulligans import Mulligans
from calc.methods.dealer.pack import Pack
from calc.methods.dealer.run import Sample, Step
from calc.methods.dealer.shuffle import Cards, Verdicts, fresh_decks, shuffle
from calc.model.problem import Problem
from calc.model.terms import NOW, PRIZES, When, whens_of

if TYPE_CHECKING:
    from calc.methods.mulligan import Strategy

# Batches double in size until one of these stops them.
_MOST_SHUFFLES = 8_192
_MOST_CARDS = 3_000_000
_GROWS_BELOW_WORK = 1_500_000


@dataclass(frozen=True)
class Batch:
    dealt: Cards
    mulligans: Cards
    # For each point: the shuffles that meet the condition, and whether each of those is a hit.
    accepted: list[Verdicts]
    hits: list[Verdicts]
    work: int
    following: Step


class Dealer:
    def __init__(self, problem: Problem, points: Sequence[When], strategy: Strategy | None = None) -> None:
        for point in points:
            problem.check(point)
        self._pack = Pack(problem)
        self._prizes = problem.game.prizes * problem.has_prizes()
        self._asked = problem.asked
        self._conditions = [(point, problem.condition(point)) for point in points]
        whens = whens_of(problem.asked, *(condition for _, condition in self._conditions))
        whens |= set(points) if NOW in whens else set()
        first = problem.opener if strategy else problem.hand_size
        self._cuts = sorted({0, first, *(when.cards for when in whens - {NOW, PRIZES})})
        self._depth = self._cuts[-1] + self._prizes
        self._mulligans = Mulligans(problem, strategy, self._pack, self._depth) if strategy else None

    def deal(self, seed: int, step: Step, budget: Budget) -> Batch:
        before = budget.spent
        budget.spend(1_000)
        dealt, mulligans = self._shuffled(step.shuffles, np.random.default_rng([step.batch, seed]), budget)
        judge = Judge(self._pack, dealt, self._prizes, budget)
        accepted, hits = [], []
        for point, condition in self._conditions:
            budget.spend(100 + step.shuffles // 50)
            accepted.append(judge.holds(condition, point) if condition else np.ones(step.shuffles, np.bool_))
            hits.append(judge.holds(self._asked, point)[accepted[-1]])
        work = budget.spent - before
        shuffles = min(step.shuffles * (1 + (work < _GROWS_BELOW_WORK)), _MOST_SHUFFLES, _MOST_CARDS // self._pack.size)
        return Batch(dealt, mulligans, accepted, hits, work, Step(step.batch + 1, shuffles))

    def sample(self, batch: Batch, nth: int) -> Sample:
        """One of the deals that were accepted at the first point."""
        column = np.flatnonzero(batch.accepted[0])[nth]

        def entries(start: int, stop: int) -> list[int]:
            cards = batch.dealt[start:stop, column]
            return [int(entry) for entry in self._pack.entries[cards[cards != self._pack.no_card]]]

        stretches = [entries(start, stop) for start, stop in pairwise(self._cuts)]
        prizes = entries(self._cuts[-1], self._depth)
        return Sample(stretches, prizes, int(batch.mulligans[column]), bool(batch.hits[0][nth]))

    def _shuffled(self, shuffles: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        if self._mulligans:
            return self._mulligans.deal(shuffles, rng, budget)
        decks = fresh_decks(self._pack.cards, shuffles, budget)
        shuffle(decks, self._pack.known, self._depth, rng, budget)
        return decks[: self._depth], np.zeros(shuffles, np.int16)
