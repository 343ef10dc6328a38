"""What the later draws are worth, once the opener is settled."""

from collections.abc import Iterator, Sequence

from calc.budget import Budget
from calc.methods.engine.gates import Gate
from calc.methods.engine.machine import Machine
from calc.methods.engine.timeline import Timeline
from calc.methods.mulligan.hands import Hand, hands
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import zones_of
from calc.model.zones import Point

# The timeline is fixed, so the number of cards seen that it is asked about does not matter.
_ONE_ROW = (0,)


class LaterDraws:
    """The question and the keep rule as one machine. Its stretch 0 is the opener."""

    def __init__(self, problem: Problem, point: Point, budget: Budget) -> None:
        self.budget = budget
        self.opener = problem.opener
        self.size = problem.size
        self._rule = problem.opener_rule
        nodes = [node for node in (problem.asked, problem.keep, problem.opener_rule) if node]
        self.timeline = Timeline(zones_of(*nodes), self.opener, point)
        depth = self.opener + sum(self.timeline.lengths)
        self.machine = Machine(
            nodes, len(problem.counts), self.timeline.stretches, point, depth, budget, problem.counts
        )
        self.start = self.machine.starts[0]
        self.keep_start = self.machine.starts[1] if problem.keep else None
        self.counts = [size_of(card.mask, problem.counts) for card in self.machine.classes]
        self.later = self.timeline.active()
        # No card ever hurts.
        self.is_monotone = _is_monotone(self.machine.gate(self.start))
        self._ways: dict[tuple[int, ...], int] = {}

    def openers(self) -> Iterator[tuple[Hand, int]]:
        """Every opener that the game can deal, with its ways."""
        for hand, ways in hands(self.counts, self.opener):
            if not self._rule or self.meets(self.machine.starts[-1], hand):
                yield hand, ways

    def after(self, state: int, cards: Sequence[int]) -> int:
        """The state once these cards are in the opener."""
        machine = self.machine
        added = sum([number * card.units[0] for number, card in zip(cards, machine.classes, strict=True) if number])
        return machine.settle(state + added, machine.open)

    def meets(self, start: int, hand: Sequence[int]) -> bool:
        """Whether the opener alone satisfies the question that has this start."""
        return self.machine.gate(self.after(start, hand)).if_nothing

    def total(self, cards: int) -> int:
        """All the ways to make the later draws from so many cards."""
        return self.timeline.totals(cards, _ONE_ROW)[0]

    def ways(self, state: int, deck: Sequence[int]) -> int:
        """The later draws from `deck` that satisfy the question."""
        state, steps = self.machine.plan(state, self.later)
        if not state:
            return 0
        self.budget.spend(25 + 6 * len(steps))
        key = state, sum(deck), *[sum([deck[index] for index in step.classes]) for step in steps]
        if key not in self._ways:
            self.budget.spend(150)
            self._ways[key] = self.timeline.ways(self.machine, state, deck, _ONE_ROW)[0]
        return self._ways[key]


def _is_monotone(root: Gate) -> bool:
    gates, seen = [root], {root}
    for gate in gates:
        gates += [part for part in gate.parts if part not in seen]
        seen.update(gate.parts)
    return not any(gate.no for gate in gates)
