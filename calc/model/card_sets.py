"""A set of cards is a bit mask over a deck's entries."""

from collections.abc import Iterator, Sequence


def members(cards: int) -> Iterator[int]:
    """The entries in a set."""
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def size_of(cards: int, counts: Sequence[int]) -> int:
    if cards & (cards - 1):
        return sum(counts[index] for index in members(cards))
    return counts[cards.bit_length() - 1] if cards else 0
