"""The physical cards of a problem, numbered from 0."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from calc.methods.dealer.shuffle import Cards
from calc.model.problem import Problem

Numbers = NDArray[np.intp]


class Pack:
    """The cards of a known hand have the lowest numbers."""

    def __init__(self, problem: Problem) -> None:
        self._width = len(problem.counts)
        hand = np.array(problem.hand or [0] * self._width)
        entries = np.arange(self._width)
        self.entries: Numbers = np.concatenate([entries.repeat(hand), entries.repeat(problem.counts - hand)])
        self.size = len(self.entries)
        self.known = int(hand.sum())
        self.cards: Cards = np.arange(self.size, dtype=np.int16)
        # Fills a place whose card was put back.
        self.no_card = self.size
        self._numbers: dict[int, Numbers] = {}
        self._parts: dict[tuple[int, ...], list[int]] = {}

    def numbers(self, cards: int) -> Numbers:
        """The cards in a set of entries."""
        if cards not in self._numbers:
            octets = np.frombuffer(cards.to_bytes(self._width // 8 + 1, "little"), np.uint8)
            self._numbers[cards] = np.flatnonzero(np.unpackbits(octets, bitorder="little").view(np.bool_)[self.entries])
        return self._numbers[cards]

    def parts(self, sets: Sequence[int]) -> list[int]:
        """The regions of the sets' Venn diagram."""
        key = tuple(sets)
        if key not in self._parts:
            parts: list[int] = []
            for cards in sets:
                pieces = [piece for part in parts for piece in (part & cards, part & ~cards)]
                parts = [piece for piece in (*pieces, cards & ~sum(parts)) if piece]
            self._parts[key] = parts
        return self._parts[key]
