"""Picks the few things about a deck that are most worth saying."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from calc.model.reports import FindingPlan
from calc.queries.report.sheets import Row, Sheet

_MOST = 3
# A row with no limit ranks with one that is comfortably inside its own.
_NEUTRAL = 0.7
# Filler is still more worth saying than that something hardly ever goes wrong.
_FILLER = 0.3
_SMALLEST_LOSS = Fraction(1, 200)


@dataclass(frozen=True)
class Finding:
    plan: FindingPlan
    sheet: Sheet
    row: Row

    @property
    def is_weak(self) -> bool:
        return strain(self.row) > 1


def strain(row: Row) -> float:
    """How often the row goes wrong, over how often its plan lets it. Past 1, it is a weakness."""
    plan, chance = row.finding, float(row.first.figure.value)
    if plan and plan.least is not None:
        return (1 - chance) / (1 - plan.least)
    return chance / plan.most if plan and plan.most is not None else _NEUTRAL


def loss(sheet: Sheet, row: Row) -> Fraction:
    return sheet.rows[0].first.figure.value - row.first.figure.value


def findings(sheets: Sequence[Sheet]) -> list[Finding]:
    """The first row leads, since it is what the deck is for. The worst of the others follow."""
    found = list(_candidates(sheets))
    rest = sorted(found[1:], key=lambda finding: -(_FILLER if finding.plan.is_filler else strain(finding.row)))
    return (found[:1] + rest)[:_MOST]


def _candidates(sheets: Sequence[Sheet]) -> Iterator[Finding]:
    """One for each row of a plan, however often it was repeated."""
    for sheet in sheets:
        whole = [row for row in sheet.rows if sheet.plan.has_sides or all(row.cells)]
        for plan, rows in groupby(whole, lambda row: row.finding):
            if plan and sheet.plan.shows_loss:
                row = min(rows, key=lambda row: row.first.figure.value)
                if loss(sheet, row) >= _SMALLEST_LOSS and not row.first.figure.estimate:
                    yield Finding(plan, sheet, row)
            elif plan:
                yield Finding(plan, sheet, max(rows, key=strain))
