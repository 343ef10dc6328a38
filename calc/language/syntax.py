"""The syntax tree of a question. Spans point into its text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from calc.errors import Span
from calc.model.costs import Cost
from calc.model.deck import Goal
from calc.model.games import Going

Operator = Literal["==", "!=", ">=", "<=", ">", "<"]
DeadlineKind = Literal[
    "opener", "turn", "cards", "next", "prized", "life", "place", "next place", "street", "on street"
]
# These say where to look, and not by when, so they date no other term.
UNDATING = ("prized", "life", "place", "next place")
OPEN_SIZE = -1


@dataclass(slots=True)
class Name:
    """A card, tag, group or attribute, perhaps with a size (`A=4`) or a comparison (`mv<=2`)."""

    key: str
    text: str
    span: Span
    only: Literal["card", "tag"] | None = None
    # OPEN_SIZE for `A=?`.
    size: int | None = None
    test: tuple[Operator, int | str] | None = None


@dataclass(slots=True)
class Amount:
    low: int
    high: int | None
    span: Span
    # `bare` is a number on its own, `any` is `any 2`, and `all` is however many there are.
    form: Literal["plain", "bare", "any", "all"] = "plain"
    # `2 more lands`: counted among the cards still to come.
    more: bool = False
    # `at most 2`, unlike `0-2`, lets a total fall below zero.
    has_floor: bool = True


@dataclass(slots=True)
class Deadline:
    kind: DeadlineKind
    # For prizes and life, 0 is as many as the game has.
    number: int
    span: Span
    # Whether it stands in a term about another player.
    is_theirs: bool = False


@dataclass(slots=True)
class Counted:
    amount: Amount
    cards: Node
    span: Span


@dataclass(slots=True)
class Different:
    amount: Amount
    cards: Node
    span: Span


@dataclass(slots=True)
class Same:
    amount: Amount
    attribute: Name
    span: Span


@dataclass(slots=True)
class Total:
    attribute: Name
    amount: Amount | None
    span: Span


@dataclass(slots=True)
class Word:
    letters: str
    span: Span


@dataclass(slots=True)
class Pay:
    cost: Cost
    span: Span


@dataclass(slots=True)
class Cast:
    card: Name
    span: Span


@dataclass(slots=True)
class Separate:
    parts: list[Node]
    span: Span


@dataclass(slots=True)
class AnyOf:
    amount: Amount
    parts: list[Node]
    span: Span


@dataclass(slots=True)
class And:
    parts: list[Node]
    span: Span


@dataclass(slots=True)
class Or:
    parts: list[Node]
    span: Span


@dataclass(slots=True)
class Not:
    part: Node
    span: Span


@dataclass(slots=True)
class Timed:
    part: Node
    deadline: Deadline
    span: Span


@dataclass(slots=True)
class InPlay:
    part: Node
    span: Span


@dataclass(slots=True)
class NamedGoal:
    """Put in place of a goal's name, after parsing. The spans inside `part` point into the goal's own question."""

    goal: Goal
    part: Node
    span: Span


@dataclass(slots=True)
class Shape:
    """The lengths of the suits, in any order."""

    lengths: tuple[int, ...]
    span: Span


@dataclass(slots=True)
class Split:
    """How some missing cards lie in two other hands."""

    lengths: tuple[int, int]
    span: Span


@dataclass(slots=True)
class Other:
    """`opponent has`, or `partner has`."""

    player: str
    part: Node
    span: Span


@dataclass(slots=True)
class Before:
    parts: list[Node]
    span: Span


Term = Name | Counted | Different | Same | Total | Word | Pay | Cast | Separate | NamedGoal | Shape | Split
Node = Term | AnyOf | And | Or | Not | Timed | InPlay | Other | Before


def nodes_of(node: Node) -> Iterator[Node]:
    """The node and all that it holds."""
    yield node
    for name in node.__slots__:
        value = getattr(node, name)
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, Node):
                yield from nodes_of(inner)


@dataclass(slots=True)
class Question:
    """A parsed question."""

    text: str
    asked: Node
    given: Node | None = None
    going: Going | None = None
    # Every name with a size, and each (inner, outer) pair of `including`.
    declared: list[Name] = field(default_factory=list)
    inclusions: list[tuple[Name, Name]] = field(default_factory=list)
    # The deadlines on each side of `given`.
    deadlines: tuple[list[Deadline], list[Deadline]] = field(default_factory=lambda: ([], []))
    # The keys of its names and of all its words, to tell whether a deck's names would change how it reads.
    keys: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    # Warnings about its wording, and the pairs of names that only a space divides.
    cautions: list[str] = field(default_factory=list)
    side_by_side: list[tuple[Name, Name]] = field(default_factory=list)
    # Whether it holds an `Other`, and a `Split`.
    has_others: bool = False
    has_split: bool = False
