"""A question as a state machine that reads cards.

A state is one integer: a counter for each undecided atom, and above them the index of the remaining formula.
Each counter starts so far below its top bit that it carries into it when its atom comes true. Seeing a card
is then one addition, and finding what it decided is one dictionary look-up. State 0 has failed.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calc.budget import Budget
from calc.methods.engine.cost import bytes_of, check_memory
from calc.methods.engine.decisions import Decisions as Decisions
from calc.methods.engine.decisions import Layout
from calc.methods.engine.gates import Gate, Gates
from calc.methods.engine.order import Tag, classes_by_atom, closing_order, lighter_order, links_between
from calc.methods.engine.reduce import Atom, Reducer, Weights
from calc.model.card_sets import Mask, size_of, union
from calc.model.terms import Node, Total, leaves
from calc.model.zones import Point, Zone

# Fewer classes are quick in any order, and more would take too long to arrange.
_CLASSES_TO_ORDER = range(4, 400)
_FEWEST_CLASSES_TO_SEARCH = 18
_MOST_SHORTCUTS = 40
_BYTES_BETWEEN_CHECKS = 2_000_000


class CardClass(NamedTuple):
    """Entries that the question cannot tell apart."""

    mask: Mask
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
        stretches: Mapping[Zone, Sequence[int]],
        point: Point,
        depth: int,
        budget: Budget,
        counts: Sequence[int] = (),
    ) -> None:
        """`stretches` lists, for each zone, the stretches that count towards it; `depth` is the most cards seen.

        `counts`, the cards in each entry, only help to choose the order of the classes.
        """
        self.budget = budget
        self.gates = Gates(budget)
        totals = (leaf for node in nodes for leaf in leaves(node) if isinstance(leaf, Total))
        heaviest = max((abs(weight) for total in totals for _, weight in total.weights), default=1)
        self.field = (max(depth, 1) * heaviest).bit_length() + 1
        spread = {zone: sum(1 << entries * index for index in indexes) for zone, indexes in stretches.items()}
        reducer = Reducer(self.gates, spread, point, self.field, depth)
        roots = [reducer.gate(node) for node in nodes]
        self.shift = self.field * len(reducer.atoms)
        self.true = 1 << self.shift
        self.layout = Layout(self.gates, list(reducer.matchings.values()), self.field, self.shift)
        self._decisions: dict[int, Decisions] = {}
        self._plans: dict[tuple[int, tuple[int, ...]], tuple[int, list[Step]]] = {}
        self.open = self.decisions(0)

        tops = sum([atom.bit for atom in reducer.atoms])
        self.select = tops | (1 << 24) - 1 << self.shift
        for matching in self.layout.matchings:
            self.select |= matching.mask << matching.offset
        counters = tops - sum([atom.need * (atom.bit >> self.field - 1) for atom in reducer.atoms])
        self.starts = [self.settle(counters | root.index << self.shift, self.open) for root in roots]
        support = self.layout.live_atoms(union([root.support for root in roots]))
        atoms = [atom for atom in reducer.atoms if atom.bit & support]
        count = 1 + max((index for indexes in stretches.values() for index in indexes), default=0)
        inner = union([matching.atoms for matching in self.layout.matchings])
        self._plain_atoms = [atom for atom in atoms if not atom.bit & inner]
        self.classes = self._classes(atoms, entries, count)
        self._order_classes(roots, atoms, counts or [1] * entries, depth)

    @property
    def bytes(self) -> int:
        return self.gates.bytes + self.layout.cached_bytes

    def decisions(self, closing: int) -> Decisions:
        if closing not in self._decisions:
            self.gates.bytes += 400 + bytes_of(closing.bit_length())
            self._decisions[closing] = Decisions(self.layout, closing)
        return self._decisions[closing]

    def settle(self, state: int, decisions: Decisions) -> int:
        keep, formula = decisions[state & self.select]
        return state & keep | formula

    def gate(self, state: int) -> Gate:
        return self.gates.by_index[state >> self.shift]

    def make_room(self, states: int, bits: int) -> int:
        """Checks that so many states fit, with values of this size. Gives the number at which to ask again."""
        each = 100 + bytes_of(self.shift) + bytes_of(bits)
        self.gates.bytes_beside = states * each
        check_memory(self.bytes + states * each)
        return states + _BYTES_BETWEEN_CHECKS // each

    def shortcuts(self, state: int) -> list[tuple[int, int]]:
        """Pairs of atoms: one that must come true, and one that every card for the first helps too.

        Once the second lacks no more than the first, it is as good as true.
        """
        gate = self.gate(state)
        if not gate.is_all:
            return []
        counted = [(bit, weights[0][0]) for bit, weights, _ in self._plain_atoms if _is_count(weights)]
        counted = [(bit, cards) for bit, cards in counted if bit & gate.support]
        self.budget.spend(len(self._plain_atoms) * (3 + gate.yes.bit_count()))
        pairs = [
            (needed, wider)
            for needed, cards in counted
            if needed & gate.yes
            for wider, more in counted
            if cards & more == cards != more
        ]
        return pairs[:_MOST_SHORTCUTS]

    def plan(self, state: int, stretches: tuple[int, ...]) -> tuple[int, list[Step]]:
        """The state once the other stretches are over, and the steps that can still change it."""
        key = self.gate(state).support, stretches
        if key not in self._plans:
            self._plans[key] = self._plan(*key)
        hopeless, steps = self._plans[key]
        return self.settle(state, self.decisions(hopeless)) if hopeless else state, steps

    def _plan(self, support: int, stretches: tuple[int, ...]) -> tuple[int, list[Step]]:
        width = len(stretches) * (self.shift + 500)
        self.budget.spend(len(self.classes) * (30 + width // 60))
        self.gates.bytes += len(self.classes) * (200 + bytes_of(width))
        check_memory(self.gates.bytes)
        support = self.layout.live_atoms(support)
        counters = self.layout.counters(support)
        alike: dict[tuple[int, ...], list[int]] = {}
        for index, card in enumerate(self.classes):
            units = tuple([card.units[stretch] & counters for stretch in stretches])
            if any(units):
                alike.setdefault(units, []).append(index)
        steps, later = [], 0
        for units, indexes in reversed(alike.items()):
            card = self.classes[indexes[0]]
            atoms = union([card.atoms[stretch] for stretch in stretches]) & support
            steps.append(Step(indexes, units, card.enough, self.decisions(atoms & ~later)))
            later |= atoms
        return support & ~later, steps[::-1]

    def _order_classes(self, roots: Sequence[Gate], atoms: Sequence[Atom], counts: Sequence[int], depth: int) -> None:
        singles = union([single for matching in self.layout.matchings for single in matching.singles])
        visible = singles | union([root.support for root in roots])
        helped = [union(card.atoms) & visible for card in self.classes]
        if len(helped) not in _CLASSES_TO_ORDER:
            self._reorder(sorted(range(len(helped)), key=lambda index: helped[index].bit_length()))
            return
        links = links_between(classes_by_atom(helped, self.budget), roots, self.budget)
        order = closing_order(len(helped), links, self.budget)
        self._reorder(order)
        if len(order) < _FEWEST_CLASSES_TO_SEARCH or max(atoms.bit_count() for atoms in helped) < 2:
            return
        classes_of = classes_by_atom([helped[index] for index in order], self.budget)
        needs: dict[int, list[int]] = {}
        for bit, _, need in self._plain_atoms:
            needs.setdefault(classes_of.get(bit.bit_length() - 1, 0), []).append(need)
        tags = [Tag(*tag) for tag in needs.items()]
        # A slot of a matching takes part in many counters, so it weighs as much as two.
        tags += [Tag(classes_of[bit.bit_length() - 1], [need, 2 * need]) for bit, _, need in atoms if bit & singles]
        if tags := [tag for tag in tags if tag.classes.bit_count() > 1]:
            self.budget.spend(3 * len(counts))
            sizes = [size_of(card.mask, counts) for card in self.classes]
            move_work = 10 * max(1, len(self.classes[0].units) - 1) ** 2
            self._reorder(lighter_order(tags, sizes, depth, move_work, self.budget))

    def _reorder(self, order: Sequence[int]) -> None:
        self.classes = [self.classes[index] for index in order]

    def _classes(self, atoms: Sequence[Atom], entries: int, stretches: int) -> list[CardClass]:
        """Splits the entries by every set. Those in no set come out as a class that helps no atom."""
        everything = (1 << entries) - 1
        uses: dict[int, list[tuple[int, int, int, int]]] = {}
        for bit, weights, need in atoms:
            self.budget.spend(len(weights) * stretches * (3 + entries * stretches // 2_000))
            for spread_cards, weight in weights:
                for stretch in range(stretches):
                    if cards := spread_cards >> entries * stretch & everything:
                        uses.setdefault(cards, []).append((stretch, bit, weight, need))
        parts: list[tuple[int, list[tuple[int, int, int, int]]]] = [(everything, [])]
        held = 0
        for cards, used in uses.items():
            self.budget.spend(len(parts) * (1 + entries // 2_000))
            for index in [index for index, (part, _) in enumerate(parts) if part & cards]:
                part, before = parts[index]
                if part & ~cards:
                    parts.append((part & ~cards, before))
                    held += len(before)
                parts[index] = part & cards, before + used
                held += len(used)
                self.budget.spend(4 + (len(before) + len(used)) // 15)
            check_memory(self.gates.bytes + 8 * held)
        self.gates.bytes += len(parts) * (300 + bytes_of(entries) + 2 * stretches * bytes_of(self.shift))
        check_memory(self.gates.bytes + 8 * held)
        classes = []
        for part, used in parts:
            self.budget.spend(10 + len(used) * (4 + self.shift // 300))
            units, bits, enough = [0] * stretches, [0] * stretches, 0
            for stretch, bit, weight, need in used:
                units[stretch] += weight * (bit >> self.field - 1)
                bits[stretch] |= bit
                enough = max(enough, -(-need // weight))
            classes.append(CardClass(part, tuple(units), tuple(bits), enough))
        return classes


def _is_count(weights: Weights) -> bool:
    return len(weights) == 1 and weights[0][1] == 1
