"""What big integers cost, in the budget's units and in memory."""

from calc.errors import TooWideError

MOST_BYTES = 135_000_000
# CPython multiplies in 30-bit digits, by Karatsuba's method above 70 of them.
_KARATSUBA_BITS = 30 * 70


def product_work(first_bits: int, second_bits: int) -> int:
    short, long = sorted((first_bits, second_bits))
    work = long * short // 80_000
    while short > _KARATSUBA_BITS:
        short, work = short // 2, work * 25 // 32
    return work + long // 2_000


def binomial_bits(cards: int, drawn: int) -> int:
    """About the length of the largest of C(cards, 0) to C(cards, drawn)."""
    return min(cards, drawn * ((cards // (drawn + 1)).bit_length() + 1))


def binomial_work(cards: int, drawn: int) -> int:
    """Enough for `math.comb`, or for reducing a fraction of that size."""
    bits = binomial_bits(cards, drawn)
    return 1 + bits // 12 + bits * bits // 6_000


def bytes_of(bits: int) -> int:
    return 32 + bits * 2 // 15


def check_memory(used: int) -> None:
    if used > MOST_BYTES:
        raise TooWideError
