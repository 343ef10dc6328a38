"""The figures beside an answer: what more draws would give."""

from dataclasses import replace
from fractions import Fraction

from bot.commands.questions.answer import side_chances
from bot.reply import Block, Table, Text
from calc.budget import Budget
from calc.model.problem import Problem
from calc.model.terms import NOW, When, undated, whens_of
from calc.wording.numbers import cell, percent, plural

_POINTS_BEFORE = 6
_POINTS_AFTER = 10
_ROWS_AFTER = 4


def chances_nearby(problem: Problem, now: When, side: Budget) -> dict[When, Fraction]:
    """The chance at the turns, or the numbers of cards, around the one asked about."""
    if now == NOW or NOW not in whens_of(problem.asked, problem.given):
        return {}
    if now.turn is None:
        first = max(now.cards - _POINTS_BEFORE, min(now.cards, problem.opener))
        points = [When(cards) for cards in range(first, now.cards + _POINTS_AFTER + 1)]
    else:
        turns = range(max(0, now.turn - _POINTS_BEFORE), now.turn + _POINTS_AFTER + 1)
        points = [problem.at_turn(turn) for turn in turns]
    return side_chances(problem, points, side)


def draws_table(problem: Problem, now: When, nearby: dict[When, Fraction]) -> list[Block]:
    later = [point for point in nearby if point >= now][: _ROWS_AFTER + 1]
    if len(later) < 2:
        return []
    if now.turn is None:
        return [Table(("Seen", "Chance"), [(f"{point.cards:,}", cell(nearby[point])) for point in later])]
    rows = [(f"{point.turn}", f"{point.cards:,}", cell(nearby[point])) for point in later]
    return [Table(("Turn", "Seen", "Chance"), rows)]


def first_draw_line(problem: Problem, now: When, side: Budget) -> list[Block]:
    """Going second, the first draw comes before anything can be played."""
    first, whens = problem.at_turn(1), whens_of(problem.asked)
    if problem.going != "second" or first.cards == problem.opener:
        return []
    if whens == {When(problem.opener)} and NOW not in whens_of(problem.given):
        problem = replace(problem, asked=undated(problem.asked))
    elif now.cards != problem.opener or NOW not in whens:
        return []
    if not (chances := side_chances(problem, [first], side)):
        return []
    return [Text(f"After the first draw ({plural(first.cards, problem.game.piece)}): {percent(chances[first])}")]
