"""A chart in words, for those who cannot see it."""

from collections.abc import Iterable

from bot.charts.spec import Bars, Chart, Convergence, Curves, Mark, Poster


def alt_text(chart: Chart) -> str:
    match chart:
        case Bars():
            return f"Bar chart: {chart.title}. {_figures(chart.axis, chart.labels, chart.chances)}."
        case Curves():
            lines = (f"{line.label} {_figures(chart.axis, line.x, line.chances)}.".strip() for line in chart.series)
            return f"Line chart: {chart.title}. {' '.join(lines)}"
        case Convergence():
            return f"Line chart: {chart.title}. The rate is {chart.rates[-1]:.1%} after {chart.deals[-1]:,} deals."
        case Poster():
            parts = [f"Report on {chart.title}", *chart.lines, *chart.warnings, _marks(chart.rings)]
            parts += [f"{panel.title}: {_marks(panel.marks)}" for panel in chart.panels]
            return " ".join(f"{part.removesuffix('.')}." for part in parts if part)


def _marks(marks: Iterable[Mark]) -> str:
    return "; ".join(f"{mark.label}: {mark.text}" for mark in marks)


def _figures(axis: str, labels: Iterable[object], chances: Iterable[float]) -> str:
    pairs = "; ".join(f"{label}: {chance:.1%}" for label, chance in zip(labels, chances, strict=True))
    return f"{axis} {pairs}".strip()
