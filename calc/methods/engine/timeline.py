"""Cuts the shuffle into stretches at the edges of a question's zones, and counts over them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from calc.methods.engine.machine import Machine
from calc.methods.engine.stretches import arrangements, count_stretches
from calc.methods.engine.walk import count_draws
from calc.model.zones import DRAWS, Point, Stretch, Zone


class Timeline:
    """The first `known` cards are dealt before the count begins. They are stretch 0, or more if zones cut them.

    Without a `point`, the last stretch runs from the latest edge to any number of cards seen.
    """

    def __init__(self, zones: Iterable[Zone], known: int, point: Point | None) -> None:
        shapes = {zone: (zone.at(point) if point else zone).stretches for zone in zones}
        edges = {DRAWS: {known}}
        for pile, start, stop in (stretch for shape in shapes.values() for stretch in shape):
            if start != stop:
                edges.setdefault(pile, {0}).update(filter(None, (start, stop)))
        self.end = max(edges[DRAWS])
        cut = [Stretch(pile, *ends) for pile in sorted(edges) for ends in pairwise(sorted(edges[pile]))]
        self.cut = cut = [Stretch(DRAWS, 0, min(edges[DRAWS])), *cut]
        self.known, self.known_parts = known, sum([edge <= known for edge in edges[DRAWS]])
        self.lengths = [0] * self.known_parts + [(stop or 0) - start for _, start, stop in cut[self.known_parts :]]
        self.floats = not point and any(zone.is_open for zone in shapes)
        cut += [Stretch(DRAWS, self.end, None)] if self.floats else []
        self.stretches = {
            zone: [index for index, part in enumerate(cut) if any(stretch.covers(part) for stretch in shape)]
            for zone, shape in shapes.items()
        }

    def _split(self, seen: Sequence[int]) -> tuple[list[int], list[int]]:
        """The lengths of the fixed stretches after the known ones, and the lengths to try for the last."""
        if self.floats:
            return self.lengths[self.known_parts :], [cards - self.end for cards in seen]
        return self.lengths[self.known_parts : -1], [self.lengths[-1]] * len(seen)

    def active(self) -> tuple[int, ...]:
        return tuple(range(self.known_parts, len(self.lengths) + self.floats))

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
