from collections import Counter
from math import perm, sqrt

import numpy as np
import pytest

from calc.budget import Budget
from calc.methods.dealer.shuffle import distinct, fresh_decks, shuffle


# Few deals of a whole deck are shuffled in one way, and the rest in another.
@pytest.mark.parametrize(("start", "stop", "deals"), [(0, 3, 30_000), (2, 5, 30_000), (0, 5, 100), (1, 5, 100)])
def test_every_order_is_equally_likely(start, stop, deals):
    rng, orders = np.random.default_rng(1), Counter()
    for _ in range(30_000 // deals):
        decks = fresh_decks(np.arange(5, dtype=np.int16), deals, Budget())
        shuffle(decks, start, stop, rng, Budget())
        assert (np.arange(5) == np.sort(decks, axis=0).T).all()
        assert (np.arange(start) == decks[:start].T).all()
        orders.update(map(tuple, decks[start:stop].T.tolist()))
    possible = perm(5 - start, stop - start)
    expected = 30_000 / possible
    chi_squared = sum((times - expected) ** 2 / expected for times in orders.values())
    assert len(orders) == possible
    assert chi_squared < possible + 5 * sqrt(2 * possible)


def test_distinct_hands_can_be_put_back_in_place():
    hands = np.array([[1, 256, 1, 0], [0, 0, 0, 1]], np.int16)
    different, which = distinct(hands, Budget())
    assert len(different) == 3
    assert [different[index] for index in which] == hands.T.tolist()
