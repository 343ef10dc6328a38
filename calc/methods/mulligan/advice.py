"""Keep or mulligan the hand in front of the player."""

from dataclasses import dataclass
from fractions import Fraction

from calc.budget import Budget
from calc.errors import QuestionError
from calc.methods.mulligan.hands import Hand
from calc.methods.mulligan.rules import DEFAULT_FLOOR, check_choice, find_strategy, unplayed_strategy
from calc.methods.mulligan.swap import Swap
from calc.model.card_sets import size_of
from calc.model.problem import Problem
from calc.model.terms import When


@dataclass(frozen=True)
class Advice:
    keeping: Fraction
    # None when no mulligan is left.
    mulligan: Fraction | None
    # Sets of entries, with how many of each go back: on keeping a London hand, or in the best swap.
    put_back: list[tuple[int, int]]

    @property
    def keeps(self) -> bool:
        return self.mulligan is None or self.keeping >= self.mulligan

    @property
    def chance(self) -> Fraction:
        return max(self.keeping, self.mulligan or Fraction())


def mulligan_chance(problem: Problem, now: When, budget: Budget, floor: int = DEFAULT_FLOOR) -> Fraction:
    """From the problem's hand if it has one, else from a fresh deal."""
    return (advise if problem.hand_size else find_strategy)(problem, now, budget, floor).chance


def advise(problem: Problem, now: When, budget: Budget, floor: int = DEFAULT_FLOOR, taken: int = 0) -> Advice:
    """`taken` counts the mulligans before this hand. The keep rule applies only to the hands after it."""
    check_choice(problem)
    check_whole_hand(problem)
    strategy = unplayed_strategy(problem, now, budget, floor)
    if not problem.hand:
        raise QuestionError("The answer depends on exactly which cards are in the hand. Name each one.")
    if taken >= len(strategy.looks):
        most = len(strategy.looks) - 1
        raise QuestionError(f"taken is at most {most} here{', unless floor is lower' * (strategy.looks[-1] > 0)}.")
    hand = tuple(size_of(cards, problem.hand) for cards in strategy.classes)

    def sets(cards: Hand) -> list[tuple[int, int]]:
        return [pair for pair in zip(strategy.classes, cards, strict=True) if pair[1]]

    if isinstance(strategy, Swap):
        worth, swapped = strategy.best_swap(hand)
        whole = Fraction(strategy.worth(hand, (0,) * len(hand)), strategy.total)
        return Advice(whole, Fraction(worth, strategy.total) if any(swapped) else None, sets(swapped))
    mulligan = strategy.chances[taken + 1] if taken + 1 < len(strategy.looks) else None
    return Advice(strategy.keeping(taken, hand), mulligan, sets(strategy.put_back(taken, hand)))


def check_whole_hand(problem: Problem) -> None:
    missing = problem.opener - problem.hand_size
    if missing:
        advice = f" Add “{missing} other” for cards that the question does not mention." * (missing > 0)
        raise QuestionError(f"The opener has {problem.opener} cards, but hand lists {problem.hand_size}.{advice}")
