"""The dealer and the engine share nothing but the bound question, so each checks the other."""

import os
import random

import pytest

from calc import Card, Deck, QuestionError
from calc.budget import Budget
from calc.methods.engine.counter import chance
from calc.methods.mulligan.best import best_strategy
from calc.methods.mulligan.rules import check_mulligans
from calc.model.zones import Point
from calc.queries.reading import Situation, read
from tests.calc.dealer.dealing import agrees, dealt, problem_of
from tests.calc.generate import random_case
from tests.calc.test_properties import deck_of

# DEALER_CASES=5000 makes a long run.
CASES = int(os.environ.get("DEALER_CASES", "600"))
ROLES = Deck(
    (
        Card("Scout", 4, ("starter", "extender"), {"mv": 1}),
        Card("Anvil", 5, ("starter",), {"mv": 2}),
        Card("Rope", 6, ("extender", "draw"), {"mv": 2}),
        Card("Lamp", 3, ("draw", "starter"), {"mana_cost": "{1}{W}{U}", "mv": 3}),
        Card("Plains", 9),
        Card("Island", 8),
        Card("Tundra", 5, ("land", "W", "U")),
    )
)


def bound(seed, game=None, **choices):
    case, rng = random_case(seed, game, **choices), random.Random(seed)
    point = rng.choice([{}, {"seen": rng.choice(case.seen)}, {"turn": rng.choice(case.turns)}])
    reading = read(Situation(case.text, deck_of(case), **point, **case.options))
    return case, reading.problem, reading.point


def deals_for(exact):
    return 16_000 if 0 < exact < 1 else 250


def test_random_questions():
    telling = 0
    for seed in range(CASES):
        case, problem, now = bound(seed)
        try:
            exact = chance(problem, now, Budget())
            tally = dealt(problem, now, deals_for(exact)).tally
        except QuestionError as error:
            if "impossible" in error.message:
                continue
            raise
        assert agrees(tally, exact), (seed, case.text, case.options, now)
        telling += 0 < exact < 1
    assert telling > CASES // 6


@pytest.mark.parametrize("game", ["magic", "hearthstone", "riftbound"])
def test_random_questions_with_mulligans(game):
    telling = 0
    for seed in range(CASES // 6):
        case, problem, now = bound(seed, game, conditions=False)
        try:
            check_mulligans(problem, now)
        except QuestionError:
            continue
        strategy = best_strategy(problem, now, 4 + seed % 4, Budget())
        assert agrees(dealt(problem, now, deals_for(strategy.chance), strategy).tally, strategy.chance), (
            seed,
            case.text,
            now,
        )
        telling += 0 < strategy.chance < 1
    assert telling > CASES // 120


@pytest.mark.parametrize(
    ("text", "seen", "options"),
    [
        ("2-4 lands=24 and no A=4", 7, {}),
        ("any 2 of (A=4, B=4, 3+ C=12)", 10, {"gone": "1 A, 9 other"}),
        ("4+ lands=24 given exactly 2 lands in opener", 10, {}),
        ("2+ A=4 and B=8 in next 2", 9, {"hand": "1 A, 4 other"}),
        ("A=8 in 2 cards", 7, {"hand": "1 A, 2 other"}),
        ("2 draw", 6, {"deck": ROLES, "hand": "2 starter"}),
        ("separate(2 starter, extender, draw)", 8, {"deck": ROLES}),
        ("separate(starter in 3 cards, extender in 5 cards, 2 draw)", 9, {"deck": ROLES}),
        ("2 different starters and total mv>=8", 7, {"deck": ROLES}),
        ("cast Lamp by turn 3 or pay WWUU by turn 3", 7, {"deck": ROLES}),
        ("5 same suit and 9 different rank and total hcp>=10", 13, {"game": "bridge"}),
        ("word TEASE", 14, {"game": "scrabble"}),
        ("A prized and A with A=4 basics=6", 12, {"game": "pokemon"}),
        ("2 basics=10 prized", 7, {"game": "pokemon"}),
        ("no basics=10", 7, {"game": "pokemon"}),
        ("40-45 A=50", 170, {"deck": 200}),
    ],
)
def test_decks_of_real_size(text, seen, options):
    problem = problem_of(text, **options)
    assert agrees(dealt(problem, Point(seen), 60_000).tally, chance(problem, Point(seen), Budget()))


@pytest.mark.parametrize(
    ("game", "floor"),
    [("magic", 5), ("magic", 2), ("commander", 7), ("commander", 5)]
    + [(game, 5) for game in ("hearthstone", "lorcana", "riftbound", "onepiece", "swu")],
)
@pytest.mark.parametrize("keep", ["", "2-3 lands"])
def test_every_mulligan_rule(game, floor, keep):
    # In a deck this small, it shows whether a card that was put back can return.
    problem = problem_of("A=2 and 3-5 lands=8", 20, game, keep=keep)
    now = problem.at_turn(3)
    strategy = best_strategy(problem, now, floor, Budget())
    tally = dealt(problem, now, 60_000, strategy).tally
    assert agrees(tally, strategy.chance)
    assert keep or not agrees(tally, chance(problem, now, Budget()))


@pytest.mark.parametrize("keep", ["", "A"])
def test_a_quest_is_dealt_before_the_swap(keep):
    problem = problem_of("A=2 and quest=1", 12, "hearthstone", keep=keep)
    strategy = best_strategy(problem, problem.at_turn(1), 5, Budget())
    assert agrees(dealt(problem, problem.at_turn(1), 30_000, strategy).tally, strategy.chance)


def test_a_total_beyond_64_bits():
    deck = Deck((Card("Huge", 5, (), {"worth": 2**62}), Card("Tiny", 5, (), {"worth": 1})))
    assert dealt(problem_of("total worth>=7", deck), Point(7), 1_000).tally.hits == 1_000
