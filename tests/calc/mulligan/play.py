"""Mulligans played out card by card, trying every choice. Nothing here comes from `calc`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.calc.brute import deals


class Order(tuple):
    """None stands in the opener for a card that went to the bottom."""

    def __getitem__(self, places):
        return [card for card in tuple(self)[places] if card is not None]


class Table:
    """A deck, and a question that looks at an order only at `cuts`. Cards are numbers into `kinds`."""

    def __init__(self, shuffled, opener, holds, cuts, keep=None):
        self.kinds = list(dict.fromkeys(shuffled))
        self.deck = tuple(sorted(map(self.kinds.index, shuffled)))
        self.opener, self.holds, self.keep = opener, holds, keep
        self.cuts = [cut - opener for cut in cuts if cut > opener]
        self.later = cache(self._later)

    def _later(self, hand, deck):
        front = [None] * (self.opener - len(hand)) + [self.kinds[card] for card in hand]
        dealt = list(deals([self.kinds[card] for card in deck], self.cuts))
        return Fraction(
            sum(ways * self.holds(Order([*front, *order])) for order, ways in dealt), sum(w for _, w in dealt)
        )

    def average(self, cards, size, worth):
        hands = Counter(combinations(cards, size))
        return sum(ways * worth(hand) for hand, ways in hands.items()) / Fraction(hands.total())

    def meets_keep(self, hand):
        return self.keep([self.kinds[card] for card in hand])

    def keeping(self, hand, bottomed):
        return max(self.later(kept, without(self.deck, hand)) for kept in combinations(hand, len(hand) - bottomed))

    def london(self, looks):
        bottomed, *rest = looks
        mulligan = self.london(rest) if rest else None

        def worth(hand):
            kept = self.keeping(hand, bottomed)
            if mulligan is None:
                return kept
            return (kept if self.meets_keep(hand) else mulligan) if self.keep else max(kept, mulligan)

        return self.average(self.deck, self.opener, worth)

    def swapping(self, hand, out, shuffled_back):
        unseen = without(self.deck, hand)

        def worth(new):
            deck = without(unseen, new) + out * shuffled_back
            return self.later(tuple(sorted(without(hand, out) + new)), tuple(sorted(deck)))

        return self.average(unseen, len(out), worth)

    def swap(self, most, shuffled_back):
        def worth(hand):
            limit = 0 if self.keep and self.meets_keep(hand) else min(most, len(self.deck) - self.opener)
            choices = {out for size in range(limit + 1) for out in combinations(hand, size)}
            return max(self.swapping(hand, out, shuffled_back) for out in choices)

        return self.average(self.deck, self.opener, worth)


def without(cards, gone):
    return tuple(sorted((Counter(cards) - Counter(gone)).elements()))
