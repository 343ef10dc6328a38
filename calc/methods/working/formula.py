"""The shortest formula for a question, and what its parts mean."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from sympy import Add, Expr, Integer, Mul, Pow, Sum

from calc.binding.describe import describe_amount
from calc.methods.working.cases import STYLES, Case, Cases, Expander, Range, TooLongError
from calc.methods.working.draws import Draws
from calc.methods.working.printing import WIDTH, lines_of
from calc.methods.working.terms import Stretch, TermWriter
from calc.model.terms import PRIZES, Node, all_of

_MOST_LINES = 18
_MOST_CASES_NAMED = 3
_TERM_WORK = 4_000
# A Σ asks more of a reader than its letters do.
_SUM_WEIGHT = 12


@dataclass(frozen=True)
class Formula:
    expression: Expr
    lines: list[str]
    # Plain sentences. The players' names for cards appear only here.
    legend: list[str]


def formula(draws: Draws) -> Formula | None:
    """Nothing where every form is too long to help."""
    asked, condition = draws.problem.asked, draws.condition
    events: list[Node] = [all_of([asked, condition]), condition] if condition else [asked]
    forms: list[list[Cases]] = []
    for style in STYLES:
        with suppress(TooLongError):
            form = [Expander(draws, style).cases(event) for event in events]
            forms += [form] * (form not in forms)
    formulas = []
    for form in forms:
        with suppress(TooLongError):
            formulas.append(_written(draws, form))
    return min(formulas, key=_reading_effort, default=None)


def _reading_effort(candidate: Formula) -> int:
    return sum(len(line) + _SUM_WEIGHT * line.count("Σ") for line in candidate.lines)


def _written(draws: Draws, form: list[Cases]) -> Formula:
    writer = TermWriter(draws)
    top, *bottom = [_total(cases, writer) for cases in form]
    expression, lines = top, lines_of(top)
    if is_ratio := bottom not in ([], [1]):
        expression = Mul(top, Pow(bottom[0], -1, evaluate=False), evaluate=False)
        below = lines_of(bottom[0])
        lines += ["─" * max(map(len, lines + below)), *below]
    if len(lines) > _MOST_LINES or max(map(len, lines)) > WIDTH:
        raise TooLongError
    return Formula(expression, lines, _legend(draws, writer, form[0], is_ratio, expression))


def _total(cases: Cases, writer: TermWriter) -> Expr:
    """Cases with the same chance become one term."""
    terms: Counter[Expr] = Counter()
    for case in sorted(cases, key=len):
        writer.draws.budget.spend(_TERM_WORK)
        terms[writer.chance(case)] += cases[case]
        if len(terms) > 2 * _MOST_LINES:
            raise TooLongError
    number = sum(times * term for term, times in terms.items() if term.is_Integer)
    parts = [
        term if times == 1 else Mul(Integer(times), *Mul.make_args(term), evaluate=False)
        for term, times in terms.items()
        if times and not term.is_Integer
    ]
    return Add(*[number] * bool(number), *parts, evaluate=False)


def _legend(draws: Draws, writer: TermWriter, cases: Cases, is_ratio: bool, expression: Expr) -> list[str]:
    piece = draws.problem.game.piece
    if expression.is_Integer:
        return ["Nothing is left to chance."]
    legend = ["Above the bar: the question and its condition together. Below: the condition."] * is_ratio
    if draws.known:
        legend.append(f"The known {piece}s are set aside, so this draws from the other {draws.size:,}.")
    if not is_ratio:
        legend += _cases_in_words(draws, cases)
    if writer.has_stretches:
        legend.append("Deadlines cut the draws into stretches, each dealt from what the one before left.")
    used = {limit[0] for total in expression.atoms(Sum) for limit in total.limits}
    legend += [
        f"{letter} counts {draws.name(cell.cards)} {_stretch_words(cell.stretch, piece)}."
        for cell, letter in writer.letters.items()
        if letter in used
    ]
    notation = "C(n,k) is the number of ways to choose k of n"
    if used:
        notation += ", and 0 if that cannot be done. Σ adds up the rest of its term for each value of its letter"
    return [*legend, f"{notation}."]


def _cases_in_words(draws: Draws, cases: Cases) -> list[str]:
    named = [case for case in sorted(cases, key=len) if case]
    if all(times == 1 for times in cases.values()):
        return []
    if len(named) > _MOST_CASES_NAMED:
        if all(cases[case] == -1 for case in named):
            return ["Taken away: the chance of each way to miss."]
        return ["Draws that would be counted twice are taken away, and those taken away twice are put back."]
    dated = len({limit.when for case in named for limit in case}) > 1
    lines = []
    for verb, sign in (("Taken away", -1), ("Added", 1))[:: 1 if () in cases else -1]:
        if words := [_case_words(draws, case, dated) for case in named if cases[case] * sign > 0]:
            lines.append(f"{verb}: the chance of drawing {'; of '.join(words)}.")
    return lines


def _case_words(draws: Draws, case: Case, dated: bool) -> str:
    return " and ".join(_range_words(draws, limit, dated) for limit in case)


def _range_words(draws: Draws, limit: Range, dated: bool) -> str:
    when = f" {_stretch_words(Stretch(draws.known, limit.when), draws.problem.game.piece)}" if dated else ""
    return f"{describe_amount(limit.low, limit.high)} {draws.name(limit.cards)}{when}"


def _stretch_words(stretch: Stretch, piece: str) -> str:
    start, end = stretch.start + 1, stretch.end.cards
    if stretch.end == PRIZES:
        return "among the prizes"
    return f"in {piece} {end:,}" if start == end else f"in {piece}s {start:,} to {end:,}"
