"""How a question was read: its problem, and what ties that to the player's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from calc.binding.index import GroupIndex, Index
from calc.binding.situation import Situation
from calc.errors import Span
from calc.model.card_sets import Mask, union
from calc.model.problem import Problem
from calc.model.zones import Point

NoteKind = Literal[
    "caution",
    "basic lands only",
    "two things",
    "two things or one card",
    "no card is all",
    "no such value",
    "no card passes",
    "no card passes the sum",
    "groups are names",
    "only groups are names",
    "one set meets both",
    "land model",
    "colours depend on play",
    "opener is open",
    "hand is averaged",
    "known cards count",
    "new cards only",
    "starts in opener",
    "game's goal",
    "goal names nothing",
    "step finds nothing",
    "other misses the goal",
    "other has no effect",
    "resources assumed",
    "their opener",
    "split",
    "running total",
    "new total",
]


class Note(NamedTuple):
    """Something taken for granted that the player should hear of. `calc.wording.notes` has a sentence for each kind."""

    kind: NoteKind
    values: tuple[str, ...] = ()


class NamedCards(NamedTuple):
    """One item of `hand` or `gone`."""

    label: str
    mask: Mask
    number: int
    span: Span


@dataclass(slots=True)
class Reading:
    situation: Situation
    index: Index
    problem: Problem
    # The point asked about, else the latest deadline, else the opener.
    point: Point
    # The sets that the question names, by how to say them.
    named: dict[str, Mask]
    notes: list[Note] = field(default_factory=list)
    hand: Sequence[NamedCards] = ()
    gone: Sequence[NamedCards] = ()
    # The sets whose size is `?`, by name as typed.
    open_sets: dict[str, Mask] = field(default_factory=dict)
    # The known cards that a `next` counts on from; 0 without either.
    next_from: int = 0
    # The other reading of a `next` that the known cards count towards.
    new_cards_only: "Reading | None" = None
    # Whether what is asked has a deadline of its own.
    has_deadline: bool = False
    # With effects: the names of the cards whose effects bear on the question.
    cards_played: Sequence[str] = ()
    # And of those that seem to act, and could be played in time, but have no steps.
    cards_unmodelled: Sequence[str] = ()
    # How the terms about an opponent's own deck were read.
    opponent: "Reading | None" = None
    # Whether it asks for one poker hand, which may or may not have meant "or better".
    asks_one_hand: bool = False
    # Whether the opener is past, so that no rule about it applies.
    is_under_way: bool = False
    # Whether some term looks at the cards in play, which takes effects.
    has_in_play: bool = False
    # Whether it asks for the card at one place of the order.
    names_a_place: bool = False

    @property
    def text(self) -> str:
        return self.situation.text

    @property
    def seen(self) -> int:
        return self.problem.seen(self.point)

    @property
    def has_groups(self) -> bool:
        """Whether the deck is only a size, with groups that the question declares."""
        return isinstance(self.index, GroupIndex)

    def sets(self) -> dict[str, Mask]:
        """Those that the question names or declares."""
        return (self.index.groups() if isinstance(self.index, GroupIndex) else {}) | self.named

    def unnamed(self) -> Mask:
        return (1 << len(self.problem.counts)) - 1 & ~union(self.sets().values())
