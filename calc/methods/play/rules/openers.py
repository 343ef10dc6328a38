"""The openers that fit what is known: `hand`, `given`, and the game's own rule."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from math import comb, prod

from calc.budget import Budget
from calc.methods.play.rules.goal import Goal
from calc.methods.play.rules.packed import Cards, count_deals, deals, size
from calc.methods.play.rules.playfield import Playfield

_PATTERN_WORK = 40

# For each group, its cards and how many of them the opener holds.
Pattern = tuple[tuple[Cards, int], ...]


class Openers:
    """Cards that the condition cannot tell apart are a group, and within a group every choice is as likely."""

    def __init__(self, field: Playfield, budget: Budget, is_as_known: bool = True, library: Cards = 0) -> None:
        """By default, of the field's own library."""
        kinds, condition = field.kinds, field.condition if is_as_known else Goal(True)
        groups: dict[Cards, Cards] = defaultdict(int)
        for kind, count in kinds.listed(library or field.library):
            groups[kinds.kind(kind.sets & condition.sets).one] += kind.one * count
        deck = sum(unit * size(cards) for unit, cards in groups.items())
        layer, dealt = {(condition, 0): 1}, 0
        for cut in sorted({field.opener, *(term.turn for term in condition.amounts)}):
            budget.spend(_PATTERN_WORK * len(layer) * count_deals(deck, cut - dealt))
            earlier, layer = layer, defaultdict(int)
            for (goal, held), ways in earlier.items():
                for cards, more in deals(deck - held, cut - dealt):
                    verdicts = tuple((term, term.holds(held + cards)) for term in goal.amounts if term.turn == cut)
                    if (rest := goal.after(verdicts)).outcome is not False:
                        layer[rest, held + cards] += ways * more
            dealt = cut
        if not layer:
            raise field.problem.impossible_condition()
        self.patterns: dict[Pattern, int] = {
            tuple((groups[kind.one], count) for kind, count in kinds.listed(held)): ways
            for (_, held), ways in layer.items()
        }
        self.ways = sum(self.patterns.values())

    def count(self, merge: Callable[[Cards], Cards]) -> int:
        return sum(prod(count_deals(merge(cards), number) for cards, number in pattern) for pattern in self.patterns)

    def hands(self, merge: Callable[[Cards], Cards]) -> dict[Cards, int]:
        """Each opener, in merged kinds, with its share of `ways`."""
        found: dict[Cards, int] = defaultdict(int)
        for pattern, ways in self.patterns.items():
            for hand, more in _hands(pattern, merge):
                found[hand] += ways * more // prod(comb(size(cards), number) for cards, number in pattern)
        return found


def _hands(pattern: Pattern, merge: Callable[[Cards], Cards]) -> Iterator[tuple[Cards, int]]:
    for parts in product(*(deals(merge(cards), number) for cards, number in pattern)):
        yield sum([cards for cards, _ in parts]), prod([ways for _, ways in parts])
