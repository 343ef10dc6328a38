"""Swaps: some cards are set aside, replaced, and then shuffled back or put on the bottom."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb, lcm
from operator import add, mul

from calc.methods.mulligan.hands import Hand, count_hands, hands, less
from calc.methods.mulligan.later_draws import LaterDraws
from calc.methods.mulligan.strategy import Strategy
from calc.model.games import MulliganRule

_MOST_COUNTS_KEPT = 1_000_000


class Swap(Strategy):
    def __init__(self, draws: LaterDraws, rule: MulliganRule) -> None:
        super().__init__(draws, [0])
        unseen = draws.size - draws.opener
        self.most = min(rule.most or draws.opener, unseen)
        self._shuffled_back = rule.shuffled_back
        # Every worth is a share of one total, so that swaps of different sizes compare as integers.
        totals = [
            comb(unseen, swapped) * draws.total(unseen if rule.shuffled_back else unseen - swapped)
            for swapped in range(self.most + 1)
        ]
        self.total = lcm(*totals)
        self._scales = [self.total // total for total in totals]
        self._worths: dict[tuple[object, ...], int] = {}
        self._outcomes: dict[tuple[object, ...], list[int]] = {}
        self._dealt: dict[tuple[Hand, int], list[int]] = {}
        self._stored = 0

    @property
    def chance(self) -> Fraction:
        return self._played[0]

    @property
    def shares(self) -> list[Fraction]:
        return self._played[1]

    def keeps(self, look: int, hand: Hand) -> bool:
        return not any(self.put_back(look, hand))

    def put_back(self, look: int, hand: Hand) -> Hand:
        return self.best(hand)[1]

    def best(self, hand: Hand) -> tuple[int, Hand]:
        """The best worth and the swap that gives it. A hand stays whole unless a swap is better."""
        nothing = (0,) * len(hand)
        whole = self.worth(hand, nothing)
        if whole == self.total or (self.draws.keep_start is not None and self.draws.meets(self.draws.keep_start, hand)):
            return whole, nothing
        worth, swapped = self.best_swap(hand)
        return (worth, swapped) if worth > whole else (whole, nothing)

    def best_swap(self, hand: Hand) -> tuple[int, Hand]:
        """The best swap of at least one card. Among equals, it is one that gives up the fewest cards of use."""
        needed = [card.enough for card in self.draws.machine.classes]
        swaps = [swapped for swapped in self._swaps(hand, needed) if any(swapped)]
        best = max(
            swaps,
            key=lambda swapped: (self.worth(hand, swapped), sum(map(min, less(hand, swapped), needed))),
            default=(0,) * len(hand),
        )
        return self.worth(hand, best), best

    def worth(self, hand: Hand, swapped: Hand) -> int:
        """The chance after this swap, out of `total`."""
        draws = self.draws
        draws.budget.spend(80 + 15 * len(hand))
        state, steps = draws.machine.plan(draws.after(draws.start, less(hand, swapped)), (0, *draws.later))
        if state in (0, draws.machine.true):
            return self.total if state else 0
        # Classes that are alike for what is left of the question are counted as the first of them.
        groups = [step.classes for step in steps]
        groups += [rest] if (rest := sorted(set(range(len(hand))).difference(*groups))) else []
        deck = tuple([sum([draws.counts[index] - hand[index] for index in group]) for group in groups])
        returns = self._shuffled_back and bool(draws.later)
        back = tuple([sum([swapped[index] for index in group]) if returns else 0 for group in groups])
        key = state, deck, back, sum(swapped)
        if key not in self._worths:
            self._worths[key] = self._replace(tuple([group[0] for group in groups]), *key)
        return self._worths[key]

    @cached_property
    def _played(self) -> tuple[Fraction, list[Fraction]]:
        draws = self.draws
        draws.budget.spend(100 * count_hands(draws.counts, draws.opener))
        won, by_size = 0, [0] * (self.most + 1)
        for hand, ways in draws.openers():
            worth, swapped = self.best(hand)
            won += ways * worth
            by_size[sum(swapped)] += ways
        deals = sum(by_size)
        return Fraction(won, deals * self.total), [Fraction(ways, deals) for ways in by_size]

    def _swaps(self, hand: Hand, needed: list[int]) -> Iterator[Hand]:
        if self.draws.is_monotone and self.most == self.draws.opener:
            # A card of no further use is never better than a new one.
            return product(*(range(max(0, held - enough), held + 1) for held, enough in zip(hand, needed, strict=True)))
        return (swapped for size in range(self.most + 1) for swapped, _ in hands(hand, size))

    def _replace(self, firsts: Hand, state: int, deck: Hand, back: Hand, number: int) -> int:
        """Sums over the replacements. What each is worth depends only on the cards kept, so hands share that list."""
        self.draws.budget.spend(30 + comb(len(deck) + number - 1, number))
        cards = tuple(map(add, deck, back)) if self.draws.later else (number,) * len(deck)
        key = firsts, state, cards, number
        if key not in self._outcomes:
            self._outcomes[key] = list(self._outcomes_of(*key))
        return sum(map(mul, self._deals(deck, number), self._outcomes[key])) * self._scales[number]

    def _outcomes_of(self, firsts: Hand, state: int, cards: Hand, number: int) -> Iterator[int]:
        """The winning later draws after each set of replacements, in the order of `_deals`."""
        draws = self.draws
        draws.budget.spend((40 + 8 * len(firsts)) * comb(len(firsts) + number - 1, number))
        for replacements in combinations_with_replacement(firsts, number):
            drawn, left = [0] * len(self.classes), [0] * len(self.classes)
            for first, count in zip(firsts, cards, strict=True):
                drawn[first] = replacements.count(first)
                left[first] = count - drawn[first]
            yield draws.ways(draws.after(state, drawn), left) if min(left) >= 0 else 0

    def _deals(self, deck: Hand, number: int) -> list[int]:
        """The ways to draw each set of replacements, those with the most of the first group first."""
        if len(deck) == 1:
            return [comb(deck[0], number)]
        if (deck, number) not in self._dealt:
            length = comb(len(deck) + number - 1, number)
            self.draws.budget.spend(40 + length)
            self._stored += length
            if self._stored > _MOST_COUNTS_KEPT:
                self._dealt, self._stored = {}, length
            deals: list[int] = []
            for taken in range(number, -1, -1):
                first = comb(deck[0], taken)
                deals += [first * rest for rest in self._deals(deck[1:], number - taken)]
            self._dealt[deck, number] = deals
        return self._dealt[deck, number]
