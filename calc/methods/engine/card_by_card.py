"""The walk over places of the shuffle, one card at a time: for `before`, and for drawing with replacement.

A state holds the question's state in the machine, those of both sides of each `before`, and the cards taken from each
class. To the machine, a `before` is one card of an entry of its own, which the walk hands over once the race is won.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

from calc.methods.engine.machine import Machine
from calc.methods.engine.timeline import Timeline
from calc.model.terms import Before, Count, Leaf, Node, with_leaves

# The states of the two sides of each `before`; None once it is decided.
_Sides = tuple[tuple[int, int] | None, ...]
_Layer = dict[tuple[int, _Sides, int], int]


def with_races(nodes: Sequence[Node], entries: int) -> tuple[list[Node], list[Before]]:
    """The nodes for a machine, followed by both sides of each `before`; and those."""
    races: list[Before] = []

    def stand_in(leaf: Leaf) -> Leaf:
        if not isinstance(leaf, Before):
            return leaf
        if leaf not in races:
            races.append(leaf)
        return Count(1 << entries + races.index(leaf), 1, None, leaf.zone, "")

    plain = [with_leaves(node, stand_in) for node in nodes]
    return [*plain, *(side for race in races for side in (race.first, race.second))], races


@dataclass
class CardByCard:
    """Counts orders of cards. `entries` is the number of the deck's own, and `counts` the unknown cards by class."""

    machine: Machine
    timeline: Timeline
    races: Sequence[Before]
    entries: int
    counts: Sequence[int]
    replaces: bool

    def __post_init__(self) -> None:
        classes = self.machine.classes
        self._prizes = [
            next(card for card in classes if card.mask >> self.entries + race & 1) for race in range(len(self.races))
        ]
        # The cards taken are one integer, with a digit for each class.
        self._digits = list(accumulate([count + 1 for count in self.counts], mul, initial=1))

    def ways(self, state: int, sides: Sequence[int], seen: Sequence[int]) -> list[tuple[int, int]]:
        """For each number of cards seen, the orders that satisfy the question, and all orders.

        The states are those after the known cards.
        """
        machine, timeline = self.machine, self.timeline
        pairs: _Sides = tuple(zip(sides[::2], sides[1::2], strict=True))
        layer: _Layer = {(*self._judged(state, pairs, timeline.known_parts - 1, timeline.known), 0): 1}
        won, total, left = 0, 1, sum(self.counts)
        active = timeline.active()
        found: dict[int, tuple[int, int]] = {}
        wanted = set(seen) if timeline.floats else set()

        def so_far() -> tuple[int, int]:
            return won + sum(ways for (state, _, _), ways in layer.items() if machine.gate(state).if_nothing), total

        for number, stretch in enumerate(active):
            _, start, stop = timeline.cut[stretch]
            layer = self._without_the_past(layer, active[number:])
            for place in range(start, max(seen) if stop is None else stop):
                if stop is None and place in wanted:
                    found[place] = so_far()
                machine.budget.spend(20 + total.bit_length() // 500)
                layer, fresh = self._next(layer, stretch, place + 1, total.bit_length())
                won, total, left = won * left + fresh, total * left, left - (not self.replaces)
        last = so_far()
        return [found.get(cards, last) for cards in seen]

    def _without_the_past(self, layer: _Layer, stretches: tuple[int, ...]) -> _Layer:
        """Decides the atoms that only earlier stretches could help."""
        merged: _Layer = defaultdict(int)
        self.machine.budget.spend(15 * len(layer))
        for (state, sides, taken), ways in layer.items():
            if state := self.machine.plan(state, stretches)[0]:
                merged[state, sides, taken] += ways
        return merged

    def _next(self, layer: _Layer, stretch: int, place: int, bits: int) -> tuple[_Layer, int]:
        """The states after one more card, and the ways in which that card settles the question as true."""
        machine, following, won = self.machine, defaultdict[tuple[int, _Sides, int], int](int), 0
        moves = [
            (card.units[stretch], count, digit)
            for card, count, digit in zip(machine.classes, self.counts, self._digits, strict=False)
            if count
        ]
        machine.budget.spend(len(layer) * len(moves) * (8 + bits // 1_000))
        reached: dict[tuple[int, _Sides, int], tuple[int, _Sides]] = {}
        checked = 0
        for (state, sides, taken), ways in layer.items():
            if len(following) > checked:
                held = len(layer) + len(reached)
                checked = machine.make_room((2 + len(sides)) * (held + len(following)), bits) // (2 + len(sides)) - held
            for unit, count, digit in moves:
                if not (choices := count - taken // digit % (count + 1)):
                    continue
                if (state, sides, unit) not in reached:
                    reached[state, sides, unit] = self._moved(state, sides, unit, stretch, place)
                target, new_sides = reached[state, sides, unit]
                if target == machine.true:
                    won += ways * choices
                elif target:
                    following[target, new_sides, taken if self.replaces else taken + digit] += ways * choices
        return following, won

    def _moved(self, state: int, sides: _Sides, unit: int, stretch: int, place: int) -> tuple[int, _Sides]:
        settle, decisions = self.machine.settle, self.machine.open
        self.machine.budget.spend((10 + self.machine.shift // 300) * (1 + 3 * len(sides)))
        moved = tuple(pair and (settle(pair[0] + unit, decisions), settle(pair[1] + unit, decisions)) for pair in sides)
        return self._judged(settle(state + unit, decisions), moved, stretch, place)

    def _judged(self, state: int, sides: _Sides, stretch: int, place: int) -> tuple[int, _Sides]:
        """Ends each race that is won or lost once the cards up to this place are seen."""
        machine, running = self.machine, list(sides)
        for number, (race, pair, prize) in enumerate(zip(self.races, sides, self._prizes, strict=True)):
            if pair is None or place < race.first_look or stretch not in self.timeline.stretches[race.zone]:
                continue
            if machine.gate(pair[1]).if_nothing or not pair[0]:
                state, running[number] = machine.settle(state, machine.decisions(prize.atoms[stretch])), None
            elif machine.gate(pair[0]).if_nothing:
                state, running[number] = machine.settle(state + prize.units[stretch], machine.open), None
        return state, tuple(running)
