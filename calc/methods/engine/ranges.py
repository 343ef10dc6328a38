"""The commonest question needs no machine: ranges on sets that share no card multiply."""

from collections.abc import Sequence
from math import comb

from calc.budget import Budget
from calc.methods.engine.cost import binomial_bits, binomial_work
from calc.methods.engine.packed import SMALL_DECK, Polynomials, binomials, multiply, with_filler
from calc.model.card_sets import size_of
from calc.model.terms import Count, Node, Some


def separate_ranges(node: Node) -> Sequence[Count]:
    """The terms of an `and` of counts with one zone and no card in common; else nothing."""
    if isinstance(node, Count):
        return [node]
    if not isinstance(node, Some) or not node.needs_all:
        return []
    terms: list[Count] = []
    taken = 0
    for part in node.parts:
        if (
            not isinstance(part, Count)
            or part.mask & taken
            or (terms and part.zone.stretches != terms[0].zone.stretches)
        ):
            return []
        taken |= part.mask
        terms.append(part)
    return terms


def count_ranges(
    terms: Sequence[Count], counts: Sequence[int], size: int, draws: Sequence[int], budget: Budget
) -> list[int]:
    sizes = [size_of(term.mask, counts) for term in terms]
    tracked = sum(sizes)
    budget.spend(40 + 15 * len(terms) + 8 * len(draws))
    # The least that each term needs is a shift of the whole product, so it can wait until the end.
    least = sum([term.low for term in terms])
    spare = max(draws) - least
    if spare < 0:
        return [0] * len(draws)
    is_one_sum = len(terms) == len(draws) == 1
    if is_one_sum and size <= SMALL_DECK:
        (drawn,), high = draws, terms[0].high
        hits = range(least, min(tracked, drawn, drawn if high is None else high) + 1)
        return [sum([comb(tracked, hit) * comb(size - tracked, drawn - hit) for hit in hits])]
    if tracked > SMALL_DECK or is_one_sum:
        rows = [_row(term, cards, spare, budget) for term, cards in zip(terms, sizes, strict=True)]
        return with_filler([0] * least + _product(rows, spare + 1, budget), size - tracked, draws, budget)
    packing = Polynomials(tracked, size - tracked, draws, budget)
    room = packing.full >> packing.width * least
    product = 1
    for term, cards in zip(terms, sizes, strict=True):
        product = product * packing.row(cards, term.low, term.high) & room
    return packing.ways(product << packing.width * least)


def _row(term: Count, cards: int, spare: int, budget: Budget) -> list[int]:
    high = min(cards, term.low + spare, cards if term.high is None else term.high)
    if high < term.low:
        return []
    if cards > SMALL_DECK:
        budget.spend(binomial_work(cards, term.low) + (high - term.low) * (3 + binomial_bits(cards, high) // 200))
    return binomials(cards, term.low, high)


def _product(rows: list[list[int]], length: int, budget: Budget) -> list[int]:
    """Half by half, so that most of the products are between short numbers."""
    if len(rows) == 1 or not all(rows):
        return min(rows, key=len)
    half = len(rows) // 2
    return multiply(_product(rows[:half], length, budget), _product(rows[half:], length, budget), length, budget)
