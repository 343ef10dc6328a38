"""A question about an opponent's own deck too. The shuffles are independent, so it splits into cases."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from calc.budget import Budget
from calc.model.problem import Problem
from calc.model.terms import Leaf, Node, Some, Theirs, all_of, leaves, with_leaves
from calc.model.zones import Point

# Favourable ways and all ways, for each point, of a problem about one deck.
OneDeck = Callable[[Problem, Sequence[Point], Budget], list[tuple[int, int]]]


def two_deck_odds(problem: Problem, points: Sequence[Point], budget: Budget, odds: OneDeck) -> list[tuple[int, int]]:
    """Each case says which of the terms about the opponent hold."""
    terms: list[Node] = []
    for leaf in (leaf for node in (problem.asked, problem.given) if node for leaf in leaves(node)):
        if isinstance(leaf, Theirs) and leaf.part not in terms:
            terms.append(leaf.part)

    def chances(deck: Problem, node: Node, at: Sequence[Point]) -> list[Fraction]:
        budget.spend(2_000)
        found = odds(replace(deck, asked=node, given=None, opponent=None), at, budget)
        return [Fraction(ways, total or 1) for ways, total in found]

    def cases(verdicts: list[bool], chance: Fraction) -> Iterator[tuple[list[bool], Fraction]]:
        if chance and len(verdicts) == len(terms):
            yield verdicts, chance
        elif chance and problem.opponent:
            facts = [
                term if holds else Some([term], 0, 0) for term, holds in zip(terms, [*verdicts, True], strict=False)
            ]
            (holding,) = chances(problem.opponent, all_of(facts), [Point(0)])
            yield from cases([*verdicts, True], holding)
            yield from cases([*verdicts, False], chance - holding)

    def share(node: Node) -> list[Fraction]:
        sums = [Fraction(0)] * len(points)
        for verdicts, weight in every_case:
            own = chances(problem, _supposing(node, terms, verdicts), points)
            sums = [total + weight * chance for total, chance in zip(sums, own, strict=True)]
        return sums

    every_case = list(cases([], Fraction(1)))
    given = problem.given or Some([], 0)
    return [
        (both / possible).as_integer_ratio() if possible else (0, 0)
        for both, possible in zip(share(all_of([problem.asked, given])), share(given), strict=True)
    ]


def _supposing(node: Node, terms: list[Node], verdicts: list[bool]) -> Node:
    def decided(leaf: Leaf) -> Node:
        return Some([], 0 if verdicts[terms.index(leaf.part)] else 1) if isinstance(leaf, Theirs) else leaf

    return with_leaves(node, decided)
