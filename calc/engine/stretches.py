"""The walk for a question with several deadlines, which cut the shuffled deck into stretches.

A value is a polynomial with one variable for each stretch, packed into an integer. The walk takes one card at
a time: it lands in one of the stretches or stays unseen, which costs a mask and a shift instead of a product.
"""

from collections.abc import Sequence
from itertools import accumulate, product
from math import comb, prod
from operator import mul

from calc.engine.machine import Machine, Step
from calc.engine.packed import check_memory, unpack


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
    tracked = sum(cards for _, cards in steps)
    tops = [min(length, tracked) for length in (*fixed, max(last_lengths))]
    # No coefficient is larger than if every stretch chose freely, or every card did.
    largest = min(prod(comb(tracked, min(top, tracked // 2)) for top in tops), (len(tops) + 1) ** tracked)
    width = largest.bit_length() + 7 & -8
    *shifts, bits = accumulate([top + 1 for top in tops], mul, initial=width)
    check_memory(4 * len(tops), bits)
    machine.budget.spend(bits // width * (10 + len(last_lengths) * (2 + width // 100)) + bits // 50)
    rooms = [_repeat((1 << shift * top) - 1, shift * (top + 1), bits) for shift, top in zip(shifts, tops, strict=True)]

    select = machine.select
    states = {start: 1}
    for step, cards in steps:
        if not cards:
            closed: dict[int, int] = {}
            for state, ways in states.items():
                if target := machine.settle(state, step.decisions):
                    closed[target] = closed.get(target, 0) + ways
            states = closed
        moves = list(zip(step.units, rooms, shifts, strict=True))
        for left in range(cards, 0, -1):
            machine.budget.spend(len(states) * (len(moves) + 1) * (5 + bits // 1_200))
            decisions = machine.open if left > 1 else step.decisions
            following: dict[int, int] = {}
            for state, ways in states.items():
                keep, formula = decisions[state & select]
                if target := state & keep | formula:
                    following[target] = following[target] + ways if target in following else ways
                for unit, room, shift in moves:
                    reached = state + unit
                    keep, formula = decisions[reached & select]
                    if (target := reached & keep | formula) and (moved := (ways & room) << shift):
                        following[target] = following[target] + moved if target in following else moved
            check_memory(len(following) + len(states), bits)
            states = following
    coefficients = unpack(states.get(machine.true, 0), width, bits // width)
    return _with_filler(coefficients, tops, filler, fixed, last_lengths)


def _repeat(pattern: int, period: int, bits: int) -> int:
    return int.from_bytes(pattern.to_bytes(period // 8, "little") * (bits // period), "little")


def _with_filler(
    coefficients: list[int], tops: list[int], filler: int, fixed: Sequence[int], last_lengths: Sequence[int]
) -> list[int]:
    """Fills the places that tracked cards left empty."""
    layer = len(coefficients) // (tops[-1] + 1)
    by_filler_left: dict[int, list[int]] = {}
    # The first stretch varies fastest in the packing.
    for index, drawn in enumerate(product(*(range(top + 1) for top in reversed(tops[:-1])))):
        column = coefficients[index::layer]
        empty = [length - taken for length, taken in zip(reversed(fixed), drawn, strict=True)]
        if any(column) and (ways := arrangements(filler, empty)):
            sums = by_filler_left.setdefault(filler - sum(empty), [0] * len(column))
            sums[:] = [total + ways * coefficient for total, coefficient in zip(sums, column, strict=True)]
    return [
        sum(
            ways * comb(left, length - taken)
            for left, sums in by_filler_left.items()
            for taken, ways in enumerate(sums[: length + 1])
        )
        for length in last_lengths
    ]
