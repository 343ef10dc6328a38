"""What the later draws are worth, once the opener is settled."""

from collections.abc import Sequence

from calc.budget import Budget
from calc.methods.engine.gates import Gate
from calc.methods.engine.machine import Machine
from calc.methods.engine.timeline import Timeline
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import When, whens_of

# The timeline is fixed, so the number of cards seen that it is asked about does not matter.
_ONE_ROW = (0,)


class Outlook:
    """The question and the keep rule as one machine. Its stretch 0 is the opener."""

    def __init__(self, problem: Problem, now: When, budget: Budget) -> None:
        self.budget = budget
        self.opener = problem.opener
        self.size = problem.size
        self.timeline = Timeline(whens_of(problem.asked, problem.keep), self.opener, 0, now.cards)
        nodes = [problem.asked, *([problem.keep] if problem.keep else [])]
        self.machine = Machine(
            nodes, len(problem.counts), self.timeline.stretches, now, self.timeline.end, budget, problem.counts
        )
        self.start = self.machine.starts[0]
        self.keep_start = self.machine.starts[1] if problem.keep else None
        self.counts = [size_of(card.cards, problem.counts) for card in self.machine.classes]
        self.later = self.timeline.active()
        # No card ever hurts.
        self.is_monotone = _is_monotone(self.machine.gate(self.start))
        self._ways: dict[tuple[int, ...], int] = {}

    def after(self, state: int, cards: Sequence[int]) -> int:
        """The state once these cards are in the opener."""
        machine = self.machine
        added = sum([number * card.units[0] for number, card in zip(cards, machine.classes, strict=True) if number])
        return machine.settle(state + added, machine.open)

    def meets_keep(self, hand: Sequence[int]) -> bool:
        return self.machine.gate(self.after(self.keep_start or 0, hand)).if_nothing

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
