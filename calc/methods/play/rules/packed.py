"""A multiset packed into one integer, so that adding, removing and hashing are single operations.

Each kind has two fields. Only a deck uses both: the first for its shuffled cards, and the second for its bottom.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from calc import limits

Cards = int
Library = int

BOTTOM = 15
_STRIDE = 2 * BOTTOM
_FIELD = (1 << BOTTOM) - 1
# An entry of the deck may be there as several kinds.
MOST_KINDS = 2 * limits.DECK_SIZE
SHUFFLED = _FIELD * ((1 << _STRIDE * MOST_KINDS) - 1) // ((1 << _STRIDE) - 1)


# For what is worked out about hands, of which a real deck has millions.
remembered = lru_cache(1 << 12)


def one(index: int) -> Cards:
    return 1 << _STRIDE * index


def size(cards: Cards) -> int:
    """Like casting out nines."""
    return cards % _FIELD


def unpack(cards: Cards) -> list[tuple[int, int]]:
    """The index and count of each kind that is present, from the last to the first."""
    found = []
    while cards:
        index = (cards.bit_length() - 1) // _STRIDE
        count = cards >> _STRIDE * index
        found.append((index, count))
        cards -= count << _STRIDE * index
    return found


def with_bottom_shuffled_in(library: Library) -> Library:
    return (library & SHUFFLED) + (library >> BOTTOM & SHUFFLED)


def deals(cards: Cards, number: int) -> list[tuple[Cards, int]]:
    """Every choice of that many of the cards, with the ways to deal it."""
    later, done = size(cards), []
    partial = [(0, number, 1)] if number <= later else []
    for index, count in unpack(cards):
        unit, following = one(index), []
        later -= count
        for dealt, left, ways in partial:
            for taken in range(max(0, left - later), min(left, count) + 1):
                if taken == left:
                    done.append((dealt + taken * unit, ways * comb(count, taken)))
                else:
                    following.append((dealt + taken * unit, left - taken, ways * comb(count, taken)))
        partial = following
    return done if number else [(0, 1)]


def count_deals(cards: Cards, number: int) -> int:
    return count_choices(cards, number, number)


def count_choices(cards: Cards, fewest: int, most: int) -> int:
    """How many `choices` would give."""
    by_size = [1] + [0] * most
    for _, count in unpack(cards):
        by_size = [sum(by_size[max(0, total - count) : total + 1]) for total in range(most + 1)]
    return sum(by_size[fewest:])


def choices(cards: Cards, fewest: int, most: int) -> Iterator[Cards]:
    """The largest first."""
    for number in range(min(most, size(cards)), fewest - 1, -1):
        for chosen, _ in deals(cards, number):
            yield chosen
