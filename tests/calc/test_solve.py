from fractions import Fraction
from itertools import combinations, product

import pytest

import calc
from calc.budget import FULL_WORK, Budget


def solved(query, target=None, slots=None, deck=12, **options):
    """The answer, and the exact chance of each candidate that was tried."""
    result = calc.ask(calc.Solve(calc.Situation(query, deck, **options), target, slots))
    assert not result.figure.estimate
    return result.best, {sizes: figure.value for sizes, figure in result.chances.items()}


def dealt(cards, seen, holds):
    hands = ["".join(hand) for hand in combinations(cards, seen)]
    return Fraction(sum(map(holds, hands)), len(hands))


def first_best(chances, target):
    reaching = [key for key, chance in chances.items() if target and chance >= target]
    return reaching[0] if reaching else max(chances, key=chances.get)


TARGETS = [None, Fraction(1, 10), Fraction(2, 5), Fraction(1)]
QUESTIONS = {
    "A=? and B=3": lambda hand: "A" in hand and "B" in hand,
    "1-2 A=? and no B=3": lambda hand: 1 <= hand.count("A") <= 2 and "B" not in hand,
    "exactly 1 A=? or exactly 4 A with B=3": lambda hand: hand.count("A") in (1, 4),
    "no A=? or 3 B=3": lambda hand: "A" not in hand or hand.count("B") == 3,
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("query", QUESTIONS)
def test_copies_and_cards_seen_agree_with_trying_each(query, target):
    by_copies = {(n,): dealt(("A" * n + "BBB").ljust(12, "x"), 4, QUESTIONS[query]) for n in range(10)}
    best, chances = solved(query, target, seen=4)
    assert best == first_best(by_copies, target)
    assert chances.items() <= by_copies.items()

    by_seen = {(seen,): dealt("AAAABBBxxxxx", seen, QUESTIONS[query]) for seen in range(1, 13)}
    best, chances = solved(query.replace("?", "4"), target)
    assert best == first_best(by_seen, target)
    assert chances.items() <= by_seen.items()


def test_a_split_is_the_best_of_all_and_ties_go_to_the_fewest():
    def holds(hand):
        return "A" in hand and "B" in hand and 1 <= hand.count("C") <= 2

    splits = [sizes for sizes in product(range(9), repeat=3) if sum(sizes) == 8]
    chances = {(a, b, c): dealt("A" * a + "B" * b + "C" * c + "xxxx", 4, holds) for a, b, c in splits}
    best, tried = solved("A=? B=? 1-2 C=?", slots=8, seen=4)
    assert (best, tried[best]) == (first_best(chances, None), max(chances.values()))


def test_without_slots_a_split_uses_the_fewest_that_reach_the_target():
    best, chances = solved("A=? B=?", Fraction(1, 2), deck=60)
    assert best == (10, 10)
    assert calc.chance("A=10 B=9") < Fraction(1, 2) <= chances[best]


def test_sizes_are_stated_before_cards_go_and_must_cover_the_hand():
    chances = {(n,): dealt(("A" * (n - 2)).ljust(9, "x"), 2, lambda hand: "A" in hand) for n in range(2, 12)}
    assert solved("2+ A=?", hand="1 A, 1 other", gone="1 A", seen=4)[1] == chances


def test_a_saved_deck_trades_plain_copies_against_unmentioned_cards():
    deck = calc.read_deck("3 Lane #land\n2 Grove #land #ramp\n2 Rock #ramp\n3 Bear\n2 Elk")
    chances = {
        (n,): dealt(
            ("L" * (n - 2) + "GGRR").ljust(12, "x"),
            4,
            lambda h: h.count("L") + h.count("G") == 2 and ("G" in h or "R" in h),
        )
        for n in range(2, 11)
    }
    assert solved("exactly 2 land=? and ramp", deck=deck, seen=4)[1] == chances


def test_mulligans_lower_the_copies_needed():
    best, chances = solved("A=?", Fraction(9, 10), deck=60, floor=5)
    assert best == (6,)
    assert chances[5,] == 1 - (1 - Fraction(370261, 780216)) ** 3


@pytest.mark.parametrize(("target", "seen"), [(Fraction(9, 10), 9000), (None, 10_000)])
def test_cards_seen_in_the_largest_deck(target, seen):
    assert solved("A=1", target, deck=10_000)[0] == (seen,)


def test_a_candidate_costs_no_more_in_a_deck_of_many_names():
    deck = calc.Deck(tuple(calc.Card(f"card{n}", 1, ("hit",) if n < 10 else ()) for n in range(10_000)))
    budget = Budget()
    result = calc.Solve(calc.Situation("hit=?", deck, seen=1), Fraction(9, 10)).answer(budget)
    assert (result.best, result.figure) == ((9000,), calc.Figure(Fraction(9, 10)))
    assert budget.spent < FULL_WORK // 10


@pytest.mark.parametrize(
    ("query", "options", "target", "slots"),
    [
        ("A=? and B=8", {"seen": 9}, Fraction(2, 5), None),
        ("exactly 3 A=?", {}, None, None),
        ("A=4 and B=8", {}, Fraction(7, 10), None),
        ("A=? and 3 B=?", {}, None, 24),
        ("A=? and 3+ B=24", {"floor": 6, "turn": 3}, Fraction(3, 4), None),
    ],
)
def test_past_the_budget_the_answer_is_an_estimate_near_the_true_one(query, options, target, slots, monkeypatch):
    monkeypatch.setattr("calc.queries.solve._ESTIMATE_SHARE", 40)
    solve = calc.Solve(calc.Situation(query, **options), target, slots)
    true, rough = solve.answer(Budget()), solve.answer(Budget(10))
    assert rough.figure.estimate
    assert abs(rough.best[0] - true.best[0]) <= 2
    assert abs(rough.figure.value - true.chances[rough.best].value) < 0.02
