"""A question as a state machine that reads cards.

A state is one integer: a counter for each undecided atom, and above them the index of the remaining formula.
Each counter starts so far below its top bit that it carries into it when its atom comes true. Seeing a card
is then one addition, and finding what it decided is one dictionary look-up. State 0 has failed.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calc.binding.tree import Node, Total, When, leaves
from calc.budget import Budget
from calc.engine.gates import Gate, Gates
from calc.engine.order import closing_order
from calc.engine.reduce import Reducer


class Decisions(dict[int, tuple[int, int]]):
    """After adding to a state, `keep, formula = self[state & machine.select]`; then `state & keep | formula`."""

    def __init__(self, machine: "Machine", closing: int) -> None:
        self.gates = machine.gates
        self.shift = machine.shift
        self.top = machine.field - 1
        # Atoms that no later card can help.
        self.closing = closing
        self.memos: dict[int, dict[Gate, Gate]] = {}

    def __missing__(self, key: int) -> tuple[int, int]:
        gate = self.gates.by_index[key >> self.shift]
        true = key & gate.support
        if (true | self.closing) & gate.support:
            gate = self.gates.decide(gate, true, true | self.closing, self.memos.setdefault(true, {}))
        self.gates.budget.spend(15)
        outcome = self[key] = gate.support - (gate.support >> self.top), gate.index << self.shift
        return outcome


class CardClass(NamedTuple):
    """Entries that the question cannot tell apart."""

    cards: int
    # For each stretch: what one card adds to a state, and the atoms that it helps.
    units: tuple[int, ...]
    atoms: tuple[int, ...]
    # More cards than this make no further difference.
    enough: int


class Step(NamedTuple):
    """Classes that are alike for what is left of a question."""

    classes: list[int]
    units: tuple[int, ...]
    enough: int
    decisions: Decisions


class Machine:
    def __init__(
        self,
        nodes: Sequence[Node],
        entries: int,
        stretches: Mapping[int, Sequence[int]],
        now: When,
        depth: int,
        budget: Budget,
    ) -> None:
        """`stretches` lists, for each deadline, the stretches that count towards it; `depth` is the most cards seen."""
        self.budget = budget
        self.gates = Gates(budget)
        totals = (leaf for node in nodes for leaf in leaves(node) if isinstance(leaf, Total))
        heaviest = max((weight for total in totals for _, weight in total.weights), default=1)
        self.field = (max(depth, 1) * heaviest).bit_length() + 1
        spread = {cards: sum(1 << entries * index for index in indexes) for cards, indexes in stretches.items()}
        reducer = Reducer(self.gates, spread, now, self.field)
        roots = [reducer.gate(node) for node in nodes]
        self.shift = self.field * len(reducer.atoms)
        self.true = 1 << self.shift
        self.select = sum(reducer.atoms.values()) | (1 << 24) - 1 << self.shift
        self._decisions: dict[int, Decisions] = {}
        self._plans: dict[tuple[int, tuple[int, ...]], tuple[int, list[Step]]] = {}
        self.open = self.decisions(0)

        counters = sum(bit - need * (bit >> self.field - 1) for (_, need), bit in reducer.atoms.items())
        self.starts = [self.settle(counters | root.index << self.shift, self.open) for root in roots]
        support = 0
        for root in roots:
            support |= root.support
        count = 1 + max((index for indexes in stretches.values() for index in indexes), default=0)
        atoms = [(bit, *atom) for atom, bit in reducer.atoms.items() if bit & support]
        classes = self._classes(atoms, entries, count)
        order = closing_order([_union(card.atoms) for card in classes], roots, budget)
        self.classes = [classes[index] for index in order]

    def decisions(self, closing: int) -> Decisions:
        if closing not in self._decisions:
            self._decisions[closing] = Decisions(self, closing)
        return self._decisions[closing]

    def settle(self, state: int, decisions: Decisions) -> int:
        keep, formula = decisions[state & self.select]
        return state & keep | formula

    def gate(self, state: int) -> Gate:
        return self.gates.by_index[state >> self.shift]

    def plan(self, state: int, stretches: tuple[int, ...]) -> tuple[int, list[Step]]:
        """The state once the other stretches are over, and the steps that can still change it."""
        key = self.gate(state).support, stretches
        if key not in self._plans:
            self._plans[key] = self._plan(*key)
        hopeless, steps = self._plans[key]
        return self.settle(state, self.decisions(hopeless)) if hopeless else state, steps

    def _plan(self, support: int, stretches: tuple[int, ...]) -> tuple[int, list[Step]]:
        self.budget.spend(40 * len(self.classes))
        counters = support - (support >> self.field - 1)
        alike: dict[tuple[int, ...], list[int]] = {}
        for index, card in enumerate(self.classes):
            units = tuple([card.units[stretch] & counters for stretch in stretches])
            if any(units):
                alike.setdefault(units, []).append(index)
        steps, later = [], 0
        for units, indexes in reversed(alike.items()):
            card = self.classes[indexes[0]]
            atoms = _union([card.atoms[stretch] for stretch in stretches]) & support
            steps.append(Step(indexes, units, card.enough, self.decisions(atoms & ~later)))
            later |= atoms
        return support & ~later, steps[::-1]

    def _classes(
        self, atoms: list[tuple[int, tuple[tuple[int, int], ...], int]], entries: int, stretches: int
    ) -> list[CardClass]:
        """Splits the entries by every set. Those in no set come out as a class that helps no atom."""
        everything = (1 << entries) - 1
        uses: dict[int, list[tuple[int, int, int, int]]] = {}
        for bit, weights, need in atoms:
            for spread_cards, weight in weights:
                for stretch in range(stretches):
                    if cards := spread_cards >> entries * stretch & everything:
                        uses.setdefault(cards, []).append((stretch, bit, weight, need))
        parts: list[tuple[int, list[tuple[int, int, int, int]]]] = [(everything, [])]
        for cards, used in uses.items():
            self.budget.spend(len(parts) * (2 + entries // 1000))
            for index in [index for index, (part, _) in enumerate(parts) if part & cards]:
                part, before = parts[index]
                if part & ~cards:
                    parts.append((part & ~cards, before))
                parts[index] = part & cards, before + used
        classes = []
        for part, used in parts:
            self.budget.spend(5 * len(used))
            units, bits, enough = [0] * stretches, [0] * stretches, 0
            for stretch, bit, weight, need in used:
                units[stretch] += weight * (bit >> self.field - 1)
                bits[stretch] |= bit
                enough = max(enough, -(-need // weight))
            classes.append(CardClass(part, tuple(units), tuple(bits), enough))
        return classes


def _union(masks: Sequence[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union
