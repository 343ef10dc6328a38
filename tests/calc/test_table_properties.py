"""Random questions of the table, counted and dealt, against judging every order."""

import random
from fractions import Fraction

import pytest

import calc
from calc.budget import Budget
from calc.methods.engine.counter import chances
from calc.model.zones import Point
from calc.queries.reading import read
from tests.calc.dealer.dealing import agrees, dealt
from tests.calc.generate_table import DRAWS, mean_total, random_table_case
from tests.calc.test_properties import CASES, SHARES


def deck_of(kinds):
    return kinds and calc.Deck(tuple(calc.Card(kind.name, kind.count, kind.tags, kind.attributes) for kind in kinds))


def situation_of(case, **changes):
    situation = calc.Situation(case.text, deck_of(case.kinds), opponent=deck_of(case.their_kinds), **case.options)
    return situation._replace(**changes)


@pytest.mark.parametrize("share", range(SHARES))
def test_counting_and_dealing_agree_with_every_order(share):
    telling = 0
    for seed in range(share, 2 * CASES, SHARES):
        case = random_table_case(seed)
        points = [Point(seen) for seen in range(max(1, len(case.hand)), DRAWS + 1)]
        expected = {point: chance for point in points if (chance := case.chance(point.seen)) is not None}
        problem = read(situation_of(case), every_point=True).problem
        if problem.is_open or not case.hand:
            assert chances(problem, points, Budget()) == expected, (seed, case.text, case.options)
            point = random.Random(seed).choice(points)
            assert chances(problem, [point], Budget()).get(point) == expected.get(point), (seed, case.text)
            if point in expected:
                assert agrees(dealt(problem, point, 1_000).tally, expected[point]), (seed, case.text, case.options)
                telling += 0 < expected[point] < 1
    assert telling > CASES // SHARES // 4


@pytest.mark.parametrize("seed", range(25))
def test_the_mean_of_a_total(seed):
    case = random_table_case(seed)
    for question in ("total points>=0", "total points<2 given total points>=-99"):
        result = calc.ask(calc.Chance(situation_of(case, question=question, seen=3)))
        assert result.beside.mean[1] == mean_total(case, "points", 3)


def test_before_runs_to_the_last_card_that_can_be_drawn():
    # With six prizes set apart, only two cards are ever drawn.
    assert calc.chance("A=1 before 2 B=1", 8, game="pokemon") == 1
    assert calc.chance("A=1 before 2 B=1 and at most 1 B prized", 8, game="pokemon") == Fraction(2, 8)
