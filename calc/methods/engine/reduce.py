"""Reduces every construct of the language to gates over atoms: "at least k cards of this set"."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from calc.methods.engine.cost import bytes_of, check_memory, product_work
from calc.methods.engine.gates import FALSE, TRUE, Gate, Gates
from calc.methods.engine.matching import Matching
from calc.model.terms import Count, Different, Match, Node, Same, Some, Total, leaves
from calc.model.zones import Point, Zone

_MOST_WILD_ATOMS = 64
# A matching has a counter for every set of its slots. That pays where Hall's condition is long anyway.
_MOST_MATCHING_SLOTS = 10
_FEWEST_MATCHING_UNIONS = 12

# Sets of cards, each with what one of its cards adds.
Weights = tuple[tuple[int, int], ...]


class Atom(NamedTuple):
    """It owns `field` bits of a state, and is named by the top one."""

    bit: int
    weights: Weights
    need: int


class Reducer:
    """A set here has one copy of the deck's entries for each stretch, so it says "these cards, by then".

    `spread` gives, for each zone, the factor that copies a set into its stretches.
    """

    def __init__(self, gates: Gates, spread: Mapping[Zone, int], point: Point, field: int, depth: int) -> None:
        self.depth = depth
        self.gates = gates
        self.spread = spread
        self.point = point
        self.field = field
        self.atoms: list[Atom] = []
        self.matchings: dict[frozenset[tuple[int, int]], Matching] = {}
        self._shared: dict[tuple[Weights, int], Gate] = {}

    def gate(self, node: Node) -> Gate:
        gates = self.gates
        gates.budget.spend(15)
        if isinstance(node, Some):
            if node.fewest and next(leaves(node)).zone.size_at(self.point.seen) < node.fewest:
                return FALSE
            parts = [self.gate(part) for part in node.parts]
            return self._between(node.low, node.high, lambda need: gates.at_least(need, parts))
        if isinstance(node, Match):
            if not node.has_time(self.point):
                return FALSE
            gates.budget.spend(30 + 2 * len(node.slots) ** 2)
            slots: Counter[int] = Counter()
            for slot in node.slots:
                slots[self._by(slot.mask, slot.zone)] += slot.number
            return self._all([self._fill(group) for group in _overlapping(slots)])
        if isinstance(node, Count):
            mask = self._by(node.mask, node.zone)
            return self._between(node.low, node.high, lambda need: self._count(mask, need))
        if isinstance(node, Total):
            weights = [(self._by(mask, node.zone), weight) for mask, weight in node.weights]
            if node.has_losses:
                too_much = FALSE if node.high is None else self._net(weights, node.high + 1)
                return self._all([self._net(weights, node.low), gates.negate(too_much)])
            return self._between(node.low, node.high, lambda need: self._atom(weights, need))
        if not isinstance(node, Different | Same):
            raise TypeError(f"{type(node).__name__} is no matter of counts")
        groups = [self._by(mask, node.zone) for mask in node.groups]
        if isinstance(node, Different):
            present = [self._count(mask, 1) for mask in groups]
            return self._between(node.low, node.high, lambda need: gates.at_least(need, present))
        return self._between(
            node.low, node.high, lambda need: gates.at_least(1, [self._count(mask, need) for mask in groups])
        )

    def _by(self, mask: int, zone: Zone) -> int:
        spread = self.spread[zone]
        self.gates.budget.spend(2 + product_work(mask.bit_length(), spread.bit_length()))
        return mask * spread

    def _between(self, low: int, high: int | None, at_least: Callable[[int], Gate]) -> Gate:
        enough = at_least(low) if low > 0 else TRUE
        if high is None:
            return enough
        return self._all([enough, self.gates.negate(at_least(high + 1))]) if high >= 0 else FALSE

    def _all(self, parts: list[Gate]) -> Gate:
        return self.gates.at_least(len(parts), parts)

    def _count(self, mask: int, need: int) -> Gate:
        return self._atom([(mask, 1)] if mask else [], need)

    def _atom(self, weights: Sequence[tuple[int, int]], need: int) -> Gate:
        if need <= 0:
            return TRUE
        if not weights or need >> self.field - 1:
            return FALSE
        key = tuple(weights), need
        self.gates.budget.spend(5 + len(weights) * (2 + weights[-1][0].bit_length() // 1_000))
        if key not in self._shared:
            self._shared[key] = self.gates.atom(self._add_atom(*key))
        return self._shared[key]

    def _net(self, weights: Sequence[tuple[int, int]], need: int) -> Gate:
        """Counters only rise, so gains and losses are added apart: whatever is lost, enough must be gained."""
        gates = self.gates
        gains = [(mask, weight) for mask, weight in weights if weight > 0]
        losses = [(mask, -weight) for mask, weight in weights if weight < 0]
        sums = {0}
        for _ in range(self.depth):
            gates.budget.spend(5 * len(sums) * len(losses))
            sums |= {lost + weight for lost in sums for _, weight in losses}
            check_memory(1_000 * len(sums))
        return self._all(
            [
                gates.at_least(1, [gates.negate(self._atom(losses, lost)), self._atom(gains, need + lost)])
                for lost in sorted(sums)
                if need + lost > 0
            ]
        )

    def _add_atom(self, weights: Weights, need: int) -> int:
        bit = 1 << self.field * (len(self.atoms) + 1) - 1
        self.gates.budget.spend(15 + bit.bit_length() // 300)
        self.gates.bytes += 250 + bytes_of(bit.bit_length())
        self.gates.bytes += sum([100 + bytes_of(mask.bit_length()) for mask, _ in weights])
        check_memory(self.gates.bytes)
        self.atoms.append(Atom(bit, weights, need))
        return bit

    def _fill(self, slots: dict[int, int]) -> Gate:
        """Whether overlapping slots can each get cards of their own."""
        wild, seen = 0, 0
        for mask in slots:
            wild |= seen & mask
            seen |= mask
        wanted = sum(slots.values())
        if len(slots) > 2 and wanted <= _MOST_WILD_ATOMS and all(mask & wild == wild for mask in slots):
            # The shared cards fit anywhere, as blanks do: count the cards that are of use.
            useful = [(mask ^ wild, number) for mask, number in slots.items()] + [(wild, wanted)]
            steps = [self._count(mask, nth) for mask, number in useful for nth in range(1, number + 1)]
            return self.gates.at_least(wanted, steps)
        # Hall's condition: every set of slots has as many cards as it needs. Unconnected sets add nothing.
        unions = list(slots)
        known = set(unions)
        for union in unions:
            if len(unions) >= _FEWEST_MATCHING_UNIONS and len(slots) <= _MOST_MATCHING_SLOTS:
                return self._matching(slots)
            self.gates.budget.spend(20 + len(slots) * (4 + seen.bit_length() // 500))
            check_memory(len(unions) * (100 + bytes_of(seen.bit_length()) + len(unions) * self.field // 8))
            fresh = dict.fromkeys(union | mask for mask in slots if union & mask).keys() - known
            unions += sorted(fresh)
            known |= fresh
        needs = [(union, sum(number for mask, number in slots.items() if mask | union == union)) for union in unions]
        return self._all([self._count(union, need) for union, need in needs])

    def _matching(self, slots: dict[int, int]) -> Gate:
        if sum(slots.values()) >> self.field - 1:
            return FALSE
        key = frozenset(slots.items())
        if key not in self.matchings:
            self.matchings[key] = Matching(len(slots), self.field * len(self.atoms), self.field)
            subsets = [(0, 0)]
            for mask, number in slots.items():
                subsets += [(union | mask, need + number) for union, need in subsets]
            for union, need in subsets:
                self._add_atom(((union, 1),), need)
        return self.gates.atom(self.matchings[key].filled)


def _overlapping(slots: Mapping[int, int]) -> list[dict[int, int]]:
    """Slots in groups that share no card with one another."""
    groups: list[dict[int, int]] = []
    for mask, number in slots.items():
        if number:
            touching = [group for group in groups if any(mask & other for other in group)]
            groups = [group for group in groups if group not in touching]
            groups.append({mask: number} | {other: n for group in touching for other, n in group.items()})
    return groups
