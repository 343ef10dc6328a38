"""The terms of a question that is bound to a deck. Each is about sets of cards in a zone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from calc.model.card_sets import Mask
from calc.model.costs import Cost
from calc.model.zones import NOWHERE, Point, Zone

# Begins the label of an attribute test.
TESTED = "card with "


@dataclass(slots=True)
class Count:
    """From `low` to `high` cards of a set. `bare` marks a plain number, which may have meant "exactly"."""

    mask: Mask
    low: int
    high: int | None
    zone: Zone
    label: str
    bare: bool = False


@dataclass(slots=True)
class Total:
    """A sum over the cards seen. Each set in `weights` comes with what one of its cards adds."""

    weights: tuple[tuple[Mask, int], ...]
    low: int
    high: int | None
    zone: Zone
    label: str
    bare: bool = False
    # What cards that are already out add. The amount asked for is less by that much.
    start: int = 0

    @property
    def has_losses(self) -> bool:
        return any(weight < 0 for _, weight in self.weights)


@dataclass(slots=True)
class Different:
    """How many of the groups have a card seen."""

    groups: tuple[Mask, ...]
    low: int
    high: int | None
    zone: Zone
    label: str


@dataclass(slots=True)
class Same:
    """The most cards seen of any one group."""

    groups: tuple[Mask, ...]
    low: int
    high: int | None
    zone: Zone
    label: str


class Slot(NamedTuple):
    mask: Mask
    number: int
    zone: Zone
    # Empty where the whole match has a name, as a word or a cost does.
    label: str = ""


@dataclass(slots=True)
class Match:
    """Every slot gets cards of its own. It fails at a named turn that allows fewer than `lands` land drops."""

    slots: tuple[Slot, ...]
    zone: Zone
    lands: int = 0

    def has_time(self, point: Point) -> bool:
        turn = self.zone.at(point).turn
        return turn is None or self.lands <= turn


@dataclass(slots=True)
class Before:
    """`first` comes true at some card of the zone by which `second` has not. All their terms have this zone."""

    first: Node
    second: Node
    zone: Zone
    # They are first compared with so many cards seen, since a hand has no order.
    first_look: int
    # Whether the zone is all that can be drawn, because nothing limits it.
    to_the_end: bool = False


@dataclass(slots=True)
class Theirs:
    """A term about an opponent's own deck. Its sets and zones are that deck's."""

    part: Node
    zone: Zone = NOWHERE


@dataclass(slots=True)
class Some:
    """From `low` to `high` of the parts hold: and, or, not and `any` are all this."""

    parts: Sequence[Node]
    low: int
    high: int | None = None
    # Says it in place of the parts, for `separate`, `word`, `pay` and `cast`.
    label: str = ""
    # These three matter only when the cards are played. `pay` and `cast` have a cost, and `cast` a set of cards or a
    # commander's name; the terms inside `in_play` leave out the hand.
    cost: Cost | None = None
    spell: Mask | str | None = None
    in_play: bool = False
    # Says a cost in place of `label`, once more than lands can pay it.
    played_label: str = ""
    # The name of the goal that is its one part.
    goal: str = ""
    # These two only spare work. With fewer cards in its zone: it fails or decides nothing; no two of its parts hold.
    fewest: int = 0
    fewest_for_two: int = 0

    @property
    def needs_all(self) -> bool:
        return self.low == len(self.parts) and self.high is None


Measure = Count | Total | Different | Same | Match
Leaf = Measure | Before | Theirs
Node = Leaf | Some


def all_of(parts: Sequence[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Some(parts, len(parts))


def leaves(node: Node) -> Iterator[Leaf]:
    if isinstance(node, Some):
        for part in node.parts:
            yield from leaves(part)
    else:
        yield node


def sets_of(*nodes: Node | None) -> list[Mask]:
    """The sets that the terms tell apart."""
    sets: list[Mask] = []
    for leaf in (leaf for node in nodes if node for leaf in leaves(node)):
        if isinstance(leaf, Count):
            sets.append(leaf.mask)
        elif isinstance(leaf, Total):
            sets += [mask for mask, _ in leaf.weights]
        elif isinstance(leaf, Before):
            sets += sets_of(leaf.first, leaf.second)
        elif not isinstance(leaf, Theirs):
            sets += [slot.mask for slot in leaf.slots] if isinstance(leaf, Match) else leaf.groups
    return list(dict.fromkeys(sets))


def zones_of(*nodes: Node | None) -> set[Zone]:
    found: set[Zone] = set()
    for leaf in (leaf for node in nodes if node for leaf in leaves(node)):
        found.update([slot.zone for slot in leaf.slots] or [leaf.zone] if isinstance(leaf, Match) else [leaf.zone])
    return found


def with_leaves(node: Node, change: Callable[[Leaf], Node]) -> Node:
    if isinstance(node, Some):
        return replace(node, parts=[with_leaves(part, change) for part in node.parts])
    return change(node)


def settled(leaf: Leaf) -> Leaf:
    """With no doubt left about what a plain number meant."""
    return replace(leaf, bare=False) if isinstance(leaf, Count | Total) else leaf


def with_zones(node: Node, change: Callable[[Zone], Zone]) -> Node:
    def moved(leaf: Leaf) -> Leaf:
        if isinstance(leaf, Match):
            leaf = replace(leaf, slots=tuple(slot._replace(zone=change(slot.zone)) for slot in leaf.slots))
        elif isinstance(leaf, Before):
            leaf = replace(leaf, first=with_zones(leaf.first, change), second=with_zones(leaf.second, change))
        return leaf if isinstance(leaf, Theirs) else replace(leaf, zone=change(leaf.zone))

    return with_leaves(node, moved)


def with_sets(node: Node, change: Callable[[Mask], Mask]) -> Node:
    def changed(leaf: Leaf) -> Leaf:
        if isinstance(leaf, Count):
            return replace(leaf, mask=change(leaf.mask))
        if isinstance(leaf, Total):
            return replace(leaf, weights=tuple((change(mask), weight) for mask, weight in leaf.weights))
        if isinstance(leaf, Match):
            return replace(leaf, slots=tuple(slot._replace(mask=change(slot.mask)) for slot in leaf.slots))
        if isinstance(leaf, Before):
            return replace(leaf, first=with_sets(leaf.first, change), second=with_sets(leaf.second, change))
        return leaf if isinstance(leaf, Theirs) else replace(leaf, groups=tuple(map(change, leaf.groups)))

    return with_leaves(node, changed)
