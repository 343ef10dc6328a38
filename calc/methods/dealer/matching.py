"""Hands cards out to slots, each card to one. Cards that fit the same slots are one kind."""

from collections.abc import Sequence

import numpy as np

from calc.budget import Budget
from calc.methods.dealer.shuffle import Cards, Verdicts, distinct


def fill_slots(hands: Cards, needs: Sequence[int], fits: Sequence[list[int]], budget: Budget) -> Verdicts:
    """Whether each hand, a column of counts by kind, can fill every slot. `fits` lists the kinds for each slot."""
    deals = hands.shape[1]
    filled, hopeful = np.ones(deals, np.bool_), np.ones(deals, np.bool_)
    # Most hands are settled by letting each slot in turn take the first cards that fit.
    free = hands.copy()
    for need, kinds in sorted(zip(needs, fits, strict=True), key=lambda slot: len(slot[1])):
        budget.spend(200 + len(kinds) * (40 + deals // 100))
        hopeful &= hands[kinds].sum(axis=0, dtype=np.int16) >= need
        if not hopeful.any():
            return hopeful
        short = np.full(deals, need, np.int16)
        for kind in kinds:
            taken = np.minimum(short, free[kind])
            free[kind] -= taken
            short -= taken
        filled &= short == 0
    unsettled = np.flatnonzero(hopeful & ~filled)
    if len(unsettled):
        different, which = distinct(hands[:, unsettled], budget)
        filled[unsettled] = np.array([_Handout(hand, fits, budget).fills(needs) for hand in different])[which]
    return filled


class _Handout:
    """One hand, matched by augmenting paths."""

    def __init__(self, hand: list[int], fits: Sequence[list[int]], budget: Budget) -> None:
        budget.spend(40 + 8 * len(fits) + sum(map(len, fits)) // 2)
        self._free = hand
        self._fits = [[kind for kind in kinds if hand[kind]] for kinds in fits]
        # For each kind, the slots that hold some, and how many.
        self._held: dict[int, dict[int, int]] = {}
        self._budget = budget

    def fills(self, needs: Sequence[int]) -> bool:
        for slot, need in enumerate(needs):
            while need:
                taken = self._take(slot, need, {slot})
                if not taken:
                    return False
                need -= taken
        return True

    def _take(self, slot: int, most: int, asked: set[int]) -> int:
        """Gives the slot up to `most` cards: free ones, or those of a slot that can take others instead."""
        self._budget.spend(12 + 2 * len(self._fits[slot]))
        for kind in self._fits[slot]:
            if taken := min(most, self._free[kind]):
                self._free[kind] -= taken
                return self._give(slot, kind, taken)
        for kind in self._fits[slot]:
            holders = self._held[kind]
            for other, held in list(holders.items()):
                if held and other not in asked:
                    asked.add(other)
                    if taken := self._take(other, min(most, held), asked):
                        holders[other] -= taken
                        return self._give(slot, kind, taken)
        return 0

    def _give(self, slot: int, kind: int, cards: int) -> int:
        holders = self._held.setdefault(kind, {})
        holders[slot] = holders.get(slot, 0) + cards
        return cards
