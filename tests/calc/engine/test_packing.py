"""Packed polynomials and large decks, against closed forms."""

import random
from fractions import Fraction
from math import comb

import pytest

from benchmarks import hard
from calc.budget import Budget
from calc.methods.engine.packed import Polynomials, binomials, multiply, pack, unpack
from tests.calc.engine.samples import count


def at_least(least, copies, size, seen):
    misses = sum(comb(copies, held) * comb(size - copies, seen - held) for held in range(min(least, seen + 1)))
    return 1 - Fraction(misses, comb(size, seen))


@pytest.mark.parametrize(
    ("cards", "low", "high"), [(0, 0, 3), (5, 2, 9), (60, 0, 60), (500, 490, 510), (10_000, 7, 40)]
)
def test_rows_of_binomials(cards, low, high):
    assert binomials(cards, low, high) == [comb(cards, drawn) for drawn in range(low, high + 1)]


@pytest.mark.parametrize("length", [1, 24, 25, 200])
def test_unpacking_undoes_packing(length):
    coefficients = [random.Random(index).choice([0, 1, 2**40 - 1]) for index in range(length)]
    assert unpack(pack(coefficients, 40), 40, length) == coefficients


def test_the_largest_coefficients_do_not_carry_into_each_other():
    full = [2**64 - 1] * 255
    assert multiply(full, full, 300, Budget()) == hard.times(full, full, 300)


@pytest.mark.parametrize(("first", "second", "filler"), [(3, 4, 53), (64, 64, 0), (64, 65, 1), (700, 300, 9_000)])
@pytest.mark.parametrize("draws", [[0], [60], [1, 30, 59, 60]])
def test_two_free_rows_and_filler_make_every_draw(first, second, filler, draws):
    packing = Polynomials(first + second, filler, draws, Budget())
    product = packing.times(packing.row(first), packing.row(second), 0)
    assert packing.ways(product) == [comb(first + second + filler, drawn) for drawn in draws]


@pytest.mark.parametrize(
    ("least", "copies", "size", "seen"),
    [
        (1, 4, 10_000, 5_000),
        (3, 40, 1_000, 100),
        (250, 5_000, 10_000, 500),
        (2, 129, 130, 2),
        (5, 9_999, 10_000, 10_000),
    ],
)
def test_one_group_in_a_large_deck(least, copies, size, seen):
    assert count(f"{least}+ A={copies}", size, [seen]) == [at_least(least, copies, size, seen)]


@pytest.mark.parametrize(
    ("question", "needed"), [("{}, {}, {}", 3), ("{} or {} or {}", 1), ("any 2 of ({}, {}, {})", 2)]
)
def test_three_groups_in_a_large_deck_on_each_path(question, needed):
    groups = [(9, 900), (2, 150), (30, 3_000)]
    query = question.format(*(f"{least}+ {name}={cards}" for name, (least, cards) in zip("ABC", groups, strict=True)))
    rows = [0, 41, 90]
    assert count(query, 10_000, rows) == [hard.recount_pool(groups, needed, 10_000, seen) for seen in rows]


def test_two_deadlines_in_a_large_deck():
    def expected(seen):
        return sum(
            Fraction(comb(900, held) * comb(9_100, 20 - held), comb(10_000, 20))
            * at_least(8 - held, 900 - held, 9_980, seen - 20)
            for held in range(3, 21)
        )

    rows = [20, 21, 60]
    assert count("3+ A=900 in 20 cards and 8+ A", 10_000, rows) == [expected(seen) for seen in rows]


@pytest.mark.parametrize("workload", hard.growth_workloads()[:4], ids=lambda one: one.name)
def test_a_table_with_a_deadline(workload):
    assert count(workload.query, workload.deck, workload.seen)[-1] == workload.recount()
