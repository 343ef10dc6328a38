"""The workloads as icepool and urn would be asked them.

Each function prepares a call that gives the sympy rationals. The peers get every help that a careful user could
give: cards that the question cannot tell apart are merged beforehand, and states are kept as few as possible.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

import icepool
import lark
from sympy import Rational
from urn.evaluation import evaluate
from urn.parsing import BuildComputation

from calc.model.problem import Problem
from calc.model.terms import Count, Node, Some, leaves
from calc.model.zones import SEEN

Run = Callable[[], list[Rational]]
# A kind of card is the sets that it belongs to.
Kind = tuple[int, ...]


def _terms(node: Node) -> list[Count]:
    return [leaf for leaf in leaves(node) if isinstance(leaf, Count)]


def _alternatives(problem: Problem) -> list[list[Count]]:
    """Every workload is an `or` of `and`s, or a single `and`."""
    asked = problem.asked
    is_or = isinstance(asked, Some) and not asked.needs_all
    return [_terms(part) for part in asked.parts] if is_or else [_terms(asked)]


def _kinds(problem: Problem) -> Counter[Kind]:
    sets = sorted({term.mask for term in _terms(problem.asked)})
    kinds: Counter[Kind] = Counter()
    for entry, count in enumerate(problem.counts):
        kinds[tuple(cards for cards in sets if cards >> entry & 1)] += count
    return +kinds


def with_urn(problem: Problem, seen: Sequence[int]) -> Run | None:
    """Nothing where urn cannot express the question: it has neither overlapping groups nor deadlines."""
    kinds, alternatives = _kinds(problem), _alternatives(problem)
    if any(len(kind) > 1 for kind in kinds) or any(term.zone != SEEN for term in _terms(problem.asked)):
        return None
    collection = ", ".join(f"g{sum(kind)} = {count}" for kind, count in kinds.items())
    where = " or ".join(" and ".join(map(_constraint, terms)) for terms in alternatives)
    query = f"probability draw {seen[0]}..{seen[-1]} from {collection} where {where} show rational;"
    tree = lark.Lark(files("urn").joinpath("grammar.lark").read_text()).parse(query)
    computation = BuildComputation().transform(tree).computation
    computation.finalise()
    return partial(evaluate, computation)


def _constraint(term: Count) -> str:
    return f"g{term.mask} >= {term.low}" if term.high is None else f"{term.low} <= g{term.mask} <= {term.high}"


class _Evaluator(icepool.MultisetEvaluator):
    """The outcomes are numbered kinds, and `rules` has an entry for each."""

    def __init__(self, rules: Sequence[Any], start: Hashable) -> None:
        self.rules = rules
        self.start = start

    def initial_state(self, *_: object) -> Hashable:
        return self.start


class _Ranges(_Evaluator):
    """The state is whether every group so far is in its range."""

    def next_state(self, state: bool, order: int, outcome: int, count: int) -> bool:
        low, high = self.rules[outcome]
        return state and low <= count <= high


class _Combos(_Evaluator):
    """The state is a mask of the combos that have missed no card, or -1 once one is complete."""

    def next_state(self, state: int, order: int, outcome: int, count: int) -> int:
        uses, ends_ascending, ends_descending = self.rules[outcome]
        if state < 0:
            return state
        if not count:
            return state & ~uses
        return -1 if state & (ends_ascending if order > 0 else ends_descending) else state

    def final_outcome(self, state: int, *_: object) -> bool:
        return state < 0


class _Tags(_Evaluator):
    """The state is what each term still lacks. A rule says how many of the hands count towards each term."""

    def next_state(self, state: tuple[int, ...], order: int, outcome: int, count: Hashable) -> tuple[int, ...]:
        hands = count if isinstance(count, tuple) else (count,)
        lacking = list(state)
        for term, reach in self.rules[outcome]:
            lacking[term] = max(0, lacking[term] - sum(hands[:reach]))
        return tuple(lacking)

    def final_outcome(self, state: tuple[int, ...], *_: object) -> bool:
        return not any(state)


def with_icepool(problem: Problem, seen: Sequence[int]) -> Run:
    kinds, terms = _kinds(problem), _terms(problem.asked)
    early = sorted({term.zone.edges[0] for term in terms if term.zone != SEEN})
    new_evaluator = _evaluator(list(kinds), _alternatives(problem), problem.size)

    def run() -> list[Rational]:
        # One evaluator for all the rows, so that they share its cache; a new one for each run.
        evaluator, deck = new_evaluator(), icepool.Deck(dict(enumerate(kinds.values())))
        dice = [evaluator(deck.deal((early[0], cards - early[0]) if early else cards)) for cards in seen]
        return [Rational(die.quantity(True), die.denominator()) for die in dice]

    return run


def _evaluator(kinds: list[Kind], alternatives: list[list[Count]], size: int) -> Callable[[], _Evaluator]:
    if len(alternatives) > 1:
        places = [[kinds.index((term.mask,)) for term in terms] for terms in alternatives]

        def combos_where(pick: Callable[[list[int]], list[int]], kind: int) -> int:
            return sum(1 << combo for combo, own in enumerate(places) if kind in pick(own))

        picks = (list, lambda own: [max(own)], lambda own: [min(own)])
        masks = [[combos_where(pick, kind) for pick in picks] for kind in range(len(kinds))]
        return partial(_Combos, masks, (1 << len(places)) - 1)
    (terms,) = alternatives
    if all(len(kind) < 2 for kind in kinds):
        ranges = {(term.mask,): (term.low, size if term.high is None else term.high) for term in terms}
        return partial(_Ranges, [ranges.get(kind, (0, size)) for kind in kinds], True)
    helped = [
        [(index, 2 if term.zone == SEEN else 1) for index, term in enumerate(terms) if term.mask in kind]
        for kind in kinds
    ]
    return partial(_Tags, helped, tuple(term.low for term in terms))
