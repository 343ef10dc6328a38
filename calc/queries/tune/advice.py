"""What tuning finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from calc.model.deck import Card
from calc.model.figures import Figure, Shift
from calc.queries.reading import Reading

# Flood is a rough measure, so the number of lands should change only for a gain of this many times the cost.
CLEARLY = Fraction(3, 2)


@dataclass(frozen=True)
class Swap:
    add: Card
    cut: Card
    shift: Shift
    # False where the game allows no more copies of `add`, so that it would take another card like it.
    has_room: bool
    # The cards that could go in place of `cut`, and whether the question has no use for any of them.
    alike: Sequence[Card]
    cuts_spare: bool
    # What it does to the chance of flooding, and to the deck's other goals, by name.
    flood: Shift | None
    others: Mapping[str, Shift]


class Outright(NamedTuple):
    """One card more or fewer."""

    card: Card
    is_added: bool
    shift: Shift
    has_room: bool
    is_spare: bool


class Lands(NamedTuple):
    """What a land in place of a spare card does to the question and to flooding, and then the reverse."""

    more: Shift
    more_flood: Shift
    fewer: Shift
    fewer_flood: Shift

    @property
    def advice(self) -> int:
        """1 for more lands, -1 for fewer, and 0 if neither clearly gains more than it costs."""
        if self.more.is_clear and self.more.gain > CLEARLY * self.more_flood.gain:
            return 1
        return -1 if self.fewer_flood.gain < CLEARLY * self.fewer.gain else 0


@dataclass(frozen=True)
class Tuning:
    reading: Reading
    today: Figure
    # The best first. Each gains more than the noise.
    swaps: Sequence[Swap]
    # The best card to cut and to add, and a spare card for each.
    outright: Sequence[Outright]
    lands: Lands | None
    # Whether swaps were ranked by their gain less the flooding that they add.
    is_guarded: bool
    # Whether every swap was tried, and not only those whose two halves promised most.
    tried_all: bool
    # Of the swaps that were tried; 0 if they were exact.
    margin: float
    # Whether effects that bear on the question were left out.
    unplayed: bool
