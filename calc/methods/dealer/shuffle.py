"""Many copies of one deck, shuffled side by side: a row is a place in the deck, and a column is a deal."""

import numpy as np
from numpy.typing import NDArray

from calc.budget import Budget

# Card numbers, or counts of cards. The largest deck fits in 16 bits.
Cards = NDArray[np.int16]
Verdicts = NDArray[np.bool_]


def batch_size(deck_size: int) -> int:
    """The most decks to shuffle at once."""
    return min(8_192, 3_000_000 // deck_size)


def fresh_decks(cards: Cards, deals: int, budget: Budget) -> Cards:
    budget.spend(100 + len(cards) * deals // 100)
    return np.repeat(cards[:, None], deals, axis=1)


def shuffle(decks: Cards, start: int, stop: int, rng: np.random.Generator, budget: Budget) -> None:
    """Fills the places from `start` up to `stop` at random, with any of the cards from `start` down."""
    size, deals = decks.shape
    in_part, in_whole = max(0, stop - start) * (200 + deals // 6), (size - start) * deals // 4
    budget.spend(min(in_part, in_whole))
    if in_whole < in_part:
        rng.permuted(decks[start:], axis=0, out=decks[start:])
        return
    # Fisher-Yates, stopped early.
    cells, columns = decks.reshape(-1), np.arange(deals)
    for place in range(start, stop):
        chosen = rng.integers(place, size, deals) * deals + columns
        drawn = cells[chosen]
        cells[chosen] = decks[place]
        decks[place] = drawn


def distinct(hands: Cards, budget: Budget) -> tuple[list[list[int]], NDArray[np.intp]]:
    """The different columns, and which of them each column is."""
    budget.spend(1_000 + hands.shape[1] * (4 + len(hands) // 3))
    rows = np.ascontiguousarray(hands.T)
    # Comparing rows as bytes is several times quicker than `axis=`.
    keys = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts].tolist(), which
