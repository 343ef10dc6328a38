"""Plays out a game's mulligans with real cards. A `Choices` decides what to keep and put back, and nothing else."""

from typing import Protocol

import numpy as np

from calc.budget import Budget
from calc.methods.dealer.judge import Judge
from calc.methods.dealer.layout import Layout
from calc.methods.dealer.numbered import NumberedCards
from calc.methods.dealer.shuffle import Cards, Verdicts, fresh_decks, shuffle
from calc.model.problem import Problem
from calc.model.zones import Point


class Choices(Protocol):
    """It sees openers alone, never the cards to come."""

    # The cards that go to the bottom on keeping each look.
    looks: list[int]

    def kept(self, look: int, openers: Cards, budget: Budget) -> Verdicts: ...

    def leaving(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        """Which cards of each opener are put back."""


class Mulligans:
    def __init__(self, problem: Problem, point: Point) -> None:
        self.problem = problem
        self.point = point
        self.opener = problem.opener
        self.is_swap = problem.game.mulligan.kind == "swap"
        self.numbered = NumberedCards(problem)
        self.layout = Layout(problem, [point], self.opener)
        rule = problem.opener_rule
        self._always_dealt = self.numbered.numbers(rule.mask if rule else 0)[: rule.low if rule else 0]

    def play(
        self, choices: Choices, deals: int, rng: np.random.Generator, budget: Budget, first_look: int = 0
    ) -> tuple[Cards, Cards]:
        """The cards that each deal sees, the kept hand first; and the look it kept, or the cards it swapped."""
        dealt, endings = np.empty((self.layout.depth, deals), np.int16), np.empty(deals, np.int16)
        waiting = np.arange(deals)
        for look in range(first_look, len(choices.looks)):
            decks = self.shuffled(len(waiting), rng, budget)
            is_last = look == len(choices.looks) - 1
            kept = np.ones(len(waiting), np.bool_) if is_last else self._kept(choices, look, decks, budget)
            if kept.any():
                decks = np.ascontiguousarray(decks[:, kept])
                leaving = choices.leaving(look, decks[: self.opener], budget)
                if self.is_swap and self.problem.keep:
                    leaving &= ~self._kept(choices, look, decks, budget)
                dealt[:, waiting[kept]] = self.going_on(decks, leaving, rng, budget)
                endings[waiting[kept]] = leaving.sum(axis=0) if self.is_swap else look
            if not len(waiting := waiting[~kept]):
                break
        return dealt, endings

    def shuffled(self, deals: int, rng: np.random.Generator, budget: Budget, *, with_hand: bool = False) -> Cards:
        cards = self.numbered.cards
        first = cards[: self.numbered.known] if with_hand else cards[self._always_dealt]
        decks = fresh_decks(np.concatenate([first, np.setdiff1d(cards, first)]), deals, budget)
        depth = min(len(cards), self.layout.depth + (self.opener if self.is_swap else 0))
        shuffle(decks, len(first), depth, rng, budget)
        budget.spend(1_000 + depth * deals // 12)
        return decks if self.is_swap else decks[:depth]

    def going_on(self, decks: Cards, leaving: Verdicts, rng: np.random.Generator, budget: Budget) -> Cards:
        """The cards seen once those that are leaving have gone to the bottom, or been swapped. It changes `decks`."""
        size, opener, depth = self.numbered.size, self.opener, self.layout.depth
        if not self.is_swap:
            decks[:opener][leaving] = self.numbered.no_card
            return decks
        # Each card that leaves changes places with the next one off the deck.
        top = np.full(decks.shape[1], opener)
        for place in range(opener):
            swapping = np.flatnonzero(leaving[place] & (top < size))
            drawn = top[swapping], swapping
            decks[place, swapping], decks[drawn] = decks[drawn], decks[place, swapping]
            top[swapping] += 1
        if self.problem.game.mulligan.shuffled_back:
            shuffle(decks, opener, depth, rng, budget)
        else:
            later = top + np.arange(depth - opener)[:, None]
            draws = np.take_along_axis(decks, np.minimum(later, size - 1), axis=0)
            decks[opener:depth] = np.where(later < size, draws, self.numbered.no_card)
        return decks[:depth]

    def judge(self, dealt: Cards, budget: Budget) -> Judge:
        return Judge(self.numbered, self.layout, dealt, budget)

    def hits(self, dealt: Cards, budget: Budget) -> Verdicts:
        return self.judge(dealt, budget).holds(self.problem.asked, self.point)

    def _kept(self, choices: Choices, look: int, decks: Cards, budget: Budget) -> Verdicts:
        if self.problem.keep:
            return self.judge(decks[: self.opener], budget).holds(self.problem.keep, self.point)
        return choices.kept(look, decks[: self.opener], budget)
