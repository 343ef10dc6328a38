"""Judges a question on dealt cards by looking at them. Nothing here comes from the engine."""

from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget
from calc.methods.dealer.layout import Layout, Places
from calc.methods.dealer.matching import fill_slots
from calc.methods.dealer.numbered import NumberedCards, Numbers
from calc.methods.dealer.shuffle import Cards, Verdicts
from calc.model.terms import Before, Count, Different, Match, Node, Same, Some, Theirs, Total, with_zones
from calc.model.zones import Point, Zone

_UNSEEN = np.iinfo(np.int16).max
_REMEMBERED_COUNTS = 500

_Slot = tuple[int, int, Places]


class Judge:
    """`dealt` holds each deal's cards as the layout has them, or only the first of those."""

    def __init__(self, numbered: NumberedCards, layout: Layout, dealt: Cards, budget: Budget) -> None:
        # For the deals of an opponent's own deck that go with these.
        self.opponent: Judge | None = None
        self._dealt = dealt
        depth, self._deals = dealt.shape
        budget.spend(200 + depth * (30 + self._deals // 16) + numbered.size * self._deals // 150)
        self._numbered = numbered
        self._budget = budget
        self._by = layout.places
        # Where each card lies in each deal.
        self._places = np.full((numbered.size + 1, self._deals), _UNSEEN, np.int16)
        cells, columns = self._places.reshape(-1), np.arange(self._deals)
        for place, cards in enumerate(dealt):
            cells[cards.astype(np.intp) * self._deals + columns] = place
        self._counts: dict[tuple[int, Places], Cards] = {}
        self._matches: dict[tuple[_Slot, ...], Verdicts] = {}

    def holds(self, node: Node, point: Point) -> Verdicts:
        self._budget.spend(50 + self._deals // 150)
        if isinstance(node, Match):
            return self._match(node, point)
        if isinstance(node, Before):
            return self._race(node, point)
        if isinstance(node, Theirs):
            return cast(Judge, self.opponent).holds(node.part, point)
        amounts = self._amounts(node, point)
        enough: Verdicts = amounts >= node.low
        return enough if node.high is None else enough & (amounts <= node.high)

    def _race(self, race: Before, point: Point) -> Verdicts:
        (stretch,) = race.zone.at(point).stretches
        won, running = np.zeros(self._deals, np.bool_), np.ones(self._deals, np.bool_)
        for stop in range(race.first_look, (stretch.stop or 0) + 1):
            so_far = Zone((stretch._replace(stop=stop),))
            first, second = (with_zones(side, {race.zone: so_far}.__getitem__) for side in (race.first, race.second))
            running &= ~self.holds(second, point)
            won |= running & self.holds(first, point)
            running &= ~won
            if not running.any():
                break
        return won

    def _amounts(self, node: Count | Total | Different | Same | Some, point: Point) -> NDArray[Any]:
        if isinstance(node, Count):
            return self._count(node.mask, self._by(node.zone, point))
        if isinstance(node, Total):
            return self._total(node, self._by(node.zone, point))
        amounts = np.zeros(self._deals, np.int16)
        if isinstance(node, Some):
            for part in node.parts:
                amounts += self.holds(part, point)
            return amounts
        for group in node.groups:
            seen = self._count(group, self._by(node.zone, point))
            amounts = np.maximum(amounts, seen) if isinstance(node, Same) else amounts + (seen > 0)
        return amounts

    def _count(self, mask: int, places: Places) -> Cards:
        if (mask, places) not in self._counts:
            if len(self._counts) == _REMEMBERED_COUNTS:
                self._counts.clear()
            numbers = self._numbered.numbers(mask)
            self._budget.spend(150 + mask.bit_length() // 100)
            self._counts[mask, places] = self._found(numbers, places).sum(axis=0, dtype=np.int16)
        return self._counts[mask, places]

    def _found(self, numbers: Numbers, places: Places) -> Verdicts:
        """Whether each of the cards lies in the places; or, as one that is put back has many, the other way round."""
        if self._numbered.replaces:
            cards = np.concatenate([self._dealt[start:stop] for start, stop in places])
            self._budget.spend(300 + cards.size // 15)
            return np.isin(cards, numbers, kind="table")
        self._budget.spend((2 + len(numbers)) * self._deals // 120)
        lying = self._places[numbers]
        return reduce(or_, ((lying < stop) & (lying >= start) if start else lying < stop for start, stop in places))

    def _total(self, node: Total, places: Places) -> NDArray[Any]:
        overflows = any(abs(weight) * len(self._dealt) >> 63 for _, weight in node.weights)
        self._budget.spend(len(node.weights) * (40 + (self._deals if overflows else self._deals // 60)))
        total = np.zeros(self._deals, object if overflows else np.int64)
        for mask, weight in node.weights:
            total += self._count(mask, places).astype(total.dtype) * weight
        return total

    def _match(self, node: Match, point: Point) -> Verdicts:
        if not node.has_time(point):
            return np.zeros(self._deals, np.bool_)
        slots = tuple((slot.mask, slot.number, self._by(slot.zone, point)) for slot in node.slots if slot.number)
        if slots not in self._matches:
            self._matches[slots] = self._fill(slots)
        return self._matches[slots]

    def _fill(self, slots: tuple[_Slot, ...]) -> Verdicts:
        """Which slots a card fits depends on what it is and on where it lies."""
        parts = self._numbered.parts([mask for mask, _, _ in slots])
        spans = list(pairwise(sorted({edge for _, _, places in slots for ends in places for edge in ends})))
        self._budget.spend(len(parts) * len(spans) * (10 + 3 * len(slots) + self._deals // 100))
        kinds: dict[tuple[int, ...], Cards] = {}
        for part in parts:
            for first, end in spans:
                fit = tuple(
                    n
                    for n, (mask, _, places) in enumerate(slots)
                    if mask & part and any(start <= first < stop for start, stop in places)
                )
                if fit:
                    kinds[fit] = self._count(part, ((first, end),)) + kinds.get(fit, 0)
        # Cards that fit few slots are handed out first.
        order = sorted(kinds, key=len)
        hands = np.array([kinds[fit] for fit in order], np.int16).reshape(len(order), self._deals)
        fits = [[kind for kind, fit in enumerate(order) if slot in fit] for slot in range(len(slots))]
        return fill_slots(hands, [number for _, number, _ in slots], fits, self._budget)
