"""The best play: from a fresh deal, or with the hand in front of the player."""

from dataclasses import dataclass
from fractions import Fraction

from calc.budget import Budget
from calc.methods.mulligan.hands import Hand
from calc.methods.mulligan.later_draws import LaterDraws
from calc.methods.mulligan.london import London
from calc.methods.mulligan.rules import looks_of
from calc.methods.mulligan.swap import Swap
from calc.model.card_sets import Mask, size_of
from calc.model.figures import Figure
from calc.model.problem import Problem
from calc.model.zones import Point


@dataclass(frozen=True)
class Advice:
    keeping: Figure
    # None when no mulligan is left.
    mulligan: Figure | None
    # Sets of entries, with how many of each go back: on keeping a London hand, or in the best swap.
    put_back: list[tuple[Mask, int]]

    @property
    def best(self) -> Figure:
        return self.mulligan if self.mulligan and self.mulligan.value > self.keeping.value else self.keeping

    @property
    def keeps(self) -> bool:
        return self.best is self.keeping


def best_strategy(problem: Problem, point: Point, floor: int, budget: Budget) -> London | Swap:
    """It pays into the budget as it is asked."""
    rule, draws = problem.game.mulligan, LaterDraws(problem, point, budget)
    return Swap(draws, rule) if rule.kind == "swap" else London(draws, looks_of(problem, floor))


def mulligan_chance(problem: Problem, point: Point, floor: int, budget: Budget) -> Fraction:
    """From the problem's hand if it has one, else from a fresh deal."""
    if problem.hand_size:
        return advise(problem, point, floor, 0, budget).best.value
    return best_strategy(problem, point, floor, budget).chance


def advise(problem: Problem, point: Point, floor: int, taken: int, budget: Budget) -> Advice:
    """`taken` counts the mulligans before this hand. The keep rule applies only to the hands after it."""
    strategy = best_strategy(problem, point, floor, budget)
    hand = tuple(size_of(mask, problem.hand) for mask in strategy.classes)

    def sets(cards: Hand) -> list[tuple[Mask, int]]:
        return [pair for pair in zip(strategy.classes, cards, strict=True) if pair[1]]

    if isinstance(strategy, Swap):
        worth, swapped = strategy.best_swap(hand)
        whole = Figure(Fraction(strategy.worth(hand, (0,) * len(hand)), strategy.total))
        return Advice(whole, Figure(Fraction(worth, strategy.total)) if any(swapped) else None, sets(swapped))
    mulligan = Figure(strategy.chances[taken + 1]) if taken + 1 < len(strategy.looks) else None
    return Advice(Figure(strategy.keeping(taken, hand)), mulligan, sets(strategy.put_back(taken, hand)))
