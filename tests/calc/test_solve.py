from fractions import Fraction
from itertools import combinations, product

import pytest

import calc
from calc.binding.bind import bind
from calc.budget import Budget
from calc.methods.mulligan import find_strategy
from calc.methods.solve import solve_copies, solve_seen, solve_split
from calc.model.games import get_game
from calc.model.problem import Setup
from calc.model.terms import When


def problem_of(query, deck=12, keep="", **known):
    return bind(query, Setup(get_game("magic"), deck, **known), floating=True, keep=keep, solving=True)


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
    solution = solve_copies(problem_of(query), When(4), target, None, Budget())
    assert solution.best == first_best(by_copies, target)
    assert solution.chances.items() <= by_copies.items()

    by_seen = {seen: dealt("AAAABBBxxxxx", seen, QUESTIONS[query]) for seen in range(1, 13)}
    solution = solve_seen(problem_of(query.replace("?", "4")), target, None, Budget())
    assert (solution.best, solution.chance) == (first_best(by_seen, target), by_seen[first_best(by_seen, target)])


def test_a_split_is_the_best_of_all_and_ties_go_to_the_fewest():
    def holds(hand):
        return "A" in hand and "B" in hand and 1 <= hand.count("C") <= 2

    splits = [sizes for sizes in product(range(9), repeat=3) if sum(sizes) == 8]
    chances = {(a, b, c): dealt("A" * a + "B" * b + "C" * c + "xxxx", 4, holds) for a, b, c in splits}
    solution = solve_split(problem_of("A=? B=? 1-2 C=?"), When(4), 8, None, None, Budget())
    assert (solution.best, solution.chance) == (first_best(chances, None), max(chances.values()))


def test_without_slots_a_split_uses_the_fewest_that_reach_the_target():
    solution = solve_split(problem_of("A=? B=?", 60), When(7), None, Fraction(1, 2), None, Budget())
    assert solution.best == (10, 10)
    assert calc.chance("A=10 B=9") < Fraction(1, 2) <= solution.chance


def test_sizes_are_stated_before_cards_go_and_must_cover_the_hand():
    problem = problem_of("2+ A=?", hand="1 A, 1 other", gone="1 A")
    chances = {(n,): dealt(("A" * (n - 2)).ljust(9, "x"), 2, lambda hand: "A" in hand) for n in range(2, 12)}
    assert solve_copies(problem, When(4), None, None, Budget()).chances == chances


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
    assert solve_copies(problem_of("exactly 2 land=? and ramp", deck), When(4), None, None, Budget()).chances == chances


def test_mulligans_lower_the_copies_needed():
    solution = solve_copies(problem_of("A=?", 60), When(7), Fraction(9, 10), 5, Budget())
    assert solution.best == (6,)
    assert solution.chance == find_strategy(problem_of("A=6", 60), When(7), Budget()).chance
    assert solution.chances[(5,)] == 1 - (1 - Fraction(370261, 780216)) ** 3


@pytest.mark.parametrize(("target", "seen"), [(Fraction(9, 10), 9000), (None, 10_000)])
def test_cards_seen_in_the_largest_deck(target, seen):
    assert solve_seen(problem_of("A=1", 10_000), target, None, Budget()).best == seen
