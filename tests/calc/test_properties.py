"""Random questions from the whole language, against dealing every possibility."""

import os
import random

import pytest

import calc
from tests.calc import brute
from tests.calc.generate import random_case

# PROPERTY_CASES=5000 makes a long run.
CASES = int(os.environ.get("PROPERTY_CASES", "160"))
SHARES = 8


def deck_of(case):
    if case.kinds is None:
        return case.size
    return calc.Deck(tuple(calc.Card(kind.name, kind.count, kind.tags, kind.attributes) for kind in case.kinds))


def answer(ask, case, **point):
    """None where the condition is refused as impossible."""
    try:
        return ask(case.text, deck_of(case), **point, **case.options)
    except calc.QuestionError as error:
        if "impossible" in error.message:
            return None
        raise


def telling_case(seed):
    """Most random questions are certain or impossible, which shows little: keep only some of those."""
    cases = (random_case(4 * seed + attempt) for attempt in range(4))
    return next((case for case in cases if brute.chance(case) not in (0, 1, None)), None) or random_case(4 * seed)


def check_chance(seed):
    case, rng = telling_case(seed), random.Random(seed)
    point = rng.choice([{}, {"seen": rng.choice(case.seen)}, {"turn": rng.choice(case.turns)}])
    assert answer(calc.chance, case, **point) == brute.chance(case, **point), (seed, case.text, case.options, point)


def check_curve(seed):
    case = telling_case(seed)
    seen = random.Random(seed).sample(case.seen, min(4, len(case.seen)))
    expected = [brute.chance(case, cards) for cards in seen]
    assert answer(calc.curve, case, seen=seen) == (None if None in expected else expected), (seed, case.text, seen)


@pytest.mark.parametrize("share", range(SHARES))
def test_chance_agrees_with_brute_force(share):
    for seed in range(share, CASES, SHARES):
        check_chance(seed)


@pytest.mark.parametrize("share", range(SHARES))
def test_curve_agrees_with_brute_force(share):
    for seed in range(share, CASES // 4, SHARES):
        check_curve(1_000_000 + seed)


@pytest.mark.parametrize("seed", range(12))
def test_dealing_by_stretches_equals_dealing_every_order(seed):
    case = random_case(seed, "hearthstone")
    trial = case.trial(None, None)
    every_order = ((order, 1) for order in brute.orders(case.shuffled))
    assert brute.share(every_order, trial.holds, trial.condition) == brute.chance(case)


def test_a_question_parsed_without_its_deck_has_the_same_answer():
    compared = 0
    for case in map(random_case, range(CASES)):
        if (expected := answer(calc.chance, case)) is not None:
            question = calc.parse(case.text)
            assert calc.chance(question, deck_of(case), **case.options) == expected, case.text
            compared += expected not in (0, 1)
    assert compared > CASES // 5
