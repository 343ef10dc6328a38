"""Polynomials packed into integers. Coefficient n counts the ways with n cards drawn."""

from collections.abc import Sequence
from math import comb
from operator import mul

from calc.budget import Budget
from calc.engine import cost
from calc.engine.cost import binomial_bits, binomial_work, product_work

_SMALL_DECK = 128
_SHORT_ROW = 24


def binomials(cards: int, low: int, high: int) -> list[int]:
    """C(cards, low) to C(cards, high)."""
    if high - low < _SHORT_ROW and cards <= _SMALL_DECK:
        return [comb(cards, drawn) for drawn in range(low, high + 1)]
    row = [comb(cards, low)]
    for drawn in range(low, high):
        row.append(row[-1] * (cards - drawn) // (drawn + 1))
    return row


def check_memory(values: int, bits: int) -> None:
    """Refuses to hold so many entries of this size in a dictionary."""
    cost.check_memory(values * (100 + cost.bytes_of(bits)))


def unpack(packed: int, width: int, length: int) -> list[int]:
    """`width` is a whole number of bytes."""
    if length <= _SHORT_ROW:
        mask = (1 << width) - 1
        return [packed >> shift & mask for shift in range(0, width * length, width)]
    step = width // 8
    data = packed.to_bytes(step * length, "little")
    return [int.from_bytes(data[start : start + step], "little") for start in range(0, len(data), step)]


class Polynomials:
    """The packing for one walk: `tracked` cards matter, `filler` do not, and each of `draws` is asked about."""

    __slots__ = ("budget", "draws", "filler", "full", "packs_filler", "top", "width")

    def __init__(self, tracked: int, filler: int, draws: Sequence[int], budget: Budget) -> None:
        # For a table of a small deck, one more product is quicker than a sum for each row.
        self.packs_filler = len(draws) > 2 and tracked + filler <= _SMALL_DECK
        cards = tracked + filler if self.packs_filler else tracked
        self.top = min(max(draws), cards)
        if cards > _SMALL_DECK:
            budget.spend(binomial_work(cards, self.top) + self.top * binomial_bits(cards, self.top) // 2_000)
        self.width = comb(cards, min(self.top, cards // 2)).bit_length() + 7 & -8
        self.full = (1 << self.width * (self.top + 1)) - 1
        self.filler = filler
        self.draws = draws
        self.budget = budget

    def row(self, cards: int, low: int = 0, high: int | None = None) -> int:
        """The ways to draw from `low` to `high` of so many cards, with `low` as coefficient 0."""
        high = min(cards, self.top, cards if high is None else high)
        width = self.width
        if high - low < _SHORT_ROW and high < _SMALL_DECK:
            packed = 0
            for drawn in range(high, low - 1, -1):
                packed = packed << width | comb(cards, drawn)
            return packed
        self.budget.spend((high - low) * (4 + width // 150) + binomial_work(cards, low))
        data = b"".join(ways.to_bytes(width // 8, "little") for ways in binomials(cards, low, high))
        return int.from_bytes(data, "little")

    def times(self, first: int, second: int, shift: int) -> int:
        """A long product, moved up by `shift` bits. Zeros at the bottom and overflow at the top are left out of it."""
        zeros = max(0, (first & -first).bit_length() - 1) // self.width * self.width
        room = self.full >> shift + zeros
        first, second = first >> zeros & room, second & room
        self.budget.spend(12 + self.full.bit_length() // 400 + product_work(first.bit_length(), second.bit_length()))
        return (first * second & room) << shift + zeros

    def ways(self, packed: int) -> list[int]:
        """For each draw, the ways once the filler makes up the rest."""
        width = self.width
        if self.packs_filler:
            packed *= self.row(self.filler)
            mask = (1 << width) - 1
            return [packed >> width * drawn & mask for drawn in self.draws]
        length = -(-packed.bit_length() // width)
        coefficients = unpack(packed, width, length)
        fewest, most = max(0, min(self.draws) - length), max(self.draws)
        if most > _SHORT_ROW:
            bits = binomial_bits(self.filler, most)
            self.budget.spend(len(self.draws) * length * (1 + product_work(width, bits)) + most * (3 + bits // 200))
        fillers = binomials(self.filler, fewest, most)[::-1]
        return [sum(map(mul, coefficients, fillers[most - drawn : most - drawn + length])) for drawn in self.draws]
