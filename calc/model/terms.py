"""A question bound to a deck. A set of cards is a bit mask over the deck's entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple


class When(NamedTuple):
    """A point in the shuffled deck: so many cards seen, and the turn if one was named."""

    cards: int
    turn: int | None = None


# Stands for whichever point is asked about, such as each row of a table.
NOW = When(-1)
PRIZES = When(-2)


@dataclass(slots=True)
class Count:
    """From `low` to `high` cards of a set. `bare` marks a plain number, which may have meant "exactly"."""

    cards: int
    low: int
    high: int | None
    when: When
    label: str
    bare: bool = False


@dataclass(slots=True)
class Total:
    """A sum over the cards seen. Each set in `weights` comes with what one of its cards adds."""

    weights: tuple[tuple[int, int], ...]
    low: int
    high: int | None
    when: When
    label: str


@dataclass(slots=True)
class Different:
    """How many of the groups have a card seen."""

    groups: tuple[int, ...]
    low: int
    high: int | None
    when: When
    label: str


@dataclass(slots=True)
class Same:
    """The most cards seen of any one group."""

    groups: tuple[int, ...]
    low: int
    high: int | None
    when: When
    label: str


class Slot(NamedTuple):
    cards: int
    number: int
    when: When


@dataclass(slots=True)
class Match:
    """Every slot gets cards of its own. It fails at a named turn that allows fewer than `lands` land drops."""

    slots: tuple[Slot, ...]
    when: When
    lands: int = 0

    def has_time(self, now: When) -> bool:
        turn = now.turn if self.when == NOW else self.when.turn
        return turn is None or self.lands <= turn


@dataclass(slots=True)
class Some:
    """From `low` to `high` of the parts hold: and, or, not and `any` are all this."""

    parts: Sequence[Node]
    low: int
    high: int | None = None
    # Says it in place of the parts, for `separate`, `word`, `pay` and `cast`.
    label: str = ""

    @property
    def needs_all(self) -> bool:
        return self.low == len(self.parts) and self.high is None


Leaf = Count | Total | Different | Same | Match
Node = Leaf | Some


def all_of(parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Some(parts, len(parts))


def leaves(node: Node) -> Iterator[Leaf]:
    if isinstance(node, Some):
        for part in node.parts:
            yield from leaves(part)
    else:
        yield node


def sets_of(leaf: Leaf) -> Sequence[int]:
    """The sets that a leaf tells apart."""
    if isinstance(leaf, Count):
        return [leaf.cards]
    if isinstance(leaf, Total):
        return [cards for cards, _ in leaf.weights]
    return [slot.cards for slot in leaf.slots] if isinstance(leaf, Match) else leaf.groups


def whens_of(*nodes: Node | None) -> set[When]:
    found: set[When] = set()
    for leaf in (leaf for node in nodes if node for leaf in leaves(node)):
        found.update([slot.when for slot in leaf.slots] or [leaf.when] if isinstance(leaf, Match) else [leaf.when])
    return found


def undated(node: Node) -> Node:
    """The same terms with no deadline of their own."""
    if isinstance(node, Some):
        return replace(node, parts=[undated(part) for part in node.parts])
    if isinstance(node, Match):
        return replace(node, slots=tuple(slot._replace(when=NOW) for slot in node.slots), when=NOW)
    return replace(node, when=NOW)
