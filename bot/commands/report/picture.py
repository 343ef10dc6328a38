"""Chooses what a report's poster shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.charts.spec import Mark, Panel, Poster
from calc.model.games import Game
from calc.model.reports import FRONT
from calc.queries.report import Measure, ReportResult, Row, Sheet, strain
from calc.wording.report import doubt_lines, makeup_words, rounded
from calc.wording.sentences import sentence

_RINGS, _COLUMN_PANELS, _MOST_BARS, _MOST_COLUMNS = 3, 2, 5, 8
_ALL_BUT_CERTAIN = 0.99
# Dearer cards share this cost's column.
_DEAREST = 7


def poster(name: str, facts: str, result: ReportResult, front: Sheet) -> Poster:
    ringed = front.rows[:_RINGS] if front.plan.page == FRONT else []
    drawn = [panel for sheet in result.sheets if sheet.plan.picture and (panel := _panel(sheet))]
    columns = [*([_costs(result.costs)] if result.costs else []), *(panel for panel in drawn if not panel.horizontal)]
    bars = [panel for panel in drawn if panel.horizontal]
    lines = [" · ".join([facts, *result.commanders]), " · ".join(makeup_words(result))]
    return Poster(
        name,
        list(filter(None, lines)),
        list(doubt_lines(result)),
        [mark.symbol for panel in bars for mark in panel.marks if mark.symbol],
        list(map(_mark, ringed)),
        [*columns[:_COLUMN_PANELS], *bars[: 1 if ringed else 2]],
        _footer(result.game, [row.first for row in ringed]),
    )


def _footer(game: Game, cells: Sequence[Measure]) -> str:
    notes = {
        "going first": game.going_matters or game.play.not_on_first_turn,
        "with mulligans": any(cell.probe.keep or cell.probe.floor for cell in cells),
        "effects played": any(cell.probe.effects for cell in cells),
        "~ estimated": any(cell.figure.estimate for cell in cells),
    }
    return sentence(", ".join(note for note, holds in notes.items() if holds))


def _mark(row: Row) -> Mark:
    probe, figure = row.first.probe, row.first.figure
    label = f"{row.label}, going second" if probe.going == "second" else row.label
    return Mark(label, float(figure.value), rounded(figure), strain(row) > 1, str(row.fields.get("symbol", "")))


def _panel(sheet: Sheet) -> Panel | None:
    """None if it would tell nothing."""
    marks = list(map(_mark, sheet.rows))
    if any(mark.symbol for mark in marks):
        marks = [min(alike, key=lambda mark: mark.size) for _, alike in groupby(marks, lambda mark: mark.symbol)]
    elif sheet.plan.picture == "bars":
        marks = [mark for mark in marks if mark.size < _ALL_BUT_CERTAIN][:_MOST_BARS]
    if not marks or (len(marks) == 1 and not marks[0].symbol):
        return None
    return Panel(sheet.plan.caption or sheet.title, marks[:_MOST_COLUMNS], sheet.plan.picture == "bars")


def _costs(costs: Mapping[int, int]) -> Panel:
    counts: Counter[int] = Counter()
    for cost, count in costs.items():
        counts[min(max(cost, 1), _DEAREST)] += count
    labels = {1: "0–1" if 0 in costs else "1", _DEAREST: f"{_DEAREST}+"}
    marks = [
        Mark(labels.get(cost, str(cost)), counts[cost] / counts.total(), str(counts[cost]))
        for cost in range(1, _DEAREST + 1)
    ]
    return Panel("Cards by cost", marks)
