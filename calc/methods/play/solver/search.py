"""Best play, exactly: a maximum over the player's options and a mean over the cards dealt.

Positions form a graph that is built once, and each node remembers its worth for every deck that it is met with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, perm

from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.play.rules.kinds import Verb
from calc.methods.play.rules.packed import SHUFFLED, Cards, Library, count_deals, deals, size, with_bottom_shuffled_in
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.rules.steps import Option
from calc.methods.play.solver.dominance import Chooser
from calc.methods.play.solver.merging import Merged, Merger

# A chance, times `Solver.certain`. That is nearly always a whole number, which is far quicker than a fraction.
Worth = int | Fraction

_NODE_WORK = 150
_STATE_WORK = 30
_EDGE_WORK = 7
_DEAL_WORK = 8
# Below this, a bound on the number of deals is cheaper than their count.
_FEW_DEALS = 50


class Node:
    __slots__ = ("after", "edges", "merge", "merged", "number", "out_of_reach", "position", "solve", "worths")

    def __init__(self, position: Position, merged: Merged, solve: Callable[[Node, Library], Worth]) -> None:
        self.position = position
        self.merged = merged
        self.merge = merged.library_merger(position.hand)
        self.solve = solve
        self.worths: dict[Library, Worth] = {}
        # For a deal: how many cards, how many it must leave, and the node that each outcome leads to.
        self.number = self.out_of_reach = 0
        self.after: dict[Cards, Node] = {}
        # For a choice, each option's node and what it adds to the deck. A search has a list for each deck.
        self.edges: dict[Cards, list[tuple[Node, Library]]] = {}


class Solver:
    def __init__(self, field: Playfield, budget: Budget) -> None:
        self.field, self.budget = field, budget
        self.merger, self.chooser, self.resolver = Merger(field, budget), Chooser(field, budget), field.resolver
        cards = size(field.library)
        shuffles = any(step.verb is Verb.MIX for kind, _ in field.stock for p in kind.plays for step in p.all_steps)
        self.certain = perm(cards, min(cards, 60)) ** (2 if shuffles else 1)
        self.states = 0
        self._nodes: dict[tuple[object, ...], Node] = {}
        self._deals: dict[tuple[Cards, int], list[tuple[Cards, int]]] = {}
        start = Position(field.goal)
        merged = self.merger.merge(start)._replace(library_merger=lambda _: bool)
        self._won = Node(start, merged, lambda *_: self.certain)
        self._lost = Node(start, merged, lambda *_: 0)

    def worth(self, position: Position, library: Library) -> Worth:
        try:
            return self._worth(self._node(position.copy()), library)
        except RecursionError:
            raise TooWideError from None

    def score(self, option: Option, library: Library) -> Worth:
        return self.worth(option.position, library + option.change)

    def chance(self, worth: Worth) -> Fraction:
        return Fraction(worth, self.certain)

    def deals(self, cards: Cards, number: int) -> list[tuple[Cards, int]]:
        found = self._deals.get((cards, number))
        if found is None:
            kinds = len(self.field.kinds.listed(cards))
            most = comb(kinds + number - 1, number) if kinds else 1
            self.budget.spend(30 + _DEAL_WORK * (most if most < _FEW_DEALS else count_deals(cards, number)))
            found = self._deals[cards, number] = deals(cards, number)
        return found

    def _node(self, position: Position) -> Node:
        """Takes the position over."""
        self.budget.spend(_NODE_WORK)
        if position.goal.outcome is None:
            merged = self.merger.merge(position)
        if (outcome := position.goal.outcome) is not None:
            return self._won if outcome else self._lost
        key = position.fields()
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = self._new_node(position, merged)
        return node

    def _new_node(self, position: Position, merged: Merged) -> Node:
        if self.field.turns.wins_by_passing(position):
            return self._won
        if position.steps and (number := self.resolver.to_deal(position)):
            node = Node(position, merged, self._mean)
            node.number = number
            node.out_of_reach = 0 if position.steps[0].verb is Verb.REVEAL else position.hidden
            return node
        verb = position.steps[0].verb if position.steps else None
        if verb is Verb.FIND:
            return Node(position, merged, self._best_find)
        if verb is Verb.MIX:
            return Node(position, merged, self._mix)
        edges = self._edges(self.chooser.options(position, merged), merged)
        if len(edges) == 1 and not edges[0][1]:
            return edges[0][0]
        node = Node(position, merged, self._best)
        node.edges[0] = edges
        return node

    def _edges(self, options: Iterable[Option], merged: Merged) -> list[tuple[Node, Library]]:
        edges: dict[tuple[Node, Library], None] = {}
        for position, change in options:
            node = self._node(position)
            if node is self._won:
                return [(node, 0)]
            if node is not self._lost:
                # With no shuffle to come, the bottom is out of the game.
                edges[node, change if change < 0 or merged.twins.shuffles else 0] = None
        return list(edges) or [(self._lost, 0)]

    def _worth(self, node: Node, library: Library) -> Worth:
        library = node.merge(library)
        worth = node.worths.get(library)
        if worth is None:
            worth = node.worths[library] = node.solve(node, library)
        return worth

    def _best(self, node: Node, library: Library, offered: Cards = 0) -> Worth:
        edges = node.edges[offered]
        self.states += 1
        self.budget.spend(_STATE_WORK + _EDGE_WORK * len(edges))
        best: Worth = 0
        for child, change in edges:
            if (worth := self._worth(child, library + change)) > best:
                if worth == self.certain:
                    return worth
                best = worth
        return best

    def _best_find(self, node: Node, library: Library) -> Worth:
        offered = self.resolver.findable(library, node.position.steps[0])
        if offered not in node.edges:
            node.edges[offered] = self._edges(self.chooser.options(node.position, node.merged, offered), node.merged)
        return self._best(node, library, offered)

    def _mix(self, node: Node, library: Library) -> Worth:
        if not node.edges:
            ((position, change),) = self.resolver.options(node.position, 0)
            node.edges[0] = [(self._node(position), change)]
        ((child, change),) = node.edges[0]
        return self._worth(child, with_bottom_shuffled_in(library + change))

    def _mean(self, node: Node, library: Library) -> Worth:
        shuffled = library & SHUFFLED
        left = size(shuffled)
        number = max(0, min(node.number, left - node.out_of_reach))
        outcomes = self.deals(shuffled, number)
        self.states += 1
        self.budget.spend(_STATE_WORK + _EDGE_WORK * len(outcomes))
        after, lost = node.after, self._lost
        total: Worth = 0
        for cards, ways in outcomes:
            child = after.get(cards)
            if child is None:
                child = after[cards] = self._node(self.resolver.dealt(node.position, cards))
            if child is not lost:
                rest = child.merge(library - cards)
                worth = child.worths.get(rest)
                if worth is None:
                    worth = child.worths[rest] = child.solve(child, rest)
                total += ways * worth
        whole, remainder = divmod(total, deals_in_all := comb(left, number))
        return Fraction(total, deals_in_all) if remainder else whole
