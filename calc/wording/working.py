"""What a formula's parts mean, what was counted where there is none, and why each shortcut misses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from calc.methods.working.draws import Span
from calc.methods.working.shortcuts import Shortcut
from calc.model.zones import DRAWS
from calc.queries.working import WorkingResult
from calc.wording.numbers import digits, plural
from calc.wording.terms import Phrasing, pile_words

if TYPE_CHECKING:
    from calc.methods.working.formula import Formula

_MOST_CASES_NAMED = 3
_LONGEST_NUMBER = 24
_FLAWS = {
    "n·K/N": "{0:,}·{1:,}/{2:,} is the average number drawn, so a draw with two counts twice.",
    "Binomial": "It puts each {piece} back before drawing the next.",
    "Product": "Multiplying the separate chances takes the parts to be independent, but they share the same draws.",
    "Sum": "Adding the separate chances counts a draw once for every part that it meets.",
}


def legend(result: WorkingResult, formula: Formula) -> list[str]:
    """The players' names for cards appear only here, never in the formula."""
    problem = result.reading.problem
    piece = problem.game.piece
    if formula.expression.is_Integer:
        return ["Nothing is left to chance."]
    lines = (
        ["Above the bar: the question and its condition together. Below: the condition."] if formula.is_ratio else []
    )
    if result.known:
        lines.append(f"The known {piece}s are set aside, so this draws from the other {problem.size - result.known:,}.")
    if not formula.is_ratio:
        lines += _cases_in_words(formula, piece)
    if formula.has_stretches:
        lines.append("Deadlines cut the draws into stretches, each dealt from what the one before left.")
    lines += [f"{letter} counts {name} {_span_words(span, piece)}." for letter, name, span in formula.letters]
    notation = "C(n,k) is the number of ways to choose k of n"
    if formula.letters:
        notation += ", and 0 if that cannot be done. Σ adds up the rest of its term for each value of its letter"
    return [*lines, f"{notation}."]


def kinds_lines(result: WorkingResult) -> list[str]:
    """A heading, the largest kinds of card, and those that the question does not mention."""
    problem = result.reading.problem
    lines = [f"{size:,} × {name}" for size, name in result.kinds if name]
    if rest := [size for size, name in result.kinds if not name]:
        lines.append(f"{sum(rest):,} in {plural(len(rest), 'more kind')}")
    unknown = problem.size - result.known
    if others := unknown - sum(size for size, _ in result.kinds):
        lines.append(f"{others:,} × anything else")
    cards = plural(unknown, f"unknown {problem.game.piece}" if result.known else problem.game.piece)
    return [f"To this question, the {cards} are of {plural(len(result.kinds) + bool(others), 'kind')}:", *lines]


def counting_words(result: WorkingResult) -> str:
    problem = result.reading.problem
    how = "Each mix of kinds was weighed by its number of ways, a product of binomials"
    if result.has_stretches:
        how += ", for each stretch of draws between deadlines"
    among = f"ways to deal the {problem.game.piece}s"
    if problem.condition(result.reading.point):
        among += " that meet the condition"
    return f"{how}. Of the {_number(result.possible)} {among}, {_number(result.favourable)} succeed."


def shortcut_words(result: WorkingResult, guess: Shortcut) -> str:
    if guess.value == result.chance:
        return f"{guess.name} happens to be right here."
    flaw = _FLAWS[guess.name].format(*guess.numbers, piece=result.reading.problem.game.piece)
    return f"{guess.name} is too {'high' if guess.value > result.chance else 'low'}. {flaw}"


def _cases_in_words(formula: Formula, piece: str) -> list[str]:
    named = [(case, times) for case, times in formula.cases if case]
    if all(times == 1 for _, times in formula.cases):
        return []
    if len(named) > _MOST_CASES_NAMED:
        if all(times == -1 for _, times in named):
            return ["Taken away: the chance of each way to miss."]
        return ["Draws that would be counted twice are taken away, and those taken away twice are put back."]
    dated = len({span for case, _ in named for *_, span in case}) > 1

    def range_words(low: int, high: int, name: str, span: Span) -> str:
        return f"{Phrasing().amount(low, high)} {name}" + (f" {_span_words(span, piece)}" if dated else "")

    lines = []
    for verb, sign in (("Taken away", -1), ("Added", 1))[:: 1 if len(named) < len(formula.cases) else -1]:
        if words := [" and ".join(range_words(*limit) for limit in case) for case, times in named if times * sign > 0]:
            lines.append(f"{verb}: the chance of drawing {'; of '.join(words)}.")
    return lines


def _span_words(span: Span, piece: str) -> str:
    if span.pile != DRAWS:
        return pile_words(*span, piece)
    return f"in {piece} {span.stop:,}" if span.length == 1 else f"in {piece}s {span.start + 1:,} to {span.stop:,}"


def _number(ways: int) -> str:
    text = digits(ways)
    return f"{ways:,}" if len(text) <= _LONGEST_NUMBER else f"{text[:6]}…{text[-6:]} ({len(text):,} digits)"
