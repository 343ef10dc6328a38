"""A list of combos needs no machine either: it is an `or` of ranges on sets that are equal or share no card.

A state is a mask of the combos' remainders that are still possible. The walk counts the draws that complete none.
"""

from collections.abc import Sequence
from itertools import pairwise

from calc.budget import Budget
from calc.methods.engine.cost import bytes_of, check_memory
from calc.methods.engine.order import closing_order
from calc.methods.engine.packed import LONG_BITS, Polynomials
from calc.methods.engine.ranges import separate_ranges
from calc.model.card_sets import size_of
from calc.model.terms import Count, Node, Some

# The place of a term's set in the walk, and its range.
_Term = tuple[int, int, int | None]
_MOST_SETS = 400


def separate_combos(node: Node) -> list[Sequence[Count]]:
    """The terms of each combo, if the question is such a list with one zone; else nothing."""
    if not isinstance(node, Some) or node.low != 1 or node.high is not None:
        return []
    combos = [separate_ranges(part) for part in node.parts]
    if not all(combos) or len({combo[0].zone.stretches for combo in combos}) > 1:
        return []
    sets = {term.mask for combo in combos for term in combo}
    is_separate = sum(sets).bit_count() == sum([cards.bit_count() for cards in sets])
    return combos if is_separate and 0 not in sets and len(sets) <= _MOST_SETS else []


class _Advances(dict[int, tuple[int, int]]):
    """For remainders whose first terms are met: the remainders that follow, and a mask of those still of use."""

    __slots__ = ("budget", "rests")

    def __init__(self, rests: dict[int, tuple[int, int]], budget: Budget) -> None:
        self.rests = rests
        self.budget = budget

    def __missing__(self, met: int) -> tuple[int, int]:
        self.budget.spend(6 + met.bit_count() * (2 + met.bit_length() // 500))
        following, useful, left = 0, -1, met
        while left:
            lowest = left & -left
            rest, still_useful = self.rests[lowest]
            following, useful, left = following | rest, useful & still_useful, left ^ lowest
        self[met] = following, useful
        return following, useful


class Combos:
    def __init__(self, combos: Sequence[Sequence[Count]], budget: Budget) -> None:
        self.budget = budget
        budget.spend(sum([10 + len(combo) * (12 + len(combo)) for combo in combos]))
        numbers: dict[int, int] = {}
        links = [[numbers.setdefault(term.mask, len(numbers)) for term in combo] for combo in combos]
        sets = list(numbers)
        self.sets = [sets[number] for number in closing_order(len(sets), links, budget)]
        places = {cards: place for place, cards in enumerate(self.sets)}

        # A remainder is a term and the remainder after it, which is 0 at the end of a combo. Each has one bit.
        remainders: dict[tuple[_Term, int], int] = {}
        holding: dict[_Term, int] = {}
        self.start = 0
        for combo in combos:
            terms = sorted([(places[term.mask], term.low, term.high) for term in combo], reverse=True)
            rest = tail = 0
            for term in terms:
                rest = remainders.setdefault((term, rest), 1 << len(remainders))
                tail |= rest
            self.start |= rest
            # Bits rise towards the front of a combo, so dropping the lowest leaves those that hold the next term.
            for term in terms:
                holding[term] = holding.get(term, 0) | tail
                tail &= tail - 1
        self.bits = len(remainders)

        # For each set and each range on it: the remainders that start with it, and those that it completes.
        self.ranges: list[dict[tuple[int, int | None], tuple[int, int]]] = [{} for _ in sets]
        self.rests: dict[int, tuple[int, int]] = {}
        # A remainder makes needless all others that hold its terms.
        longer = {0: -1}
        for (term, rest), bit in remainders.items():
            longer[bit] = longer[rest] & holding[term]
            self.rests[bit] = rest, ~longer[rest] | rest
            own, ends = self.ranges[term[0]], term[1:]
            starting, completed = own.get(ends, (0, 0))
            own[ends] = starting | bit, completed if rest else completed | bit

    def misses(self, counts: Sequence[int], size: int, draws: Sequence[int]) -> list[int]:
        """The draws of each size that complete no combo."""
        sizes = [size_of(cards, counts) for cards in self.sets]
        packing = Polynomials(sum(sizes), size - sum(sizes), draws, self.budget)
        width, full = packing.width, packing.full
        states = {self.start: 1}
        bits = width
        for cards, ranges in zip(sizes, self.ranges, strict=True):
            bits = min(bits + cards * width, full.bit_length())
            is_long = bits > LONG_BITS
            short_bits = 0 if is_long else bits
            work = 4 + self.bits // 300 + short_bits // 700 + min(4, len(states) // 10_000)
            state_bytes = 100 + bytes_of(self.bits) + bytes_of(bits)
            later = ~sum([starting for starting, _ in ranges.values()])
            advances = _Advances(self.rests, self.budget)
            following: dict[int, int] = {}
            for low, high, met, completed in _runs(ranges, min(cards, packing.top)):
                run, shift = packing.row(cards, low, high), low * width
                each = work + (high - low) * width * short_bits // 100_000
                self.budget.spend(15 + len(ranges) + len(states) * each)
                check_memory((len(following) + 2 * len(states) + 2 * len(advances)) * state_bytes)
                for state, ways in states.items():
                    if state & completed:
                        continue
                    if high:
                        ways = packing.times(ways, run, shift) if is_long else ways * run << shift & full
                        if not ways:
                            continue
                    if state & met:
                        more, useful = advances[state & met]
                        target = (state & later | more) & useful
                    else:
                        target = state & later
                    following[target] = following[target] + ways if target in following else ways
            states = following
        return packing.ways(states.get(0, 0))


def _runs(ranges: dict[tuple[int, int | None], tuple[int, int]], most: int) -> list[tuple[int, int, int, int]]:
    """The stretches of counts that meet the same ranges, each with the remainders that it advances and completes."""
    cuts = {0, most + 1}
    for low, high in ranges:
        cuts.update((low, most + 1 if high is None else max(0, high + 1)))
    runs = []
    for first, stop in pairwise(sorted(cuts)):
        if first <= most:
            met = completed = 0
            for (low, high), (starting, completing) in ranges.items():
                if low <= first and (high is None or first <= high):
                    met, completed = met | starting, completed | completing
            runs.append((first, stop - 1, met, completed))
    return runs
