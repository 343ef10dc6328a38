"""Plays out a game's mulligans with real cards. The strategy makes the choices, and nothing else."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import comb
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget
from calc.methods.dealer.judge import Judge
from calc.methods.dealer.pack import Pack
from calc.methods.dealer.shuffle import Cards, Verdicts, distinct, fresh_decks, shuffle
from calc.model.problem import Problem
from calc.model.terms import When

if TYPE_CHECKING:
    from calc.methods.mulligan import Strategy


class Mulligans:
    def __init__(self, problem: Problem, strategy: Strategy, pack: Pack, depth: int) -> None:
        self._rule = problem.game.mulligan
        self._keep = problem.keep
        self._opener = problem.opener
        self._depth = depth
        self._pack = pack
        self._looks = strategy.looks
        self._keeps = cache(strategy.keeps)
        self._put_back = cache(strategy.put_back)
        self._classes = len(strategy.classes)
        self._class_of = np.zeros(pack.size, np.intp)
        for index, cards in enumerate(strategy.classes):
            self._class_of[pack.numbers(cards)] = index

    def deal(self, deals: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        """The cards that each deal sees, the kept hand first, and the mulligans that it took."""
        return self._swap(deals, rng, budget) if self._rule.kind == "swap" else self._redraw(deals, rng, budget)

    def _redraw(self, deals: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        """A new deal at each look, until one is kept. Under the London rule, cards then go to the bottom."""
        dealt, taken = np.empty((self._depth, deals), np.int16), np.empty(deals, np.int16)
        waiting = np.arange(deals)
        for look, bottomed in enumerate(self._looks):
            seen = self._shuffled(len(waiting), self._depth, rng, budget)[: self._depth]
            is_last = look == len(self._looks) - 1
            kept = np.ones(len(waiting), np.bool_) if is_last else self._kept(look, seen[: self._opener], budget)
            seen = seen[:, kept]
            if bottomed and kept.any():
                opener = seen[: self._opener]
                opener[self._leaving(look, opener, budget)] = self._pack.no_card
            dealt[:, waiting[kept]], taken[waiting[kept]] = seen, look
            waiting = waiting[~kept]
            if not len(waiting):
                break
        return dealt, taken

    def _swap(self, deals: int, rng: np.random.Generator, budget: Budget) -> tuple[Cards, Cards]:
        size, opener = self._pack.size, self._opener
        decks = self._shuffled(deals, min(size, self._depth + opener), rng, budget)
        leaving = self._leaving(0, decks[:opener], budget)
        if self._keep:
            leaving &= ~self._kept(0, decks[:opener], budget)
        # Each card that leaves changes places with the next one off the deck.
        top = np.full(deals, opener)
        for place in range(opener):
            swapping = np.flatnonzero(leaving[place] & (top < size))
            drawn = top[swapping], swapping
            decks[place, swapping], decks[drawn] = decks[drawn], decks[place, swapping]
            top[swapping] += 1
        if self._rule.shuffled_back:
            shuffle(decks, opener, self._depth, rng, budget)
        else:
            later = top + np.arange(self._depth - opener)[:, None]
            draws = np.take_along_axis(decks, np.minimum(later, size - 1), axis=0)
            decks[opener : self._depth] = np.where(later < size, draws, self._pack.no_card)
        return decks[: self._depth], (top > opener).astype(np.int16)

    def _shuffled(self, deals: int, depth: int, rng: np.random.Generator, budget: Budget) -> Cards:
        decks = fresh_decks(self._pack.cards, deals, budget)
        shuffle(decks, 0, depth, rng, budget)
        budget.spend(1_000 + depth * deals // 12)
        return decks

    def _kept(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        if self._keep:
            return Judge(self._pack, openers, 0, budget).holds(self._keep, When(self._opener))
        return self._ask(self._keeps, look, openers, 1, budget)

    def _leaving(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        """Which cards of each opener are put back."""
        choices = comb(min(self._classes, self._opener) + self._looks[look] - 1, self._looks[look])
        owed, deals = self._ask(self._put_back, look, openers, choices, budget), np.arange(openers.shape[1])
        leaving = np.empty(openers.shape, np.bool_)
        for place, classes in enumerate(self._class_of[openers]):
            leaving[place] = owed[deals, classes] > 0
            owed[deals, classes] -= 1
        return leaving

    def _ask(
        self, choose: Callable[[int, tuple[int, ...]], object], look: int, openers: Cards, choices: int, budget: Budget
    ) -> NDArray[Any]:
        """The strategy's choice for each opener, asked once for each different hand."""
        deals = np.arange(openers.shape[1])
        hands = np.zeros((self._classes, len(deals)), np.int16)
        for classes in self._class_of[openers]:
            hands[classes, deals] += 1
        different, which = distinct(hands, budget)
        # Charged even if remembered, so that the work does not depend on how a run is cut into pieces.
        budget.spend(1_000 + 2 * len(deals) + len(different) * (15 * self._classes + 60 * choices))
        return np.array([choose(look, tuple(hand)) for hand in different])[which]
