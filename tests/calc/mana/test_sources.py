"""The table and the check values are Frank Karsten's model; the brute force plays it out card by card."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from calc.budget import Budget
from calc.errors import QuestionError, TooWideError
from calc.methods.mana.sources import Model, SourceOdds, pips_by_colour, usual_lands, usual_target
from calc.model.costs import lands_needed, read_cost

COSTS = "C 1C 2C 3C 4C 5C CC 1CC 2CC 3CC 4CC 5CC CCC 1CCC 2CCC 3CCC 4CCC CCCC 1CCCC"
PUBLISHED = {
    (40, 17): "9 9 8 7 6 6 14 12 11 10 9 8 16 14 13 11 10 17 15",
    (60, 25): "14 13 12 10 9 9 21 18 16 15 13 12 23 21 19 17 16 24 22",
    (80, 35): "19 18 16 15 14 12 28 25 23 20 19 17 32 29 26 24 22 34 31",
    (99, 41): "19 19 18 16 15 14 30 28 26 23 22 20 36 33 30 28 26 39 36",
    (60, 20): "12 11 10 9 8 7 18 15 13 12 11 10 19 17 15 14 12 20 18",
    (60, 30): "15 14 13 12 11 10 23 21 19 17 16 15 27 24 22 20 19 29 26",
}


def odds_for(size, lands, cost):
    [payment] = read_cost(cost).payments
    return SourceOdds(Model(size, lands, lands_needed(payment), size == 99), cost.count("C"), Budget())


def test_the_published_table_differs_in_just_two_cells():
    differences = {}
    for (size, lands), row in PUBLISHED.items():
        for cost, published in zip(COSTS.split(), map(int, row.split()), strict=True):
            target = usual_target(lands_needed(read_cost(cost).payments[0]))
            if (found := odds_for(size, lands, cost).fewest(target)) != published:
                differences[size, lands, cost] = published, found
    assert differences == {(80, 35, "4C"): (14, 13), (60, 20, "4CCC"): (12, 13)}


@pytest.mark.parametrize(
    ("size", "lands", "cost", "sources", "percent"),
    [
        (60, 25, "C", 13, "88.9609"),
        (60, 25, "C", 14, "91.2864"),
        (60, 25, "2CC", 16, "93.6852"),
        (40, 17, "C", 9, "90.3733"),
        (80, 35, "CCC", 32, "92.6103"),
        (99, 41, "CC", 30, "92.2952"),
        (99, 41, "3CC", 23, "94.0484"),
        (99, 41, "C", 19, "90.0685"),
        (99, 41, "2CC", 25, "92.9190"),
        (80, 35, "4C", 12, "92.5685"),
        (80, 35, "4C", 13, "94.3421"),
        (80, 35, "4C", 14, "95.7466"),
        (60, 20, "4CCC", 12, "95.8020"),
    ],
)
def test_check_values(size, lands, cost, sources, percent):
    assert round(odds_for(size, lands, cost).chance(sources) * 100, 4) == Fraction(percent)


def bottomed(seven, size):
    hand = list(seven)
    while len(hand) > size:
        too_many_spells = hand.count("spell") > {6: 3, 5: 2, 4: 1}[size]
        hand.remove("spell" if too_many_spells else "other" if "other" in hand else "source")
    return hand


def played_out(size, lands, sources, turn, pips, commander):
    deck = ["source"] * sources + ["other"] * (lands - sources) + ["spell"] * (size - lands)
    sevens = Counter(combinations(deck, 7))
    looks = [(7, 3, 5)] * commander + [(7, 2, 5), (6, 2, 4), (5, 2, 4), (4, 0, 4)]
    reached, enough, paid = Fraction(1), 0, 0
    for cards, low, high in looks:
        mulligans = 0
        for seven, ways in sevens.items():
            chance, hand = reached * ways / sevens.total(), bottomed(seven, cards)
            if not low <= cards - hand.count("spell") <= high:
                mulligans += chance
                continue
            draws = list(combinations((Counter(deck) - Counter(seven)).elements(), turn - 1 + commander))
            for drawn in draws:
                seen = [*hand, *drawn]
                if len(seen) - seen.count("spell") >= turn:
                    enough += chance / len(draws)
                    paid += chance / len(draws) * (seen.count("source") >= pips)
        reached = mulligans
    return paid / enough


@pytest.mark.parametrize("commander", [False, True])
@pytest.mark.parametrize(
    ("lands", "turn", "pips"), [(2, 1, 1), (4, 3, 2), (7, 2, 2), (8, 4, 3), (11, 5, 4), (13, 3, 1)]
)
def test_every_count_and_target_matches_brute_force(lands, turn, pips, commander):
    odds = SourceOdds(Model(13, lands, turn, commander), pips, Budget())
    expected = [played_out(13, lands, sources, turn, pips, commander) for sources in range(lands + 1)]
    assert [odds.chance(sources) for sources in range(lands + 1)] == expected
    for target in {*expected, Fraction(1, 2), Fraction(9, 10)} - {0}:
        assert odds.fewest(target) == next(count for count, chance in enumerate(expected) if chance >= target)


def test_too_few_lands_are_never_enough():
    assert SourceOdds(Model(60, 3, 4), 1, Budget()).enough_lands == 0


def test_the_largest_model_fits_the_budget_and_a_small_budget_stops_it():
    model = Model(10_000, 9_000, 200)
    odds = SourceOdds(model, 39, Budget())
    sources = odds.fewest(Fraction(99, 100))
    assert odds.chance(sources - 1) < Fraction(99, 100) <= odds.chance(sources)
    with pytest.raises(TooWideError):
        SourceOdds(model, 39, Budget(1_000))


@pytest.mark.parametrize(
    ("size", "lands", "turn", "cause"),
    [(60, 61, 1, "cannot hold 61 lands"), (8, 4, 3, "sees 9 cards"), (10_000, 4_000, 201, "limit is 200")],
)
def test_impossible_models_are_refused(size, lands, turn, cause):
    with pytest.raises(QuestionError, match=cause):
        Model(size, lands, turn)


def test_defaults():
    assert [usual_lands(size, False) for size in (40, 60, 80, 99, 30, 120)] == [17, 25, 35, 41, 13, 50]
    assert [usual_lands(size, True) for size in (98, 100, 198)] == [41, 41, 82]
    assert [usual_target(turn) * 100 for turn in (0, 1, 7, 10, 11, 200)] == [90, 90, 96, 99, 99, 99]


@pytest.mark.parametrize(
    ("cost", "pips"),
    [("2GWW", [("W", 2), ("G", 1)]), ("X3", []), ("W{U/W}{W/U}", [("W", 1), ("WU", 3)]), ("SC", [("C", 1), ("S", 1)])],
)
def test_pips_by_colour(cost, pips):
    assert list(pips_by_colour(read_cost(cost).payments[0]).items()) == pips
