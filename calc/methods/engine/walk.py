"""The walk over classes of cards, for a question with one deadline."""

from collections.abc import Sequence

from calc.methods.engine.machine import Machine, Step
from calc.methods.engine.packed import LONG_BITS, Polynomials

_FEW_STATES = 200


def count_draws(
    machine: Machine, start: int, steps: Sequence[tuple[Step, int]], filler: int, draws: Sequence[int]
) -> list[int]:
    """The draws of each size that satisfy the question. Each step comes with its number of cards."""
    budget = machine.budget
    packing = Polynomials(sum([cards for _, cards in steps]), filler, draws, budget)
    width, full, top = packing.width, packing.full, packing.top
    has_room = full >> width
    select, true, shift, gates = machine.select, machine.true, machine.shift, machine.gates.by_index
    states = {start: 1}
    bits = width
    for step, cards in steps:
        row = packing.row(cards)
        most = min(step.enough, cards, top)
        bits = min(bits + row.bit_length(), full.bit_length())
        is_long = bits > LONG_BITS
        each = (most + 1) * (4 + shift // 500 + min(4, len(states) // 20_000))
        if not is_long:
            each += most * bits // 1_500 + bits * row.bit_length() // 100_000
        budget.spend(20 + 2 * min(cards, top) + len(states) * each)
        unit, decisions = step.units[0], step.decisions
        following: dict[int, int] = {}
        checked = _FEW_STATES if not is_long and len(states) < _FEW_STATES else 0
        for state, ways in states.items():
            if not ways & has_room:
                # The draw is full, so nothing more can come true.
                if ways and gates[state >> shift].if_nothing:
                    following[true] = following.get(true, 0) + ways
                continue
            # Neighbouring counts that lead to the same state are one multiplication.
            keep, formula = decisions[state & select]
            target, begin = state & keep | formula, 0
            for end in range(width, width * most + 1, width):
                state += unit
                keep, formula = decisions[state & select]
                reached = state & keep | formula
                if reached != target:
                    if target:
                        run = (row & (1 << end) - 1) >> begin
                        ways_there = packing.times(ways, run, begin) if is_long else ways * run << begin & full
                        following[target] = following.get(target, 0) + ways_there
                        if len(following) > checked:
                            checked = machine.make_room(len(states) + len(following), bits) - len(states)
                    target, begin = reached, end
            if target:
                run = row >> begin
                ways_there = packing.times(ways, run, begin) if is_long else ways * run << begin & full
                following[target] = following.get(target, 0) + ways_there
        states = following
    return packing.ways(states.get(true, 0))
