"""Judges a question on dealt cards by looking at them. Nothing here comes from the engine."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget
from calc.methods.dealer.matching import fill_slots
from calc.methods.dealer.pack import Pack
from calc.methods.dealer.shuffle import Cards, Verdicts
from calc.model.terms import NOW, PRIZES, Count, Different, Match, Node, Same, Some, Total, When

_UNSEEN = np.iinfo(np.int16).max
_REMEMBERED_COUNTS = 500

# Places in a deal: the first, and the one after the last.
_Places = tuple[int, int]
_Slot = tuple[int, int, _Places]


class Judge:
    """`dealt` holds each deal's cards in the order seen, and then its `prizes`."""

    def __init__(self, pack: Pack, dealt: Cards, prizes: int, budget: Budget) -> None:
        depth, self._deals = dealt.shape
        budget.spend(200 + depth * (30 + self._deals // 16) + pack.size * self._deals // 150)
        self._pack = pack
        self._budget = budget
        self._prizes = depth - prizes, depth
        # Where each card lies in each deal.
        self._places = np.full((pack.size + 1, self._deals), _UNSEEN, np.int16)
        cells, columns = self._places.reshape(-1), np.arange(self._deals)
        for place, cards in enumerate(dealt):
            cells[cards.astype(np.intp) * self._deals + columns] = place
        self._counts: dict[tuple[int, _Places], Cards] = {}
        self._matches: dict[tuple[_Slot, ...], Verdicts] = {}

    def holds(self, node: Node, now: When) -> Verdicts:
        self._budget.spend(50 + self._deals // 150)
        if isinstance(node, Match):
            return self._match(node, now)
        amounts = self._amounts(node, now)
        enough: Verdicts = amounts >= node.low
        return enough if node.high is None else enough & (amounts <= node.high)

    def _amounts(self, node: Count | Total | Different | Same | Some, now: When) -> NDArray[Any]:
        if isinstance(node, Count):
            return self._count(node.cards, self._by(node.when, now))
        if isinstance(node, Total):
            return self._total(node, self._by(node.when, now))
        amounts = np.zeros(self._deals, np.int16)
        if isinstance(node, Some):
            for part in node.parts:
                amounts += self.holds(part, now)
            return amounts
        for group in node.groups:
            seen = self._count(group, self._by(node.when, now))
            amounts = np.maximum(amounts, seen) if isinstance(node, Same) else amounts + (seen > 0)
        return amounts

    def _by(self, when: When, now: When) -> _Places:
        return self._prizes if when == PRIZES else (0, now.cards if when == NOW else when.cards)

    def _count(self, cards: int, places: _Places) -> Cards:
        if (cards, places) not in self._counts:
            if len(self._counts) == _REMEMBERED_COUNTS:
                self._counts.clear()
            numbers, (start, stop) = self._pack.numbers(cards), places
            self._budget.spend(150 + cards.bit_length() // 100 + (2 + len(numbers)) * self._deals // 120)
            lying = self._places[numbers]
            inside = (lying < stop) & (lying >= start) if start else lying < stop
            self._counts[cards, places] = inside.sum(axis=0, dtype=np.int16)
        return self._counts[cards, places]

    def _total(self, node: Total, places: _Places) -> NDArray[Any]:
        overflows = any(weight * self._pack.size >> 63 for _, weight in node.weights)
        self._budget.spend(len(node.weights) * (40 + (self._deals if overflows else self._deals // 60)))
        total = np.zeros(self._deals, object if overflows else np.int64)
        for cards, weight in node.weights:
            total += self._count(cards, places).astype(total.dtype) * weight
        return total

    def _match(self, node: Match, now: When) -> Verdicts:
        if not node.has_time(now):
            return np.zeros(self._deals, np.bool_)
        slots = tuple((slot.cards, slot.number, self._by(slot.when, now)) for slot in node.slots if slot.number)
        if slots not in self._matches:
            self._matches[slots] = self._fill(slots)
        return self._matches[slots]

    def _fill(self, slots: tuple[_Slot, ...]) -> Verdicts:
        """Which slots a card fits depends on what it is and on where it lies."""
        parts = self._pack.parts([cards for cards, _, _ in slots])
        spans = list(pairwise(sorted({edge for _, _, places in slots for edge in places})))
        self._budget.spend(len(parts) * len(spans) * (10 + 3 * len(slots) + self._deals // 100))
        kinds: dict[tuple[int, ...], Cards] = {}
        for part in parts:
            for first, end in spans:
                fit = tuple(
                    n for n, (cards, _, (start, stop)) in enumerate(slots) if start <= first < stop and cards & part
                )
                if fit:
                    kinds[fit] = self._count(part, (first, end)) + kinds.get(fit, 0)
        # Cards that fit few slots are handed out first.
        order = sorted(kinds, key=len)
        hands = np.array([kinds[fit] for fit in order], np.int16).reshape(len(order), self._deals)
        fits = [[kind for kind, fit in enumerate(order) if slot in fit] for slot in range(len(slots))]
        return fill_slots(hands, [number for _, number, _ in slots], fits, self._budget)
