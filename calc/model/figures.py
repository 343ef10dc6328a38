"""A chance as it is reported: exact, or a rate that was dealt, with how far from the truth it may be."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, sqrt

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
class Shift:
    """How a change to the deck moves a chance."""

    before: Figure
    after: Figure
    # How far the gain may be out, at 95%.
    margin: float = 0

    @classmethod
    def between(cls, before: Figure, after: Figure) -> "Shift":
        """Estimates are taken to be independent, which overstates the margin of any that share their shuffles."""
        intervals = [figure.estimate.interval for figure in (before, after) if figure.estimate]
        return cls(before, after, hypot(*((high - low) / 2 for low, high in intervals)))

    @classmethod
    def paired(cls, before: Sequence[bool], after: Sequence[bool]) -> "Shift":
        """From the same games. Only those that end differently are noise; two more allow for none having done so."""
        games, differing = len(before), sum(map(bool.__ne__, before, after))
        first, second = (Figure.estimated(Estimate(sum(wins), games)) for wins in (before, after))
        return cls(first, second, _Z * sqrt(differing + 2) / games)

    @property
    def gain(self) -> Fraction:
        return self.after.value - self.before.value

    @property
    def is_clear(self) -> bool:
        """Whether it moves the chance by more than the noise."""
        return abs(self.gain) > self.margin


@dataclass(frozen=True)
class TurnRow:
    turn: int
    going: str
    seen: int
    figure: Figure
