import random

import numpy as np

from calc.budget import Budget
from calc.methods.dealer.matching import fill_slots
from tests.calc.generate import can_fill


def test_slots_are_filled_exactly_when_trying_every_way_fills_them():
    rng, filled = random.Random(1), 0
    for _ in range(150):
        needs = [rng.choice([1, 1, 2]) for _ in range(rng.randint(1, 5))]
        fits = [rng.sample(range(5), rng.randint(1, 3)) for _ in needs]
        hands = [[rng.choice([0, 1, 1, 2]) for _ in range(5)] for _ in range(20)]
        expected = []
        for hand in hands:
            cards = [{(kind, copy) for kind in kinds for copy in range(hand[kind])} for kinds in fits]
            expected.append(can_fill([fit for fit, need in zip(cards, needs, strict=True) for _ in range(need)]))
        assert fill_slots(np.array(hands, np.int16).T, needs, fits, Budget()).tolist() == expected, (needs, fits)
        filled += sum(expected)
    assert 500 < filled < 2_500


def test_many_cards_move_along_one_path():
    hands = np.array([[900, 900, 900], [900, 900, 899]], np.int16).T
    assert fill_slots(hands, [900] * 3, [[1, 2], [0, 1], [0, 1]], Budget()).tolist() == [True, False]
