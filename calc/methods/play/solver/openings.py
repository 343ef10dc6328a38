"""Best play from the deal: the mean over the openers, with the best mulligans."""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from random import Random
from typing import TypeVar

from calc.budget import Budget
from calc.errors import TooWideError
from calc.methods.play.rules.mulligans import (
    Mulligans,
    keeping,
    meets_keep,
    most_swapped,
    swapping,
)
from calc.methods.play.rules.openers import Openers
from calc.methods.play.rules.packed import BOTTOM, Cards, size
from calc.methods.play.rules.playfield import Playfield
from calc.methods.play.rules.position import Position
from calc.methods.play.solver.search import Solver, Worth
from calc.model.figures import Figure

_OPENER_WORK = 250
# Later openers reuse the work of earlier ones: a share s of them, at random, seldom takes over s ** _PACE of it all.
_PACE = 0.3
_ALWAYS_TRIED = 300_000

_T = TypeVar("_T")


class BestPlay:
    def __init__(self, field: Playfield, budget: Budget) -> None:
        self.field, self.budget = field, budget
        self.openers, self.solver = Openers(field, budget), Solver(field, budget)
        # After `london`, the hands that are kept at each look.
        self.kept: list[set[Cards]] = []
        self._library = self.solver.merger.all_at_start(field.library)

    def afresh(self) -> "BestPlay":
        """For the hands after a mulligan, of which nothing is known."""
        other = copy(self)
        other.openers = Openers(self.field, self.budget, is_as_known=False)
        return other

    def chance(self) -> Fraction:
        worth, start = self.solver.worth, self.field.start
        hands = self._over_hands(lambda hand: worth(start(hand), self._library - hand))
        total = sum(ways * worth for _, ways, worth in hands)
        return self.solver.chance(total) / self.openers.ways

    def london(self, looks: list[int]) -> tuple[list[Fraction], list[Fraction]]:
        """For each look: the chance from there on, and the share of its hands that are kept."""
        field, solver = self.field, self.solver
        hands = self._over_hands(
            lambda hand: {put: solver.worth(keeping(field, hand, put), self._library - hand) for put in set(looks)}
        )
        chances: list[Fraction] = []
        shares: list[Fraction] = []
        self.kept = []
        for put in reversed(looks):
            kept = hands
            if chances and field.problem.keep:
                kept = [entry for entry in hands if meets_keep(field, entry[0])]
            elif chances:
                bar = chances[0] * solver.certain
                kept = [entry for entry in hands if entry[2][put] * bar.denominator >= bar.numerator]
            self.kept.insert(0, {hand for hand, _, _ in kept})
            shares.insert(0, Fraction(sum(ways for _, ways, _ in kept), self.openers.ways))
            won = solver.chance(sum(ways * worths[put] for _, ways, worths in kept)) / self.openers.ways
            chances.insert(0, won + (1 - shares[0]) * (chances[0] if chances else 0))
        return chances, shares

    def swaps(self) -> Mulligans:
        field, total = self.field, Fraction()
        by_size = [0] * (most_swapped(field) + 1)
        for _, ways, (worth, swapped) in self._over_hands(self._best_swap):
            total += ways * worth
            by_size[swapped] += ways
        shares = [Fraction(ways, self.openers.ways) for ways in by_size]
        return Mulligans(Figure(self.solver.chance(total) / self.openers.ways), shares)

    def picking(self, position: Position, library: Cards) -> tuple[Worth, Cards]:
        """The best cards to put on the bottom. Among equals, they are the fewest that have a use."""
        if not position.steps:
            return self.solver.worth(position, library), 0
        merger, kinds = self.solver.merger, self.field.kinds

        def uselessness(cards: Cards) -> int:
            return -sum(count for kind, count in kinds.listed(cards) if merger.at_start(kind) is not kinds.filler)

        options = self.field.resolver.options(position, 0)
        scored = [(self.solver.score(option, library), option.change >> BOTTOM) for option in options]
        return max(scored, key=lambda pair: (pair[0], uselessness(pair[1])), default=(0, 0))

    def _best_swap(self, hand: Cards) -> tuple[Worth, int]:
        """With how many cards are swapped."""
        field = self.field
        worth = self.solver.worth(field.start(hand), self._library - hand)
        if worth == self.solver.certain or (field.problem.keep and meets_keep(field, hand)):
            return worth, 0
        other, cards = self.picking(swapping(field, hand), self._library - hand)
        return (other, size(cards)) if other > worth else (worth, 0)

    def _over_hands(self, judge: Callable[[Cards], _T]) -> list[tuple[Cards, int, _T]]:
        """Each opener with its ways and its verdict. It gives up as soon as the work is clearly going to run out."""
        merge, budget = self.solver.merger.all_at_start, self.budget
        spent, left = budget.spent, budget.limit - budget.spent
        if (work := _OPENER_WORK * self.openers.count(merge)) > left:
            raise TooWideError
        budget.spend(work // 10)
        hands, judged = list(self.openers.hands(merge).items()), []
        Random(0).shuffle(hands)
        for number, (hand, ways) in enumerate(hands, 1):
            with budget.at_most(spent + max(_ALWAYS_TRIED, int(left * (number / len(hands)) ** _PACE))):
                judged.append((hand, ways, judge(hand)))
        return judged
