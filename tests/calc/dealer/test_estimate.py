import subprocess
import sys

import pytest

from calc import Card, Deck, Estimate, QuestionError, TooWideError
from calc.budget import Budget
from calc.methods.dealer import estimates as estimating
from calc.methods.engine.counter import chances
from calc.model.zones import Point
from tests.calc.dealer.dealing import agrees, problem_of


def estimate(problem, points):
    return estimating.estimate(problem, points, 1_000_000)


@pytest.mark.parametrize(
    ("hits", "deals", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_wilson_interval(hits, deals, interval):
    assert Estimate(hits, deals).interval == pytest.approx(interval, abs=5e-5)


def test_an_interval_holds_the_impossible_and_the_certain():
    assert Estimate(0, 7).interval[0] == 0
    assert Estimate(7, 7).interval[1] == 1


def test_an_easy_question_gets_a_million_deals():
    assert estimating.estimate(problem_of("A=4"), [Point(1)])[0].deals == 1_000_000


def test_every_point_is_judged_on_the_same_deals_every_time():
    problem, points = problem_of("2 A=4"), [Point(7), Point(8), Point(7), Point(60)]
    opener, later, again, whole = estimates = estimate(problem, points)
    assert opener == again
    assert opener.hits < later.hits < whole.hits == whole.deals
    assert estimate(problem, points) == estimates


@pytest.mark.parametrize(
    ("text", "game"),
    [("A=4 given 2 B=9", "magic"), ("no basics=9", "pokemon"), ("A=4 and A prized with basics=9", "pokemon")],
)
def test_each_point_has_its_own_condition(text, game):
    problem, points = problem_of(text, game=game), [Point(7), Point(8), Point(20)]
    assert all(map(agrees, estimate(problem, points), chances(problem, points, Budget()).values()))


def test_the_largest_deck():
    deck = Deck(tuple(Card(f"Card {number}x", 2, ("odd",) * (number % 2)) for number in range(5_000)))
    (tally,) = estimate(problem_of("1501+ odd", deck), [Point(3_001)])
    assert agrees(tally, 0.5)


def test_refusals(monkeypatch):
    with pytest.raises(QuestionError, match="too rare"):
        estimate(problem_of("B=4 given 7 A=7"), [Point(7)])
    monkeypatch.setattr(estimating, "Budget", lambda: Budget(100))
    with pytest.raises(TooWideError, match="even to simulate"):
        estimate(problem_of("A=4"), [Point(7)])


def test_numpy_is_loaded_only_to_deal():
    script = "import sys, bot.commands.questions.simulate; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
