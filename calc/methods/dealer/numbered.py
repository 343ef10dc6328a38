"""The physical cards of a problem, numbered from 0."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from calc.methods.dealer.shuffle import Cards
from calc.model.card_sets import venn_regions
from calc.model.problem import Problem

Numbers = NDArray[np.intp]


class NumberedCards:
    """The cards of a known hand have the lowest numbers."""

    def __init__(self, problem: Problem) -> None:
        self._width = len(problem.counts)
        hand = np.array(problem.hand or [0] * self._width)
        entries = np.arange(self._width)
        held = np.array(problem.hand_order) if problem.hand_order else entries.repeat(hand)
        self.entries: Numbers = np.concatenate([held, entries.repeat(problem.counts - hand)])
        self.replaces = problem.replaces
        self.size = len(self.entries)
        self.known = int(hand.sum())
        self.cards: Cards = np.arange(self.size, dtype=np.int16)
        # Fills a place whose card was put back.
        self.no_card = self.size
        self._numbers: dict[int, Numbers] = {}
        self._parts: dict[tuple[int, ...], list[int]] = {}

    def numbers(self, mask: int) -> Numbers:
        """The cards in a set of entries."""
        if mask not in self._numbers:
            octets = np.frombuffer(mask.to_bytes(self._width // 8 + 1, "little"), np.uint8)
            self._numbers[mask] = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_)[self.entries])
        return self._numbers[mask]

    def parts(self, sets: Sequence[int]) -> list[int]:
        key = tuple(sets)
        if key not in self._parts:
            self._parts[key] = venn_regions(sets)
        return self._parts[key]
