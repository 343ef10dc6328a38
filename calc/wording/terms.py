"""The terms of a bound question in plain words."""

from dataclasses import dataclass, replace

from calc.model.terms import TESTED, Count, Different, Match, Node, Same, Some, leaves, zones_of
from calc.model.zones import DRAWS, SEEN, Stretch, Zone
from calc.wording.numbers import many, plural


@dataclass(frozen=True)
class Phrasing:
    piece: str = "card"
    # Whether a turn comes with its number of cards.
    counts_turns: bool = True
    # For a table's cell: `2+` for "at least 2".
    is_brief: bool = False

    def describe(self, node: Node) -> str:
        """A zone that all terms share is said once, at the end."""
        zones = zones_of(node)
        if len(zones) > 1:
            return self.words(node, dated=True)
        return f"{self.words(node, dated=False)} {self.zone(zones.pop())}".rstrip()

    def amount(self, low: int, high: int | None) -> str:
        if high is None:
            return f"{low}+" if self.is_brief else f"at least {low}"
        if high < max(low, 0):
            return f"fewer than {high + 1}"
        if low == high:
            return f"exactly {low}" if low else "no"
        return f"{low} to {high}" if low else f"at most {high}"

    def zone(self, zone: Zone) -> str:
        if zone == SEEN:
            return ""
        return " and ".join(self._stretch(stretch, zone.turn) for stretch in zone.stretches)

    def words(self, node: Node, *, dated: bool, nested: bool = False) -> str:
        if isinstance(node, Some) and node.goal:
            last = max(zones_of(node), key=lambda zone: (zone.is_open, zone.edges[-1:], zone.turn or 0))
            return f"{node.goal} {self.zone(last)}".rstrip() if dated else node.goal
        if isinstance(node, Some) and node.in_play:
            shared = zones.pop() if len(zones := zones_of(node)) == 1 else None
            words = f"{self.words(node.parts[0], dated=not shared, nested=True)} in play"
            return f"{words} {self.zone(shared)}".rstrip() if dated and shared else words
        if isinstance(node, Some) and not node.label:
            return self._joined(node, dated, nested)
        zone = next(leaves(node)).zone
        if isinstance(node, Some | Match):
            slots = [slot for leaf in leaves(node) if isinstance(leaf, Match) for slot in leaf.slots if slot.label]
            each = (f"{s.number} {s.label} {self.zone(s.zone) if s.zone != zone else ''}".rstrip() for s in slots)
            words = f"{node.label if isinstance(node, Some) else 'the hand'} {', '.join(each)}".rstrip()
            # Its slots have said their own zones.
            dated = dated and (not slots or any(slot.zone == zone for slot in slots))
        elif isinstance(node, Count):
            label = self._counted(node.label, node.low if node.high is None else node.high)
            words = f"{self.amount(node.low, node.high)} {label}"
        elif isinstance(node, Different):
            words = f"{self.amount(node.low, node.high)} different {self._counted(node.label, 0)}"
        elif isinstance(node, Same):
            words = f"{self.amount(node.low, node.high)} of the same {node.label}"
        else:
            words = f"total {node.label} of {'0' if node.high == 0 == node.low else self.amount(node.low, node.high)}"
        return f"{words} {self.zone(zone)}".rstrip() if dated else words

    def _stretch(self, stretch: Stretch, turn: int | None) -> str:
        pile, start, stop = stretch
        if pile != DRAWS:
            return f"among the {pile}"
        if stop is None:
            return f"after the first {plural(start, self.piece)}"
        cards = plural(stop - start, f"new {self.piece}" if start else self.piece)
        if turn is not None:
            return f"by turn {turn} ({cards})" if self.counts_turns else f"by turn {turn}"
        if start:
            return f"in the {plural(stop - start, self.piece)} after the first {start:,}"
        return f"in {cards}" if self.is_brief else f"in the first {cards}"

    def _counted(self, label: str, number: int) -> str:
        if label.startswith(TESTED):
            return f"{self.piece if number == 1 else many(self.piece)} with {label.removeprefix(TESTED)}"
        # Keeps the two numbers of `at least 2 3 of dots` apart.
        return f"“{label}”" if label[:1].isdigit() else label

    def _joined(self, node: Some, dated: bool, nested: bool) -> str:
        if len(node.parts) == 1 and node.high == 0:
            part = node.parts[0]
            if isinstance(part, Count) and part.high is None and part.low > 0:
                return self.words(replace(part, low=0, high=part.low - 1), dated=dated)
            return f"not ({self.words(part, dated=dated)})"
        parts = [self.words(part, dated=dated, nested=True) for part in node.parts]
        if node.high is None and node.low in (1, len(parts)):
            joined = (" or " if node.low == 1 else " and ").join(parts)
            return f"({joined})" if nested and len(parts) > 1 else joined
        return f"{'none' if node.high == 0 else self.amount(node.low, node.high)} of ({'; '.join(parts)})"
