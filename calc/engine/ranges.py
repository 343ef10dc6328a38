"""The commonest question needs no machine: ranges on sets that share no card multiply."""

from collections.abc import Sequence

from calc.binding.tree import Count, Node, Some, size_of
from calc.budget import Budget
from calc.engine.cost import product_work
from calc.engine.packed import Polynomials


def separate_ranges(node: Node) -> Sequence[Count]:
    """The terms of an `and` of counts with one deadline and no card in common; else nothing."""
    if isinstance(node, Count):
        return [node]
    if not isinstance(node, Some) or not node.needs_all:
        return []
    terms: list[Count] = []
    taken = 0
    for part in node.parts:
        if not isinstance(part, Count) or part.cards & taken or (terms and part.when.cards != terms[0].when.cards):
            return []
        taken |= part.cards
        terms.append(part)
    return terms


def count_ranges(
    terms: Sequence[Count], counts: Sequence[int], size: int, draws: Sequence[int], budget: Budget
) -> list[int]:
    sizes = [size_of(term.cards, counts) for term in terms]
    tracked = sum(sizes)
    packing = Polynomials(tracked, size - tracked, draws, budget)
    budget.spend(50 * len(terms) + 20 * len(draws))
    # The least that each term needs is a shift of the whole product, so it can wait until the end.
    least = sum([term.low for term in terms])
    if least > packing.top:
        return [0] * len(draws)
    room = packing.full >> packing.width * least
    product = 1
    for term, cards in zip(terms, sizes, strict=True):
        row = packing.row(cards, term.low, term.high) & room
        if tracked > 200:
            budget.spend(product_work(product.bit_length(), row.bit_length()))
        product = product * row & room
    return packing.ways(product << packing.width * least)
