"""Showing exact numbers. Rounding happens here and nowhere else."""

from decimal import Decimal
from fractions import Fraction

_MOST_DECIMALS = 8
_LONGEST_FRACTION = 60
_IRREGULAR = {"copy": "copies", "die": "dice", "domino": "dominoes"}


def digits(number: int) -> str:
    """`str` refuses integers of more than 4,300 digits."""
    return format(Decimal(number), "f")


def exact(number: Fraction) -> str:
    whole = digits(number.numerator)
    return whole if number.denominator == 1 else f"{whole}/{digits(number.denominator)}"


def read_exact(text: str) -> Fraction:
    """The reverse of `exact`."""
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))


def short_fraction(number: Fraction) -> str:
    if len(text := exact(number)) <= _LONGEST_FRACTION:
        return text
    parts = text.split("/")
    return "/".join(p if len(p) < 20 else f"{p[:6]}…{p[-6:]}" for p in parts) + f" ({len(parts[-1]):,} digits)"


def decimal(number: Fraction, places: int = 2) -> str:
    """Halves round away from zero."""
    scaled = int(abs(number) * 10**places + Fraction(1, 2))
    whole, rest = divmod(scaled, 10**places)
    return f"{'-' if number < 0 < scaled else ''}{whole}" + (f".{rest:0{places}}" if places else "")


def percent(chance: Fraction, most_decimals: int = _MOST_DECIMALS) -> str:
    """0% and 100% are kept for impossible and certain; near them, two significant digits show."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    gap = min(chance, 1 - chance) * 100
    if gap >= Fraction(1, 200):
        return f"{decimal(chance * 100)}%"
    for places in range(3, most_decimals + 1):
        if gap * 10**places >= (10 if places < most_decimals else 1):
            return f"{decimal(chance * 100, places)}%"
    return f"{scientific(gap)}%" if chance < Fraction(1, 2) else f">99.{'9' * most_decimals}%"


def cell(chance: Fraction) -> str:
    """A percentage narrow enough for a table."""
    return percent(chance, 4)


def points(change: Fraction) -> str:
    """A difference between chances, in percentage points."""
    if change and abs(change) < Fraction(1, 20_000):
        return "+<0.01" if change > 0 else "-<0.01"
    return f"{'+' if change > 0 else ''}{decimal(change * 100)}"


def scientific(number: Fraction) -> str:
    return f"{Decimal(number.numerator) / Decimal(number.denominator):.1e}".replace("e+", "e")


def one_in(chance: Fraction) -> str:
    """Past an even chance, "1 in 1.03" says little: a simple share does, or how rarely it fails."""
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    if chance >= Fraction(9, 10):
        return f"misses {one_in(1 - chance)}"
    if chance > Fraction(1, 2):
        share = chance.limit_denominator(10)
        return f"about {share.numerator} in {share.denominator}"
    times = 1 / chance
    if times >= 10**15:
        return f"about 1 in {scientific(times)}"
    return f"about 1 in {decimal(times, 1) if times < 10 else f'{int(decimal(times, 0)):,}'}"


def target_percent(target: Fraction) -> str:
    """As it was typed, with no rounding."""
    return f"{decimal(target * 100, 10).rstrip('0').rstrip('.')}%"


def plural(number: int, word: str) -> str:
    return f"{number:,} {word if number == 1 else many(word)}"


def many(word: str) -> str:
    return _IRREGULAR.get(word, f"{word}s")
