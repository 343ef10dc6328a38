"""Deals a problem in batches. A batch depends on nothing but the seed and its own place in the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calc.binding.problem import Problem
from calc.binding.tree import NOW, When, whens_of
from calc.budget import Budget
from calc.dealer.judge import Judge
from calc.dealer.pack import Pack
from calc.dealer.shuffle import Cards, Verdicts, fresh_decks, shuffle

# Batches double in size until one of these stops them.
_MOST_SHUFFLES = 8_192
_MOST_CARDS = 3_000_000
_GROWS_BELOW_WORK = 1_500_000


class Turn(NamedTuple):
    """Which batch comes next, and its size."""

    batch: int = 0
    shuffles: int = 256


@dataclass(frozen=True)
class Batch:
    dealt: Cards
    # For each point: the deals that meet the condition, and whether each of those is a hit.
    accepted: list[Verdicts]
    hits: list[Verdicts]
    following: Turn


class Dealer:
    def __init__(self, problem: Problem, points: Sequence[When], seed: int) -> None:
        for point in points:
            problem.check(point)
        self.pack = Pack(problem)
        self.prizes = problem.game.prizes * problem.has_prizes()
        self._asked = problem.asked
        self._seed = seed
        self._conditions = [(point, problem.condition(point)) for point in points]
        whens = whens_of(problem.asked, *(condition for _, condition in self._conditions))
        whens |= set(points) if NOW in whens else set()
        self._depth = max(problem.hand_size, *(when.cards for when in whens)) + self.prizes

    def deal(self, turn: Turn, budget: Budget) -> Batch:
        before = budget.spent
        budget.spend(1_000)
        rng = np.random.default_rng([turn.batch, self._seed])
        decks = fresh_decks(self.pack.cards, turn.shuffles, budget)
        shuffle(decks, self.pack.known, self._depth, rng, budget)
        dealt = decks[: self._depth]
        judge = Judge(self.pack, dealt, self.prizes, budget)
        accepted, hits = [], []
        for point, condition in self._conditions:
            budget.spend(100 + turn.shuffles // 50)
            accepted.append(judge.holds(condition, point) if condition else np.ones(turn.shuffles, np.bool_))
            hits.append(judge.holds(self._asked, point)[accepted[-1]])
        shuffles = turn.shuffles * (2 if budget.spent - before < _GROWS_BELOW_WORK else 1)
        following = Turn(turn.batch + 1, min(shuffles, _MOST_SHUFFLES, _MOST_CARDS // self.pack.size))
        return Batch(dealt, accepted, hits, following)
