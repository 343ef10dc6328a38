"""Counts a question turn by turn. This runs in a worker."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from bot.commands.questions.asking import Ask
from bot.commands.questions.mulligan import TOO_WIDE
from bot.commands.questions.reading import mulligan_line, question_words, reading
from bot.errors import UserError
from bot.store.records import TableRow
from calc.budget import Budget
from calc.errors import CalcError, QuestionError, TooWideError
from calc.methods.engine.counter import chances_where_possible
from calc.methods.mulligan import mulligan_chance
from calc.model.problem import Problem
from calc.model.terms import NOW, When, whens_of

if TYPE_CHECKING:
    from calc.methods.dealer import Estimate

DEFAULT_TURNS = 10
_WORK_TO_READ = 30_000
_Side = tuple[Problem, list[When]]


@dataclass(frozen=True)
class Turns:
    rows: Sequence[TableRow]
    # The question in words, then how it was read.
    reading: Sequence[str]
    # One for each row, when the question was too wide to count.
    estimates: Sequence[Estimate] = ()


def count_turns(ask: Ask, budget: Budget, *, may_estimate: bool = False) -> Turns:
    sides = _sides(ask)
    problem, points = sides[0]
    lines = [_heading(sides), *reading(ask.source, problem, points[-1], going=len(sides) == 1)]
    if NOW not in whens_of(problem.asked, problem.given):
        lines.append("Every term has its own deadline, so the turn changes nothing.")
    if ask.floor is not None:
        lines.append(f"{mulligan_line(problem, ask.floor)} Each row is played for its own turn.")
    try:
        return Turns(_rows(sides, _count(sides, ask.floor, budget)), lines)
    except TooWideError:
        if ask.has_mulligans:
            raise UserError(f"{TOO_WIDE} A smaller to helps too.") from None
        if not may_estimate:
            raise
    from calc.methods.dealer import estimate

    dealt = [dict(zip(points, estimate(problem, points), strict=True)) for problem, points in sides]
    rows = _rows(sides, [{point: one.rate for point, one in side.items()} for side in dealt])
    by_going: dict[str, dict[When, Estimate]] = {
        problem.going: side for (problem, _), side in zip(sides, dealt, strict=True)
    }
    return Turns(rows, lines, [by_going[row.going][When(row.seen, row.turn)] for row in rows])


def try_turns(asks: Sequence[Ask], budget: Budget) -> list[Turns | str]:
    """Each table, or why it cannot be had."""
    results: list[Turns | str] = []
    for ask in asks:
        try:
            budget.spend(_WORK_TO_READ)
            results.append(count_turns(ask, budget))
        except (CalcError, UserError) as error:
            results.append(error.message.removesuffix(ask.source.missing).rstrip())
    return results


def _heading(sides: list[_Side]) -> str:
    """A deadline can fall on a different card for each side."""
    first, last = question_words(sides[0][0]), question_words(sides[-1][0])
    if first == last:
        return first
    first, last = (re.sub(r"(by turn \d+) \([\d,]+ cards\)", r"\1", words) for words in (first, last))
    return first if first == last else f"{first}. Going second: {last}"


def _sides(ask: Ask) -> list[_Side]:
    """Going first and second, unless the player chose; each with the turns that the deck has cards for."""
    problems = [ask.bind(floating=True)]
    if "going" not in ask.options and problems[0].going == "first":
        # Refused when the question itself says who goes first.
        with suppress(QuestionError):
            problems.append(ask.changed(going="second").bind(floating=True))
    if ask.has_mulligans:
        problems = [problem for problem in problems if problem.hand_size == problem.opener] or problems
    sides = []
    for problem in problems:
        turns = [problem.at_turn(turn) for turn in range(ask.options.get("to", DEFAULT_TURNS) + 1)]
        if points := [point for point in turns if problem.hand_size <= point.cards <= problem.most_seen()]:
            sides.append((problem, points))
    if not sides:
        problem.check(turns[-1] if turns[-1].cards < problem.hand_size else turns[0])
    return sides


def _count(sides: list[_Side], floor: int | None, budget: Budget) -> list[dict[When, Fraction]]:
    """Both sides take one pass, unless going second moves a deadline or the opener."""
    first, last = sides[0][0], sides[-1][0]
    if len(sides) > 1 and _terms(first) != _terms(last):
        return [_chances(problem, points, floor, budget) for problem, points in sides]
    return [_chances(first, sorted({point for _, points in sides for point in points}), floor, budget)] * len(sides)


def _terms(problem: Problem) -> object:
    return problem.asked, problem.given, problem.opener, problem.hand, problem.hand_condition


def _chances(problem: Problem, points: list[When], floor: int | None, budget: Budget) -> dict[When, Fraction]:
    """A turn by which the condition cannot hold is left out."""
    if floor is not None:
        return {point: mulligan_chance(problem, point, budget, floor) for point in points}
    chances = chances_where_possible(problem, points, budget)
    if not chances:
        raise problem.impossible_condition()
    return chances


def _rows(sides: list[_Side], chances: list[dict[When, Fraction]]) -> list[TableRow]:
    rows = [
        TableRow(point.turn or 0, problem.going, point.cards, known[point])
        for (problem, points), known in zip(sides, chances, strict=True)
        for point in points
        if point in known
    ]
    return sorted(rows, key=lambda row: row.turn)
