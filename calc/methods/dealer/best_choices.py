"""The mulligan choices of an exact strategy, for real cards."""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget
from calc.methods.dealer.mulligans import Mulligans
from calc.methods.dealer.shuffle import Cards, Verdicts, distinct
from calc.methods.mulligan.strategy import Strategy


class BestChoices:
    def __init__(self, games: Mulligans, strategy: Strategy) -> None:
        self.looks = strategy.looks
        self._is_swap = games.is_swap
        self._keeps = cache(strategy.keeps)
        self._put_back = cache(strategy.put_back)
        self._classes = len(strategy.classes)
        self._class_of = np.zeros(games.numbered.size, np.intp)
        for index, mask in enumerate(strategy.classes):
            self._class_of[games.numbered.numbers(mask)] = index

    def kept(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        return self._ask(self._keeps, look, openers, 1, budget)

    def leaving(self, look: int, openers: Cards, budget: Budget) -> Verdicts:
        leaving = np.zeros(openers.shape, np.bool_)
        if self.looks[look] or self._is_swap:
            choices = comb(min(self._classes, len(openers)) + self.looks[look] - 1, self.looks[look])
            owed, deals = self._ask(self._put_back, look, openers, choices, budget), np.arange(openers.shape[1])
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
