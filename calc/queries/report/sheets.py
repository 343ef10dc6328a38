"""Fills a plan's tables for one deck."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from calc.methods.mulligan.rules import DEFAULT_FLOOR
from calc.model.games import GOINGS
from calc.model.reports import CellPlan, FindingPlan, RowPlan, TablePlan
from calc.queries.reading import AUTO
from calc.queries.report.facts import Facts, Fields
from calc.queries.report.measuring import Measure, Measurer, Probe
from calc.queries.report.subjects import SUBJECTS

_MOST_ROWS = 60


class _LackingError(Exception):
    """The deck lacks something that a plan's text names."""


def _filled(text: str | int | None, fields: Fields) -> str:
    try:
        return str(text or "").format_map(fields)
    except KeyError:
        raise _LackingError from None


@dataclass(frozen=True)
class Row:
    label: str
    # One for each column, and not all None.
    cells: Sequence[Measure | None]
    fields: Fields
    plan: RowPlan

    @property
    def finding(self) -> FindingPlan | None:
        return self.plan.finding if self.fields.get("is_notable", True) else None

    @property
    def first(self) -> Measure:
        return next(filter(None, self.cells))


@dataclass(frozen=True)
class Sheet:
    title: str
    plan: TablePlan
    rows: Sequence[Row]


class Filler:
    def __init__(self, facts: Facts, measurer: Measurer, plays: bool) -> None:
        self._facts, self._measurer, self._plays = facts, measurer, plays
        self._fields = {going: facts.fields(going) for going in GOINGS}
        # Whether any cell so far would be another with the cards played.
        self.would_play = False

    def sheets(self, plans: Iterable[TablePlan]) -> Iterator[Sheet]:
        for plan in plans:
            with suppress(_LackingError):
                title = _filled(plan.title, self._fields["first"])
                if rows := _without_repeats([row for each in plan.rows for row in self._rows(each)]):
                    yield Sheet(title, plan, rows)

    def _rows(self, plan: RowPlan) -> Iterator[Row]:
        subjects: Iterable[Fields]
        if isinstance(plan.each, str):
            subjects = islice(SUBJECTS[plan.each](self._facts), _MOST_ROWS) if plan.each else [{}]
        else:
            subjects = [{"n": number, "later": number + 1} for number in plan.each]
        for subject in subjects:
            fields = {**self._fields["first"], **subject}
            with suppress(_LackingError):
                label = _filled(plan.label, fields)
                cells = [self._cell(cell, subject) if cell else None for cell in plan.cells]
                if any(cells):
                    yield Row(label, cells, fields, plan)

    def _cell(self, plan: CellPlan, subject: Fields) -> Measure | None:
        facts, going = self._facts, plan.going or "first"
        fields = {**self._fields[going], **subject}
        if isinstance(number := subject.get("n"), int):
            fields["mana"] = facts.mana_on(number, going)
        question, turn, seen, gone, effects = (
            _filled(text, fields) for text in (plan.ask, plan.turn, plan.seen, plan.gone, plan.effects)
        )
        probe = Probe(question, plan.going, int(turn) if turn else None, int(seen) if seen else None, gone)
        if plan.mulligans and facts.game.mulligan.kind not in ("none", "forced"):
            probe = self._with_mulligans(probe, fields)
        can_play = bool(effects) and facts.has_effects and facts.can_be_played
        self.would_play |= can_play
        played = self._measurer.measure(probe._replace(effects=effects)) if can_play and self._plays else None
        return played or (self._measurer.measure(probe) if effects in ("", AUTO) else None)

    def _with_mulligans(self, probe: Probe, fields: Fields) -> Probe:
        """None are taken where the deck lacks what the keep rule counts."""
        with suppress(_LackingError):
            keep = _filled(self._facts.plan.keep, fields)
            return probe._replace(keep=keep) if keep else probe._replace(floor=DEFAULT_FLOOR)
        return probe


def _without_repeats(rows: list[Row]) -> list[Row]:
    """A game's own goal gives way to a row that has the same figures under a plainer name."""

    def figures(row: Row) -> list[object]:
        return [cell and cell.figure for cell in row.cells]

    if rows and rows[0].fields.get("is_default"):
        for twin in rows[1:]:
            if figures(twin) == figures(rows[0]):
                return [twin, *(row for row in rows[1:] if row is not twin)]
    return rows
