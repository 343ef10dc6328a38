"""The walk for a question with several deadlines, which cut the shuffled deck into stretches.

A value is a polynomial with one variable for each stretch, packed into an integer. The walk places a class's
cards one at a time, each in any of the stretches, which costs a mask and a shift instead of a product.
"""

from collections.abc import Sequence
from itertools import accumulate, product
from math import comb, prod
from operator import add, mul

from calc.budget import Budget
from calc.methods.engine.cost import binomial_bits, binomial_work, bytes_of, check_memory, product_work
from calc.methods.engine.machine import Machine, Step
from calc.methods.engine.packed import unpack, with_filler


def arrangements(cards: int, lengths: Sequence[int]) -> int:
    """The ways to choose which of so many cards fill each stretch."""
    ways = 1
    for length in lengths:
        if length > cards:
            return 0
        ways *= comb(cards, length)
        cards -= length
    return ways


def count_stretches(
    machine: Machine,
    start: int,
    steps: Sequence[tuple[Step, int]],
    filler: int,
    fixed: Sequence[int],
    last_lengths: Sequence[int],
) -> list[int]:
    """The arrangements that satisfy the question, for each length of the last stretch."""
    tracked = sum([cards for _, cards in steps])
    tops = [min(length, tracked) for length in (*fixed, max(last_lengths))]
    machine.budget.spend(sum([10 + binomial_work(tracked, top) for top in tops]))
    # No coefficient is larger than if every stretch chose freely, or every card did.
    largest = min(prod([comb(tracked, min(top, tracked // 2)) for top in tops]), (len(tops) + 1) ** tracked)
    walk = _Walk(machine, start, tops, largest.bit_length() + 7 & -8)
    states = {start: 1}
    for step, cards in steps:
        states = walk.past(states, step, cards)
    coefficients = unpack(states.get(machine.true, 0), walk.width, walk.bits // walk.width)
    return _fill_stretches(coefficients, tops, filler, fixed, last_lengths, machine.budget)


class _Walk:
    def __init__(self, machine: Machine, start: int, tops: Sequence[int], width: int) -> None:
        self.machine = machine
        self.width = width
        # Moving a value up by a stretch's shift puts one more card there; its room masks the terms where one fits.
        *self.shifts, self.bits = accumulate([top + 1 for top in tops], mul, initial=width)
        check_memory(machine.gates.bytes + (6 + len(tops)) * bytes_of(self.bits) + 40 * (self.bits // width))
        machine.budget.spend(5 * (self.bits // width) + len(tops) * (self.bits // 400))
        self.rooms = [
            _repeat((1 << shift * top) - 1, shift * (top + 1), self.bits)
            for shift, top in zip(self.shifts, tops, strict=True)
        ]
        self.shortcuts = machine.shortcuts(start)

    def past(self, layer: dict[int, int], step: Step, cards: int) -> dict[int, int]:
        """The states after a class. Layer n has n given cards of it placed, and stands for every choice of n."""
        machine, closing = self.machine, step.decisions
        select, counter = machine.select, (1 << machine.field) - 1
        moves = [
            (unit, room, shift, self._shortcuts_for(unit) if self.shortcuts else ())
            for unit, room, shift in zip(step.units, self.rooms, self.shifts, strict=True)
            if room
        ]
        work = 4 + self.bits // 4_000 + len(moves) * (4 + machine.shift // 500 + self.bits // 1_000)
        work += sum([len(shortcuts) for *_, shortcuts in moves])
        done: dict[int, int] = {}
        placed = checked = 0
        while layer:
            choices = comb(cards, placed)
            machine.budget.spend(25 + len(layer) * (work + (placed and product_work(self.bits, choices.bit_length()))))
            placed += 1
            following, decisions = ({}, machine.open) if placed < cards else (done, closing)
            while layer:
                if (held := len(layer) + len(done) + (following is not done and len(following))) > checked:
                    checked = machine.make_room(held + 2 * len(moves) + 4, self.bits) - 2 * len(moves) - 4
                state, ways = layer.popitem()
                keep, formula = closing[state & select]
                if target := state & keep | formula:
                    chosen = ways * choices if choices > 1 else ways
                    done[target] = done[target] + chosen if target in done else chosen
                for unit, room, shift, shortcuts in moves if cards else ():
                    reached = state + unit
                    for needed, wider, atom in shortcuts:
                        if 0 < reached >> needed & counter <= reached >> wider & counter:
                            reached |= atom
                    keep, formula = decisions[reached & select]
                    if (target := reached & keep | formula) and (moved := (ways & room) << shift):
                        following[target] = following[target] + moved if target in following else moved
            if following is not done:
                layer = following
        return done

    def _shortcuts_for(self, unit: int) -> list[tuple[int, int, int]]:
        """Those that this card brings nearer: where the two counters start, and the atom to make true."""
        field = self.machine.field
        return [
            (needed.bit_length() - field, wider.bit_length() - field, wider)
            for needed, wider in self.shortcuts
            if unit << field - 1 & (needed | wider) == wider
        ]


def _repeat(pattern: int, period: int, bits: int) -> int:
    return int.from_bytes(pattern.to_bytes(period // 8, "little") * (bits // period), "little")


def _fill_stretches(
    coefficients: list[int],
    tops: list[int],
    filler: int,
    fixed: Sequence[int],
    last_lengths: Sequence[int],
    budget: Budget,
) -> list[int]:
    """Fills the places that tracked cards left empty."""
    layer = len(coefficients) // (tops[-1] + 1)
    width, fixed_bits = max(coefficients).bit_length(), sum([binomial_bits(filler, length) for length in fixed])
    column_work = 10 + sum([binomial_work(filler, length) for length in fixed])
    column_work += (tops[-1] + 1) * (1 + product_work(width, fixed_bits))
    by_filler_left: dict[int, list[int]] = {}
    budget.spend(3 * layer)
    # The first stretch varies fastest in the packing.
    for index, drawn in enumerate(product(*[range(top + 1) for top in reversed(tops[:-1])])):
        column = coefficients[index::layer]
        if any(column):
            budget.spend(column_work)
            empty = [length - taken for length, taken in zip(reversed(fixed), drawn, strict=True)]
            if ways := arrangements(filler, empty):
                sums = by_filler_left.setdefault(filler - sum(empty), [0] * len(column))
                sums[:] = [total + ways * coefficient for total, coefficient in zip(sums, column, strict=True)]
    totals = [0] * len(last_lengths)
    for left, sums in by_filler_left.items():
        budget.spend(15 + len(last_lengths) * (6 + len(sums) // 2))
        totals = list(map(add, totals, with_filler(sums, left, last_lengths, budget)))
    return totals
