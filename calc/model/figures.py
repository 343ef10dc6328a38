"""A chance as it is reported: exact, or a rate that was dealt, with how far from the truth it may be."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

# The normal distribution's 97.5th percentile.
_Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    hits: int
    deals: int

    @property
    def rate(self) -> Fraction:
        return Fraction(self.hits, self.deals)

    @property
    def interval(self) -> tuple[Fraction, Fraction]:
        """Wilson's 95% interval, which keeps a width when every deal hits or none does."""
        misses = self.deals - self.hits
        return self._lowest(self.hits, misses), 1 - self._lowest(misses, self.hits)

    def _lowest(self, hits: int, misses: int) -> Fraction:
        # The usual formula, rearranged to have no subtraction: no hits gives exactly 0.
        spread = _Z * sqrt(hits * misses / self.deals + _Z**2 / 4)
        return Fraction(hits * hits / self.deals / (hits + _Z**2 / 2 + spread))


@dataclass(frozen=True)
class Figure:
    value: Fraction
    # None when the value is exact.
    estimate: Estimate | None = None

    @classmethod
    def estimated(cls, estimate: Estimate) -> "Figure":
        return cls(estimate.rate, estimate)


@dataclass(frozen=True)
class TurnRow:
    turn: int
    going: str
    seen: int
    figure: Figure
