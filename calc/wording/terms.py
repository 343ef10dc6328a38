"""The terms of a bound question in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from calc.model.terms import TESTED, Before, Count, Different, Match, Node, Same, Some, Theirs, Total, leaves, zones_of
from calc.model.zones import DRAWS, LIFE, PRIZES, SEEN, Stretch, Zone
from calc.wording.numbers import many, plural


def pile_words(pile: str, start: int, stop: int, piece: str) -> str:
    """For places in a pile that lies apart."""
    if pile in (PRIZES, LIFE):
        return f"among {plural(stop, 'prize' if pile == PRIZES else 'life card')}"
    whose = f"the {pile}'s {plural(stop - start, piece)}"
    return f"in {whose} after their first {start:,}" if start else f"in {whose}"


def _is_about_others(node: Node) -> bool:
    return any(isinstance(leaf, Theirs) or leaf.zone.player for leaf in leaves(node))


@dataclass(frozen=True)
class Phrasing:
    piece: str = "card"
    # Whether a turn comes with its number of cards.
    counts_turns: bool = True
    # For a table's cell: `2+` for "at least 2".
    is_brief: bool = False
    # Names for the points at which so many cards are seen, such as the flop.
    streets: Mapping[int, str] = field(default_factory=dict)

    def describe(self, node: Node) -> str:
        """A zone that all terms share is said once, at the end."""
        zones = zones_of(node)
        if len(zones) > 1 or any(isinstance(leaf, Before | Theirs) for leaf in leaves(node)):
            return self.words(node, dated=True)
        return self._in_zone(self.words(node, dated=False), zones.pop())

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
        if isinstance(node, Theirs):
            return f"the opponent has {self.words(node.part, dated=True, nested=True)}"
        if isinstance(node, Before):
            words = " before ".join(self.words(side, dated=False, nested=True) for side in (node.first, node.second))
            return f"{words} {self.zone(node.zone)}".rstrip() if dated and not node.to_the_end else words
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
            label = self.counted(node.label, node.low if node.high is None else node.high)
            words = f"{self.amount(node.low, node.high)} {label}"
        elif isinstance(node, Different):
            words = f"{self.amount(node.low, node.high)} different {self.counted(node.label, 0)}"
        elif isinstance(node, Same):
            words = f"{self.amount(node.low, node.high)} of the same {node.label}"
        else:
            words = f"total {node.label} of {self._sum(node)}"
        return self._in_zone(words, zone) if dated else words

    def _in_zone(self, words: str, zone: Zone) -> str:
        if not zone.player:
            return f"{words} {self.zone(zone)}".rstrip()
        (_, start, stop), *board = zone.stretches
        where = self._stretch(Stretch(DRAWS, start, stop), None) if start else f"in {plural(stop or 0, self.piece)}"
        if board:
            last = board[0].stop
            where = "with the board" + (f" {self._stretch(Stretch(DRAWS, 0, last), zone.turn)}" if last else "")
        return f"the {zone.player} has {words} {where}"

    def _sum(self, total: Total) -> str:
        low, high = total.low + total.start, None if total.high is None else total.high + total.start
        if low == high:
            return f"exactly {low}" if low else "0"
        return f"{low} to {high}" if total.has_losses and high is not None else self.amount(low, high)

    def _stretch(self, stretch: Stretch, turn: int | None) -> str:
        pile, start, stop = stretch
        if pile != DRAWS:
            return pile_words(pile, start, stop or 0, self.piece)
        if stop == start + 1 and turn is None:
            return f"as {self.piece} {stop:,}"
        if stop and stop in self.streets and not start:
            return f"by the {self.streets[stop]} ({plural(stop, self.piece)})"
        if stop is None:
            return f"after the first {plural(start, self.piece)}"
        cards = plural(stop - start, f"new {self.piece}" if start else self.piece)
        if turn is not None:
            return f"by turn {turn} ({cards})" if self.counts_turns else f"by turn {turn}"
        if start:
            return f"in the {plural(stop - start, self.piece)} after the first {start:,}"
        return f"in {cards}" if self.is_brief else f"in the first {cards}"

    def counted(self, label: str, number: int) -> str:
        if label.startswith(TESTED):
            return f"{self.piece if number == 1 else many(self.piece)} with {label.removeprefix(TESTED)}"
        # Keeps the two numbers of `at least 2 3 of dots` apart.
        return f"“{label}”" if label.lstrip("+-")[:1].isdigit() else label

    def _joined(self, node: Some, dated: bool, nested: bool) -> str:
        if len(node.parts) == 1 and node.high == 0:
            part = node.parts[0]
            if isinstance(part, Count) and part.high is None and part.low > 0:
                return self.words(replace(part, low=0, high=part.low - 1), dated=dated)
            if isinstance(part, Total) and part.high is None and part.has_losses:
                words = f"total {part.label} of at most {part.low + part.start - 1}"
                return self._in_zone(words, part.zone) if dated else words
            return f"not ({self.words(part, dated=dated)})"
        parts = [self.words(part, dated=dated, nested=True) for part in node.parts]
        if dated and any(map(_is_about_others, node.parts)):
            parts = [
                one if _is_about_others(part) else f"you have {one}"
                for part, one in zip(node.parts, parts, strict=True)
            ]
        if node.high is None and node.low in (1, len(parts)):
            joined = (" or " if node.low == 1 else " and ").join(parts)
            return f"({joined})" if nested and len(parts) > 1 else joined
        return f"{'none' if node.high == 0 else self.amount(node.low, node.high)} of ({'; '.join(parts)})"
