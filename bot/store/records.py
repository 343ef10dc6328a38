"""What the store hands out. Times are in UTC."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from bot.scope import Scope
from calc.model.deck import Deck
from calc.model.figures import TurnRow

Action = Literal["save", "rename", "delete", "restore"]
TableOptions = Mapping[str, str | int]
# Position in `Pool.start.cards` (entries may share a name) → signed count: negative leaves the pool, positive returns.
Move = Mapping[int, int]


@dataclass(frozen=True)
class SavedDeck:
    name: str
    deck: Deck
    version: int
    owner_id: int
    saved_at: datetime
    id: int


@dataclass(frozen=True)
class DeckSummary:
    name: str
    size: int
    game: str | None
    version: int
    owner_id: int
    deleted: bool


@dataclass(frozen=True)
class DeckVersion:
    """A line of a deck's history. `author_id` is None once that person is forgotten."""

    version: int
    name: str
    size: int
    action: Action
    note: str
    author_id: int | None
    saved_at: datetime


@dataclass(frozen=True)
class TableSummary:
    name: str
    owner_id: int
    # With a linked deck, `options["deck"]` is that deck's present name.
    options: TableOptions
    # The linked deck's present name; None if there never was one, or if its owner was forgotten.
    deck_name: str | None
    deck_deleted: bool
    # The version that the rows were computed for.
    deck_version: int | None
    saved_at: datetime
    id: int


@dataclass(frozen=True)
class SavedTable(TableSummary):
    rows: tuple[TurnRow, ...]
    # The lines that say how the question was read.
    reading: tuple[str, ...]
    # The version that the question was first asked of.
    first_version: int | None


@dataclass(frozen=True)
class PoolSummary:
    """What can be told of a pool without decoding its cards."""

    scope: Scope
    id: int
    is_private: bool


@dataclass(frozen=True)
class Pool:
    start: Deck
    game: str | None
    label: str
    starter_id: int | None
    moves: tuple[Move, ...] = ()
    # A pool that is started over gets a new one.
    id: int = field(default=0, compare=False)
    is_private: bool = False
    # How many of the unseen pieces are out of reach, such as an opponent's rack.
    hidden: int = 0
    # The running total that it keeps, as typed; empty for none.
    total: str = ""

    @property
    def out_of_reach(self) -> int:
        """At the end of a game, the opponent holds whatever is unseen."""
        return min(self.hidden, self.left.size)

    @cached_property
    def left(self) -> Deck:
        """Entry for entry like `start`: a card that ran out stays, with a count of 0."""
        moved = Counter[int]()
        for move in self.moves:
            moved.update(move)
        cards = (
            replace(card, count=card.count + moved[position]) if moved[position] else card
            for position, card in enumerate(self.start.cards)
        )
        return replace(self.start, cards=tuple(cards))


@dataclass(frozen=True)
class Holdings:
    """How much a scope or a person keeps."""

    decks: int = 0
    tables: int = 0
    pools: int = 0
    settings: int = 0
    buttons: int = 0
