"""A report in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from calc.model.figures import Figure
from calc.model.reports import plan_of
from calc.queries.report import Finding, Measure, ReportResult, Row, Sheet, loss
from calc.wording.numbers import decimal, plural
from calc.wording.sentences import listed

PLAYED_MARK = "*"


def rounded(figure: Figure, places: int = 0) -> str:
    """Short, but 0% and 100% are still kept for what is impossible or certain."""
    return _rounded(figure.value, places, is_estimate=bool(figure.estimate))


def _rounded(chance: Fraction, places: int, *, is_estimate: bool) -> str:
    value = 100 * chance
    places += bool(places and value < 1)
    step = Fraction(1, 10**places)
    if is_estimate:
        return f"~{decimal(value, 0)}%"
    if chance in (0, 1):
        return f"{value}%"
    if value < step:
        return f"<{decimal(step, places)}%"
    return f">{decimal(100 - step, places)}%" if value > 100 - step else f"{decimal(value, places)}%"


def finding_words(finding: Finding, *, advises: bool = True) -> str:
    row, figure = finding.row, finding.row.first.figure
    last = [cell for cell in row.cells if cell][-1]
    words = {
        "chance": rounded(figure),
        "miss": _rounded(1 - figure.value, 0, is_estimate=bool(figure.estimate)),
        "last": rounded(last.figure),
        "second": _sides(row.first, last),
        "loss": decimal(100 * loss(finding.sheet, row), 1),
    }
    says = finding.plan.says
    if is_played(row) and not finding.sheet.plan.shows_loss:
        says = f"{says.removesuffix('.')}, with effects played."
    advice = finding.plan.advice if advises and finding.is_weak else ""
    return f"{says} {advice}".strip().format_map({**row.fields, **words})


def _sides(first: Measure, last: Measure) -> str:
    if first.probe.going == "second":
        return " going second"
    differs = last.probe.going == "second" and rounded(last.figure) != rounded(first.figure)
    return f" going first ({rounded(last.figure)} going second)" if differs else ""


def figure_label(sheet: Sheet, row: Row, column: str) -> str:
    return f"{sheet.title}: {row.label}, {column}" if column else f"{sheet.title}: {row.label}"


def is_played(row: Row) -> bool:
    return any(cell.probe.effects for cell in row.cells if cell)


def makeup_words(result: ReportResult) -> list[str]:
    return [f"{count} {name}" for name, count in result.makeup.items()]


def method_lines(result: ReportResult, sheets: Sequence[Sheet]) -> Iterator[str]:
    """How the figures of these sheets were reached."""
    cells: list[Measure] = [cell for sheet in sheets for row in sheet.rows for cell in row.cells if cell]
    if any(cell.probe.keep for cell in cells):
        yield f"Mulligans keep {plan_of(result.game).keep_words}."
    elif any(cell.probe.floor for cell in cells):
        yield "Each play has the mulligan that is best for it."
    if (flood := result.game.flood) and any(flood in cell.probe.question for cell in cells):
        yield f"Flood is {flood} on plain draws."
    if any(cell.probe.effects for cell in cells):
        yield f"{PLAYED_MARK} Effects played, where they are known."
    if estimates := [cell.figure.estimate for cell in cells if cell.figure.estimate]:
        error = max(abs(end - estimate.rate) for estimate in estimates for end in estimate.interval)
        yield f"~ An estimate, within {decimal(100 * error, 1)} points (95%)."


def doubt_lines(result: ReportResult) -> Iterator[str]:
    """What could make the figures wrong, or has left some out."""
    if not result.trusts_data:
        yield f"Card data lacks {plural(result.unknown, 'card')}, so it is not used."
    elif result.unknown:
        yield f"Card data lacks {plural(result.unknown, 'card')}, which no tag counts."
    if result.may_lack_lands and "lands" in result.makeup:
        yield f"Only your {result.makeup['lands']} basic lands count as lands."
    if result.colourless_lands:
        yield f"No colour is known for {plural(result.colourless_lands, 'kind')} of land."
    if result.broken_goals:
        yield f"No longer fits the deck: the goal {listed(result.broken_goals)}."
    if result.is_cut_short:
        yield "Too much work: some figures are left out or unplayed."
