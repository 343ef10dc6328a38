"""Draws a chart as a PNG. Importing this loads matplotlib, so import it late."""

import io
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator
from PIL import Image

from bot.charts import style
from bot.charts.poster import draw_poster
from bot.charts.spec import Bars, Chart, Convergence, Curves, Poster
from bot.charts.style import Card, fine_percent, fit, measure, percent

_Point = tuple[float, float]

_VALUE_TYPE = 12
_MOST_NAMED_BARS = 24
_MOST_LEGEND_ENTRIES = 6
_MOST_MARKERS = 25
# Colour, marker and the marker's symbol in the legend: shape tells curves apart where colour cannot.
_CURVES = (
    (style.BLUE, "o", "●"),
    (style.ORANGE, "s", "■"),
    (style.PINK, "^", "▲"),
    (style.GREEN, "D", "◆"),
    (style.YELLOW, "v", "▼"),
    (style.RED, "*", "★"),
)
_DASHES = (0, (4, 3))
_PLATE = {"facecolor": style.BACKGROUND, "edgecolor": "none", "pad": 1.5}


def render(chart: Chart) -> bytes:
    """Not for two threads at once: matplotlib's settings and fonts are shared."""
    with rc_context(style.SETTINGS):
        match chart:
            case Bars():
                card = _lying_bars(chart) if chart.horizontal or _has_long_labels(chart) else _standing_bars(chart)
            case Curves():
                card = _curves(chart)
            case Convergence():
                card = _convergence(chart)
            case Poster():
                card = draw_poster(chart)
        pixels, size = card.canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    # A figure is full of cycles: let go of its pixels now, not when the collector comes round.
    vars(card.canvas).clear()
    png = io.BytesIO()
    Image.frombuffer("RGBA", size, pixels).convert("RGB").save(png, "PNG", compress_level=3)
    return png.getvalue()


def _has_long_labels(chart: Bars) -> bool:
    """Numbers can be thinned out when they crowd; names cannot."""
    room = (style.WIDTH - 90) / max(3, len(chart.labels)) - 4
    return any(len(label) > 6 and measure(style.drawable(label)) > room for label in chart.labels)


def _standing_bars(chart: Bars) -> Card:
    card = Card(chart.title)
    card.legend(_target_entry(chart.target))
    axes = card.chance_axes(0, _highest(chart.chances, chart.target) * 1.13, chart.axis)
    count = len(chart.chances)
    spare = max(0, 3 - count) / 2
    axes.set_xlim(-0.6 - spare, count - 0.4 + spare)
    _add_bars(axes, chart, count, lying=False)

    slot = axes.get_position().width * style.WIDTH / (count + 2 * spare + 0.2)
    names = [style.drawable(label) for label in chart.labels[:count]]
    needed = (_widest(names) + (4 if count <= 16 else 14)) / slot
    step = next((step for step in (1, 2, 5, 10, 20, 25, 50, 100) if step >= needed), math.ceil(needed))
    # With counts for labels, start at a round one.
    first = -int(names[0]) % step if names and names[0].isdecimal() else 0
    axes.set_xticks(range(first, len(names), step), names[first::step])
    _label_bars(axes, chart, slot)
    return card


def _label_bars(axes: Axes, chart: Bars, slot: float) -> None:
    """Every bar's value, with the decimals that fit; in a crowd, only that of a single marked bar."""
    writers: list[Callable[[float], str]] = [fine_percent]
    if max(chart.chances, default=0) > 0.05:
        # Whole percentages would show a near miss as reaching the target.
        writers += [partial(percent, decimals=n) for n in ((2, 1, 0) if chart.target is None else (2, 1))]
    for write in writers if len(chart.chances) <= _MOST_NAMED_BARS else ():
        values = list(map(write, chart.chances))
        if _widest(values) * _VALUE_TYPE / style.TYPE + 2 <= slot:
            for index, value in enumerate(values):
                _write(axes, value, (index, chart.chances[index]), (0, 5), "center")
            return
    marked = [(index, chance) for index, chance in enumerate(chart.chances) if index in chart.marked]
    if len(marked) == 1:
        [(index, chance)] = marked
        top = max(chart.chances)
        axes.plot([index, index], [chance, top], color=style.ORANGE, linewidth=0.8)
        side = ("left", "center", "right")[3 * index // len(chart.chances)]
        _write(axes, fine_percent(chance), (index, top), (0, 5), side, style.ORANGE)


def _lying_bars(chart: Bars) -> Card:
    """More bars would be too small to read, so the rest are only counted."""
    count = min(len(chart.chances), _MOST_NAMED_BARS)
    card = Card(chart.title, height=105 + 21 * max(count, 2))
    captions = [chart.axis, f"first {count} of {len(chart.chances)}" if count < len(chart.chances) else ""]
    caption = ", ".join(filter(None, captions))
    card.legend([("", style.INK, caption)] * bool(caption) + _target_entry(chart.target))
    names = [fit(label, 165) for label in chart.labels[:count]]
    axes = card.axes(_widest(names), "")
    values = [fine_percent(chance) for chance in chart.chances[:count]]
    room = axes.get_position().width * style.WIDTH
    high = _highest(chart.chances[:count], chart.target) / (1 - (_widest(values) + 2) / room)
    style.show_chances(axes, "x", *style.chance_ticks(0, high, 4 if high > 0.01 else 2))
    axes.set(xlim=(0, high), ylim=(max(count, 1) - 0.3, -0.7))
    axes.set_yticks(range(len(names)), names, color=style.INK)
    _add_bars(axes, chart, count, lying=True)
    for index, value in enumerate(values):
        _write(axes, value, (chart.chances[index], index), (5, -4), "left")
    return card


def _add_bars(axes: Axes, chart: Bars, count: int, *, lying: bool) -> None:
    """As one collection, which costs the same for 200 bars as for two."""
    half = 0.4 if count <= 60 else 0.5
    shapes = [
        [(index - half, 0), (index - half, chance), (index + half, chance), (index + half, 0)]
        for index, chance in enumerate(chart.chances[:count])
    ]
    if lying:
        shapes = [[(y, x) for x, y in shape] for shape in shapes]
    plain = style.MUTED if chart.marked else style.BLUE
    colours = [style.ORANGE if index in chart.marked else plain for index in range(count)]
    axes.add_collection(PolyCollection(shapes, facecolors=colours, linewidths=0, antialiased=False), autolim=False)
    _add_target(axes, chart.target, upright=lying)


def _curves(chart: Curves) -> Card:
    card = Card(chart.title)
    curves = list(zip(chart.series, cycle(_CURVES)))
    entries = [(symbol, colour, series.label) for series, (colour, _, symbol) in curves if series.label]
    card.legend(entries[:_MOST_LEGEND_ENTRIES] + _target_entry(chart.target))
    high = _highest([chance for series in chart.series for chance in series.chances], chart.target)
    high = 1.05 if high > 0.8 else high * 1.13
    axes = card.chance_axes(0, high, chart.axis)
    xs = [x for series in chart.series for x in series.x] or [0]
    first, last = min(xs), max(xs)
    padding = (last - first) * 0.03 or 0.9
    axes.set_xlim(first - padding, last + padding)
    ticks = MaxNLocator(12 if last < 100 else 6, steps=[1, 2, 5, 10], integer=True).tick_values(first, last + 1)
    shown = [int(tick) for tick in ticks if first <= tick <= last] or [first]
    axes.set_xticks(shown, [f"{tick:,}" for tick in shown])
    _add_target(axes, chart.target)

    asked = []
    # The first curve is drawn last and thinnest, so that equal curves both show.
    for rank, (series, (colour, marker, _)) in reversed(list(enumerate(curves))):
        wider = 1.5 * (rank == 1)
        every = math.ceil(len(series.x) / _MOST_MARKERS) or 1
        look: dict[str, Any] = {"color": colour, "marker": marker, "clip_on": False}
        axes.plot(series.x, series.chances, linewidth=2 + wider / 2, markersize=5.5 + wider, markevery=every, **look)
        if chart.marked is not None and chart.marked in series.x:
            chance = series.chances[list(series.x).index(chart.marked)]
            axes.plot([chart.marked], [chance], markersize=10, markeredgecolor=style.INK, zorder=4, **look)
            asked.append((chance, colour))
    if chart.marked is not None and asked:
        axes.axvline(chart.marked, color=style.FAINT, linewidth=0.8, zorder=1)
        first_curve = chart.series[0].chances
        _label_points(axes, chart.marked, sorted(asked), rising=first_curve[-1] >= first_curve[0])
    return card


def _label_points(axes: Axes, x: int, points: Sequence[tuple[float, str]], *, rising: bool) -> None:
    """Stacked in the curves' order, on the side that the curves leave clear, where there is room."""
    first, last = axes.get_xlim()
    across = (x - first) / (last - first)
    lowest, highest = (point[0] / axes.get_ylim()[1] for point in (points[0], points[-1]))
    below = lowest > 0.4 or highest > 0.75
    if across <= 0.25 and len(points) == 1:
        below = lowest > (0.15 if rising else 0.9)
    on_left = across > (0.75 if below else 0.25)
    anchor = points[0][0] if below and lowest > 0.25 else points[-1][0]
    for row, (chance, colour) in enumerate(points):
        rise = 16 * row + (-8 - 16 * len(points) if below else 10)
        offset = (-8 if on_left else 8, rise)
        _write(axes, fine_percent(chance), (x, anchor), offset, "right" if on_left else "left", colour)


def _convergence(chart: Convergence) -> Card:
    card = Card(chart.title)
    exact = [] if chart.exact is None else [chart.exact]
    entries = [("━", style.BLUE, "Dealt"), ("█", style.MUTED, "95% interval")]
    card.legend(entries + [("╍╍", style.ORANGE, f"Exact {fine_percent(chance)}") for chance in exact])
    # The first few deals swing widely: scale to the later ones, so that the settling shows.
    deals = list(chart.deals) or [1]
    settled = next(index for index, count in enumerate(deals) if count >= deals[-1] / 30)
    seen = [*chart.lows[settled:], *chart.highs[settled:], *chart.rates[settled:], *exact] or [0, 1]
    padding = (max(seen) - min(seen)) * 0.15 or 0.01
    axes = card.chance_axes(max(0, min(seen) - padding), min(1, max(seen) + padding), "Hands dealt")
    ticks = [int(t) for t in MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values(0, deals[-1])]
    axes.set_xticks(ticks, [_short_count(tick) for tick in ticks])
    axes.set_xlim(0, deals[-1] * 1.03)
    axes.fill_between(chart.deals, chart.lows, chart.highs, color=style.MUTED, alpha=0.55, linewidth=0)
    axes.plot(chart.deals, chart.rates, color=style.BLUE, linewidth=2, zorder=3)
    axes.vlines(chart.deals[-1:], chart.lows[-1:], chart.highs[-1:], color=style.MUTED, linewidth=3)
    axes.plot(chart.deals[-1:], chart.rates[-1:], "o", color=style.BLUE, clip_on=False, zorder=5)
    for chance in exact:
        axes.axhline(chance, color=style.ORANGE, linestyle=_DASHES, linewidth=1.6, clip_on=False, zorder=4)
    return card


def _short_count(count: int) -> str:
    if count >= 1_000_000:
        return f"{count / 1_000_000:g}M"
    return f"{count / 1000:g}k" if count >= 1000 else str(count)


def _highest(chances: Sequence[float], target: float | None) -> float:
    highest = max([*chances, target or 0])
    return highest if highest > 1e-280 else 1


def _widest(texts: Sequence[str]) -> float:
    return max(map(measure, texts), default=0)


def _add_target(axes: Axes, target: float | None, *, upright: bool = False) -> None:
    if target is not None:
        (axes.axvline if upright else axes.axhline)(target, color=style.INK, linestyle=_DASHES, linewidth=1.2)


def _target_entry(target: float | None) -> list[tuple[str, str, str]]:
    return [] if target is None else [("╍╍", style.INK, f"Target {target * 100:.10g}%")]


def _write(axes: Axes, text: str, point: _Point, offset: _Point, side: str, colour: str = style.INK) -> None:
    if text:
        look: dict[str, Any] = {"color": colour, "size": _VALUE_TYPE, "bbox": _PLATE, "zorder": 6}
        axes.annotate(text, point, offset, textcoords="offset points", ha=side, **look)
