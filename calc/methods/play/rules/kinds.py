"""Cards as the solver sees them. Those that belong to the same sets and play alike are one kind."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from calc.errors import TooWideError
from calc.methods.play.rules import packed
from calc.methods.play.rules.mana import FREE, Mana, Price
from calc.methods.play.rules.packed import Cards
from calc.model.effects import Place

# Each set of cards that a term or a step names has one bit.
Sets = int
ANY: Sets = 0


class Verb(IntEnum):
    DRAW = auto()
    DRAW_TO = auto()
    # Lifts the top cards, for TAKE or ARRANGE to place.
    LIFT = auto()
    TAKE = auto()
    ARRANGE = auto()
    # A shuffle is REVEAL, which shows the prized and banished cards, and then MIX. A search goes on to FIND.
    REVEAL = auto()
    MIX = auto()
    FIND = auto()
    MAY_SHUFFLE = auto()
    DISCARD = auto()
    EMPTY_HAND = auto()
    BANISH = auto()
    ADD = auto()
    EXTRA_LAND = auto()
    # A mulligan that replaces from one to `number` cards.
    SWAP = auto()


class Step(NamedTuple):
    verb: Verb
    # Of cards; for ADD, the mana.
    number: int = 0
    cards: Sets = ANY
    to: Place | None = None
    rest: Place | None = None


SHUFFLE = Step(Verb.REVEAL), Step(Verb.MIX)


class Test(NamedTuple):
    cards: Sets
    low: int
    high: int | None
    in_hand: bool


class Source(NamedTuple):
    """The mana that a card makes in play."""

    makes: Mana = 0
    is_tapped: bool = False
    unless: Test | None = None


NO_SOURCE = Source()


class Play(NamedTuple):
    """One way to play a card."""

    price: Price = FREE
    steps: tuple[Step, ...] = ()
    is_land: bool = False
    stays: bool = False
    source: Source = NO_SOURCE
    # Limits within a turn: a play leaves its marks, and cannot follow a mark that blocks it.
    marks: int = 0
    blocked_by: int = 0
    needs: Test | None = None
    later: Play | None = None

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return self.steps + self.later.steps if self.later else self.steps


@dataclass(eq=False, slots=True)
class Kind:
    one: Cards
    sets: Sets
    plays: tuple[Play, ...]
    # For when a step puts it into play.
    source: Source
    # Only a game that is to be told keeps its cards' names.
    name: str

    def is_in(self, cards: Sets) -> bool:
        return cards == ANY or bool(self.sets & cards)


class Kinds:
    """Every kind so far. More are made as cards lose their use."""

    def __init__(self) -> None:
        self.all: list[Kind] = []
        self._known: dict[tuple[Sets, tuple[Play, ...], Source, str], Kind] = {}
        self.filler = self.kind(0)
        self.listed = packed.remembered(self._listed)
        self.among = packed.remembered(self._among)

    def kind(self, sets: Sets, plays: tuple[Play, ...] = (), source: Source = NO_SOURCE, name: str = "") -> Kind:
        key = sets, plays, source, name
        if key not in self._known:
            if len(self.all) == packed.MOST_KINDS:
                raise TooWideError
            self._known[key] = Kind(packed.one(len(self.all)), *key)
            self.all.append(self._known[key])
        return self._known[key]

    def count(self, cards: Cards, sets: Sets) -> int:
        return packed.size(self.among(cards, sets))

    def _listed(self, cards: Cards) -> list[tuple[Kind, int]]:
        return [(self.all[index], count) for index, count in packed.unpack(cards)]

    def _among(self, cards: Cards, sets: Sets) -> Cards:
        return cards if sets == ANY else sum([kind.one * n for kind, n in self.listed(cards) if kind.sets & sets])
