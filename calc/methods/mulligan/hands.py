"""Hands as counts of each class of cards."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb

Hand = tuple[int, ...]


def hands(counts: Sequence[int], size: int) -> Iterator[tuple[Hand, int]]:
    """Every hand of that size, with the ways to deal it."""
    later = [*accumulate(reversed(counts), initial=0)][::-1]
    stack: list[tuple[Hand, int, int]] = [((), size, 1)] if size <= later[0] else []
    while stack:
        hand, left, ways = stack.pop()
        index = len(hand)
        if not left:
            yield hand + (0,) * (len(counts) - index), ways
            continue
        cards = counts[index]
        for taken in range(max(0, left - later[index + 1]), min(left, cards) + 1):
            stack.append(((*hand, taken), left - taken, ways * comb(cards, taken)))


def count_hands(counts: Sequence[int], size: int) -> int:
    by_size = [1] + [0] * size
    for cards in counts:
        by_size = [sum(by_size[max(0, total - cards) : total + 1]) for total in range(size + 1)]
    return by_size[size]


def less(cards: Sequence[int], taken: Sequence[int]) -> Hand:
    return tuple([have - out for have, out in zip(cards, taken, strict=True)])
