"""Seeded shuffles, and the deck of one game. Whoever makes the choices is never handed either."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random

import numpy as np
from numpy.typing import NDArray

from calc.methods.play.kinds import Kind
from calc.methods.play.openers import Openers
from calc.methods.play.packed import BOTTOM, SHUFFLED, Cards, Library, with_bottom_shuffled_in
from calc.methods.play.playfield import Playfield

_BATCH = 128
_OPENER_STREAM = 1 << 60


class Shoe:
    """`order` holds the cards that nobody has seen, the top one last."""

    def __init__(self, field: Playfield, order: list[Cards], library: Library, seed: int) -> None:
        self.order, self.library = order, library
        self._listed, self._seed = field.kinds.listed, seed
        self._random: Random | None = None

    def deal(self, number: int, out_of_reach: int = 0) -> Cards:
        first = max(len(self.order) - number, min(out_of_reach, len(self.order)))
        cards = sum(self.order[first:])
        del self.order[first:]
        self.library -= cards
        return cards

    def reveal(self, number: int) -> Cards:
        """The prized and banished cards lie at the far end."""
        cards = sum(self.order[:number])
        del self.order[:number]
        self.library -= cards
        return cards

    def change(self, change: Library) -> None:
        self.library += change
        for kind, count in self._listed(-change) if change < 0 else ():
            for _ in range(count):
                # Always taking the highest copy would leave the others lower than chance has them.
                places = [place for place, card in enumerate(self.order) if card == kind.one]
                del self.order[self._chance().choice(places)]

    def shuffle(self) -> None:
        """The unseen cards are in random order already."""
        for kind, count in self._listed(self.library >> BOTTOM & SHUFFLED):
            for _ in range(count):
                self.order.insert(self._chance().randrange(len(self.order) + 1), kind.one)
        self.library = with_bottom_shuffled_in(self.library)

    def _chance(self) -> Random:
        self._random = self._random or Random(self._seed)
        return self._random


class Shuffles:
    """A seed, a game's number and a look fix a shuffle of the deck's places, whichever cards fill them."""

    def __init__(
        self, field: Playfield, openers: Openers, twin: Callable[[Kind], Kind], seed: int, like: Sequence[int] = ()
    ) -> None:
        self._field, self._seed = field, seed
        self._kinds = [field.entries[entry] for entry in _places(field.problem.counts, like)]
        twins = {kind: twin(kind).one for kind in dict.fromkeys(self._kinds)}
        self._cards = np.array([twins[kind] for kind in self._kinds], object)
        self.library: Library = sum(self._cards.tolist())
        self._patterns, self._odds = list(openers.patterns), list(accumulate(openers.patterns.values()))
        self._groups = {
            cards: [place for place, kind in enumerate(self._kinds) if kind in members]
            for cards in dict.fromkeys(cards for pattern in self._patterns for cards, _ in pattern)
            for members in [{kind for kind, _ in field.kinds.listed(cards)}]
        }
        self._batches: dict[int, tuple[int, NDArray[np.int16]]] = {}

    def deal(self, game: int, look: int = 0, is_as_known: bool = True) -> tuple[Cards, Shoe]:
        """The opener and the rest. Unless it `is_as_known`, the opener is free of every condition."""
        places, seed = self._shuffle(game, look), (self._seed << 64) + (game << 8) + look
        if not is_as_known or self._field.condition.outcome:
            shoe = Shoe(self._field, self._cards[places].tolist(), self.library, seed)
            return shoe.deal(self._field.opener), shoe
        random = Random(seed + _OPENER_STREAM)
        share = random.randrange(self._odds[-1])
        pattern = next(pattern for pattern, odds in zip(self._patterns, self._odds, strict=True) if share < odds)
        held = {place for cards, number in pattern for place in random.sample(self._groups[cards], number)}
        hand = sum([self._cards[place] for place in held])
        order = self._cards[[place for place in places.tolist() if place not in held]].tolist()
        return hand, Shoe(self._field, order, self.library - hand, seed)

    def _shuffle(self, game: int, look: int) -> NDArray[np.int16]:
        batch, row = divmod(game, _BATCH)
        if self._batches.get(look, (None,))[0] != batch:
            places = np.tile(np.arange(len(self._kinds), dtype=np.int16), (_BATCH, 1))
            self._batches[look] = batch, np.random.default_rng([self._seed, batch, look]).permuted(places, axis=1)
        shuffle: NDArray[np.int16] = self._batches[look][1][row]
        return shuffle


def _places(counts: Sequence[int], like: Sequence[int]) -> list[int]:
    """The entry in each place. Cards that a deck of `like` has too keep its places, and new ones fill the gaps."""
    spare = list(counts)
    places: list[int | None] = []
    for entry, count in enumerate(like[: len(counts)]):
        kept = min(count, spare[entry])
        spare[entry] -= kept
        places += [entry] * kept + [None] * (count - kept)
    new = iter([entry for entry, count in enumerate(spare) for _ in range(count)])
    filled = [next(new, None) if entry is None else entry for entry in places]
    return [entry for entry in (*filled, *new) if entry is not None]
