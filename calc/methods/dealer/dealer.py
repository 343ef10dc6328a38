"""Deals a problem in batches. A batch depends on nothing but the seed and its own place in the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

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
    # The deals of an opponent's own deck.
    theirs: Cards | None


class Dealer:
    _opponent: "Dealer | None" = None
    _shows_order = False

    def __init__(self, problem: Problem, points: Sequence[Point]) -> None:
        self._numbered = NumberedCards(problem)
        self._layout = Layout(problem, points, problem.hand_size)
        self._asked = problem.asked
        self._conditions = [(point, problem.condition(point)) for point in points]
        self._shows_order = problem.has_before
        self._opponent = Dealer(problem.opponent, [Point(0)]) if problem.opponent else None

    def deal(self, seed: int, step: Step, budget: Budget) -> Batch:
        before = budget.spent
        budget.spend(1_000)
        rng = np.random.default_rng([step.batch, seed])
        dealt, endings = self._shuffled(step.shuffles, rng, budget)
        judge, valid, theirs = self._judge(dealt, budget), np.ones(step.shuffles, np.bool_), None
        if other := self._opponent:
            theirs, _ = other._shuffled(step.shuffles, rng, budget)
            judge.opponent, ((start, rule),) = other._judge(theirs, budget), other._conditions
            valid = judge.opponent.holds(rule, start) if rule else valid
        accepted, hits = [], []
        for point, condition in self._conditions:
            budget.spend(100 + step.shuffles // 50)
            accepted.append(valid & judge.holds(condition, point) if condition else valid)
            hits.append(judge.holds(self._asked, point)[accepted[-1]])
        work = budget.spent - before
        shuffles = min(step.shuffles * (2 if work < _GROWS_BELOW_WORK else 1), self._batch_size())
        return Batch(dealt, endings, accepted, hits, work, Step(step.batch + 1, shuffles), theirs)

    def sample(self, batch: Batch, nth: int) -> Sample:
        """One of the deals that were accepted at the first point."""
        column = np.flatnonzero(batch.accepted[0])[nth]

        def entries(start: int, stop: int) -> list[int]:
            cards = batch.dealt[start:stop, column]
            return [int(entry) for entry in self._numbered.entries[cards[cards != self._numbered.no_card]]]

        stretches = [entries(*ends) for ends in pairwise(self._layout.cuts)]
        if self._shows_order:
            stretches = [list(run) for _, run in groupby(entries(0, self._layout.cuts[-1]))]
        apart = {pile: entries(*ends) for pile, ends in self._layout.apart.items()}
        other, theirs = self._opponent, []
        if other and batch.theirs is not None:
            theirs = other._numbered.entries[batch.theirs[:, column]].tolist()
        return Sample(stretches, apart, int(batch.endings[column]), bool(batch.hits[0][nth]), theirs)

    def _batch_size(self) -> int:
        own = batch_size(max(self._numbered.size, self._layout.depth))
        return min(own, self._opponent._batch_size()) if self._opponent else own

    def _judge(self, dealt: Cards, budget: Budget) -> Judge:
        return Judge(self._numbered, self._layout, dealt, budget)

    def _shuffled(self, shuffles: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        if self._numbered.replaces:
            budget.spend(100 + self._layout.depth * shuffles // 10)
            dealt = rng.integers(0, self._numbered.size, (self._layout.depth, shuffles), np.int16)
            dealt[: self._numbered.known] = self._numbered.cards[: self._numbered.known, None]
            return dealt, np.zeros(shuffles, np.int16)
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
