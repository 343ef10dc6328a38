"""A question together with what its deck's cards do: all that is needed to play it out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calc.model.card_sets import Mask
from calc.model.deck import Card
from calc.model.effects import Effect
from calc.model.problem import Problem
from calc.model.zones import Point


class CardCount(NamedTuple):
    """From `low` to `high` cards of a set."""

    mask: Mask
    low: int = 1
    high: int | None = None


@dataclass(frozen=True)
class PlayedProblem:
    """A known hand is always the problem's `hand_condition`, since effects tell more cards apart than terms do."""

    problem: Problem
    # The point asked about, else the latest deadline, else turn 1.
    point: Point
    # One of each for every entry.
    cards: Sequence[Card]
    effects: Sequence[Effect | None]
    commanders: Sequence[tuple[Card, Effect | None]]
    # What the effects' phrases mean, and the names in the game's rules of play.
    phrases: Mapping[str, CardCount]
    roles: Mapping[str, Mask]
