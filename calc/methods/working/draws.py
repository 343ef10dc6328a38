"""What is left to chance in a problem: the cards outside the known hand."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from calc.binding.reading import Reading
from calc.budget import Budget
from calc.model.card_sets import members, size_of, union, venn_regions
from calc.model.terms import Count, Different, Same, Total, leaves
from calc.model.zones import DRAWS, Stretch, Zone

_NAMES_LISTED = 3


class TooLongError(Exception):
    """The formula would be too long to help anyone."""


class Span(NamedTuple):
    """A stretch with both of its ends known."""

    pile: str
    start: int
    stop: int

    @property
    def length(self) -> int:
        return self.stop - self.start

    def covers(self, other: "Span") -> bool:
        return Stretch(*self).covers(Stretch(*other))


class Draws:
    def __init__(self, reading: Reading, budget: Budget) -> None:
        self.reading = reading
        self.problem = problem = reading.problem
        self.point = reading.point
        self.budget = budget
        self.condition = problem.condition(self.point)
        self._hand = problem.hand or [0] * len(problem.counts)
        self._counts = [count - held for count, held in zip(problem.counts, self._hand, strict=True)]
        self.known = sum(self._hand)
        self.size = problem.size - self.known
        self.present = sum(1 << index for index, count in enumerate(self._counts) if count)

    def unknown(self, zone: Zone) -> Span:
        """The part of a zone that is left to chance."""
        (pile, start, stop), *others = zone.at(self.point).after(self.known).stretches
        if others:
            raise TooLongError
        return Span(pile, start, stop or 0)

    def left(self, cards: int) -> int:
        self.budget.spend(5 + cards.bit_count() * (3 + cards.bit_length() // 1_000))
        return size_of(cards, self._counts)

    def held(self, count: Count) -> int:
        """What the known hand gives towards a count."""
        own = (stretch for stretch in count.zone.at(self.point).stretches if stretch.pile == DRAWS)
        return sum(size_of(count.mask, held) for _, start, stop in own if (held := self.problem.held(start, stop)))

    def kinds(self, sets: Iterable[int]) -> list[int]:
        """The cards of these sets, in groups that no set tells apart."""
        sets = [mask & self.present for mask in dict.fromkeys(sets)]
        most = min(self.present.bit_count(), 2 ** min(len(sets), 20))
        self.budget.spend(len(sets) * (1 + most) * (3 + self.present.bit_length() // 1_000))
        return venn_regions(sets)

    def name(self, cards: int) -> str:
        """The question's own words for a set where they fit it, else the names of its cards."""
        inside = {named: label for named, label in self._labels.items() if named & cards == cards}
        if cards in inside:
            return inside[cards]
        self.budget.spend(3 * (len(self._labels) + len(inside) ** 2 + cards.bit_count()))
        # A wider set that holds a narrower one adds nothing.
        inside = {
            named: inside[named] for named in inside if not any(other & named == other != named for other in inside)
        }
        shared, outside = self.present, []
        for named in inside:
            shared &= named
        for named, label in self._labels.items():
            if named & shared and not named & cards:
                shared &= ~named
                outside.append(label)
        if inside and shared == cards:
            if len(outside) > 1 and all(named & cards in (0, cards) for named in self._labels):
                return f"{' and '.join(inside.values())} only"
            return " and ".join(inside.values()) + (f", not {' or '.join(outside)}" if outside else "")
        parts = {named: label for named, label in self._labels.items() if named and named & cards == named}
        names = list(parts.values()) if union(parts) == cards else self.reading.index.names_in(cards)
        if len(names) > _NAMES_LISTED:
            names[_NAMES_LISTED - 1 :] = [f"{len(names) - _NAMES_LISTED + 1} others"]
        return " or ".join(names)

    @cached_property
    def _labels(self) -> dict[int, str]:
        labels: dict[str, int] = {}
        for node in filter(None, [self.condition, self.problem.asked]):
            for leaf in leaves(node):
                if isinstance(leaf, Count):
                    labels[leaf.label] = leaf.mask
                elif isinstance(leaf, Total):
                    labels |= {f"{leaf.label}=={weight}": cards for cards, weight in leaf.weights}
                elif isinstance(leaf, Same | Different):
                    labels |= self._values(leaf)
        return {cards & self.present: label for label, cards in (labels | self.reading.named).items()}

    def _values(self, leaf: Same | Different) -> dict[str, int]:
        """The groups by the attribute's value. Groups of one name need no label."""
        entries = self.reading.index.cards
        values = {cards: entries[next(members(cards))].attributes.get(leaf.label) for cards in leaf.groups if cards}
        return {f"{leaf.label}=={value}": cards for cards, value in values.items() if value is not None}
