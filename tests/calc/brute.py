"""Chances found by dealing every possibility. Nothing here comes from `calc`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations


def orders(cards):
    """Every distinct order of the cards. All are equally likely."""
    if not cards:
        yield ()
    for card in dict.fromkeys(cards):
        rest = list(cards)
        rest.remove(card)
        for order in orders(rest):
            yield (card, *order)


def deals(cards, cuts):
    """Pairs of an order and its weight: one order for all that differ only between two neighbouring cuts."""
    kinds = list(dict.fromkeys(cards))
    numbered = tuple(sorted(map(kinds.index, cards)))
    for order, weight in _deals(numbered, sorted({cut for cut in cuts if 0 < cut < len(cards)}), 0):
        yield tuple(kinds[number] for number in order), weight


def _deals(cards, cuts, dealt):
    if not cuts:
        yield cards, 1
        return
    for hand, rest, ways in _hands(cards, cuts[0] - dealt):
        for order, weight in _deals(rest, cuts[1:], cuts[0]):
            yield hand + order, ways * weight


@cache
def _hands(cards, size):
    hands = Counter(combinations(cards, size))
    return [(hand, tuple((Counter(cards) - Counter(hand)).elements()), ways) for hand, ways in hands.items()]


def share(weighted_orders, holds, condition=lambda order: True):
    """How often `holds` is true where `condition` is; None where it never is."""
    hits = total = 0
    for order, weight in weighted_orders:
        if condition(order):
            total += weight
            hits += weight * holds(order)
    return Fraction(hits, total) if total else None


def chance(case, seen=None, turn=None):
    """The answer to a case from generate.py; None if its condition is impossible."""
    trial = case.trial(seen, turn)
    return share(deals(case.shuffled, trial.cuts), trial.holds, trial.condition)
