"""calc as a library."""

import pickle
from math import comb

import pytest
import sympy
from sympy import Rational

import calc
from tests.calc.language.asking import ROLES, deck_of

POKER_HANDS = comb(52, 5)
BRIDGE_HANDS = comb(52, 13)


@pytest.mark.parametrize(
    ("question", "hands"),
    [
        ("5 same suit", 5_148),
        ("4 same rank", 624),
        ("exactly 3 same rank and exactly 2 different ranks", 3_744),
        ("exactly 3 same rank and exactly 3 different ranks", 54_912),
        ("exactly 2 same rank and exactly 3 different ranks", 123_552),
        ("exactly 4 different ranks", 1_098_240),
        ("5 same suit and ace and king and queen and jack and ten", 4),
    ],
)
def test_poker_hands(question, hands):
    assert calc.chance(question, game="poker") == Rational(hands, POKER_HANDS)


@pytest.mark.parametrize(
    ("question", "hands"),
    [
        ("total hcp==0", comb(36, 13)),
        ("total hcp==37", 4),
        ("no rank>=10", comb(32, 13)),
        ("13 same suit", 4),
        ("3+ spades 3+ hearts 3+ diamonds 3+ clubs", 66_905_856_160),
    ],
)
def test_bridge_hands(question, hands):
    assert calc.chance(question, game="bridge") == Rational(hands, BRIDGE_HANDS)


def test_answers_are_sympys_own_numbers():
    none, quarter, half, certain = calc.curve("A=1", deck=4, seen=[0, 1, 2, 4])
    assert (none, half, certain) == (sympy.S.Zero, sympy.S.Half, sympy.S.One)
    assert (type(none), type(half), type(certain)) == tuple(map(type, (sympy.S.Zero, sympy.S.Half, sympy.S.One)))
    assert type(quarter) is Rational
    assert (quarter.p, quarter.q, hash(quarter)) == (1, 4, hash(Rational(1, 4)))


def test_a_curve_keeps_the_order_asked():
    seen = [9, 7, 9, 0]
    assert calc.curve("A=4 2+ B=24", 60, iter(seen)) == [calc.chance("A=4 2+ B=24", 60, cards) for cards in seen]
    assert calc.curve("A=4", 60, []) == []


def test_a_parsed_question_is_read_afresh_for_each_deck():
    question = calc.parse("Fire and Ice")
    one, two = deck_of("Fire and Ice"), deck_of("Fire", "Ice")
    assert calc.chance(question, one) == calc.chance("A=4", 24)
    assert calc.chance(question, two) == calc.chance("A=4 B=4", 28)


def test_turns_follow_the_game():
    assert calc.chance("A=4", turn=4, going="draw") == calc.chance("A=4", seen=11)
    assert calc.chance("starter", ROLES, game="yugioh", turn=1, going="second") == calc.chance("starter", ROLES, 6)


@pytest.mark.parametrize(
    "options",
    [
        {"seen": 61},
        {"seen": -1},
        {"seen": 7, "turn": 1},
        {"deck": 0},
        {"deck": 10_001},
        {"going": "third"},
        {"game": "chess"},
        {"seen": 1, "hand": "2 A"},
    ],
)
def test_bad_options_raise(options):
    with pytest.raises(calc.CalcError):
        calc.chance("A=4", **options)


def test_a_question_past_the_budget_raises(monkeypatch):
    monkeypatch.setattr(calc.api, "Budget", lambda: calc.budget.Budget(10))
    with pytest.raises(calc.TooWideError):
        calc.chance("separate(starter, extender) by turn 2 and no brick in opener", ROLES)


@pytest.mark.parametrize(
    "error", [calc.QuestionError("No.", text="A=4 and B", span=(8, 9), example="/combo A=4"), calc.TooWideError()]
)
def test_errors_cross_between_processes(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), vars(copy), str(copy)) == (type(error), vars(error), str(error))


def test_the_pointer_fits_a_phone():
    with pytest.raises(calc.QuestionError) as caught:
        calc.chance("A=4 and " * 10 + "oops" + " and A" * 10)
    shown, carets = caught.value.pointer().split("\n")
    assert len(shown) <= 32
    assert shown[carets.index("^") : len(carets)] == "oops"
