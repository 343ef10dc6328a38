"""Seeded shuffles, and the deck of one game. Whoever makes the choices is never handed either."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from calc.budget import Budget
from calc.methods.play.rules.kinds import Kind, Sets
from calc.methods.play.rules.openers import Openers
from calc.methods.play.rules.packed import BOTTOM, SHUFFLED, Cards, Library, size, with_bottom_shuffled_in
from calc.methods.play.rules.playfield import Playfield

_BATCH = 128
_OPENER_STREAM = 1 << 60


class Shoe:
    """`cards` has the card in each place of the list, or 0. `order` has the places not yet seen, the top last."""

    def __init__(self, field: Playfield, cards: list[Cards], order: list[int], library: Library, seed: int) -> None:
        self.cards, self.order, self.library = cards, order, library
        # All that the game has depended on: the places dealt, and the sets searched for.
        self.met: list[int] = []
        self.sought: list[Sets] = []
        self._listed, self._seed = field.kinds.listed, seed
        self._random: Random | None = None

    def deal(self, number: int, out_of_reach: int = 0, end: int = -1) -> Cards:
        number = min(number, size(self.library & SHUFFLED) - out_of_reach)
        cards = 0
        while number > 0:
            self.met.append(place := self.order.pop(end))
            if card := self.cards[place]:
                cards += card
                number -= 1
        self.library -= cards
        return cards

    def reveal(self, number: int) -> Cards:
        """The prized and banished cards lie at the far end."""
        return self.deal(number, end=0)

    def change(self, change: Library) -> None:
        self.library += change
        for kind, count in self._listed(-change) if change < 0 else ():
            for _ in range(count):
                # Always taking the highest copy would leave the others lower than chance has them.
                self.order.remove(min([place for place in self.order if self.cards[place] == kind.one]))

    def shuffle(self) -> None:
        """The unseen cards are in random order already."""
        for kind, count in self._listed(self.library >> BOTTOM & SHUFFLED):
            self._random = self._random or Random(self._seed)
            for _ in range(count):
                self.order.insert(self._random.randrange(len(self.order) + 1), len(self.cards))
                self.cards = [*self.cards, kind.one]
        self.library = with_bottom_shuffled_in(self.library)


class Shuffles:
    """A seed, a game's number and a look fix a shuffle of the list's places, whichever cards fill them."""

    def __init__(self, field: Playfield, twin: Callable[[Kind], Kind], seed: int, places: Sequence[int | None]) -> None:
        """`places` has the entry in each place, if any."""
        self._field, self._twin, self._seed = field, twin, seed
        self.kinds = [None if entry is None else field.entries[entry] for entry in places]
        twins = {kind: twin(kind).one if kind else 0 for kind in dict.fromkeys(self.kinds)}
        self._cards = [twins[kind] for kind in self.kinds]
        self.library: Library = sum(self._cards)
        openers = Openers(field, Budget(), library=sum(kind.one for kind in self.kinds if kind))
        self._patterns, self._odds = list(openers.patterns), list(accumulate(openers.patterns.values()))
        self._groups = {
            cards: [place for place, kind in enumerate(self.kinds) if kind in members]
            for cards in dict.fromkeys(cards for pattern in self._patterns for cards, _ in pattern)
            for members in [{kind for kind, _ in field.kinds.listed(cards)}]
        }
        self._batches: dict[int, tuple[int, Any]] = {}

    def variant(self, places: Sequence[int | None]) -> "Variant":
        """The same shuffles of another list, which has as many places."""
        other = Shuffles(self._field, self._twin, self._seed, places)
        other._batches = self._batches
        changed = [at for at, card in enumerate(self._cards) if card != other._cards[at]]
        kinds = [kind for at in changed for kind in (self.kinds[at], other.kinds[at]) if kind]
        is_dealt_alike = self._field.condition.outcome or [*self._groups.values()] == [*other._groups.values()]
        return Variant(other, changed, kinds, bool(is_dealt_alike))

    def deal(self, game: int, look: int = 0, is_as_known: bool = True) -> tuple[Cards, Shoe]:
        """The opener and the rest. Unless it `is_as_known`, the opener is free of every condition."""
        order, seed = self._shuffle(game, look), (self._seed << 64) + (game << 8) + look
        if is_as_known and not self._field.condition.outcome:
            random = Random(seed + _OPENER_STREAM)
            share = self._odds[-1] * random.getrandbits(64) >> 64
            pattern = next(pattern for pattern, odds in zip(self._patterns, self._odds, strict=True) if share < odds)
            for cards, number in pattern:
                for place in random.sample(self._groups[cards], number):
                    order.remove(place)
                    order.append(place)
        shoe = Shoe(self._field, self._cards, order, self.library, seed)
        return shoe.deal(self._field.opener), shoe

    def _shuffle(self, game: int, look: int) -> list[int]:
        import numpy as np

        batch, row = divmod(game, _BATCH)
        if self._batches.get(look, (None,))[0] != batch:
            places = np.tile(np.arange(len(self.kinds), dtype=np.int16), (_BATCH, 1))
            self._batches[look] = batch, np.random.default_rng([self._seed, batch, look]).permuted(places, axis=1)
        order: list[int] = self._batches[look][1][row].tolist()
        return order


class Variant(NamedTuple):
    shuffles: Shuffles
    # The places whose cards differ, and the cards of both lists in them.
    places: list[int]
    kinds: list[Kind]
    is_dealt_alike: bool

    def differs(self, met: set[int], sought: set[Sets]) -> bool:
        """Whether a game could go another way with this list."""
        if not (self.is_dealt_alike and met.isdisjoint(self.places)):
            return True
        return bool(sought) and any(kind.is_in(cards) for cards in sought for kind in self.kinds)


def places_of(counts: Sequence[int], like: Sequence[int | None] = ()) -> list[int | None]:
    """The entry in each place. Cards that are in `like` too keep their places there, and new ones fill the gaps."""
    spare = list(counts)
    places: list[int | None] = []
    for entry in like:
        places.append(entry if entry is not None and spare[entry] else None)
        if entry is not None and spare[entry]:
            spare[entry] -= 1
    new = iter([entry for entry, count in enumerate(spare) for _ in range(count)])
    return [*(next(new, None) if entry is None else entry for entry in places), *new]
