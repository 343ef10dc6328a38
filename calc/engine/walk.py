"""The walk over classes of cards, for a question with one deadline."""

from collections.abc import Sequence

from calc.engine.machine import Machine, Step
from calc.engine.packed import Polynomials, check_memory, product_work


def count_draws(
    machine: Machine, start: int, steps: Sequence[tuple[Step, int]], filler: int, draws: Sequence[int]
) -> list[int]:
    """The draws of each size that satisfy the question. Each step comes with its number of cards."""
    packing = Polynomials(sum(cards for _, cards in steps), filler, draws, machine.budget)
    width, full, top = packing.width, packing.full, packing.top
    has_room = full >> width
    select, true, shift, gates = machine.select, machine.true, machine.shift, machine.gates.by_index
    states = {start: 1}
    bits = width
    for step, cards in steps:
        row = packing.row(cards)
        most = min(step.enough, cards, top)
        each = 5 + (most + 1) * (4 + bits // 1_500) + product_work(bits, row.bit_length())
        machine.budget.spend(len(states) * each)
        bits = min(bits + row.bit_length(), full.bit_length())
        unit, decisions = step.units[0], step.decisions
        following: dict[int, int] = {}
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
                        following[target] = following.get(target, 0) + (ways * run << begin & full)
                    target, begin = reached, end
                    if len(following) & 1023 == 1023:
                        check_memory(len(following), bits)
            if target:
                following[target] = following.get(target, 0) + (ways * (row >> begin) << begin & full)
        check_memory(len(following), bits)
        states = following
    return packing.ways(states.get(true, 0))
