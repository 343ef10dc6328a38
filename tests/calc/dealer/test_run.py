import re

import pytest

from calc import QuestionError
from calc.budget import Budget, PausedError
from calc.methods.dealer.dealer import Dealer
from calc.methods.dealer.run import Run
from calc.methods.mulligan.best import best_strategy
from calc.model.zones import Point
from tests.calc.dealer.dealing import dealt, problem_of


@pytest.mark.parametrize(
    ("text", "mulligans"), [("A=4 B=4", True), ("separate(A or B, B) given 2 C with A=4 B=4 C=20", False)]
)
def test_a_seed_gives_the_same_run_however_it_is_cut_up(text, mulligans):
    problem, now = problem_of(text), Point(9)
    strategy = best_strategy(problem, now, 5, Budget()) if mulligans else None
    whole = dealt(problem, now, 20_001, strategy)
    assert dealt(problem, now, 20_001, strategy, work=1) == whole
    assert dealt(problem, now, 20_001, strategy, seed=2).marks != whole.marks
    assert whole.marks[-1] == whole.tally


def test_a_longer_run_begins_with_the_shorter_one():
    short, long = (dealt(problem_of("A=4"), Point(7), deals) for deals in (1_000, 10_000))
    assert short.tally in long.marks
    assert short.samples == long.samples


def test_samples_are_accepted_deals_with_their_verdicts():
    problem = problem_of("B=6 given A=2 in 3 cards", hand="1 other")
    b, a = 0, 1
    samples = [sample for seed in range(5) for sample in dealt(problem, Point(7), 4, seed=seed).samples]
    assert {sample.hit for sample in samples} == {True, False}
    for (hand, early, late), _, _, hit, _ in samples:
        assert (len(hand), len(early), len(late)) == (1, 2, 4)
        assert a in early
        assert hit == (b in early + late)


def test_a_run_that_is_too_long_is_refused_early_with_a_number_that_fits():
    dealer, budget = Dealer(problem_of("A=4 given 2 B=4"), [Point(7)]), Budget()
    with pytest.raises(QuestionError, match="too long") as refusal:
        Run(1, 10_000_000, 2_000_000).carry_on(dealer, 10**9, budget)
    assert budget.spent < 200_000
    fitting = int(re.search(r"deals:(\d+)", refusal.value.message)[1])
    assert 500_000 < Run(2, fitting, 2_000_000).carry_on(dealer, 10**9, Budget()).work < 2_000_000


def test_a_condition_that_never_turns_up_is_refused():
    with pytest.raises(QuestionError, match="too rare"):
        dealt(problem_of("B=4 given 7 A=7"), Point(7), 10)


def test_the_work_is_paid_into_the_budget():
    with pytest.raises(PausedError):
        Run(1, 1_000_000).carry_on(Dealer(problem_of("A=4"), [Point(7)]), 10**9, Budget(pause_at=600_000))
