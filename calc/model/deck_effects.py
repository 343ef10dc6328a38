"""What a deck's cards do when they are played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from calc.model.card_sets import Mask
from calc.model.deck import Card
from calc.model.effects import Effect


class CardCount(NamedTuple):
    """From `low` to `high` cards of a set."""

    mask: Mask
    low: int = 1
    high: int | None = None


@dataclass(frozen=True)
class DeckEffects:
    # One of each for every entry.
    cards: Sequence[Card]
    effects: Sequence[Effect | None]
    commanders: Sequence[tuple[Card, Effect | None]]
    # What the effects' phrases mean, and the names in the game's rules of play.
    phrases: Mapping[str, CardCount]
    roles: Mapping[str, Mask]
