"""A set of cards is a bit mask over a deck's entries."""

from collections.abc import Iterable, Iterator, Sequence

Mask = int


def members(mask: Mask) -> Iterator[int]:
    """The entries in a set."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def size_of(mask: Mask, counts: Sequence[int]) -> int:
    if mask & (mask - 1):
        return sum(counts[index] for index in members(mask))
    return counts[mask.bit_length() - 1] if mask else 0


def union(masks: Iterable[Mask]) -> Mask:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def venn_regions(masks: Iterable[Mask]) -> list[Mask]:
    """The cards of these sets, in kinds that no set tells apart."""
    regions: list[Mask] = []
    covered = 0
    for mask in dict.fromkeys(masks):
        pieces = [piece for region in regions for piece in (region & mask, region & ~mask)]
        regions = [piece for piece in (*pieces, mask & ~covered) if piece]
        covered |= mask
    return regions
