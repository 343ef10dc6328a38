"""A question together with what its deck's cards do: all that is needed to play it out."""

from dataclasses import dataclass

from calc.model.deck_effects import DeckEffects
from calc.model.problem import Problem
from calc.model.zones import Point


@dataclass(frozen=True)
class PlayedProblem(DeckEffects):
    """A known hand is always the problem's `hand_condition`, since effects tell more cards apart than terms do."""

    problem: Problem
    # The point asked about, else the latest deadline, else turn 1.
    point: Point


def as_played(problem: Problem, point: Point) -> PlayedProblem | None:
    """None for a problem whose cards are not played."""
    if not (deck := problem.played):
        return None
    return PlayedProblem(deck.cards, deck.effects, deck.commanders, deck.phrases, deck.roles, problem, point)
