"""Chooses what a report's poster shows."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from bot.charts.spec import Mark, Panel, Poster
from calc.model.reports import FRONT
from calc.queries.report import ReportResult, Row, Sheet, strain
from calc.wording.report import makeup_words, rounded
from calc.wording.sentences import sentence

_RINGS, _COLUMN_PANELS, _MOST_BARS, _MOST_COLUMNS = 3, 2, 5, 8
# Dearer cards share this cost's column.
_DEAREST = 7


def poster(name: str, facts: str, result: ReportResult, front: Sheet) -> Poster:
    rings = [_mark(row) for row in front.rows[:_RINGS]] if front.plan.page == FRONT else []
    columns = [_costs(result.costs)] if result.costs else []
    columns += [_panel(sheet) for sheet in result.sheets if sheet.plan.picture == "columns" and len(sheet.rows) > 1]
    bars = [_panel(sheet) for sheet in result.sheets if sheet.plan.picture == "bars"]
    symbols = [mark.symbol for panel in bars for mark in panel.marks if mark.symbol]
    lines = [" · ".join(parts) for parts in ([facts, " and ".join(result.commanders)], makeup_words(result))]
    cells = [row.first for row in front.rows[:_RINGS]]
    notes = {
        "going first": result.game.going_matters,
        "with mulligans": any(cell.probe.keep or cell.probe.floor for cell in cells),
        "effects played": any(cell.probe.effects for cell in cells),
        "~ estimated": any(cell.figure.estimate for cell in cells),
    }
    footer = ", ".join(note for note, holds in notes.items() if holds)
    panels = [*columns[:_COLUMN_PANELS], *bars[: 1 if rings else 2]]
    return Poster(name, [line.strip(" ·") for line in lines if line], symbols, rings, panels, sentence(footer))


def _mark(row: Row) -> Mark:
    figure = row.first.figure
    return Mark(row.label, float(figure.value), rounded(figure), strain(row) > 1, str(row.fields.get("symbol", "")))


def _panel(sheet: Sheet) -> Panel:
    is_lying = sheet.plan.picture == "bars"
    marks = [_mark(row) for row in sheet.rows]
    # One for each colour: its worst.
    marks = [min(alike, key=lambda mark: mark.size) for _, alike in groupby(marks, lambda mark: mark.symbol or mark)]
    return Panel(sheet.plan.caption or sheet.title, marks[: _MOST_BARS if is_lying else _MOST_COLUMNS], is_lying)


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
