"""Polynomials packed into integers. Coefficient n counts the ways with n cards drawn."""

from collections.abc import Sequence
from math import comb
from operator import mul

from calc.budget import Budget
from calc.methods.engine import cost
from calc.methods.engine.cost import binomial_bits, binomial_work, product_work

SMALL_DECK = 128
# Products longer than this are paid for one by one.
LONG_BITS = 4_000
_SHORT_ROW = 24


def binomials(cards: int, low: int, high: int) -> list[int]:
    """C(cards, low) to C(cards, high)."""
    if high - low < _SHORT_ROW and cards <= SMALL_DECK:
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


def pack(coefficients: Sequence[int], width: int) -> int:
    return int.from_bytes(b"".join([ways.to_bytes(width // 8, "little") for ways in coefficients]), "little")


def multiply(first: Sequence[int], second: Sequence[int], length: int, budget: Budget) -> list[int]:
    """The first `length` coefficients of a product, packed no wider than it needs."""
    width = max(first).bit_length() + max(second).bit_length() + len(second).bit_length() + 7 & -8
    length = min(length, len(first) + len(second) - 1)
    budget.spend(length * (6 + width // 100) + product_work(len(first) * width, len(second) * width))
    return unpack(pack(first, width) * pack(second, width) & (1 << width * length) - 1, width, length)


def with_filler(coefficients: Sequence[int], filler: int, draws: Sequence[int], budget: Budget) -> list[int]:
    """For each draw, the ways once the filler makes up the rest."""
    length = len(coefficients)
    fewest, most = max(0, min(draws) - length), max(draws)
    if length and most > _SHORT_ROW:
        bits = binomial_bits(filler, most)
        budget.spend(len(draws) * length * (1 + product_work(max(coefficients).bit_length(), bits)))
        budget.spend(binomial_work(filler, fewest) + (most - fewest) * (3 + bits // 200))
    fillers = binomials(filler, fewest, most)[::-1]
    return [sum(map(mul, coefficients, fillers[most - drawn : most - drawn + length])) for drawn in draws]


class Polynomials:
    """The packing for one walk: `tracked` cards matter, `filler` do not, and each of `draws` is asked about."""

    __slots__ = ("budget", "draws", "filler", "full", "packs_filler", "top", "width")

    def __init__(self, tracked: int, filler: int, draws: Sequence[int], budget: Budget) -> None:
        # For a table of a small deck, one more product is quicker than a sum for each row.
        self.packs_filler = len(draws) > 2 and tracked + filler <= SMALL_DECK
        cards = tracked + filler if self.packs_filler else tracked
        self.top = min(max(draws), cards)
        if cards > SMALL_DECK:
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
        if high - low < _SHORT_ROW and high < SMALL_DECK:
            packed = 0
            for drawn in range(high, low - 1, -1):
                packed = packed << width | comb(cards, drawn)
            return packed
        self.budget.spend((high - low) * (4 + width // 150) + binomial_work(cards, low))
        return pack(binomials(cards, low, high), width)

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
        return with_filler(
            unpack(packed, width, -(-packed.bit_length() // width)), self.filler, self.draws, self.budget
        )
