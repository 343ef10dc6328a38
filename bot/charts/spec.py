"""What a chart shows. Chances run from 0 to 1; they are floats because they are only drawn."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bars:
    """A chance for each label. `marked` holds the positions of the bars that answer the question."""

    title: str
    axis: str
    labels: Sequence[str]
    chances: Sequence[float]
    marked: frozenset[int] = frozenset()
    target: float | None = None
    # Lying down, the first on top: for long labels such as card names.
    horizontal: bool = False


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[int]
    chances: Sequence[float]


@dataclass(frozen=True)
class Curves:
    """Chances against turns, cards seen or copies. `marked` is the x that was asked about."""

    title: str
    axis: str
    series: Sequence[Series]
    marked: int | None = None
    target: float | None = None


@dataclass(frozen=True)
class Convergence:
    """A simulated rate settling, with its 95% band."""

    title: str
    deals: Sequence[int]
    rates: Sequence[float]
    lows: Sequence[float]
    highs: Sequence[float]
    exact: float | None = None


@dataclass(frozen=True)
class Mark:
    """One figure of a poster. Its `size` is from 0 to 1."""

    label: str
    size: float
    text: str
    is_weak: bool = False
    # A mana symbol, whose colour it takes.
    symbol: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    marks: Sequence[Mark]
    horizontal: bool = False


@dataclass(frozen=True)
class Poster:
    """A deck on one card: its main figures as rings, then small panels."""

    title: str
    lines: Sequence[str]
    warnings: Sequence[str]
    # Mana symbols, shown beside the title.
    symbols: Sequence[str]
    rings: Sequence[Mark]
    panels: Sequence[Panel]
    footer: str


Chart = Bars | Curves | Convergence | Poster
