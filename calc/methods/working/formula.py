"""The shortest formula for a question, with what its parts stand for."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from sympy import Add, Expr, Integer, Mul, Pow, Sum

from calc.methods.working.cases import STYLES, Cases, Expander
from calc.methods.working.draws import Draws, Span, TooLongError
from calc.methods.working.printing import WIDTH, lines_of
from calc.methods.working.terms import TermWriter
from calc.model.terms import Node, all_of

_MOST_LINES = 18
_MOST_CASES_NAMED = 3
_TERM_WORK = 4_000
# A Σ asks more of a reader than its letters do.
_SUM_WEIGHT = 12


@dataclass(frozen=True)
class Formula:
    expression: Expr
    lines: list[str]
    # Whether a condition stands below a bar.
    is_ratio: bool
    has_stretches: bool
    # Each case, as ranges of named cards, and how often it is added.
    cases: list[tuple[list[tuple[int, int, str, Span]], int]]
    # What each letter of a sum counts, and where.
    letters: list[tuple[str, str, Span]]


def formula(draws: Draws) -> Formula | None:
    """Nothing where every form is too long to help."""
    asked, condition = draws.problem.asked, draws.condition
    events: list[Node] = [all_of([asked, condition]), condition] if condition else [asked]
    forms: list[list[Cases]] = []
    for style in STYLES:
        with suppress(TooLongError):
            form = [Expander(draws, style).cases(event) for event in events]
            if form not in forms:
                forms.append(form)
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
    used = {limit[0] for total in expression.atoms(Sum) for limit in total.limits}
    letters = [
        (str(letter), draws.name(cell.mask), cell.stretch) for cell, letter in writer.letters.items() if letter in used
    ]
    cases = [
        ([(limit.low, limit.high, draws.name(limit.mask), limit.span) for limit in case], form[0][case])
        for case in sorted(form[0], key=len)
    ]
    return Formula(expression, lines, is_ratio, writer.has_stretches, cases, letters)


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
