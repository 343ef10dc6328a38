"""Past the budget, mulligans are played by choices that were learned. They must come close to the best."""

import pytest

import calc
from calc.budget import Budget
from calc.methods.dealer.estimates import estimate_advice, estimate_mulligans
from calc.methods.mulligan.rules import looks_of

WORK = 3_000_000
LANDS = "with Plains=13 Island=12"


def close_under(estimate, best):
    low, high = estimate.interval
    return -(high - low) < best - estimate.rate < 0.01 + (high - low)


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("A=8 and 3-5 lands=24", {"turn": 4}),
        ("(A=4 and B=4) or (2 C=6 and no D=8)", {"turn": 3, "game": "commander"}),
        (f"pay 1WU by turn 3 and A=6 {LANDS}", {"keep": "2-4 (Plains or Island)"}),
        ("A=2 and 2 B=8", {"turn": 2, "game": "hearthstone"}),
        ("A=4 and B=4", {"turn": 2, "game": "riftbound"}),
        ("2 A=12", {"turn": 2, "game": "onepiece"}),
    ],
)
def test_learned_choices_are_within_a_point_of_the_best(query, options):
    best = calc.ask(calc.Mulligan(calc.Situation(query, **options)))
    problem = best.reading.problem
    estimate, shares = estimate_mulligans(problem, best.reading.point, looks_of(problem, 5), WORK)
    assert close_under(estimate, best.figure.value)
    assert sum(shares) == 1


@pytest.mark.parametrize(
    ("options", "taken"),
    [
        ({"hand": "A, 5 lands, 1 other"}, 1),
        ({"hand": "7 other"}, 0),
        ({"hand": "2 A, 1 other", "game": "hearthstone"}, 0),
    ],
)
def test_estimated_advice_agrees_with_the_exact(options, taken):
    verdict = calc.ask(calc.KeepOrMulligan(calc.Situation("A=4 and 2-4 lands=12", turn=3, **options), taken))
    problem = verdict.reading.problem
    advice = estimate_advice(problem, verdict.reading.point, looks_of(problem, 5), taken, WORK)
    assert advice.keeps == verdict.keeps
    assert close_under(advice.best.estimate, verdict.figure.value)
    assert close_under(advice.keeping.estimate, verdict.advice.keeping.value)


def test_a_mulligan_past_the_budget_is_a_labelled_estimate():
    result = calc.Mulligan(calc.Situation("A=8 and 3-5 lands=24", turn=4, keep="2-4 lands")).answer(Budget(10))
    assert result.figure.estimate.deals > 10_000
    assert not result.without.estimate
