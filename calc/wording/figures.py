"""A figure in words. An estimate never looks like an exact value."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor, log10

from calc.model.figures import Estimate, Figure, Shift
from calc.wording.numbers import cell, decimal, one_in, percent, points, short_fraction

_TOO_WIDE = "since this question is too wide to count exactly"


def figure_percent(figure: Figure) -> str:
    """No number of deals shows that something is impossible or certain."""
    if not figure.estimate:
        return percent(figure.value)
    return f"~{percent(figure.value)}" if 0 < figure.value < 1 else f"~{decimal(100 * figure.value)}%"


def figure_cell(figure: Figure) -> str:
    return f"~{decimal(100 * figure.value)}%" if figure.estimate else cell(figure.value)


def gain_cell(shift: Shift) -> str:
    """A gain inside the noise is not shown as one."""
    if not shift.margin:
        return points(shift.gain) if shift.gain else "0"
    return f"~{points(shift.gain)}" if shift.is_clear else "~0"


def shift_words(shift: Shift) -> str:
    if shift.is_clear:
        change = f"{gain_cell(shift)} {margin_words(shift.margin) if shift.margin else 'points'}"
    else:
        change = f"too close to tell, within {margin_words(shift.margin)}" if shift.margin else "no change"
    return f"{figure_percent(shift.before)} → {figure_percent(shift.after)} ({change})"


def margin_words(margin: float) -> str:
    return f"±{decimal(100 * max(Fraction(margin), Fraction(1, 10_000)))} points"


def headline(figure: Figure) -> str:
    return f"{figure_percent(figure)} · {estimate_words(figure.estimate) if figure.estimate else one_in(figure.value)}"


def estimate_words(estimate: Estimate) -> str:
    if 0 < estimate.rate < 1:
        return "an estimate"
    return f"in {'all' if estimate.hits else 'none'} of {estimate.deals:,} games"


def precision(figure: Figure) -> list[str]:
    """The exact fraction, or how far an estimate may be out."""
    if estimate := figure.estimate:
        return [f"An estimate from {estimate.deals:,} shuffles, {_TOO_WIDE}. 95% interval: {interval_words(estimate)}."]
    return [f"Exactly {short_fraction(figure.value)}"] if 0 < figure.value < 1 else []


def precision_of_all(figures: Iterable[Figure]) -> list[str]:
    """Nothing if they are all exact."""
    if not (estimates := [figure.estimate for figure in figures if figure.estimate]):
        return []
    error = max(abs(end - estimate.rate) for estimate in estimates for end in estimate.interval)
    cause = f"Estimates from {min(estimate.deals for estimate in estimates):,} shuffles, {_TOO_WIDE}."
    return [
        f"{cause} Each 95% interval reaches at most {decimal(100 * max(error, Fraction(1, 10_000)))} points either way."
    ]


def interval_words(estimate: Estimate) -> str:
    """A narrow interval gets the digits that tell its ends apart."""
    low, high = estimate.interval
    places = max(2, 1 - floor(log10(100 * (high - low))))
    return f"{decimal(100 * low, places)}% to {decimal(100 * high, places)}%"
