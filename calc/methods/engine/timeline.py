"""Cuts the shuffled deck into stretches at a question's deadlines, and counts over them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from calc.methods.engine.machine import Machine
from calc.methods.engine.stretches import arrangements, count_stretches
from calc.methods.engine.walk import count_draws
from calc.model.terms import NOW, PRIZES, When


class Timeline:
    """Stretch 0 holds the first `known` cards, which are dealt before the count begins.

    With `now` unset, the last stretch runs from the latest deadline to any number of cards seen.
    """

    def __init__(self, whens: Iterable[When], known: int, prizes: int, now: int | None) -> None:
        deadlines = {when.cards for when in whens}
        places = {cards: cards for cards in deadlines if cards >= 0}
        if now is not None and NOW.cards in deadlines:
            places[NOW.cards] = now
        cuts = sorted({known, *places.values()})
        self.end = cuts[-1]
        self.lengths = [0, *(later - earlier for earlier, later in pairwise(cuts))]
        self.stretches = {cards: list(range(cuts.index(place) + 1)) for cards, place in places.items()}
        if PRIZES.cards in deadlines:
            self.stretches[PRIZES.cards] = [len(self.lengths)]
            self.lengths.append(prizes)
        self.floats = now is None and NOW.cards in deadlines
        if self.floats:
            self.stretches[NOW.cards] = [*range(len(cuts)), len(self.lengths)]

    def _split(self, seen: Sequence[int]) -> tuple[list[int], list[int]]:
        """The lengths of the fixed stretches after the first, and the lengths to try for the last."""
        if self.floats:
            return self.lengths[1:], [cards - self.end for cards in seen]
        return self.lengths[1:-1], [self.lengths[-1]] * len(seen)

    def active(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.lengths) + self.floats))

    def totals(self, cards: int, seen: Sequence[int]) -> list[int]:
        """All the ways to fill the stretches from so many unknown cards."""
        fixed, last = self._split(seen)
        return [arrangements(cards, [*fixed, length]) for length in last]

    def ways(self, machine: Machine, state: int, counts: Sequence[int], seen: Sequence[int]) -> list[int]:
        """The ways that satisfy the question from `state`, with so many unknown cards in each class."""
        state, plan = machine.plan(state, self.active())
        if state in (0, machine.true):
            return self.totals(sum(counts), seen) if state else [0] * len(seen)
        steps = [(step, sum([counts[index] for index in step.classes])) for step in plan]
        filler = sum(counts) - sum([cards for _, cards in steps])
        fixed, last = self._split(seen)
        if fixed:
            return count_stretches(machine, state, steps, filler, fixed, last)
        return count_draws(machine, state, steps, filler, last)
